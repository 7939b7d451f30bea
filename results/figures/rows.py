"""A folder's rows, reduced in DuckDB to the few thousand points that a figure can show."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from ...sim.errors import InputError, listing
from ...sim.registry import model_of
from ..measures import IS_CUT_SHORT, change_of, is_rounding, mean_of
from ..names import numbers_in, quoted, text_in

POINTS_IN_A_CURVE, CELLS_ACROSS, DOTS_ACROSS = 512, 256, 120
FIRST_OUTCOMES = (
    "goal_tic",
    "death_tic",
    "kills",
    "damage_taken",
    "fall_damage",
    "fell",
    "top_speed",
    "coast_distance",
    "distance",
    "top_z",
    "health",
    "stop_tic",
)
LASTING_OUTCOMES = ["goal_tic", "last_tic", "starts_in_void", "death_tic"]  # A run that is cut short keeps these.

Row = dict[str, Any]


@dataclass(frozen=True)
class Quantity:
    """A swept setting or an outcome, and the values that it has."""

    name: str
    unit: str
    is_number: bool
    low: Any
    high: Any
    count: int  # how many different values a key has, or how many values an outcome has

    @property
    def label(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

    @property
    def is_range(self) -> bool:
        return self.is_number and self.count > 2

    def binned(self, most: int, column: str | None = None) -> str:
        """Gives SQL for the value itself or, if there are more than `most`, for the middle of its bin."""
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
    spans: dict[str, tuple[float | None, float | None, int]]  # each outcome's least, greatest and number of values
    varying: list[str]  # some outcomes that are not the same in every row, in the order of FIRST_OUTCOMES


def _make_shown(
    connection: Any, hidden: list[str], mobjs: Sequence[str], text_keys: list[str], shortened: Callable[[str], str]
) -> None:
    """Makes the view `shown` from `chosen`.

    A member of a crowd that is among `mobjs` becomes a group of its own, and swept paths lose their folders. The
    outcomes in `hidden` become null in the runs that were cut short.
    """
    source, replaced = "chosen", ['"group" AS "group"']
    if mobjs:
        connection.execute("CREATE TEMPORARY TABLE named AS SELECT unnest(?) AS named_as", [list(mobjs)])
        source, replaced = 'chosen JOIN named ON named_as IN ("group", mobj)', ['named_as AS "group"']
    replaced += [f"CASE WHEN NOT {IS_CUT_SHORT} THEN {name} END AS {name}" for name in map(quoted, hidden)]
    for number, key in enumerate(map(quoted, text_keys)):
        values = [value for (value,) in connection.execute(f"SELECT DISTINCT {key} FROM chosen").fetchall()]
        if (names := list(map(shortened, values))) != values:
            connection.execute(
                f"CREATE TEMPORARY TABLE names{number} AS SELECT unnest(?) AS long_name, unnest(?) AS short_name",
                [values, names],
            )
            replaced.append(f"(SELECT short_name FROM names{number} WHERE long_name = chosen.{key}) AS {key}")
    connection.execute(f"CREATE VIEW shown AS SELECT chosen.* REPLACE ({', '.join(replaced)}) FROM {source}")


def _listed(series: list[Quantity]) -> str:
    return f"[{', '.join(f'{quoted(one.name)}::VARCHAR' for one in series)}]::VARCHAR[]"


class Rows:
    """The rows of the view `chosen`, which `choose_rows` made from the condition `where` and the names in `mobjs`."""

    def __init__(
        self,
        connection: Any,
        schema: pa.Schema,
        swept_keys: list[str],
        where: str | None,
        mobjs: Sequence[str],
        shortened: Callable[[str], str],
    ) -> None:
        self._connection, self._schema = connection, schema
        self._is_cut_short = IS_CUT_SHORT if "ending" in schema.names else "false"
        counting = f"SELECT count(DISTINCT run) FROM chosen WHERE {self._is_cut_short}"
        self.runs_cut_short: int = connection.execute(counting).fetchall()[0][0]
        text_keys = [key for key in text_in(schema) if key in swept_keys and key != "port"]
        _make_shown(connection, LASTING_OUTCOMES * bool(self.runs_cut_short), mobjs, text_keys, shortened)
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

    def as_key(self, name: str) -> Quantity:
        """Gives a swept key, or an outcome to be used as one."""
        if name in self.keys:
            return self.keys[name]
        field = self._schema.field(name)
        is_number = pa.types.is_integer(field.type) or pa.types.is_floating(field.type)
        return Quantity(
            name, (field.metadata or {}).get(b"unit", b"").decode(), is_number, *self._profiles([name], [])[name]
        )

    @property
    def possible_keys(self) -> list[str]:
        return [*self.keys, *(name for name in self._schema.names if name not in ("run", "mobj", "group", *self.keys))]

    def _fetch(self, sql: str, *parameters: Any) -> list[Row]:
        return self._connection.sql(sql, params=parameters or None).to_arrow_table().to_pylist()

    def _profiles(self, keys: list[str], outcomes: list[str]) -> dict[str, tuple[Any, Any, int]]:
        names = [*keys, *outcomes]
        measures = ", ".join(
            f"min({one}), max({one}), count({'DISTINCT' * (name in keys)} {one})"
            for name, one in zip(names, map(quoted, names), strict=True)
        )
        found = self._connection.execute(f"SELECT {measures} FROM shown").fetchall()[0]
        return {name: found[3 * index : 3 * index + 3] for index, name in enumerate(names)}

    def _groups(self, outcomes: list[str]) -> dict[str, Group]:
        spans = (f"[min({one}::DOUBLE), max({one}::DOUBLE), count({one})] AS {one}" for one in map(quoted, outcomes))
        found = self._fetch(f'SELECT "group", count(*) AS rows, {", ".join(spans)} FROM shown GROUP BY 1 ORDER BY 1')
        groups = {}
        for row in found:
            spans = {name: (row[name][0], row[name][1], int(row[name][2])) for name in outcomes}
            varying = [
                name
                for name, (low, high, count) in spans.items()
                if count and (count < row["rows"] or not is_rounding(low, high))
            ]
            usual = [name for name in varying if name in FIRST_OUTCOMES]
            groups[row["group"]] = Group(row["group"], row["rows"], spans, usual or varying)
        return dict(sorted(groups.items(), key=lambda item: -len(item[1].varying)))

    def _reduced(
        self, bins: dict[Quantity, int], series: list[Quantity], outcomes: list[str], groups: list[str]
    ) -> tuple[list[Row], list[str]]:
        """Gives a row for each group, list of values of `series`, and point, and says what those rows leave out.

        Each outcome is a list of its mean, least, greatest and number of values. `bins` limits each key's points.
        """
        places = ", ".join(f"{key.binned(most)} AS {quoted(key.name)}" for key, most in bins.items())
        measures = ", ".join(
            f"[{mean_of(name, one)}, min({one}::DOUBLE), max({one}::DOUBLE), count({one})] AS {one}"
            for name, one in zip(outcomes, map(quoted, outcomes), strict=True)
        )
        rows = self._fetch(
            f'SELECT "group", {places}, {_listed(series)} AS series, count(*) AS rows, {measures} FROM shown '
            'WHERE list_contains(?, "group") GROUP BY ALL ORDER BY min(run)',
            groups,
        )
        omissions = []
        for key, most in bins.items():
            if key.is_number and key.count > most:
                omissions.append(f"The {key.count:,} values of {key.name} are put in bins.")
            if any(row[key.name] is None for row in rows):
                omissions.append(f"Runs that have no {key.name} are left out.")
        if others := [key.name for key in self.keys.values() if key.count > 1 and key not in (*bins, *series)]:
            omissions.append(f"Each mean is taken over all values of {listing(others)}.")
        return [row for row in rows if all(row[key.name] is not None for key in bins)], omissions

    def along(
        self, key: Quantity, series: list[Quantity], outcomes: list[str], groups: list[str]
    ) -> tuple[list[Row], list[str]]:
        return self._reduced({key: POINTS_IN_A_CURVE}, series, outcomes, groups)

    def across(
        self, keys: list[Quantity], series: list[Quantity], outcomes: list[str], groups: list[str]
    ) -> tuple[list[Row], list[str]]:
        """A sample's points are scattered, so its cells are made large enough to hold several."""
        rows = self.groups[groups[0]].rows // math.prod(key.count for key in series)
        is_grid = math.prod(key.count for key in keys) <= 4 * rows
        cells = CELLS_ACROSS if is_grid else min(CELLS_ACROSS, math.isqrt(rows // 4) + 1)
        return self._reduced(dict.fromkeys(keys, cells), series, outcomes, groups)

    def paired(self, key: Quantity, outcomes: list[str], groups: list[str]) -> tuple[list[Row], int]:
        """Gives dots, and the number of rows that have no partner.

        A dot stands for some `pairs` of one group whose outcome is about the same `before`, at the key's lower value,
        and `after`, at its higher one. Either may be null.
        """
        identity = ", ".join(quoted(name) for name in (*self.keys, "group", "mobj") if name != key.name)
        column = quoted(key.name)
        sides = ", ".join(
            f"any_value({quoted(name)}::DOUBLE) FILTER ({column} = ${side + 1}) AS {'ab'[side]}{number}"
            for number, name in enumerate(outcomes)
            for side in range(2)
        )
        self._connection.execute(
            f"""CREATE OR REPLACE TEMPORARY TABLE pairs AS
            SELECT any_value("group") AS "group", bool_or({column} = $1) AND bool_or({column} = $2) AS is_pair, {sides}
            FROM shown WHERE list_contains($3, "group") AND {column} IS NOT NULL AND NOT {self._is_cut_short}
            GROUP BY hash({identity})""",
            [key.low, key.high, groups],
        )
        found = []
        for number, name in enumerate(outcomes):
            before, after, outcome = f"a{number}", f"b{number}", self.outcomes[name]
            cell = ", ".join(outcome.binned(DOTS_ACROSS, side) for side in (before, after))
            found += self._fetch(
                f"""SELECT ? AS outcome, "group", avg({before}) AS before, avg({after}) AS after, count(*) AS pairs,
                    coalesce({change_of(name, before, after)} != 0, {before} IS DISTINCT FROM {after}) AS is_changed
                FROM pairs WHERE is_pair GROUP BY "group", is_changed, {cell} ORDER BY ALL""",
                name,
            )
        return found, self._connection.execute("SELECT count(*) FROM pairs WHERE NOT is_pair").fetchall()[0][0]

    def reached(self, outcome: str, series: list[Quantity], groups: list[str]) -> tuple[list[Row], int]:
        """Gives how many rows of each group and series have each tic, in order, and the last tic of any run."""
        end = max(self.outcomes[name].high or 0 for name in (outcome, "last_tic") if name in self.outcomes)
        width = math.ceil(end / (4 * POINTS_IN_A_CURVE)) or 1
        steps = f"""SELECT "group", {_listed(series)} AS series, ceil({quoted(outcome)} / {width}) * {width} AS tic,
            count(*) AS rows, min(run) AS run
            FROM shown WHERE list_contains(?, "group") AND NOT {self._is_cut_short} GROUP BY ALL"""
        return self._fetch(f'FROM ({steps}) ORDER BY "group", min(run) OVER (PARTITION BY series), tic', groups), end

    def cells(self, series: list[Quantity], groups: list[str], west: float, south: float, width: float) -> list[Row]:
        """Gives a row for each list of values of `series`, with how many mobjs ended in each square."""
        own = f"""(SELECT {_listed(series)} AS series, run, x, y FROM shown
            WHERE list_contains($1, "group") AND x IS NOT NULL)"""
        return self._fetch(
            f"""SELECT series, runs, first_run, last_run, list({{across: across, up: up, rows: rows}}) AS cells
            FROM (
                SELECT series, floor((x - $2) / $4)::INTEGER AS across, floor((y - $3) / $4)::INTEGER AS up,
                    count(*) AS rows FROM {own} GROUP BY ALL
            ) JOIN (
                SELECT series, count(DISTINCT run) AS runs, min(run) AS first_run, max(run) AS last_run
                FROM {own} GROUP BY ALL
            ) USING (series) GROUP BY ALL ORDER BY first_run""",
            *(groups, west, south, width),
        )

    def path_counts(self) -> tuple[int, int, int]:
        """Gives the numbers of runs and of paths, and the most mobjs with names of their own that a run has."""
        runs, paths = self._connection.execute("SELECT count(DISTINCT run), count(*) FROM chosen").fetchall()[0]
        named = self._connection.execute('SELECT count(DISTINCT mobj) FROM shown WHERE mobj = "group"').fetchall()
        return runs, paths, named[0][0]

    def some_runs(self, most: int) -> list[int]:
        """Gives runs from all over the sweep, in a fixed but scattered order. Even steps could miss a key's values."""
        found = self._fetch("SELECT run FROM (SELECT DISTINCT run FROM chosen) ORDER BY hash(run) LIMIT ?", most)
        return [row["run"] for row in found]

    def some_paths(self, runs: list[int], most_of_crowds: int) -> list[Row]:
        """Gives these runs' named mobjs, and then some of their crowds', from each in turn, moving ones first."""
        columns = ", ".join(map(quoted, ("run", "mobj", "group", *self.keys)))
        self._connection.execute(
            f"""CREATE OR REPLACE TEMPORARY TABLE paths AS
            SELECT {columns}, mobj = "group" AS is_named, distance = 0 AS is_still FROM shown
            WHERE list_contains(?, run)
            QUALIFY row_number() OVER (PARTITION BY run, mobj ORDER BY is_named DESC) = 1""",
            [runs],
        )
        turn = 'row_number() OVER (PARTITION BY run, "group" ORDER BY is_still, hash(run, mobj))'
        of_crowds = f'FROM paths WHERE NOT is_named ORDER BY {turn}, hash(run, "group") LIMIT {most_of_crowds}'
        return self._fetch(
            f"FROM (FROM paths WHERE is_named UNION ALL ({of_crowds})) ORDER BY is_named DESC, run, mobj"
        )
