"""Where things are, and what they meet: the engine's p_map.c, p_maputl.c and p_sight.c."""
