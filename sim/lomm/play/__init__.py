"""The exact path: the physics with no short cut, one mechanism to a module. Start reading at `tic`.

A player has two parts. The *body* reaches from a step above the feet to the head, and never overlaps a face. Below it
the *ground test* finds what the feet stand on, and collides with nothing.

No result may depend on the order in which faces are listed, since that depends on the other worlds of the plan.
"""
