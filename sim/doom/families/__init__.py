"""Where a game or a port has another algorithm than Doom's, its family replaces that part of `play`.

Each folder has the name of an engine, and its `family` module lists the parts that it replaces. Boom, MBF, PrBoom and
MBF21 need none: they differ from Doom only in their rules. `shared` has what several engines took from one another.
"""
