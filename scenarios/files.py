"""The files that a scenario names."""

import functools
import hashlib
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from ..sim import limits
from ..sim.errors import nearest
from .normalise import folded
from .toml_files import WINDOWS_PATH_CURE


def place_of(path: str, folder: Path) -> Path:
    """Takes backslashes as separators, so that a scenario written on Windows works elsewhere too."""
    return folder / os.path.expanduser(path.replace("\\", "/"))  # noqa: PTH111  Path.expanduser can raise


def _as_stored(place: Path) -> Path:
    """As on macOS, a name may differ from the stored one in case, or in how its accents are encoded."""
    found = Path()
    for part in place.parts:
        others = () if (found / part).exists() else found.glob("*")
        alike = [one for one in others if folded(one.name) == folded(part)]
        found = alike[0] if len(alike) == 1 else found / part
    return found


@functools.lru_cache(maxsize=16)
def _as_read_before(content: bytes) -> bytes:
    """Loaders keep their results by content, and find them at once only if it is the very same object."""
    return content


@dataclass
class InputFiles:
    """Reads each file once, and keeps its content, so that workers on other machines get it with the scenario."""

    folder: Path
    contents: dict[str, bytes] = field(default_factory=dict)

    def place(self, path: str) -> Path:
        return _as_stored(place_of(path, self.folder))

    def places(self) -> dict[Path, bytes]:
        """Gives the place and the content of each file that has been read."""
        return {self.place(path): content for path, content in self.contents.items()}

    def read(self, path: str) -> bytes:
        if path not in self.contents:
            if re.search(r"[\0-\x1f]", path):
                raise OSError(f"in {path!r}, TOML has read a backslash as an escape. {WINDOWS_PATH_CURE}")
            place = self.place(path)
            if place.is_dir():
                raise IsADirectoryError(f"{place} is a folder, not a file.")
            if not place.is_file():
                hint = nearest(place.name, (other.name for other in place.parent.glob("*")))
                raise FileNotFoundError(f"there is no file {place}. {hint}".strip())
            limits.check_size(path, place.stat().st_size, limits.FILE_BYTES)
            self.contents[path] = _as_read_before(place.read_bytes())
        return self.contents[path]

    def hashes(self) -> dict[str, str]:
        return {path: hashlib.sha256(content).hexdigest() for path, content in sorted(self.contents.items())}
