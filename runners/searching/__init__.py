"""Searching over a player's input: exhaustively for tricks, and guided for routes."""
