"""The physics, one mechanism to a module. Start reading at `tic`.

A player is two parts. The *body*, from a step above the feet to the head, never overlaps a face. Below it the *ground
test* finds what the feet stand on, and collides with nothing.

No result may depend on the order in which faces are listed, since that depends on the other worlds of the plan.
"""
