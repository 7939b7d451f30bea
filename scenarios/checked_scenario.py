"""A checked scenario, which gives plans for any stretch of its runs."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..sim.errors import InputError, SettingError, listing
from ..sim.jit.program import Program
from ..sim.model import Model, Plan, Values
from ..sim.registry import completed, model_of
from . import keys
from .axes import Listed
from .files import InputFiles
from .grids import Grid, Zipped, value_of
from .idle_settings import IdleSettings, notes_on_flags
from .overrides import overridden
from .sweep import read_sweep
from .swept_columns import SweptColumns


@dataclass(frozen=True)
class Part:
    """Some runs that differ only in numbers, and the one plan that serves them."""

    runs: np.ndarray
    swept: dict[str, Values]  # Each swept key has a value for each of the runs.
    plan: Plan


class CheckedScenario:
    """A checked scenario, as the rest of mobjsim uses it."""

    def __init__(
        self,
        document: dict[str, Any],
        overrides: dict[str, Any],
        source: str,
        files: InputFiles,
        *,
        lenient: bool = False,
    ) -> None:
        """`source` names it in messages. What a port lacks is ignored if `lenient`, or if the port is swept."""
        self.name, self.source, self.files = Path(source).stem, source, files
        with self.blamed():
            self.document = overridden(document, overrides)
            self._settings = {key: value for key, value in self.document.items() if key != "sweep"}
            self.grids = read_sweep(self.document["sweep"], self._usual_settings(), self._relevant_flags)
            self.runs = sum(grid.size for grid in self.grids)
            self.swept_keys = list(dict.fromkeys(key for grid in self.grids for key in grid.axes))
            self._columns = SweptColumns(self.swept_keys, self.grids, self._settings)
            self.is_lenient = lenient or "port" in self.swept_keys
            self._check_one_model()
            self._check()

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        """Puts the scenario's name in front of a complaint about a setting."""
        try:
            yield
        except SettingError as error:
            raise InputError(f"{self.source}: {error}") from None

    def check_trace(self, most_rows: int) -> None:
        if (rows := self.runs * self.rows_per_tic * (self.tics + 1)) > most_rows:
            raise InputError(f"{self.source}: its trace would have {rows:,} rows, and the limit is {most_rows:,}.")

    def values_of(self, run: int) -> dict[str, Any]:
        """Gives what the sweep sets in one run."""
        position = run
        for grid in self.grids:
            if 0 <= position < grid.size:
                return {key: value_of(values, 0) for key, values in grid.at(np.array([position])).items()}
            position -= grid.size
        raise InputError(f"{self.source}: it has runs 0 to {self.runs - 1:,}, and no run {run}.")

    def only(self, run: int) -> "CheckedScenario":
        """Gives one run, as a scenario without a sweep."""
        return CheckedScenario(
            self._settings_with(self.values_of(run)), {}, self.source, self.files, lenient=self.is_lenient
        )

    def changed(self, overrides: dict[str, Any], *, lenient: bool = False) -> "CheckedScenario":
        """Gives the same scenario with further overrides."""
        return CheckedScenario(self.document, overrides, self.source, self.files, lenient=lenient or self.is_lenient)

    @property
    def first_port(self) -> str:
        return next(iter(self.defaults))

    def value_of_setting(self, key: str) -> Any:
        """Gives a setting's value with nothing swept. That is its default if it is left out, or else None."""
        model, settings = self.validated({})
        value = keys.value_at(settings.model_dump(by_alias=True), keys.split(key))
        return keys.value_at({"options": model.defaults(settings.port)}, keys.split(key)) if value is None else value

    def is_angle(self, key: str) -> bool:
        return self.model.unit_of(keys.split(key)) == "degrees"

    def _usual_settings(self) -> dict[str, Any]:
        """Gives the settings with nothing swept. A file that cannot be read is no error, as a sweep may replace it."""
        try:
            return completed(self._settings, self.files, [])
        except InputError:
            return self._settings

    def _relevant_flags(self, values: dict[str, Any]) -> list[str]:
        """Settings that are wrong have none. If the sweep really has such a run, the check reports it."""
        try:
            model, settings = self.validated(values)
            return model.relevant_flags(settings, self.files)
        except InputError:
            return []

    def _settings_with(self, values: dict[str, Any]) -> dict[str, Any]:
        settings = self._settings
        for key, value in values.items():
            settings = keys.with_value(settings, keys.split(key), value)
        return settings

    def validated(self, values: dict[str, Any], notes: list[str] | None = None) -> tuple[Model, Any]:
        settings = completed(self._settings_with(values), self.files, [] if notes is None else notes)
        model = model_of(settings.get("port"))
        return model, model.validate(settings)

    def settings(self) -> Any:
        """Gives the validated settings, with nothing swept."""
        _, settings = self.validated({})
        return settings

    def _check_one_model(self) -> None:
        examples = (example for grid in self.grids if "port" in grid.axes for example in grid.examples())
        ports = {model_of(example["port"]): example["port"] for example in examples}
        if len(ports) > 1:
            problem = f"{listing(ports.values())} have different units and settings. Run each by itself."
            raise SettingError("sweep.port", problem)

    def _check(self) -> None:
        """Plans the examples of each grid, so that a mistake shows now and not hours into the sweep."""
        notes, ignored, aliases, placeholders, idle = {}, {}, {}, {}, IdleSettings(self.grids)
        self.defaults: dict[str, dict[str, Any]] = {}
        self.programs: dict[Program, None] = {}  # These are the families of kernels that it needs, in order.
        self.rows_per_run = self.rows_per_tic = self.tics = 0
        for example in (example for grid in self.grids for example in grid.examples()):
            self.model, settings = self.validated(example, supplied := [])
            found = list(self.model.idle_settings(settings, self.files))
            plan = self.model.plan(settings, 1, self.files, lenient=self.is_lenient)
            idle.add(self._settings_with(example), found, plan.ignored)
            if (alias := aliases.setdefault(plan.port, settings.port)) != settings.port:
                problem = f"{alias} and {settings.port} are both {plan.port}. Sweep the option that they differ in."
                raise SettingError("sweep.port", problem)
            self.defaults[plan.port] = self.model.defaults(settings.port)
            self.rows_per_run, self.tics = max(self.rows_per_run, plan.rows_per_world), max(self.tics, plan.tics)
            self.rows_per_tic = max(self.rows_per_tic, plan.rows_per_tic)
            self.programs[plan.program] = None
            notes |= dict.fromkeys([*supplied, *plan.notes])
            placeholders |= dict.fromkeys(plan.placeholders)
            ignored.setdefault(plan.port, {}).update(dict.fromkeys(plan.ignored))
        self.notes = [f"Port {port} ignores {listing(given)}." for port, given in ignored.items() if given] + [*notes]
        self.placeholders = list(placeholders)
        if placeholders:
            self.notes.append(f"Not a prediction of the real game: placeholders stand for {listing(placeholders)}.")
        has_flags = any(key.startswith("options.") for key in self.swept_keys)
        self.notes += notes_on_flags(self.document["sweep"], self.grids, self._settings, has_flags=has_flags)
        self.notes_when_stepped = self.notes + idle.sentences(are_stepped=True)
        self.notes += idle.sentences()

    def _parts_of_grid(self, grid: Grid, offset: int, runs: np.ndarray) -> Iterator[Part]:
        swept = grid.at(runs - offset)
        model, settings = self.validated({key: value_of(values, 0) for key, values in swept.items()})
        varying = [
            key for key, one in swept.items() if one.choices is None and model.can_vary(settings, keys.split(key))
        ]
        for rows in _alike([values.data for key, values in swept.items() if key not in varying], len(runs)):
            chosen = {key: values.take(rows) for key, values in swept.items()} if len(rows) < len(runs) else swept
            if chosen is not swept:
                model, settings = self.validated({key: value_of(values, 0) for key, values in chosen.items()})
            if not all(model.can_vary(settings, keys.split(key)) for key in varying):
                yield from self._parts_of_grid(grid, offset, runs[rows])
                continue
            for key in varying:
                keys.spread(settings, keys.split(key), chosen[key].data)
            plan = model.plan(settings, len(rows), self.files, lenient=self.is_lenient)
            yield Part(runs[rows], self._columns.of(grid, chosen, len(rows)), plan)

    def parts_at(self, points: dict[str, tuple[Any, ...]]) -> Iterator[Part]:
        """Gives plans for runs of the caller's choosing, in place of the sweep's. Each key has a value for each run."""
        grid = Grid((Zipped({key: Listed(values) for key, values in points.items()}),))
        return self._parts_of_grid(grid, 0, np.arange(grid.size))

    def first_part(self) -> Part:
        """Gives the plan for run 0 alone."""
        return next(self.parts(np.zeros(1, np.int64)))

    def parts(self, runs: np.ndarray) -> Iterator[Part]:
        """Gives the plans for some runs, whose numbers must be in rising order."""
        offset = 0
        for grid in self.grids:
            start, stop = np.searchsorted(runs, [offset, offset + grid.size])
            if start < stop:
                yield from self._parts_of_grid(grid, offset, runs[start:stop])
            offset += grid.size


def _alike(columns: list[np.ndarray], count: int) -> list[np.ndarray]:
    """Splits the rows into groups that agree in every column."""
    columns = [column for column in columns if (column != column[0]).any()]
    if not columns:
        return [np.arange(count)]
    order = np.lexsort(columns)
    changes = np.any([column[order][1:] != column[order][:-1] for column in columns], axis=0)
    return np.split(order, np.flatnonzero(changes) + 1)
