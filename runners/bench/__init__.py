"""Benchmarks: each workload beside its peer, in the same run."""
