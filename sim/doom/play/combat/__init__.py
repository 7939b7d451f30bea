"""Damage, missiles and blasts."""
