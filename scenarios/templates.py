"""Starting a scenario of one's own from a bundled one."""

import os
import re
from pathlib import Path

from ..sim.errors import InputError, unknown
from .guide import GUIDE
from .loading import BUNDLED_FOLDER, bundled, load_study

# A part is a table or a top-level key, with the comments above it.
_PART = re.compile(r"^(?:#.*\n)*(?:\[+(\w+)|(port|tics|game|seed|random) =)", re.MULTILINE)
_FOOTER = """
# Run this file with `mobjsim run`, and try a change without editing it by adding, say, `--set tics=70`.
# `mobjsim schema` prints a JSON Schema, with which an editor can complete and check the keys.
"""


def _commented(text: str) -> str:
    """Explains each part where it first appears."""
    unexplained = dict(GUIDE)

    def explained(part: re.Match[str]) -> str:
        about = unexplained.pop(part[1] or part[2], None)
        return f"# {about}.\n{part[0]}" if about else part[0]

    return _PART.sub(explained, text) + _FOOTER


def template_files(path: Path, name: str) -> dict[Path, bytes]:
    """Gives the files to write: the scenario, and beside it those that it names, unless they are there already."""
    if name.lower() not in bundled():
        raise InputError(f"--from: {unknown('bundled scenario', name, bundled())}")
    source = BUNDLED_FOLDER / f"{name.lower()}.toml"
    wanted = {path.parent / file: content for file, content in load_study(str(source), {}).files.contents.items()}
    wanted = {place: content for place, content in wanted.items() if not _holds(place, content)}
    text = source.read_text("utf-8").replace(f"out/{source.stem}", f"out/{' '.join(path.stem.split())}")
    wanted = {path: _commented(text).encode(errors="replace")} | wanted
    for place in wanted:
        if os.path.lexists(place):
            raise InputError(f"{place}: it exists already. Choose another name or folder, or remove it.")
    return wanted


def _holds(place: Path, content: bytes) -> bool:
    return os.path.isfile(place) and place.read_bytes() == content  # noqa: PTH113  Path's can raise
