"""Movement by momentum, and what floors and pushers do to it: most of the engine's p_mobj.c."""
