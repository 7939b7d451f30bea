"""Doom Legacy."""
