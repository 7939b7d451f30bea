"""Everything that turns kernels into machine code. docs/compiler.md describes it.

`structs` and `loader` do not import numba, so a run with a warm cache never pays for importing it.
"""
