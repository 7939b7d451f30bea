"""Answers drawn from many runs: searches, fits, comparisons of ports, and inspections of maps."""
