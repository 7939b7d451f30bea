"""The directory of a WAD file, and the lumps of the maps in it."""

from dataclasses import dataclass

import numpy as np

from ..errors import InputError, listing, unknown

_HEADER = np.dtype([("magic", "S4"), ("count", "<i4"), ("directory", "<i4")])
_ENTRY = np.dtype([("offset", "<i4"), ("size", "<i4"), ("name", "S8")])
_MAP_LUMPS = {
    *("THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP"),
    *("BEHAVIOR", "LEAFS", "TEXTMAP"),
}


def lump_name(field: bytes) -> str:
    """A name ends at its first NUL, as junk often follows, and ignores case."""
    return field.partition(b"\0")[0].decode("latin-1").upper()


@dataclass(frozen=True)
class MapLumps:
    """One map's lumps, by name."""

    file: str
    name: str
    lumps: dict[str, bytes]

    def error(self, lump: str, problem: str) -> InputError:
        return InputError(f"{self.file}: {self.name}, lump {lump}: {problem}")

    def records(self, lump: str, layout: np.dtype) -> np.ndarray:
        """The whole records of a lump. Engines ignore a partial one at its end."""
        if lump not in self.lumps:
            raise self.error(lump, "it is missing. Save the map again with its nodes built.")
        return np.frombuffer(self.lumps[lump], layout, len(self.lumps[lump]) // layout.itemsize)

    def check_indices(self, lump: str, indices: np.ndarray, what: str, count: int) -> None:
        if len(wrong := np.flatnonzero(indices >= count)):
            raise self.error(lump, f"entry {wrong[0]} names {what} {indices[wrong[0]]}, but there are only {count}.")


def _directory(file: str, content: bytes) -> np.ndarray:
    if content[:4] not in (b"IWAD", b"PWAD"):
        raise InputError(f"{file}: not a WAD file: it does not start with IWAD or PWAD.")
    if len(content) < _HEADER.itemsize:
        raise InputError(f"{file}: the file is cut off within its header.")
    _, count, start = np.frombuffer(content, _HEADER, 1)[0].item()
    if count < 0 or start < 0 or start + count * _ENTRY.itemsize > len(content):
        raise InputError(
            f"{file}: the file is cut off or damaged: its directory of {count} lumps should be at byte {start}, "
            f"but the file has {len(content)} bytes."
        )
    return np.frombuffer(content, _ENTRY, count, start)


def _markers(names: list[str]) -> dict[str, int]:
    """Where each map starts. Of two with one name, the later wins."""
    return {names[index - 1]: index - 1 for index in range(1, len(names)) if names[index] in ("THINGS", "TEXTMAP")}


def read_map(file: str, content: bytes, name: str | None) -> MapLumps:
    """Finds a map by its name, which a file with one map does not need."""
    directory = _directory(file, content)
    names = [lump_name(field) for field in directory["name"].tolist()]
    markers = _markers(names)
    if not markers:
        raise InputError(f"{file}: there is no map in this file.")
    if name is None and len(markers) > 1:
        raise InputError(f"{file}: this file has several maps, so give map.name: {listing(markers, 'or')}.")
    found = next(iter(markers)) if name is None else name.upper()
    if found not in markers:
        raise InputError(f"{file}: {unknown('map', name, markers)}")

    result = MapLumps(file, found, {})
    for index in range(markers[found] + 1, len(names)):
        lump = names[index]
        if lump not in _MAP_LUMPS or lump in result.lumps:
            break
        offset, size, _ = directory[index].item()
        if size and (size < 0 or offset < 0 or offset + size > len(content)):
            raise result.error(lump, f"it is cut off: it should end at byte {offset + size} of {len(content)}.")
        result.lumps[lump] = content[offset : offset + size]
    return result
