"""The random numbers of a search, and the fields of its choices."""

from ..jit.compiler import inlined
from ..jit.hashing import HASH_MASK, WORD, mixed
from .records import PLACE_BITS, PLACE_MASK, Search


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
