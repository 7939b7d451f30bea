"""`manifest.json` says what a folder holds, what made it, and whether it is finished."""

import hashlib
import json
import re
from dataclasses import MISSING, asdict, dataclass, fields
from pathlib import Path
from typing import Annotated, Any, cast

from pydantic import Field, TypeAdapter, ValidationError

from ..sim.errors import InputError
from .outputs import write_files

FORMAT_VERSION = 2
NAME = "manifest.json"
IDENTITY_DIGITS = 12
_OPENING = b'{\n "format_version": '
_REMEDY = "Run the scenario again with --overwrite."


@dataclass
class Manifest:
    format_version: Annotated[int, Field(ge=1)]
    complete: bool
    version: str  # of mobjsim
    physics: str  # a hash of its source
    name: str
    scenario: dict[str, Any]  # after every override
    defaults: dict[str, dict[str, Any]]  # of each port's options
    inputs: dict[str, str]  # the SHA-256 of each file
    runs: Annotated[int, Field(ge=1, lt=2**63)]
    swept_keys: list[str]
    trace: bool
    store: str | None  # where the Arrow files are, if not in the folder
    notes: list[str]
    placeholders: list[str]  # the settings whose true values nobody knows
    scenario_folder: str = "."  # where the scenario's paths start, relative to this folder
    lenient: bool = False  # Its ports ignore what they lack, as in a sweep over ports.
    caveats: list[str] | None = None  # the notes, and what the rows add; None until the folder is complete
    only_run: Annotated[int, Field(ge=0)] | None = None  # the one run of the sweep that --run chose
    triggers: bool = False  # The trace comes with a table of triggers.
    identity: str | None = None  # Each Arrow file has this in its name. Format version 1 has none.
    store_claim: str | None = None  # a random number, which the store of this folder holds too

    @property
    def run_numbers(self) -> range:
        return range(self.only_run or 0, (self.only_run or 0) + self.runs)

    @property
    def parts_in_pieces(self) -> list[str]:
        """Gives the subfolders that it has beside the outcomes."""
        return ["trace"] * self.trace + ["triggers"] * self.triggers

    def computed_identity(self) -> str:
        """Hashes everything on which the rows depend."""
        scenario = _comparable(self.scenario)
        made_by = self.version, self.physics, self.lenient, self.trace
        text = json.dumps([scenario, self.inputs, self.swept_keys, self.runs, self.only_run, made_by], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:IDENTITY_DIGITS]

    def save(self, folder: Path) -> None:
        write_files({folder / NAME: json.dumps(asdict(self), indent=1, default=str).encode()})

    def difference(self, other: "Manifest") -> str | None:
        """Says why the other's runs could not join this one's."""
        if (self.version, self.physics) != (other.version, other.physics):
            old, new = (f"{one.version} ({one.physics[:8]})" for one in (self, other))
            return f"the physics has changed: mobjsim was {old}, and is {new}"
        if changed := _first_change(_comparable(self.scenario), _comparable(other.scenario)):
            table, is_order, _ = changed.partition(f".{_ORDER}")
            return f"the order of [{table}] has changed" if is_order else f"the scenario has changed, at {changed}"
        if changed := _first_change(self.inputs, other.inputs):
            return f"the file {changed} has changed"
        if self.only_run != other.only_run:
            return "it was begun without --run" if self.only_run is None else f"it was begun with --run {self.only_run}"
        if self.trace != other.trace:
            return f"it was begun {'with' if self.trace else 'without'} --trace"
        if self.store != other.store:
            return f"it was begun with --store {self.store}" if self.store else "it was begun without --store"
        return None if self.identity == other.identity else "the scenario has changed"


_ORDER = "\0order"  # a key that no scenario has


def _comparable(scenario: dict[str, Any]) -> dict[str, Any]:
    """Gives the scenario as JSON would, with the order of keys added wherever the rows can depend on it.

    Mobjs move in the order of [mobjs]. Runs are numbered by the order of a sweep's keys, and its values may be tables.
    """

    def ordered(value: Any, *, is_deep: bool) -> Any:
        if isinstance(value, list) and is_deep:
            return [ordered(item, is_deep=True) for item in value]
        if not isinstance(value, dict):
            return value
        items = {key: ordered(item, is_deep=True) for key, item in value.items()} if is_deep else value
        return {**items, _ORDER: list(value)}

    plain = json.loads(json.dumps(scenario, default=str))
    tables = (name for name in ("mobjs", "kinds", "sweep") if name in plain)
    return plain | {name: ordered(plain[name], is_deep=name == "sweep") for name in tables}


def _first_change(old: Any, new: Any, path: str = "") -> str | None:
    if isinstance(old, list) and isinstance(new, list):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return None if repr(old) == repr(new) else path.removeprefix(".")
    keys = sorted(old | new, key=lambda key: key == _ORDER)
    return next(filter(None, (_first_change(old.get(key), new.get(key), f"{path}.{key}") for key in keys)), None)


class DamagedManifestError(InputError):
    """The file began as one of mobjsim's manifests, so --overwrite may replace it."""


def _is_ours(content: bytes) -> bool:
    """A crash can leave a file empty, cut short or full of zeros. Many other programs write a manifest.json too."""
    has_our_keys = all(re.search(rb'"%s"\s*:' % key, content) for key in (b"physics", b"swept_keys"))
    has_our_start = re.match(rb'\{\s*"format_version": \d+,\s*("complete"|("[a-z]*)?$)', content)
    return bool(has_our_keys or has_our_start or _OPENING.startswith(content.strip(b"\0").rstrip(b"\n12")))


def _checked(stored: dict[str, Any]) -> Manifest:
    """Raises a ValueError that says which entry is wrong."""
    for field in fields(Manifest):
        if field.name not in stored and field.default is MISSING:
            raise ValueError(f"it lacks {field.name}")
        try:
            TypeAdapter(cast(Any, field.type)).validate_python(stored.get(field.name, field.default), strict=True)
        except ValidationError:
            raise ValueError(f"{field.name} has the wrong type or range") from None
    manifest = Manifest(**{field.name: stored[field.name] for field in fields(Manifest) if field.name in stored})
    if not isinstance(manifest.scenario.get("sweep"), dict | list):
        raise ValueError("its scenario lacks a sweep")
    if manifest.identity != (manifest.computed_identity() if manifest.format_version > 1 else None):
        raise ValueError("it has changed since it was written")
    return manifest


def read_manifest(folder: Path) -> Manifest:
    path = folder / NAME
    if not path.is_file():
        raise InputError(f"{folder}: it is not a result folder: there is no {NAME} in it.")
    content = path.read_bytes()
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError):
        stored = None
    if not _is_ours(content):
        raise InputError(f"{path}: it is not a manifest of mobjsim's. Move it away, or choose another folder.")
    if not isinstance(stored, dict):
        raise DamagedManifestError(f"{path}: it is damaged: it is not JSON. {_REMEDY}")
    if isinstance(version := stored.get("format_version"), int) and version > FORMAT_VERSION:
        raise InputError(f"{path}: it was written by a later mobjsim, {stored.get('version')}. Upgrade to read it.")
    try:
        return _checked(stored)
    except (ValueError, RecursionError) as error:
        raise DamagedManifestError(f"{path}: it is damaged: {error}. {_REMEDY}") from None
