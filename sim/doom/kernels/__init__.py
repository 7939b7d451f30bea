"""The physics, one mechanism to a module. Start reading at `tic`.

Kernels take the world first. They read rules, never the name of a port. Integers are 64 bits wide while they are
worked on and wrap when stored; `i32` marks where the engine's own arithmetic wraps sooner.
"""
