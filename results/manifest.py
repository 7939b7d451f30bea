"""`manifest.json`: what a folder holds, what made it, and whether it is whole."""

import json
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from ..sim.errors import InputError

FORMAT_VERSION = 1
NAME = "manifest.json"


@dataclass
class Manifest:
    format_version: int
    complete: bool
    version: str  # of mobjsim
    physics: str  # a hash of its source
    name: str
    scenario: dict[str, Any]  # after every override
    defaults: dict[str, dict[str, Any]]  # of each port's options
    inputs: dict[str, str]  # the SHA-256 of each file
    runs: int
    swept_keys: list[str]
    trace: bool
    store: str | None  # where the Arrow files are, if not in the folder
    notes: list[str]
    placeholders: list[str]  # the settings whose true values nobody knows
    scenario_folder: str = "."  # from which the scenario's paths start, as a way from this folder
    lenient: bool = False  # its ports ignore what they lack, as in a sweep over ports
    caveats: list[str] | None = None  # the notes, and what the rows add; None until the folder is complete

    def save(self, folder: Path) -> None:
        draft = folder / f"{NAME}.part"
        draft.write_text(json.dumps(asdict(self), indent=1, default=str), "utf-8")
        draft.replace(folder / NAME)

    def difference(self, other: "Manifest") -> str | None:
        """Why the other's runs could not join this one's."""
        if changed := _first_change(self.scenario, json.loads(json.dumps(other.scenario, default=str))):
            return f"the scenario has changed, at {changed}"
        if self.swept_keys != other.swept_keys:
            return "the order of the sweep's keys has changed"
        if changed := _first_change(self.inputs, other.inputs):
            return f"the file {changed} has changed"
        if (self.version, self.physics) != (other.version, other.physics):
            old, new = (f"{one.version} ({one.physics[:8]})" for one in (self, other))
            return f"the physics has changed: mobjsim was {old}, and is {new}"
        if self.trace != other.trace:
            return f"it was begun {'with' if self.trace else 'without'} --trace"
        if self.store != other.store:
            return f"it was begun with --store {self.store}" if self.store else "it was begun without --store"
        return None


def _first_change(old: Any, new: Any, path: str = "") -> str | None:
    if isinstance(old, list) and isinstance(new, list):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return None if old == new else path.lstrip(".")
    changes = (_first_change(old.get(key), new.get(key), f"{path}.{key}") for key in old | new)
    return next(filter(None, changes), None)


def read_manifest(folder: Path) -> Manifest:
    path = folder / NAME
    try:
        stored = json.loads(path.read_text("utf-8"))
        if stored["format_version"] > FORMAT_VERSION:
            raise InputError(f"{path}: it was written by a later mobjsim, {stored['version']}. Upgrade to read it.")
        return Manifest(**{field.name: stored[field.name] for field in fields(Manifest) if field.name in stored})
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{folder}: it is not a result folder: there is no {NAME} in it.") from None
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path}: it is damaged, or not a manifest of mobjsim's.") from None
