"""Saving and loading a search's world, either whole or as its differences from a base."""

import ctypes

from ..jit.compiler import inlined, kernel
from ..jit.primitives import copy, copy_bytes, quotient, records_equal, span
from ..jit.structs import Table
from .hooks import clear_leftovers
from .records import Line, Patch, Search

LINE_BYTES, PATCH_BYTES = ctypes.sizeof(Line), ctypes.sizeof(Patch)


@inlined
def _head_lines(search: Search) -> int:
    return quotient(search.head_size + LINE_BYTES - 1, LINE_BYTES)


@kernel
def save_whole(search: Search, number: int) -> None:
    first = number * (_head_lines(search) + len(search.lines))
    copy_bytes(search.saved[first], search.head, search.head_size)
    if len(search.lines) > 0:
        copy_bytes(search.saved[first + _head_lines(search)], search.lines[0], LINE_BYTES * len(search.lines))


@kernel
def load_whole(search: Search, number: int) -> None:
    first = number * (_head_lines(search) + len(search.lines))
    copy_bytes(search.head, search.saved[first], search.head_size)
    if len(search.lines) > 0:
        copy_bytes(search.lines[0], search.saved[first + _head_lines(search)], LINE_BYTES * len(search.lines))


@inlined
def load_links(search: Search, number: int) -> None:
    first = number * (_head_lines(search) + len(search.lines)) + _head_lines(search)
    for stretch in search.link_lines:
        copy_bytes(search.lines[stretch.first], search.saved[first + stretch.first], LINE_BYTES * stretch.count)


@inlined
def length_of(heading: Patch) -> int:
    return heading.line.words[0]


@kernel
def save_patches(search: Search, patches: Table[Patch]) -> int:
    """Gives how many of them it has used, or 0 if they are too few."""
    count, base = 1 + _head_lines(search), search.archive.base
    if count > len(patches):
        return 0
    clear_leftovers(search)
    copy_bytes(patches[1], search.head, search.head_size)
    for index in range(len(base)):
        if not records_equal(search.lines[index], base[index]):
            if count == len(patches):
                return 0
            copy(patches[count].line, search.lines[index])
            patches[count].index = index
            count += 1
    patches[0].line.words[0] = count
    return count


@kernel
def load_patches(search: Search, first: int) -> None:
    patches, base = search.archive.patches, search.archive.base
    copy_bytes(search.head, patches[first + 1], search.head_size)
    if len(base) > 0:
        copy_bytes(search.lines[0], base[0], LINE_BYTES * len(base))
    for patch in span(patches, first + 1 + _head_lines(search), first + length_of(patches[first])):
        copy(search.lines[patch.index], patch.line)
