"""A scenario's settings, and the template of a world that is built from them."""
