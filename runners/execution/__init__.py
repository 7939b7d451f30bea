"""Cutting a sweep into blocks of runs, and getting each done, here or on Ray."""
