"""The hashes of the files in `sim`, as they were when this process started to use them."""

import os
from collections.abc import Iterator
from pathlib import Path

from .cache import hash_of

ROOT = Path(__file__).parents[1]


def _hashes() -> Iterator[tuple[str, str]]:
    for folder, folders, names in os.walk(ROOT):
        folders[:] = [name for name in folders if name != "__pycache__"]
        prefix = Path(folder).relative_to(ROOT).as_posix() + "/"
        for name in names:
            try:
                yield (prefix + name).removeprefix("./"), hash_of(Path(folder, name).read_bytes())
            except OSError:  # It may be an editor's lock or draft. If kernels need it, compiling will say so.
                continue


# This is taken at import, and not when first needed, so that it describes the modules that this process has loaded.
SOURCES = dict(sorted(_hashes()))
