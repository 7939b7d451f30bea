"""What every single file that a command writes is checked for, before any work is done."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..sim.errors import InputError, listing


def nearest_existing(path: Path) -> Path:
    return next(place for place in (path, *path.absolute().parents) if os.path.exists(place))  # noqa: PTH110  Path's can raise


def check_output(path: Path, endings: Sequence[str], inputs: Iterable[Path] = ()) -> None:
    """The file may exist, and is then replaced, unless it is one of the `inputs` under any name."""
    if path.suffix.lower() not in endings:
        raise InputError(f"{path}: the name should end in {listing(endings, 'or')}.")
    place = nearest_existing(path)
    if place == path and path.is_dir():
        raise InputError(f"{path}: it is a folder, not a file.")
    if place == path and any(one.exists() and one.samefile(path) for one in inputs):
        raise InputError(f"{path}: it is one of this command's inputs, and would be overwritten. Choose another name.")
    if not (os.access(place, os.W_OK) and (place == path or place.is_dir())):
        raise InputError(f"{path}: it cannot be written. Check that it is in a folder where you may write.")
