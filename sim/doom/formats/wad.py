"""W_AddFile: reads the directory of a WAD file, and finds which of its lumps belong to maps."""

import contextlib
import functools

import numpy as np

from ... import limits
from ...errors import InputError
from .lumps import Contents, Lump, MapLumps, lump_name

WAD_MAGIC = (b"IWAD", b"PWAD")
_HEADER = np.dtype([("magic", "S4"), ("count", "<i4"), ("directory", "<i4")])
_ENTRY = np.dtype([("offset", "<i4"), ("size", "<i4"), ("name", "S8")])
_FIRST_LUMPS = (["THINGS"], ["TEXTMAP"])
_BINARY_MAP_LUMPS = {
    *("THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP"),
    *("BEHAVIOR", "LEAFS"),
}
_MAP_LUMPS = _BINARY_MAP_LUMPS | {"TEXTMAP", "ZNODES"}


def _directory(file: str, content: bytes) -> np.ndarray:
    if not content.startswith(WAD_MAGIC):
        raise InputError(f"{file}: not a WAD file or a ZIP archive: it does not start with IWAD, PWAD or PK.")
    if len(content) < _HEADER.itemsize:
        raise InputError(f"{file}: the file is cut off within its header.")
    _, count, start = np.frombuffer(content, _HEADER, 1)[0].item()
    if count < 0 or start < 0 or start + count * _ENTRY.itemsize > len(content):
        raise InputError(
            f"{file}: the file is cut off or damaged: its directory of {count} lumps should be at byte {start}, "
            f"but the file has {len(content)} bytes."
        )
    limits.check_count(file, "lumps", count, limits.LUMPS)
    return np.frombuffer(content, _ENTRY, count, start)


def _cut_out(file: str, name: str, content: bytes, start: int, end: int) -> bytes:
    if start != end and not 0 <= start < end <= len(content):
        raise InputError(f"{file}: lump {name}: it is cut off: it should end at byte {end} of {len(content)}.")
    return content[start:end]


def _end_of_map(names: list[str], first: int) -> int:
    """Gives the index after a map's last lump. `first` is the index of the lump that follows its marker."""

    def goes_on(end: int) -> bool:
        if names[first] == "TEXTMAP":
            return names[end - 1] != "ENDMAP" and names[end + 1 : end + 2] not in _FIRST_LUMPS
        return names[end] in _BINARY_MAP_LUMPS and names[end] not in names[first:end]

    return next((end for end in range(first + 1, len(names)) if not goes_on(end)), len(names))


def _read_map(file: str, marker: Lump, lumps: list[Lump]) -> MapLumps:
    wanted = {lump.name: lump for lump in lumps if lump.name in _MAP_LUMPS}
    limits.check_size(f"{file}: {marker.name}", sum(lump.size for lump in wanted.values()), limits.FILE_BYTES)
    header = b""
    with contextlib.suppress(InputError):  # Most engines never read a marker, so its place may be nonsense.
        header = marker.read()[: limits.TEXT_BYTES]
    return MapLumps(file, marker.name, {key: lump.read() for key, lump in wanted.items()}, header=header)


def read_wad(file: str, content: bytes) -> Contents:
    lumps = []
    for offset, size, stored in _directory(file, content).tolist():
        name = lump_name(stored)
        fetch = functools.partial(_cut_out, file, name, content, offset, offset + size)
        lumps.append(Lump(file, name, min(max(size, 0), len(content)), fetch))
    contents, names, index = Contents(file), [lump.name for lump in lumps], 0
    while index < len(lumps):
        if names[index + 1 : index + 2] in _FIRST_LUMPS:
            end = _end_of_map(names, index + 1)
            contents.maps[names[index]] = functools.partial(_read_map, file, lumps[index], lumps[index + 1 : end])
            index = end
        else:
            contents.lumps.append(lumps[index])
            index += 1
    return contents


def read_map(file: str, content: bytes, name: str | None) -> MapLumps:
    return read_wad(file, content).map(name)
