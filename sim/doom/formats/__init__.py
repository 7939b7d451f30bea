"""Readers that turn the bytes of WADs, archives and lumps into records."""
