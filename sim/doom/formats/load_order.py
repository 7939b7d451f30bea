"""W_InitMultipleFiles: joins several files into one list of lumps and maps, in which the last of a name wins."""

import functools
from pathlib import PurePosixPath

from .archives import LUMP_SUFFIXES, ZIP_MAGIC, lump_of_file, read_archive
from .lumps import Contents, Lump
from .wad import WAD_MAGIC, read_wad


@functools.lru_cache(maxsize=16)
def _read_file(file: str, content: bytes) -> Contents:
    path = PurePosixPath(file.replace("\\", "/"))
    if path.suffix.lower() in LUMP_SUFFIXES and not content.startswith(WAD_MAGIC):
        return Contents(file, lumps=[Lump(file, lump_of_file(path), len(content), lambda: content)])
    return read_archive(file, content) if content.startswith(ZIP_MAGIC) else read_wad(file, content)


@functools.lru_cache(maxsize=16)
def read_files(*files: tuple[str, bytes]) -> Contents:
    """Reads WADs, archives and single lumps, each given as its name and its content."""
    contents = Contents(", ".join(file for file, _ in files))
    for file, content in files:
        contents.load(_read_file(file, content))
    return contents
