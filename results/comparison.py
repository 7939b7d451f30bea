"""Pairs of runs that differ in one key, and what changed between them."""

import math
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from ..sim.errors import InputError, unknown
from .names import quoted

MOST_VALUES = 8  # of a key; more are pooled
CONFIDENCE = 0.95
POOLED = "others"

RANKING = pa.schema({"key": pa.string(), "pairs": pa.int64(), "changed": pa.int64(), "mean_shift": pa.float64()})
CHANGES = pa.schema(
    dict.fromkeys(("key", "baseline", "value", "kind", "outcome"), pa.string())
    | dict.fromkeys(("pairs", "changed", "one_sided"), pa.int64())
    | dict.fromkeys(("mean", "low", "high", "min", "max"), pa.float64())
)


@dataclass(frozen=True)
class Comparison:
    """What `Results.compare` found. A pair is one mobj in two runs that differ only in the key.

    Attributes
    ----------
    ranking : pyarrow.Table
        A row for each key, the one that matters most first: its `pairs`, how many `changed` in any outcome, and the
        `mean_shift` between their final positions.
    changes : pyarrow.Table
        A row for each key, value, kind and outcome: its `pairs`, how many `changed`, and in how many the outcome is
        null on one side only (`one_sided`). `mean`, `min` and `max` are of value minus baseline. With repeats over
        seeds, `low` and `high` are the 95 % confidence interval of the mean.
    """

    ranking: pa.Table
    changes: pa.Table

    @property
    def without_effect(self) -> list[str]:
        """The keys that have pairs, and changed none of them."""
        return [row["key"] for row in self.ranking.to_pylist() if row["pairs"] and not row["changed"]]


@dataclass(frozen=True)
class Comparer:
    connection: Any
    swept_keys: list[str]
    outcomes: list[str]
    may_repeat: bool  # two runs can have the same settings, which should count once

    def _baseline(self, key: str, wanted: str | None) -> tuple[str, int]:
        """The value that others are compared with, as text, and how many values there are."""
        column = quoted(key)
        values = f"SELECT {column} AS value, min(run) AS run FROM results WHERE {column} IS NOT NULL GROUP BY ALL"
        summary = f"SELECT arg_min(value, run)::VARCHAR, count(*), any_value(typeof(value)) FROM ({values})"
        first, count, sql_type = self.connection.execute(summary).fetchall()[0]
        if wanted is None:
            return first, count
        matching = f"SELECT value::VARCHAR FROM ({values}) WHERE value = TRY_CAST(? AS {sql_type})"
        if found := self.connection.execute(matching, [wanted]).fetchall():
            return found[0][0], count
        known = self.connection.execute(f"SELECT value::VARCHAR FROM ({values}) ORDER BY run LIMIT 50").fetchall()
        raise InputError(unknown(f"value of {key}", wanted, [value for (value,) in known]))

    def _sums(self, key: str, baseline: str, *, is_pooled: bool) -> None:
        """Fills the table `sums`, with a row for each value, kind and seed."""
        identity = [*(quoted(other) for other in self.swept_keys if other != key), "mobj"]
        needed = ", ".join([*identity, quoted(key), "kind", *map(quoted, self.outcomes)])
        side = f"SELECT {'DISTINCT' if self.may_repeat else ''} {needed} FROM results WHERE {quoted(key)}::VARCHAR"
        measures, is_changed = [], []
        for number, outcome in enumerate(self.outcomes):
            before, after = f"a.{quoted(outcome)}", f"b.{quoted(outcome)}"
            change = f"{after}::DOUBLE - {before}::DOUBLE"
            change = f"(({change} + 540) % 360 - 180)" if outcome == "angle" else change
            is_changed.append(f"{before} IS DISTINCT FROM {after}")
            measures.append(
                f"count_if({is_changed[-1]}) AS changed{number},"
                f"count_if(({before} IS NULL) != ({after} IS NULL)) AS one_sided{number},"
                f"count({change}) AS count{number}, avg({change}) AS mean{number},"
                f"min({change}) AS min{number}, max({change}) AS max{number}"
            )
        has_repeats = "seed" in self.swept_keys and key != "seed"
        self.connection.execute(
            f"""CREATE OR REPLACE TEMPORARY TABLE sums AS
            SELECT {f"'{POOLED}'" if is_pooled else f"b.{quoted(key)}::VARCHAR"} AS value, a.kind AS kind,
                {"a.seed" if has_repeats else "0"} AS seed, count(*) AS pairs,
                count_if({" OR ".join(is_changed)}) AS changed,
                sum(sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2 + (b.z - a.z) ** 2)) AS shift, {", ".join(measures)}
            FROM ({side} = $baseline) AS a JOIN ({side} != $baseline) AS b
                ON {" AND ".join(f"a.{column} IS NOT DISTINCT FROM b.{column}" for column in identity)}
            GROUP BY 1, 2, 3""",
            {"baseline": baseline},
        )

    def _changes(self, key: str, baseline: str) -> list[dict[str, Any]]:
        rows = []
        for number, outcome in enumerate(self.outcomes):
            found = self.connection.sql(
                f"""SELECT value, kind, sum(pairs)::BIGINT AS pairs, sum(changed{number})::BIGINT AS changed,
                    sum(one_sided{number})::BIGINT AS one_sided,
                    sum(mean{number} * count{number}) / sum(count{number}) AS mean,
                    min(min{number}) AS min, max(max{number}) AS max,
                    count(mean{number}) AS seeds, stddev_samp(mean{number}) AS deviation
                FROM sums GROUP BY ALL"""
            ).to_arrow_table()
            rows += [
                {"key": key, "baseline": baseline, "outcome": outcome, **row, **_interval(row)}
                for row in found.to_pylist()
            ]
        return sorted(rows, key=lambda row: (row["value"], row["kind"]))

    def compare(self, keys: list[str], wanted_baseline: str | None) -> Comparison:
        ranking, changes = [], []
        for key in keys:
            baseline, value_count = self._baseline(key, wanted_baseline)
            self._sums(key, baseline, is_pooled=value_count > MOST_VALUES)
            totals = "SELECT coalesce(sum(pairs), 0), coalesce(sum(changed), 0), sum(shift) / sum(pairs) FROM sums"
            ranking.append(dict(zip(RANKING.names, (key, *self.connection.execute(totals).fetchall()[0]), strict=True)))
            changes += self._changes(key, baseline)
        if not any(row["pairs"] for row in ranking):
            raise InputError(f"no two runs differ only in {' or in '.join(keys)}. Sweep it as an axis of its own.")
        ranking.sort(key=lambda row: (-row["changed"] / max(row["pairs"], 1), -(row["mean_shift"] or 0)))
        return Comparison(pa.Table.from_pylist(ranking, RANKING), pa.Table.from_pylist(changes, CHANGES))


def _interval(row: dict[str, Any]) -> dict[str, float]:
    """Student's, over the seeds' means: only seeds are independent, not the mobjs or settings within one."""
    if row["seeds"] < 2:
        return {}
    from scipy.special import stdtrit

    margin = float(stdtrit(row["seeds"] - 1, (1 + CONFIDENCE) / 2)) * row["deviation"] / math.sqrt(row["seeds"])
    return {"low": row["mean"] - margin, "high": row["mean"] + margin}
