"""Pages and pictures are made to be shared, so they name files without the folders that hold them."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

PLACES = ("store", "store_claim", "scenario_folder")  # These keys of a manifest only locate its files.


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts(part)


def _is_absolute(text: str) -> bool:
    path = PureWindowsPath(text)  # It reads either kind of slash, and a folder may come from another system.
    return bool(path.root and path.name)


class Shortener:
    """Replaces each absolute path that a manifest knows of with its last part. Different paths stay different."""

    def __init__(self, manifest: dict[str, Any], folder: Path) -> None:
        self._names: dict[str, str] = {}
        uses: Counter[str] = Counter()
        for path in dict.fromkeys(filter(_is_absolute, _texts([manifest["scenario"], manifest["inputs"]]))):
            uses[name := PureWindowsPath(path).name] += 1
            self._names[path] = name if uses[name] == 1 else f"{name} ({uses[name]})"
        start = (folder / manifest["scenario_folder"]).resolve()
        for written in manifest["inputs"]:  # A note may name a file by the place where it was found.
            for path in start / written, (start / written).resolve():
                self._names.setdefault(str(path), path.name)
        # A swept table is spelt with its backslashes doubled.
        self._names |= {path.replace("\\", "\\\\"): name for path, name in self._names.items()}
        paths = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![\w.])(?:{paths})") if paths else None

    def __call__(self, value: Any) -> Any:
        """Takes text, or JSON's lists and objects to any depth."""
        if isinstance(value, dict):
            return {self(key): self(part) for key, part in value.items()}
        if isinstance(value, list):
            return list(map(self, value))
        if isinstance(value, str) and self._pattern:
            return self._pattern.sub(lambda found: self._names[found[0]], value)
        return value
