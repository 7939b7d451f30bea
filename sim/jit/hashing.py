"""The hash that stands in for random numbers."""

from .compiler import kernel

WORD = 0xFFFFFFFF


@kernel
def mixed(state: int, value: int) -> int:
    state = (state + value + 0x61C88647) & WORD
    state = (state ^ state >> 16) * 0x21F0AAAD & WORD
    state = (state ^ state >> 15) * 0x735A2D97 & WORD
    return state ^ state >> 15


@kernel
def seeded(seed: int) -> int:
    return mixed(mixed(0, seed & WORD), seed >> 32)
