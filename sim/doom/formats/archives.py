"""Reads the lumps and maps of a PK3 or ZIP archive."""

import functools
import io
import zipfile
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from ... import limits
from ...errors import InputError
from .lumps import Contents, Lump, MapLumps
from .wad import read_wad

ZIP_MAGIC, SEVEN_ZIP_MAGIC = b"PK", b"7z\xbc\xaf\x27\x1c"
_DIRECTORY_ENTRY = b"PK\x01\x02"
# Python unpacks the other methods with no bound on memory.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, RuntimeError, ValueError)
_LUMP_OF_SUFFIX = {".deh": "DEHACKED", ".bex": "DEHACKED", ".ded": "DD_DEFNS"}
LUMP_SUFFIXES = (*_LUMP_OF_SUFFIX, ".lmp")  # Such a file is one lump, whatever folder it is in.

Members = list[tuple[PurePosixPath, zipfile.ZipInfo]]


def lump_of_file(path: PurePosixPath) -> str:
    """Gives the name of the lump that a file becomes."""
    return _LUMP_OF_SUFFIX.get(path.suffix.lower(), path.stem[:8].upper())


def _unpack(where: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in _BOUNDED_METHODS:
        raise InputError(f"{where}: its compression cannot be read. Pack the archive again with Deflate.")
    try:
        with archive.open(member.filename) as stream:
            return stream.read(member.file_size)
    except _DAMAGE as error:
        raise InputError(f"{where}: it cannot be unpacked: {error}.") from None


def _members(archive: zipfile.ZipFile) -> Members:
    """Lists the files in order of path, ignoring case. If one folder holds them all, paths start inside it."""
    found = {PurePosixPath(name.lower().replace("\\", "/")): archive.getinfo(name) for name in archive.namelist()}
    found = {path: one for path, one in found.items() if one.file_size and "__macosx" not in path.parts}
    folders = {path.parts[0] if len(path.parts) > 1 else "" for path in found}
    folder = folders.pop() if len(folders) == 1 and folders.isdisjoint(("maps", "filter")) else ""
    return [(path.relative_to(folder) if folder else path, found[path]) for path in sorted(found, key=str)]


def _filtered(members: Members, filters: Sequence[str]) -> Members:
    """ZDoom's FilterLumps. The members of each `filter/NAME` that applies lose that prefix, and load last."""
    chosen = [(path, member) for path, member in members if path.parts[0] != "filter"]
    for name in filters:
        folder = PurePosixPath("filter", name)
        chosen += [(path.relative_to(folder), member) for path, member in members if folder in path.parents]
    return chosen


def _renamed(read: Callable[[], MapLumps], name: str) -> MapLumps:
    return replace(read(), name=name)


def read_archive(file: str, content: bytes, filters: Sequence[str] | None = None) -> Contents:
    """`maps/NAME.wad` is the map NAME, whatever its marker says. Other WADs load after the archive's own lumps.

    With `filters`, the archive is read as ZDoom reads it. Those folders of `filter` count, and other WADs load only
    from the root, or from a folder with the archive's own name.
    """
    limits.check_count(file, "members", content.count(_DIRECTORY_ENTRY), limits.LUMPS)
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _DAMAGE as error:
        raise InputError(f"{file}: the archive is cut off or damaged: {error}.") from None
    members = _members(archive)
    if filters is not None:
        folders = (".", "maps", PurePosixPath(file.replace("\\", "/")).stem.lower())
        members = [
            one for one in _filtered(members, filters) if one[0].suffix != ".wad" or str(one[0].parent) in folders
        ]
    unpacked = sum(member.file_size for path, member in members if path.suffix == ".wad")
    limits.check_size(f"{file}, unpacked", unpacked, limits.UNPACKED_BYTES)

    contents, further, lump_count = Contents(file), Contents(), 0
    for path, member in members:
        where = f"{file}/{member.filename}"
        fetch = functools.partial(_unpack, where, archive, member)
        if path.suffix == ".wad":
            wad = read_wad(where, fetch())
            lump_count += len(wad.lumps) + len(wad.maps)
            limits.check_count(file, "lumps", lump_count, limits.LUMPS)
            if path.parent.name == "maps" and len(wad.maps) == 1:
                contents.maps[path.stem.upper()] = functools.partial(_renamed, *wad.maps.values(), path.stem.upper())
            else:
                further.load(wad)
        elif len(path.parts) == 1 or path.suffix in LUMP_SUFFIXES:
            contents.lumps.append(Lump(where, lump_of_file(path), member.file_size, fetch, file))
        else:  # Only its whole path finds it, as in MAPINFO's `include`.
            contents.lumps.append(Lump(where, str(path).upper(), member.file_size, fetch, file))
    contents.load(further)
    return contents
