"""The machinery that runs many worlds of any model at once."""
