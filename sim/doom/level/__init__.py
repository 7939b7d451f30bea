"""A map as one port loads it: its geometry, its blockmap, and what its specials do to its sectors."""
