"""The hash that stands in for random numbers, and the one that tells states apart."""

from .compiler import inlined, kernel
from .primitives import span
from .structs import Table

WORD = 0xFFFFFFFF
HASH_MASK, HASH_FACTOR = (1 << 63) - 1, 0x1E3779B97F4A7C15


@kernel
def mixed(state: int, value: int) -> int:
    state = (state + value + 0x61C88647) & WORD
    state = (state ^ state >> 16) * 0x21F0AAAD & WORD
    state = (state ^ state >> 15) * 0x735A2D97 & WORD
    return state ^ state >> 15


@kernel
def seeded(seed: int) -> int:
    return mixed(mixed(0, seed & WORD), seed >> 32)


@inlined
def with_word(state: int, word: int) -> int:
    state = (state ^ word & WORD) * HASH_FACTOR & HASH_MASK
    return state ^ state >> 32


@inlined
def with_long(state: int, number: int) -> int:
    return with_word(with_word(state, number), number >> 32)


@kernel
def with_words(state: int, items: Table[int]) -> int:
    """Every fourth word goes into the same hash, so that the processor can work on four at once."""
    second, third, fourth, whole = 2, 3, 4, len(items) & ~3
    for index in range(0, whole, 4):
        state, second = with_word(state, items[index]), with_word(second, items[index + 1])
        third, fourth = with_word(third, items[index + 2]), with_word(fourth, items[index + 3])
    for word in span(items, whole, len(items)):
        state = with_word(state, word)
    return with_word(with_word(with_word(state, 0) ^ second, 0) ^ with_word(with_word(third, 0) ^ fourth, 1), 0)
