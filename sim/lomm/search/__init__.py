"""What a search over inputs needs of `lomm`. The usual program of kernels does not include it."""
