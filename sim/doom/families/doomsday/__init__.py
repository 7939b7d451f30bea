"""Doomsday 2.3.1, which moves mobjs in doubles, and has XG sectors and lines.

Lines, blocks and sight are still tested in 16.16, by Doom's kernels.
"""
