"""Figures of a result folder, and the page that gathers them."""
