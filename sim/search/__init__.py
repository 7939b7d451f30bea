"""The kernels of a search over a player's input, for any model.

They are a small program of their own, which only a search compiles. A model binds the forwards in `hooks`, and its
physics is called through the address of its usual `advance`.
"""
