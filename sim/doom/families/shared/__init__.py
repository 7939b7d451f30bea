"""Algorithms that several engines have. Each module says which."""
