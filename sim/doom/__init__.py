"""The Doom engine and its ports, as one model."""
