"""Real engines, and the maps and demos that they are given."""
