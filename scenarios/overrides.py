"""Changes to a scenario from outside its file: `--set KEY=VALUE`, or a mapping in Python."""

import re
import tomllib
from pathlib import Path
from typing import Any

import numpy as np

from ..sim.errors import InputError, SettingError, listing
from . import keys
from .axes import is_range
from .files import place_of
from .normalise import Normaliser
from .sweep import DESIGN_KEYS, grid_tables

_NUMBER = r"\s*([-+]?(?:0x[0-9a-fA-F]+|\d[\d_]*(?:\.\d+)?))\s*"
_RANGE = re.compile(rf"{_NUMBER}(?:\.\.|:){_NUMBER}(?::{_NUMBER})?")
_LUMP_NAME = re.compile(r"[\w-]{1,8}")
_PATH_KEY = re.compile(r"map\.(wad|deh|obj)|xg\.files|mobjs\.[^.]+\.input")


def _parse_value(text: str) -> Any:
    """Reads a TOML value, a range `FROM:TO[:STEP]`, a list with commas, or a bare word."""
    if ends := _RANGE.fullmatch(text):
        return {name: _parse_value(end) for name, end in zip(("from", "to", "step"), ends.groups(), strict=True) if end}
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        if "{" in text:
            raise InputError(f"{text!r} is not a valid TOML value.") from None
    is_list = "," in text or text.startswith("[")
    return [_parse_value(item.strip()) for item in text.strip("[]").split(",")] if is_list else text


def parse_assignments(assignments: list[str], option: str = "--set") -> dict[str, Any]:
    """`option` is the flag that gave them, for messages."""
    overrides = {}
    for assignment in assignments:
        key, has_value, text = assignment.partition("=")
        if not (key.strip() and has_value and text.strip()):
            raise InputError(f"{option} {assignment}: it should be KEY=VALUE, such as floor.length=160.")
        try:
            overrides[key] = _parse_value(text.strip())
        except InputError as error:
            raise InputError(f"{option}: {error}") from None
    return overrides


def plain(value: Any) -> Any:
    """Converts Python's and numpy's own sequences, numbers and paths to what TOML would give."""
    if isinstance(value, range) and len(value):
        return {"from": value.start, "to": value[-1], "step": value.step}
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    return str(value) if isinstance(value, Path) else value


def _is_axis(key: str, value: Any) -> bool:
    if isinstance(value, list) and keys.split(key)[-1] in ("input", "events"):
        return bool(value) and isinstance(value[0], list | str)
    return isinstance(value, list) or is_range(value)


def _absolute(path: Any, *, may_be_lump: bool) -> Any:
    """An override's paths start from the current folder, and not from the scenario's."""
    if isinstance(path, list):
        return [_absolute(item, may_be_lump=may_be_lump) for item in path]
    if not isinstance(path, str):
        return path
    place = place_of(path, Path.cwd())
    is_lump = may_be_lump and _LUMP_NAME.fullmatch(path) and not place.exists()
    return path if is_lump else str(place)


def _without_axis(grid: dict[str, Any], key: str) -> dict[str, Any]:
    """A key that is no longer swept also leaves the groups that named it."""

    def others(names: Any) -> Any:
        return [others(name) for name in names if name != key] if isinstance(names, list) else names

    grid = {name: given for name, given in grid.items() if name != key and not name.startswith(f"{key}.")}
    if "together" in grid:
        grid["together"] = others(grid["together"])
    if isinstance(grid.get("sample"), dict) and "keys" in grid["sample"]:
        grid["sample"] = grid["sample"] | {"keys": others(grid["sample"]["keys"])}
    return grid


def _fixed_in(grid: dict[str, Any], key: str, value: Any) -> dict[str, Any]:
    """Fixes a setting that the grid would replace in other ways: by sweeping a table that holds it, or every flag."""
    for outer, axis in grid.items():
        if key.startswith(f"{outer}.") and isinstance(axis, list) and outer not in DESIGN_KEYS:
            depth = len(keys.split(outer))
            return grid | {outer: [keys.with_value(item, keys.split(key), value, depth) for item in axis]}
    is_flag = key.startswith("options.") and value in (False, True)
    return grid | {key: [value]} if is_flag and grid.get("flags") == "all" else grid


def overridden(document: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    """A single value fixes a setting, even one that the file sweeps. A list or a range sweeps it, in every grid."""
    normaliser = Normaliser(document)
    document = normaliser.normalised(document)
    given = document.get("sweep", {})
    grids = grid_tables(given)
    for key, value in normaliser.normalised(plain(overrides), ("sweep",)).items():
        value = _absolute(value, may_be_lump=key.endswith(".input")) if _PATH_KEY.fullmatch(key) else value
        if key.startswith("sweep.") and keys.split(key)[1] in DESIGN_KEYS:
            grids = [keys.with_value(grid, keys.split(key)[1:], value) for grid in grids]
        elif keys.split(key)[0] == "sweep":
            problem = f"only {listing(DESIGN_KEYS)} follow 'sweep.'. To sweep a setting, give its own key a list."
            raise SettingError(key, problem)
        elif _is_axis(key, value):
            grids = [grid | {key: value} for grid in grids]
        else:
            document = keys.with_value(document, keys.split(key), value)
            grids = [_fixed_in(_without_axis(grid, key), key, value) for grid in grids]
    return document | {"sweep": grids if isinstance(given, list) else grids[0]}
