"""Reading `[sweep]` into grids."""

import itertools
import math
from collections.abc import Callable, Iterator
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field

from ..sim.errors import SettingError, brief, listing, unknown
from ..sim.registry import model_of
from ..sim.schema import Section, one_of, validated
from . import keys
from .axes import Axis, Listed, is_range, read_axis
from .grids import Grid, Sample, Sampled, Zipped, first_items, value_of

MOST_RUNS = 10**15
MOST_TELLING_RUNS = 1024

FlagFinder = Callable[[dict[str, Any]], list[str]]  # From a run's swept values, this gives the flags that can matter.


def _as_groups(given: Any) -> Any:
    return [given] if isinstance(given, list) and given and isinstance(given[0], str) else given


class Design(Section):
    """The keys of `[sweep]` that are not settings."""

    together: Annotated[
        list[list[str]], BeforeValidator(_as_groups, json_schema_input_type=list[str] | list[list[str]])
    ] = Field(default_factory=list)
    sample: Sample | None = None
    repeats: Annotated[int, Field(ge=1, le=MOST_RUNS)] | None = None
    flags: Annotated[str, BeforeValidator(one_of("choice of flags", ("all", "each")))] | None = None


DESIGN_KEYS = tuple(Design.model_fields)


def _flattened(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """TOML reads an unquoted dotted key as nested tables."""
    flat = {}
    for name, given in table.items():
        key = keys.normal(f"{prefix}{name}")
        is_nested = isinstance(given, dict) and not is_range(given) and key not in DESIGN_KEYS
        inner = _flattened(given, f"{key}.") if is_nested else {key: given}
        if twice := inner.keys() & flat.keys():
            raise SettingError(f"sweep.{min(twice)}", "it is given twice, with and without quotes.")
        flat |= inner
    return flat


def _known(where: str, names: list[str], axes: dict[str, Axis]) -> list[str]:
    for name in map(keys.normal, names):
        if name not in axes:
            raise SettingError(where, unknown("swept key", name, axes))
    return list(map(keys.normal, names))


def _zipped(axes: dict[str, Axis], together: list[list[str]]) -> list[Zipped]:
    groups = {key: (key,) for key in axes}
    for names in together:
        group = tuple(_known("sweep.together", names, axes))
        if len({axes[key].size for key in group}) > 1:
            sizes = listing(f"{key} has {axes[key].size}" for key in group)
            raise SettingError("sweep.together", f"keys that move together need as many values each, but {sizes}.")
        if repeated := [key for key in group if len(groups[key]) > 1]:
            raise SettingError("sweep.together", f"{repeated[0]} is in two groups. Join them.")
        groups |= dict.fromkeys(group, group)
    return [Zipped({key: axes[key] for key in group}) for group in dict.fromkeys(groups.values())]


def _decides_contents(key: str, axis: Axis) -> bool:
    """Says whether an axis can change what a run has in it, and not only how much or where."""
    if key in ("port", "map.skill", "options.player_helpers", "options.respawn_monsters"):
        return True
    return not key.startswith("options.") and type(first_items(axis)[0]) not in (int, float)


def _telling_values(axes: dict[str, Axis]) -> Iterator[dict[str, Any]] | None:
    """Gives every combination of the axes that decide which flags can matter, or None if there are too many."""
    deciding = [key for key, axis in axes.items() if _decides_contents(key, axis)]
    if math.prod(axes[key].size for key in deciding) > MOST_TELLING_RUNS:
        return None
    columns = {key: axis.at(np.arange(axis.size if key in deciding else 1)) for key, axis in axes.items()}
    values = ([value_of(one, row) for row in range(len(one.data))] for one in columns.values())
    return (dict(zip(columns, some, strict=True)) for some in itertools.product(*values))


def _flag_factors(choice: str, axes: dict[str, Axis], settings: dict[str, Any], flags_of: FlagFinder) -> list[Zipped]:
    telling, usual = _telling_values(axes), dict[str, bool]()
    relevant = None if telling is None else {name for one in telling for name in flags_of(one)}
    for port in first_items(axes["port"]) if "port" in axes else [settings.get("port")]:
        model = model_of(port)
        defaults, chosen = model.defaults(port), model.flags(port) if relevant is None else relevant
        for name in (name for name in defaults if name in chosen):
            given = keys.value_at(settings, ("options", name))
            usual.setdefault(f"options.{name}", bool(given if given in (0, 1) else defaults[name]))
    free = [key for key in usual if key not in axes]
    if choice == "all":
        return [Zipped({key: Listed((False, True))}) for key in free]
    flipped = {key: Listed(tuple(usual[key] ^ (key == other) for other in (None, *free))) for key in free}
    return [Zipped(dict(flipped))] if free else []


def _read_grid(table: dict[str, Any], settings: dict[str, Any], flags_of: FlagFinder) -> Grid:
    design = validated(Design, {key: table[key] for key in DESIGN_KEYS if key in table}, ("sweep",))
    axes = {key: read_axis(key, given) for key, given in table.items() if key not in DESIGN_KEYS}
    for key in axes:
        if inner := [other for other in axes if other.startswith(f"{key}.")]:
            raise SettingError(f"sweep.{inner[0]}", f"it is part of {key}, which is swept too.")
    factors = _zipped(axes, design.together)
    factors += _flag_factors(design.flags, axes, settings, flags_of) if design.flags else []

    drawn: list[Sampled] = []
    if sample := design.sample:
        chosen = _known("sweep.sample.keys", sample.keys, axes) if sample.keys is not None else None
        dimensions = [one for one in factors if chosen is None or any(key in chosen for key in one.axes)]
        if not dimensions:
            raise SettingError("sweep.sample", "there are no swept keys to draw from.")
        drawn, factors = [Sampled(tuple(dimensions), sample)], [one for one in factors if one not in dimensions]
    if design.repeats:
        if "seed" in axes:
            raise SettingError("sweep.repeats", "it sweeps the seed, which is swept already.")
        seed = settings.get("seed", 0)
        if not isinstance(seed, int):
            raise SettingError("seed", f"it should be an integer, not {brief(seed)}.")
        factors.append(Zipped({"seed": read_axis("repeats", {"from": seed, "to": seed + design.repeats - 1})}))
    return Grid((*drawn, *factors))


def grid_tables(given: Any) -> list[dict[str, Any]]:
    """`[sweep]` is one grid, and `[[sweep]]` a union of them."""
    tables = (given or [{}]) if isinstance(given, list) else [given]
    if not all(isinstance(table, dict) for table in tables):
        raise SettingError("sweep", f"it should be a table, not {brief(given)}.")
    return [_flattened(table) for table in tables]


def read_sweep(given: Any, settings: dict[str, Any], flags_of: FlagFinder) -> tuple[Grid, ...]:
    grids = tuple(_read_grid(table, settings, flags_of) for table in grid_tables(given))
    if (runs := sum(grid.size for grid in grids)) > MOST_RUNS:
        raise SettingError("sweep", f"it has {runs:,} runs, and the limit is {MOST_RUNS:,}.")
    return grids
