"""Doom, Boom, MBF, PrBoom and MBF21."""
