"""Worlds: their state, the plan that a scenario's settings become, and the batch that steps them."""
