"""A folder's rows, reduced in DuckDB to the few thousand points that a figure can show."""

import math
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from ...sim.errors import InputError
from ...sim.registry import model_of
from ..names import numbers_in, quoted

POINTS_IN_A_CURVE, CELLS_ACROSS, DOTS_ACROSS = 512, 256, 120
FIRST_OUTCOMES = ("goal_tic", "fell", "top_speed", "coast_distance", "distance", "top_z", "health", "stop_tic")

Row = dict[str, Any]


@dataclass(frozen=True)
class Quantity:
    """A swept setting or an outcome, and the values that it has."""

    name: str
    unit: str
    is_number: bool
    low: Any
    high: Any
    count: int  # of a key's different values, or of all an outcome's

    @property
    def label(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

    @property
    def is_range(self) -> bool:
        return self.is_number and self.count > 2

    def binned(self, most: int, column: str | None = None) -> str:
        """SQL for the value itself or, if there are too many, for the middle of its bin."""
        column = column or quoted(self.name)
        if not self.is_number:
            return f"{column}::VARCHAR"
        if self.count <= most or self.low == self.high:
            return f"{column}::DOUBLE"
        width = (self.high - self.low) / most
        if isinstance(self.low, int):
            width = math.ceil(width)  # so that no bin holds more whole numbers than the next
        place = f"least(floor(({column}::DOUBLE - ({self.low!r})) / {width!r}), {most - 1})"
        return f"CASE WHEN {column} IS NOT NULL THEN ({self.low!r}) + ({place} + 0.5) * {width!r} END::DOUBLE"


@dataclass(frozen=True)
class Group:
    """A mobj, or a crowd."""

    name: str
    rows: int
    spans: dict[str, tuple[float | None, float | None]]  # the least and greatest of each outcome
    varying: list[str]  # some outcomes that are not the same in every row, the most telling first


class Rows:
    """The rows of the table `results` that meet a condition."""

    def __init__(self, connection: Any, schema: pa.Schema, swept_keys: list[str], where: str | None) -> None:
        self._connection, self.where = connection, where
        keys = list(dict.fromkeys(["port", *swept_keys]))
        numbers = [name for name in numbers_in(schema) if name not in ("run", *keys)]
        outcomes = [name for name in dict.fromkeys([*FIRST_OUTCOMES, *numbers]) if name in numbers]

        self.groups = self._groups(outcomes)
        if not self.groups:
            raise InputError(f"no row meets the condition {where}.")
        found = self._profiles(keys, outcomes)
        model = model_of(found["port"][0])

        def quantity(name: str, unit: str) -> Quantity:
            kind = schema.field(name).type
            return Quantity(name, unit, pa.types.is_integer(kind) or pa.types.is_floating(kind), *found[name])

        self.keys = {name: quantity(name, model.unit_of(tuple(name.split(".")))) for name in keys}
        self.outcomes = {name: quantity(name, schema.field(name).metadata[b"unit"].decode()) for name in outcomes}

    def _fetch(self, sql: str, *parameters: Any) -> list[Row]:
        return self._connection.sql(sql, params=parameters or None).to_arrow_table().to_pylist()

    def _profiles(self, keys: list[str], outcomes: list[str]) -> dict[str, tuple[Any, Any, int]]:
        names = [*keys, *outcomes]
        measures = ", ".join(
            f"min({one}), max({one}), count({'DISTINCT' * (name in keys)} {one})"
            for name, one in zip(names, map(quoted, names), strict=True)
        )
        found = self._connection.execute(f"SELECT {measures} FROM chosen").fetchall()[0]
        return {name: found[3 * index : 3 * index + 3] for index, name in enumerate(names)}

    def _groups(self, outcomes: list[str]) -> dict[str, Group]:
        spans = (f"[min({one}::DOUBLE), max({one}::DOUBLE), count({one})] AS {one}" for one in map(quoted, outcomes))
        found = self._fetch(f'SELECT "group", count(*) AS rows, {", ".join(spans)} FROM chosen GROUP BY 1 ORDER BY 1')
        groups = {}
        for row in found:
            varying = [name for name in outcomes if row[name][0] != row[name][1] or 0 < row[name][2] < row["rows"]]
            telling = [name for name in varying if name in FIRST_OUTCOMES]
            spans = {name: (row[name][0], row[name][1]) for name in outcomes}
            groups[row["group"]] = Group(row["group"], row["rows"], spans, telling or varying)
        return dict(sorted(groups.items(), key=lambda item: -len(item[1].varying)))

    def _reduced(
        self, axes: dict[str, str], series: list[Quantity], outcomes: list[str], groups: list[str]
    ) -> list[Row]:
        """The mean, least and greatest of each outcome, for each group, list of values of `series`, and point."""
        choice = f"[{', '.join(f'{quoted(one.name)}::VARCHAR' for one in series)}]::VARCHAR[]"
        places = ", ".join(f"{sql} AS {quoted(name)}" for name, sql in (axes | {"series": choice}).items())
        measures = ", ".join(
            f"[avg({one}::DOUBLE), min({one}::DOUBLE), max({one}::DOUBLE)] AS {one}" for one in map(quoted, outcomes)
        )
        rows = self._fetch(
            f'SELECT "group", {places}, {measures} FROM chosen WHERE list_contains(?, "group") '
            "GROUP BY ALL ORDER BY min(run)",
            groups,
        )
        return [row for row in rows if all(row[name] is not None for name in axes)]

    def along(self, key: Quantity, series: list[Quantity], outcomes: list[str], groups: list[str]) -> list[Row]:
        return self._reduced({key.name: key.binned(POINTS_IN_A_CURVE)}, series, outcomes, groups)

    def across(self, keys: list[Quantity], series: list[Quantity], outcomes: list[str], groups: list[str]) -> list[Row]:
        """A sample's points are scattered, so its cells are made large enough to hold several."""
        rows = self.groups[groups[0]].rows // math.prod(key.count for key in series)
        is_grid = math.prod(key.count for key in keys) <= 4 * rows
        cells = CELLS_ACROSS if is_grid else min(CELLS_ACROSS, math.isqrt(rows // 4) + 1)
        return self._reduced({key.name: key.binned(cells) for key in keys}, series, outcomes, groups)

    def paired(self, key: Quantity, outcomes: list[str], groups: list[str]) -> list[Row]:
        """For each group and outcome, the `points` of its value at the key's lower and higher value."""
        identity = ", ".join(quoted(name) for name in (*self.keys, "mobj") if name != key.name)
        sides = ", ".join(
            f"any_value({quoted(name)}::DOUBLE) FILTER ({quoted(key.name)} = ${side + 1}) AS {'ab'[side]}{number}"
            for number, name in enumerate(outcomes)
            for side in range(2)
        )
        self._connection.execute(
            f'CREATE OR REPLACE TEMPORARY TABLE pairs AS SELECT any_value("group") AS "group", {sides} FROM chosen '
            f'WHERE list_contains($3, "group") GROUP BY hash({identity})',
            [key.low, key.high, groups],
        )
        found = []
        for number, name in enumerate(outcomes):
            before, after, outcome = f"a{number}", f"b{number}", self.outcomes[name]
            cell = ", ".join(outcome.binned(DOTS_ACROSS, side) for side in (before, after) if outcome.is_number)
            found += self._fetch(
                f'SELECT ? AS outcome, "group", avg({before}) AS before, avg({after}) AS after, count(*) AS pairs, '
                f"{before} != {after} AS is_changed FROM pairs WHERE {before} + {after} IS NOT NULL "
                f'GROUP BY "group", is_changed, {cell or f"{before}, {after}"} ORDER BY ALL',
                name,
            )
        return found

    def some_runs(self, most: int) -> list[int]:
        """Spread over the sweep. Even steps could all fall on one value of a key."""
        found = self._fetch("SELECT run FROM (SELECT DISTINCT run FROM chosen) ORDER BY hash(run) LIMIT ?", most)
        return sorted(row["run"] for row in found)
