"""The states and the kinds of mobj of each game, as the engine's info.c has them."""
