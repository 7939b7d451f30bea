"""The game ports, playing the whole game."""
