"""The hashes and the random numbers of a search."""

from ..jit.compiler import inlined
from ..jit.hashing import WORD, mixed
from .records import PLACE_BITS, PLACE_MASK, Search

HASH_MASK, HASH_FACTOR = (1 << 63) - 1, 0x1E3779B97F4A7C15


@inlined
def with_word(state: int, word: int) -> int:
    state = (state ^ word & WORD) * HASH_FACTOR & HASH_MASK
    return state ^ state >> 32


@inlined
def with_long(state: int, number: int) -> int:
    return with_word(with_word(state, number), number >> 32)


@inlined
def below(search: Search, count: int) -> int:
    """Draws a number from 0 up to, and without, `count`."""
    search.chance = (search.chance + 1) & HASH_MASK
    return mixed(mixed(search.chance >> 32, 0), search.chance & WORD) * count >> 32


@inlined
def place_in(choice: int, key: int) -> int:
    return choice >> PLACE_BITS * key & PLACE_MASK


@inlined
def with_place(choice: int, key: int, place: int) -> int:
    return choice & ~(PLACE_MASK << PLACE_BITS * key) | place << PLACE_BITS * key
