"""Decides which settings cannot act in any run of a sweep, from what the model says of some telling runs."""

import functools
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..sim.errors import listing
from ..sim.model import IdleSetting
from . import keys
from .grids import Grid, Sampled
from .sweep import grid_tables


@dataclass(frozen=True)
class _Example:
    settings: dict[str, Any]  # These are as the user gave them, without what demos and lumps supply.
    ignored: Collection[str]
    idle: dict[str, list[IdleSetting]] = field(default_factory=dict)

    def gives(self, key: str) -> bool:
        """Says whether the user gave this setting, to a port that has it."""
        return key not in self.ignored and keys.value_at(self.settings, keys.split(key)) is not None


def _overlap(swept: str, cause: str) -> bool:
    """Says whether one key is the other, or is inside it."""
    return all(wanted in (part, "*") for part, wanted in zip(keys.split(swept), keys.split(cause), strict=False))


@dataclass
class IdleSettings:
    grids: Sequence[Grid]
    _examples: list[_Example] = field(default_factory=list)

    def add(self, settings: dict[str, Any], found: Iterable[IdleSetting], ignored: Collection[str]) -> None:
        """Takes one of the grids' examples. What its port ignores has a note of its own."""
        example = _Example(settings, set(ignored))
        for one in found:
            if example.gives(one.key):
                example.idle.setdefault(one.key, []).append(one)
        self._examples.append(example)

    @functools.cached_property
    def _independent_keys(self) -> list[list[Collection[str]]]:
        """For each grid, the groups of swept keys that vary apart from one another. Examples try every port."""
        factors = [
            [one for factor in grid.factors for one in (factor.dimensions if isinstance(factor, Sampled) else [factor])]
            for grid in self.grids
        ]
        return [[one.axes for one in some if one.size > 1 and list(one.axes) != ["port"]] for some in factors]

    def _is_certain(self, idle: IdleSetting) -> bool:
        """Examples change one axis at a time, so they prove nothing about a reason that two axes together remove."""
        return all(
            sum(any(_overlap(key, cause) for key in group for cause in idle.causes) for group in groups) <= 1
            for groups in self._independent_keys
            if len(groups) > 1
        )

    def _holds_throughout(self, idle: IdleSetting) -> bool:
        return self._is_certain(idle) and all(
            any(one.reason == idle.reason for one in example.idle.get(idle.key, ())) or not example.gives(idle.key)
            for example in self._examples
        )

    def sentences(self, *, are_stepped: bool = False) -> list[str]:
        """Gives a sentence for each reason. `are_stepped` is for worlds that a program steps itself."""
        suspects = {key: found for example in self._examples for key, found in example.idle.items()}
        keys_by_reason = defaultdict(list)
        for key, found in suspects.items():
            possible = (one for one in found if one.holds_when_stepped or not are_stepped)
            if idle := next(filter(self._holds_throughout, possible), None):
                keys_by_reason[idle.reason].append(key)
        return [f"{listing(names)} will have no effect {reason}." for reason, names in keys_by_reason.items()]


def notes_on_flags(sweep: Any, grids: Sequence[Grid], settings: dict[str, Any], *, has_flags: bool) -> list[str]:
    """Says where `flags` has nothing to sweep, or sweeps a flag to which `[options]` gives a value."""
    notes = []
    for table, grid in zip(grid_tables(sweep), grids, strict=True):
        if "flags" in table and not has_flags:
            notes.append("sweep.flags will have no effect because the port has no on/off options that can matter here.")
        flags = [key for key in grid.axes if key not in table and key.startswith("options.")]
        given = [key for key in flags if keys.value_at(settings, keys.split(key)) is not None]
        if given and table.get("flags") == "all":
            advice = "To fix a flag, give it in [sweep]."
            notes.append(f"{listing(given)} will have no effect because every flag is swept. {advice}")
    return [*dict.fromkeys(notes)]
