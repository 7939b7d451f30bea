"""The directory of a WAD file, and the lumps of the maps in it."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..errors import InputError, choices, unknown
from . import limits

MAGIC = (b"IWAD", b"PWAD")
_HEADER = np.dtype([("magic", "S4"), ("count", "<i4"), ("directory", "<i4")])
_ENTRY = np.dtype([("offset", "<i4"), ("size", "<i4"), ("name", "S8")])
_BINARY_MAP_LUMPS = {
    *("THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP"),
    *("BEHAVIOR", "LEAFS"),
}


def lump_name(stored: bytes) -> str:
    """A name ends at its first NUL, as junk often follows, and ignores case."""
    return stored.partition(b"\0")[0].upper().decode("latin-1")


def layout(**fields: str) -> np.dtype:
    return np.dtype([(name, f"<{code}") for name, code in fields.items()])


class Lump(NamedTuple):
    file: str
    name: str
    size: int
    read: Callable[[], bytes]


class MapError(InputError):
    """One of a map's lumps cannot be used."""


@dataclass(frozen=True)
class MapLumps:
    """One map's lumps, by name, and what the user should be told about them."""

    file: str
    name: str
    lumps: dict[str, bytes]
    notes: list[str] = field(default_factory=list)

    def error(self, lump: str, problem: str) -> MapError:
        return MapError(f"{self.file}: {self.name}, lump {lump}: {problem}")

    def note(self, remark: str) -> None:
        self.notes.append(f"{self.file}: {self.name} {remark}")

    def note_inexact(self, remark: str) -> None:
        self.note(f"{remark}, so the run may not be bit-exact.")

    def check_count(self, lump: str, what: str, count: int) -> None:
        if count > limits.RECORDS:
            raise InputError(str(self.error(lump, limits.too_many(what, limits.RECORDS))))

    def records(self, lump: str, record: np.dtype, start: int = 0) -> np.ndarray:
        """The whole records of a lump. Engines ignore a partial one at its end."""
        if lump not in self.lumps:
            raise self.error(lump, "it is missing.")
        content = self.lumps[lump][start:]
        self.check_count(lump, "entries", len(content) // record.itemsize)
        return np.frombuffer(content, record, len(content) // record.itemsize)

    def check_indices(self, lump: str, indices: np.ndarray, what: str, count: int) -> None:
        if len(wrong := np.flatnonzero((indices < 0) | (indices >= count))):
            raise self.error(lump, f"entry {wrong[0]} names {what} {indices[wrong[0]]}, but there are only {count}.")


@dataclass
class Contents:
    """What some files hold. Nothing is read until it is asked for."""

    maps: dict[str, Callable[[], MapLumps]] = field(default_factory=dict)
    lumps: list[Lump] = field(default_factory=list)  # those of no map

    def load(self, later: "Contents") -> None:
        self.maps |= later.maps
        self.lumps += later.lumps

    def texts(self, name: str) -> list[tuple[str, bytes]]:
        """The file and content of every lump of this name, in load order."""
        found = [lump for lump in self.lumps if lump.name == name]
        if sum(lump.size for lump in found) > limits.LUMP_BYTES:
            raise InputError(f"{found[-1].file}: lump {name}: {limits.too_large(limits.LUMP_BYTES)}")
        return [(lump.file, lump.read()) for lump in found]


def _directory(file: str, content: bytes) -> np.ndarray:
    if content[:4] not in MAGIC:
        raise InputError(f"{file}: not a WAD file: it does not start with IWAD or PWAD.")
    if len(content) < _HEADER.itemsize:
        raise InputError(f"{file}: the file is cut off within its header.")
    _, count, start = np.frombuffer(content, _HEADER, 1)[0].item()
    if count < 0 or start < 0 or start + count * _ENTRY.itemsize > len(content):
        raise InputError(
            f"{file}: the file is cut off or damaged: its directory of {count} lumps should be at byte {start}, "
            f"but the file has {len(content)} bytes."
        )
    if count > limits.LUMPS:
        raise InputError(f"{file}: {limits.too_many('lumps', limits.LUMPS)}")
    return np.frombuffer(content, _ENTRY, count, start)


def _cut_out(file: str, name: str, content: bytes, offset: int, size: int) -> bytes:
    if size and (size < 0 or offset < 0 or offset + size > len(content)):
        raise InputError(
            f"{file}: lump {name}: it is cut off: it should end at byte {offset + size} of {len(content)}."
        )
    if size > limits.LUMP_BYTES:
        raise InputError(f"{file}: lump {name}: {limits.too_large(limits.LUMP_BYTES)}")
    return content[offset : offset + size]


def _end_of_map(names: list[str], first: int) -> int:
    """Of the map whose first lump, after its marker, is there."""
    end = first + 1
    if names[first] == "TEXTMAP":
        while end < len(names) and names[end - 1] != "ENDMAP":
            end += 1
        return end
    while end < len(names) and names[end] in _BINARY_MAP_LUMPS and names[end] not in names[first:end]:
        end += 1
    return end


def _read_map(file: str, name: str, lumps: list[Lump]) -> MapLumps:
    wanted = {lump.name: lump for lump in lumps if lump.name in {*_BINARY_MAP_LUMPS, "TEXTMAP", "ZNODES"}}
    return MapLumps(file, name, {name: lump.read() for name, lump in wanted.items()})


def read_wad(file: str, content: bytes) -> Contents:
    lumps = []
    for offset, size, stored in _directory(file, content).tolist():
        name = lump_name(stored)
        lumps.append(Lump(file, name, max(size, 0), functools.partial(_cut_out, file, name, content, offset, size)))
    contents, names, index = Contents(), [lump.name for lump in lumps], 0
    while index < len(lumps):
        if names[index + 1 : index + 2] in (["THINGS"], ["TEXTMAP"]):
            end = _end_of_map(names, index + 1)
            contents.maps[names[index]] = functools.partial(_read_map, file, names[index], lumps[index + 1 : end])
            index = end
        else:
            contents.lumps.append(lumps[index])
            index += 1
    return contents


def find_map(files: str, contents: Contents, name: str | None) -> MapLumps:
    """Files with one map between them need no name."""
    if not contents.maps:
        raise InputError(f"{files}: there is no map here.")
    if name is None and len(contents.maps) > 1:
        raise InputError(f"{files}: there are several maps, so give map.name. {choices(contents.maps)}")
    found = next(iter(contents.maps)) if name is None else name.upper()
    if found not in contents.maps:
        raise InputError(f"{files}: {unknown('map', name, contents.maps)}")
    return contents.maps[found]()


def read_map(file: str, content: bytes, name: str | None) -> MapLumps:
    return find_map(file, read_wad(file, content), name)
