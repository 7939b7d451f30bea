"""The short cuts. Each gives exactly what the exact path in `play` gives, and `World.has_short_cuts` turns all off.

A mobj takes a short cut only if all its flags, and all that its sector does, are on that short cut's own list. So a
new flag or a new kind of sector stays on the exact path until someone adds it to a list.
"""
