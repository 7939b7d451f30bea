"""Doomsday's XG types, from their definitions to the tables that kernels read."""
