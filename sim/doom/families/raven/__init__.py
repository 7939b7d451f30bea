"""Heretic and Hexen."""
