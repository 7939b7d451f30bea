"""The files that a scenario names."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from ..sim.errors import nearest

LARGEST_FILE = 1 << 30


@dataclass
class InputFiles:
    """Each is read once, and then travels with the scenario."""

    folder: Path
    contents: dict[str, bytes] = field(default_factory=dict)

    def read(self, path: str) -> bytes:
        if path not in self.contents:
            place = self.folder / Path(path).expanduser()
            if not place.is_file():
                hint = nearest(place.name, (other.name for other in place.parent.glob("*")))
                raise FileNotFoundError(f"there is no file {place}. {hint}".strip())
            if place.stat().st_size > LARGEST_FILE:
                raise OSError(f"{place} is larger than the limit of {LARGEST_FILE >> 20} MiB.")
            self.contents[path] = place.read_bytes()
        return self.contents[path]

    def hashes(self) -> dict[str, str]:
        return {path: hashlib.sha256(content).hexdigest() for path, content in sorted(self.contents.items())}
