"""How monsters move and choose their targets: the engine's p_enemy.c."""
