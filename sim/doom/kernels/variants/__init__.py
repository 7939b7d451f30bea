"""Algorithms that some families use in place of Doom's. `families` says which uses which."""
