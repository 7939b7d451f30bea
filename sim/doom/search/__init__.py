"""What a search over inputs needs of the Doom engine's ports. No other program of kernels includes it."""
