"""What is seen of a world: each mobj's outcomes, the rows that report them, and its hash. None of it affects play."""
