"""The exact path: the engine's own functions, by subsystem. Start reading at `tic`.

Kernels take the world first. They read rules, and never the name of a port. Integers are 64 bits wide while they are
worked on, and wrap when they are stored; `i32` marks where the engine's own arithmetic wraps sooner.

Nothing here imports a short cut. The short cuts replace the parts in `hooks`, and a few others.
"""
