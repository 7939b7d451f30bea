"""The records that make a world, as kernels see them.

Lengths are 16.16 fixed point. A field that holds an index is NONE when there is nothing to point at.
"""
