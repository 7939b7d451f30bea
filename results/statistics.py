"""The statistics of groups of rows, and their intervals over seeds. DuckDB works them out, and can spill to disk."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..sim.errors import InputError, unknown
from .intervals import student_factor
from .measures import mean_of
from .names import quoted

PLAIN = {"min": "min", "max": "max", "sum": "sum", "std": "stddev_samp"}
COUNTING = ("count", "share")  # These take text too.
ADDITIVE = ("mean", "sum", *COUNTING)
NAMES = ("mean", *PLAIN, *COUNTING, "median", "p90")
COUNT_SUFFIX, LOW_SUFFIX, HIGH_SUFFIX = "_count", "_low", "_high"


def _fraction(statistic: str) -> float | None:
    """Gives the share of the values that lie below a median or a percentile."""
    found = re.fullmatch(r"p(100|[0-9]{1,2}(?:\.[0-9]{1,6})?)", "p50" if statistic == "median" else statistic)
    return float(found[1]) / 100 if found else None


def statistics_in(text: str) -> list[str]:
    names = list(dict.fromkeys(name.strip().lower() for name in text.split(",")))
    for name in names:
        if name not in NAMES and _fraction(name) is None:
            raise InputError(unknown("statistic", name, NAMES))
    return names


@dataclass(frozen=True)
class Measure:
    name: str  # This heads its column.
    column: str
    statistic: str
    value: str  # This is SQL for what one row adds to it.

    @property
    def aggregate(self) -> str:
        if self.statistic == "mean":
            return mean_of(self.column, quoted(self.column))
        if self.statistic in COUNTING:
            return f"avg({self.value})" if self.statistic == "share" else f"coalesce(sum({self.value}), 0)::BIGINT"
        return f"{PLAIN[self.statistic]}({self.value})"


def measures_of(
    columns: Sequence[str], statistics: Sequence[str], switches: Sequence[str], is_unknown: str
) -> list[Measure]:
    """`is_unknown` is SQL for the rows in which a null need not mean that nothing happened."""

    def value(column: str, statistic: str) -> str:
        if statistic not in COUNTING:
            return f"{quoted(column)}::DOUBLE"
        holds = f"({quoted(column)} IS {'TRUE' if column in switches else 'NOT NULL'})::INTEGER"
        return holds if statistic == "count" else f"CASE WHEN NOT {is_unknown} THEN {holds} END"

    return [
        Measure(f"{column}_{one}" if len(statistics) > 1 else column, column, one, value(column, one))
        for column in columns
        for one in statistics
    ]


class Grouper:
    """Makes the view `grouped` from the view `chosen`. Within it, a group is known by a hash of its keys."""

    def __init__(self, connection: Any, by: Sequence[str], seed: str | None) -> None:
        """`seed` is the column that tells independent repeats apart, if intervals are wanted."""
        self._connection, self._by, self._seed = connection, by, seed
        self._cell = f"hash({', '.join(map(quoted, by)) or 0})"

    def _fill(self, table: str, query: str) -> None:
        self._connection.execute(f"CREATE OR REPLACE TEMPORARY TABLE {table} AS {query}")

    def _find_margins(self, of_seeds: str) -> None:
        """Fills the table `margins`, with that of each cell's total. `of_seeds` has each seed's total and count."""
        self._fill(
            "spreads",
            f"""SELECT cell, count(*) AS seeds, sum(total) AS total, sum(count) AS count,
                sqrt(sum(deviation ** 2)) AS spread
            FROM (
                SELECT *, total - count * sum(total) OVER cells / sum(count) OVER cells AS deviation
                FROM ({of_seeds}) WHERE count > 0 WINDOW cells AS (PARTITION BY cell)
            ) GROUP BY cell""",
        )
        seeds = [
            row[0] for row in self._connection.execute("SELECT DISTINCT seeds FROM spreads WHERE seeds > 1").fetchall()
        ]
        self._connection.execute(
            """CREATE OR REPLACE TEMPORARY TABLE margins AS SELECT cell, total, count, spread * factor AS margin
            FROM spreads JOIN (SELECT unnest(?::BIGINT[]) AS seeds, unnest(?::DOUBLE[]) AS factor) USING (seeds)""",
            [seeds, list(map(student_factor, seeds))],
        )

    def _additive_interval(self, table: str, number: int, statistic: str) -> None:
        is_total = statistic in ("sum", "count")  # A seed with no value adds 0 to a total.
        count = "1" if is_total else f"count{number}"
        self._find_margins(f"SELECT cell, coalesce(total{number}, 0) AS total, {count} AS count FROM of_seeds")
        low, high = (f"(total {sign} margin){'' if is_total else ' / count'}" for sign in "-+")
        low, high = (
            f"greatest({low}, 0)" if statistic in COUNTING else low,
            f"least({high}, 1)" if statistic == "share" else high,
        )
        self._fill(table, f"SELECT cell, {low} AS low, {high} AS high FROM margins")

    def _percentile(self, table: str, measure: Measure, fraction: float) -> None:
        """Fills `table` with a percentile, which lies on the straight line between the two nearest values.

        Its interval is Woodruff's: that of the number of values below it, turned back into values. An end that would
        lie beyond all the values is null.
        """
        self._fill(
            "ranked",
            f"""SELECT *, row_number() OVER (PARTITION BY cell ORDER BY value, hash(seed)) - 1 AS place,
                {fraction!r}::DOUBLE * (count(*) OVER (PARTITION BY cell) - 1) AS wanted
            FROM (SELECT {self._cell} AS cell, {self._seed or 0} AS seed, {measure.value} AS value FROM chosen)
            WHERE value IS NOT NULL""",
        )
        value = "sum(value * (1 - abs(place - wanted))) FILTER (abs(place - wanted) < 1) AS value"
        if not self._seed:
            return self._fill(table, f"SELECT cell, {value} FROM ranked GROUP BY cell")
        self._find_margins(
            "SELECT cell, count_if(place <= wanted) AS total, count(*) AS count FROM ranked GROUP BY cell, seed"
        )
        self._fill(
            table,
            f"""SELECT cell, {value}, max(value) FILTER (place <= wanted - margin) AS low,
                min(value) FILTER (place >= wanted + margin) AS high
            FROM ranked LEFT JOIN margins USING (cell) GROUP BY cell""",
        )

    def group(self, measures: Sequence[Measure]) -> dict[str, bool]:
        """Gives the columns of `grouped`, and whether each is worth showing.

        A measure's count is worth showing only if nulls make it less than `rows` in some group.
        """
        totals = [f"any_value({quoted(name)}) AS key{number}" for number, name in enumerate(self._by)]
        shown = {name: f"key{number}" for number, name in enumerate(self._by)} | {"rows": "rows"}
        counts, joins = {}, []
        if self._seed:
            sums = "".join(
                f", sum({one.value}) AS total{n}, count({one.value}) AS count{n}" for n, one in enumerate(measures)
            )
            self._fill("of_seeds", f"SELECT {self._cell} AS cell{sums} FROM chosen GROUP BY cell, {self._seed}")
        for number, measure in enumerate(measures):
            table, fraction = f"extra{number}", _fraction(measure.statistic)
            has_interval = (
                self._seed and (fraction is not None or measure.statistic in ADDITIVE) and measure.column != "angle"
            )
            if fraction is not None:
                self._percentile(table, measure, fraction)
            else:
                totals.append(f"{measure.aggregate} AS value{number}")
                if has_interval:
                    self._additive_interval(table, number, measure.statistic)
            joins += [f"LEFT JOIN {table} USING (cell)"] * bool(has_interval or fraction is not None)
            shown[measure.name] = f"value{number}" if fraction is None else f"{table}.value"
            if has_interval:
                shown |= {measure.name + LOW_SUFFIX: f"{table}.low", measure.name + HIGH_SUFFIX: f"{table}.high"}
            name = (measure.name if measure.statistic == "share" else measure.column) + COUNT_SUFFIX
            if measure.statistic != "count" and name not in {*shown, *(one.name for one in measures)}:
                totals.append(f"count({measure.value}) AS count{number}")
                shown[name] = counts[name] = f"count{number}"
        self._fill(
            "totals",
            f"SELECT {', '.join([f'{self._cell} AS cell', 'count(*) AS rows', *totals])} FROM chosen GROUP BY cell",
        )
        listed = ", ".join(f"{value} AS {quoted(name)}" for name, value in shown.items())
        self._connection.execute(f"CREATE VIEW grouped AS SELECT {listed} FROM totals {' '.join(joins)}")
        lacks = {name: f"FROM totals WHERE {count} < rows LIMIT 1" for name, count in counts.items()}
        return {name: name not in lacks or bool(self._connection.execute(lacks[name]).fetchall()) for name in shown}
