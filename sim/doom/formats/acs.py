"""Reads the directory of a compiled ACS module, which is a map's BEHAVIOR or a library."""

import struct
from dataclasses import dataclass, field
from typing import NamedTuple

LEAST_SIZE = 32  # The engines ignore a shorter lump.
_HEXEN, _ENHANCED, _COMPACT = b"ACS\0", b"ACSE", b"ACSe"
_LEAST_HIDING_OFFSET = 24  # From here on, Hexen's directory may be a dummy that follows the header of ZDoom's chunks.
_TYPES_IN_A_NUMBER = 1000  # In Hexen's format, the thousands of a script's number are its type.


class Script(NamedTuple):
    number: int
    type: int
    address: int


@dataclass(frozen=True, eq=False)
class Module:
    code: bytes
    scripts: list[Script] = field(default_factory=list)
    functions: list[int] = field(default_factory=list)  # These are addresses. An imported function has 0.
    imports: list[str] = field(default_factory=list)
    is_compact: bool = False  # Most p-codes and many operands take one byte, and not four.


def _chunks(content: bytes, start: int, end: int) -> dict[bytes, bytes]:
    found: dict[bytes, bytes] = {}
    while start + 8 <= end:
        name, size = struct.unpack_from("<4sI", content, start)
        found.setdefault(name, content[start + 8 : start + 8 + size])
        start += 8 + size
    return found


def _hexen_scripts(content: bytes, directory: int) -> list[Script]:
    (count,) = struct.unpack_from("<I", content, directory)
    entries = (struct.unpack_from("<iI4x", content, directory + 4 + 12 * index) for index in range(count))
    return [Script(number % _TYPES_IN_A_NUMBER, number // _TYPES_IN_A_NUMBER, address) for number, address in entries]


def _read(content: bytes) -> Module | None:
    magic, start = struct.unpack_from("<4sI", content)
    entry, end = "<hBxI4x", len(content)
    if magic == _HEXEN:
        if start < _LEAST_HIDING_OFFSET or content[start - 4 : start] not in (_ENHANCED, _COMPACT):
            return Module(content, _hexen_scripts(content, start))
        entry, end = "<hBxI", start - 8
        start, magic = struct.unpack_from("<I4s", content, end)
    if magic not in (_ENHANCED, _COMPACT):
        return None
    chunks = _chunks(content, start, end)
    return Module(
        content,
        [Script(*fields) for fields in struct.iter_unpack(entry, chunks.get(b"SPTR", b""))],
        [address for (address,) in struct.iter_unpack("<4xI", chunks.get(b"FUNC", b""))],
        [name for name in chunks.get(b"LOAD", b"").upper().decode("latin-1").split("\0") if name],
        magic == _COMPACT,
    )


def read_module(content: bytes) -> Module | None:
    """Gives None if the lump is damaged, or in a format that is not known."""
    if len(content) < LEAST_SIZE:
        return Module(content)
    try:
        return _read(content)
    except struct.error:
        return None
