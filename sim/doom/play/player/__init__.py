"""The player's part of a tic: the engine's p_user.c."""
