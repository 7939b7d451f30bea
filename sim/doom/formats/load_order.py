"""W_InitMultipleFiles: joins several files into one list of lumps and maps, in which the last of a name wins."""

import functools
from pathlib import PurePosixPath

from ...errors import InputError
from .archives import LUMP_SUFFIXES, SEVEN_ZIP_MAGIC, ZIP_MAGIC, lump_of_file, read_archive
from .lumps import Contents, Lump
from .wad import WAD_MAGIC, read_wad


@functools.lru_cache(maxsize=16)
def _read_file(file: str, content: bytes, filters: tuple[str, ...] | None) -> Contents:
    path = PurePosixPath(file.replace("\\", "/"))
    if path.suffix.lower() in LUMP_SUFFIXES and not content.startswith(WAD_MAGIC):
        return Contents(file, lumps=[Lump(file, lump_of_file(path), len(content), lambda: content)])
    if content.startswith(SEVEN_ZIP_MAGIC):
        raise InputError(
            f"{file}: this is a 7-Zip archive, which cannot be read. Unpack it, and pack it again as a ZIP."
        )
    return read_archive(file, content, filters) if content.startswith(ZIP_MAGIC) else read_wad(file, content)


@functools.lru_cache(maxsize=16)
def read_files(*files: tuple[str, bytes], filters: tuple[str, ...] | None = None) -> Contents:
    """Reads WADs, archives and single lumps, each given as its name and its content. `filters` is for archives."""
    contents = Contents(", ".join(file for file, _ in files))
    for file, content in files:
        contents.load(_read_file(file, content, filters))
    return contents
