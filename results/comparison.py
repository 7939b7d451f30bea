"""Pairs of runs that differ in one key, and what changed between them."""

import fnmatch
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from ..sim.errors import InputError, unknown
from .caveats import with_caveats
from .conditions import choose_rows
from .findings import AMOUNTS, EVENTS, FINDINGS, WHO, findings, has_reversal
from .intervals import student_factor
from .measures import IS_CUT_SHORT, change_of
from .names import as_known, check_text, numbers_in, quoted

if TYPE_CHECKING:
    from .reading import Results

MOST_VALUES = 8  # A key with more values has them pooled.
MOST_PARTS = 4  # If the other keys have no more combinations than this, findings may be given for each.
POOLED = "others"
NOT_OUTCOMES = ("run", "port", "mobj", "group", "kind", "ignored")

RANKING = pa.schema(
    {"key": pa.string(), "pairs": pa.int64(), "changed": pa.int64(), "mean_shift": pa.float64()}
    | dict.fromkeys(("mean_shift_count", "gained", "lost"), pa.int64())
)
CHANGES = pa.schema(
    dict.fromkeys(("key", "baseline", "value", "kind", "outcome"), pa.string())
    | dict.fromkeys(("pairs", "changed", "one_sided"), pa.int64())
    | dict.fromkeys(("mean", "low", "high", "min", "max"), pa.float64())
    | dict.fromkeys(("both", "gained", "lost"), pa.int64())
)


class NoPairsError(InputError):
    """No two runs differ only in one of the keys."""


@dataclass(frozen=True)
class Comparison:
    """What `Results.compare` found. A pair is one mobj in two runs that differ only in the key.

    Attributes
    ----------
    ranking : pyarrow.Table
        A row for each key, the one that matters most first: its `pairs`, how many `changed` in any outcome, and the
        `mean_shift` between their final positions, which is of `mean_shift_count` pairs. `gained` and `lost` count
        values, as in `changes`, over all outcomes.
    changes : pyarrow.Table
        A row for each key, value, kind and outcome: its `pairs`, and how many `changed`. The outcome is `gained` in
        a pair if it is null only at the baseline, and `lost` if it is null only at the value; `one_sided` is the sum
        of the two. `mean`, `min` and `max` are of value minus baseline, in the pairs that have it on `both` sides.
        With repeats over seeds, `low` and `high` are the 95 % confidence interval of the mean.
    caveats : list of str
        Whatever qualifies the results that were compared.
    findings : pyarrow.Table
        What matters most, for each key, value and `group`, with a `sentence` that says it. The `measure` is the
        "share" of mobjs that reached the goal, died, ended the level or fell, or the "mean" of an outcome in the
        pairs that have it on both sides. It has the measure `before` and `after`, its `change`, and the interval of
        that from `low` to `high`. It is of so many `pairs`, in so many pairs of `runs`, over so many `seeds`.
        `where` is null unless the key has opposite effects in different parts of the sweep. It then names the part.
    """

    ranking: pa.Table
    changes: pa.Table
    caveats: list[str] = field(default_factory=list)
    findings: pa.Table = field(default_factory=FINDINGS.empty_table)

    @property
    def without_effect(self) -> list[str]:
        """The keys that have pairs, and changed none of them."""
        return [row["key"] for row in self.ranking.to_pylist() if row["pairs"] and not row["changed"]]


@dataclass(frozen=True)
class _Comparer:
    connection: Any
    swept_keys: list[str]
    outcomes: list[str]
    schema: pa.Schema
    slots: dict[str, int]  # This gives each outcome that is reported the place in `outcomes` that stands for it.
    axes: list[int]  # These are the places of x, y and z.
    leading: list[str]  # These outcomes get findings.
    never_null: set[str]
    has_crowds: bool

    def list_runs(self, rows: int, mobjs: int, *, has_gaps: bool) -> bool:
        """Fills the table `runs`, and makes the view `counted`. Says whether some mobj is missing from some run.

        Of several runs with the same settings, only the first counts. `rows` and `mobjs` count those of `chosen`.
        """
        keys = ", ".join(map(quoted, self.swept_keys))
        self.connection.execute(
            f"""CREATE TEMPORARY TABLE runs AS
            SELECT {keys}, min(run) AS run, max(run) > min(run) AS is_repeated FROM whole GROUP BY ALL"""
        )
        runs, has_repeats = self.connection.execute("SELECT count(*), bool_or(is_repeated) FROM runs").fetchall()[0]
        firsts = "SEMI JOIN runs USING (run)" if has_repeats or has_gaps else ""
        self.connection.execute(f"CREATE VIEW counted AS SELECT * FROM chosen {firsts}")
        if has_repeats or has_gaps:
            rows, mobjs = self.connection.execute("SELECT count(*), count(DISTINCT mobj) FROM counted").fetchall()[0]
        return rows < runs * mobjs

    def baseline(self, key: str, wanted: str | None) -> tuple[str, int]:
        """Gives the value that others are compared with, as text, and how many values there are."""
        column = quoted(key)
        values = f"SELECT {column} AS value, min(run) AS run FROM runs WHERE {column} IS NOT NULL GROUP BY ALL"
        summary = f"SELECT arg_min(value, run)::VARCHAR, count(*), any_value(typeof(value)) FROM ({values})"
        first, count, sql_type = self.connection.execute(summary).fetchall()[0]
        if wanted is None or not count:
            return first, count
        is_exact = f"value = TRY_CAST($1 AS {sql_type})"
        matching = f"""SELECT value::VARCHAR FROM ({values})
            WHERE {is_exact} OR lower(value::VARCHAR) = lower($1) ORDER BY {is_exact} DESC"""
        if found := self.connection.execute(matching, [wanted]).fetchall():
            return found[0][0], count
        known = self.connection.execute(f"SELECT value::VARCHAR FROM ({values}) ORDER BY run LIMIT 50").fetchall()
        raise InputError(unknown(f"value of {key}", wanted, [value for (value,) in known]))

    def parts(self, key: str) -> list[str]:
        """Names each combination of the other keys, unless there are many, and numbers them in the table `parts`."""
        others = [other for other in self.swept_keys if other not in (key, "seed")]
        rough = f"SELECT approx_count_distinct(hash({', '.join(map(quoted, others)) or 0})) FROM runs"
        if self.connection.execute(rough).fetchall()[0][0] > 10 * MOST_PARTS:  # Listing millions would take seconds.
            return []
        values = "".join(f"{quoted(other)}::VARCHAR, " for other in others)
        found = self.connection.execute(
            f"SELECT {values}min(run) AS first FROM runs GROUP BY ALL ORDER BY first LIMIT {MOST_PARTS + 1}"
        ).fetchall()
        if not 1 < len(found) <= MOST_PARTS:
            return []
        names = [(other, own) for other, own in zip(others, zip(*found, strict=True), strict=False) if len({*own}) > 1]
        self.connection.execute(
            f"""CREATE OR REPLACE TEMPORARY TABLE parts AS SELECT run, dense_rank() OVER (ORDER BY first) - 1 AS part
            FROM (SELECT run, min(run) OVER (PARTITION BY {", ".join(map(quoted, others))}) AS first FROM runs)"""
        )
        return [" and ".join(f"{other} = {own[part] or '-'}" for other, own in names) for part in range(len(found))]

    def _paired(self, table: str, key: str, columns: str, *, is_pooled: bool, also: Sequence[str] = ()) -> str:
        """Gives SQL that joins each row `b` at another value of the key to its row `a` at $baseline."""
        identity = [quoted(other) for other in (*self.swept_keys, *also) if other != key]
        are_alike = " AND ".join(f"a.{column} IS NOT DISTINCT FROM b.{column}" for column in identity)
        value = f"'{POOLED}'" if is_pooled else f"b.{quoted(key)}::VARCHAR"
        seed = "a.seed" if "seed" in self.swept_keys and key != "seed" else "0"
        side = f"FROM {table} WHERE {quoted(key)}::VARCHAR"
        return f"""SELECT {value} AS value, {seed} AS seed, b.run AS run, {columns}
            FROM ({side} = $baseline) AS a JOIN ({side} != $baseline) AS b ON {are_alike or "true"}"""

    def _columns_of(self, side: str) -> str:
        return ", ".join(f"{side}.{quoted(outcome)} AS {side}{number}" for number, outcome in enumerate(self.outcomes))

    def _find_halves(self, key: str, baseline: str, *, is_pooled: bool) -> None:
        """Fills the tables `only_a` and `only_b`, with the mobjs that are in only one of their two runs.

        Each join is a statement of its own, since several large ones at once do not fit in DuckDB's memory.
        """
        make = "CREATE OR REPLACE TEMPORARY TABLE"
        couples = self._paired("runs", key, "a.run AS run_a, b.run AS run_b", is_pooled=is_pooled)
        self.connection.execute(f"{make} couples AS {couples}", {"baseline": baseline})
        for side, other in "ab", "ba":
            self.connection.execute(
                f"""{make} expected AS SELECT couples.*, mobj FROM chosen JOIN couples ON chosen.run = run_{side};
                {make} unmatched AS FROM expected
                    ANTI JOIN chosen ON chosen.run = run_{other} AND chosen.mobj = expected.mobj;
                {make} only_{side} AS
                    SELECT value, unmatched.seed, unmatched.run, kind, {WHO.format("")} AS who, {self._columns_of(side)}
                    FROM chosen AS {side} JOIN unmatched ON {side}.run = run_{side} AND {side}.mobj = unmatched.mobj"""
            )

    def _measures(self, slot: int, *, has_halves: bool) -> tuple[str, str, str]:
        """Gives SQL for an outcome's change in a pair, for whether it differs, and for its sums."""
        outcome, before, after, change = self.outcomes[slot], f"a{slot}", f"b{slot}", f"change{slot}"
        is_number, may_be_null = outcome in numbers_in(self.schema), has_halves or outcome not in self.never_null
        is_whole = not pa.types.is_floating(self.schema.field(outcome).type)
        both = "count(*)" if not may_be_null else f"count({change})" if is_number else f"count({before} || {after})"
        gained, lost = (f"count({side}) - {both}" if may_be_null else "0" for side in (after, before))
        is_leading = is_number and any(self.slots.get(name) == slot for name in self.leading)
        start = f"CASE WHEN {after} IS NOT NULL THEN {before}::DOUBLE END" if is_leading else "NULL::DOUBLE"
        sums = {"changed": f"sum(differs{slot}::INTEGER)", "both": both, "gained": gained, "lost": lost}
        sums |= {"total": f"sum({change})", "min": f"min({change})", "max": f"max({change})", "before": f"sum({start})"}
        differs = f"coalesce({change} != 0, {before} IS DISTINCT FROM {after})"
        return (
            f"{change_of(outcome, before, after, is_whole=is_whole) if is_number else 'NULL::DOUBLE'} AS {change}",
            f"{differs if may_be_null or not is_number else f'{change} != 0'} AS differs{slot}",
            ", ".join(f"{value} AS {name}{slot}" for name, value in sums.items()),
        )

    def sum_pairs(self, key: str, baseline: str, *, is_pooled: bool, has_halves: bool, has_parts: bool) -> None:
        """Fills the table `sums`, with a row for each value, kind, group, seed and part.

        A mobj may be in only one of its two runs, as a missile is if it is fired in only one. It then gains or loses
        every outcome.
        """
        columns = f"a.kind AS kind, {WHO.format('a.')} AS who, {self._columns_of('a')}, {self._columns_of('b')}"
        pairs = self._paired("counted", key, columns, is_pooled=is_pooled, also=["mobj"])
        if has_halves:
            self._find_halves(key, baseline, is_pooled=is_pooled)
            pairs += " UNION ALL BY NAME FROM only_a UNION ALL BY NAME FROM only_b"
        pairs = f"FROM ({pairs}) JOIN parts USING (run)" if has_parts else f"SELECT *, 0 AS part FROM ({pairs})"
        # Each change is worked out once for a pair, since DuckDB would repeat a CASE.
        numbers = range(len(self.outcomes))
        changes, differs, measures = zip(*(self._measures(one, has_halves=has_halves) for one in numbers), strict=True)
        pairs, runs = f"SELECT *, {', '.join(changes)} FROM ({pairs})", "DISTINCT run" if self.has_crowds else "*"
        shift = " + ".join(f"change{axis} * change{axis}" for axis in self.axes)
        self.connection.execute(
            f"""CREATE OR REPLACE TEMPORARY TABLE sums AS
            SELECT value, kind, who, seed, part, count({runs}) AS runs, min(run) AS first_run, count(*) AS pairs,
                sum(shift) AS shift, count(shift) AS shifts,
                count_if({" OR ".join(f"differs{one}" for one in set(self.slots.values()))}) AS changed,
                {", ".join(measures)}
            FROM (SELECT *, sqrt({shift}) AS shift, {", ".join(differs)} FROM ({pairs}))
            GROUP BY value, kind, who, seed, part""",
            {"baseline": baseline},
        )

    def totals(self) -> tuple[Any, ...]:
        """Gives the columns of `RANKING` after the key."""
        gained, lost = (" + ".join(f"{name}{one}" for one in self.slots.values()) for name in ("gained", "lost"))
        pairs, changed, *counts = (f"coalesce(sum({one}), 0)" for one in ("pairs", "changed", "shifts", gained, lost))
        totals = ", ".join([pairs, changed, "sum(shift) / nullif(sum(shifts), 0)", *counts])
        return self.connection.execute(f"SELECT {totals} FROM sums").fetchall()[0]

    def _changes_of(self, slot: int) -> list[dict[str, Any]]:
        names = ("changed", "gained", "lost", "both")
        of_seeds = ", ".join(f'sum({name}{slot}) AS "{name}"' for name in (*names, "total"))
        counts = ", ".join(f'sum("{name}")::BIGINT AS "{name}"' for name in (*names, "pairs"))
        found = self.connection.sql(
            f"""SELECT value, kind, min(start) AS start, {counts}, any_value(overall) AS mean, min(min) AS min,
                max(max) AS max, count(total) AS seeds, sum((total - "both" * overall) ** 2) AS squares
            FROM (
                SELECT *, min(first_run) OVER (PARTITION BY value) AS start,
                    sum(total) OVER alike / sum("both") OVER alike AS overall
                FROM (
                    SELECT value, kind, min(first_run) AS first_run, sum(pairs) AS pairs, {of_seeds},
                        min(min{slot}) AS min, max(max{slot}) AS max
                    FROM sums GROUP BY value, kind, seed
                ) WINDOW alike AS (PARTITION BY value, kind)
            ) GROUP BY value, kind"""
        ).to_arrow_table()
        return [{"one_sided": row["gained"] + row["lost"], **row, **_interval(row)} for row in found.to_pylist()]

    def changes(self) -> list[dict[str, Any]]:
        """Gives a row for each value, in the sweep's order, and for each kind and outcome."""
        of_slots = {slot: self._changes_of(slot) for slot in set(self.slots.values())}
        rows = [{"outcome": outcome, **row} for outcome, slot in self.slots.items() for row in of_slots[slot]]
        return sorted(rows, key=lambda row: (row["start"], row["kind"]))

    def sums(self, part: int | None = None) -> Iterator[dict[str, Any]]:
        """Gives the leading outcomes' sums for each value, group and seed, in one part or in all."""
        slots = {self.slots[name] for name in self.leading}
        names = ("changed", "both", "gained", "lost", "total", "before")
        columns = "".join(
            f", sum({name}{slot})::{'DOUBLE' if name in names[4:] else 'BIGINT'} AS {name}{slot}"
            for slot in slots
            for name in names
        )
        self.connection.execute(
            f"""SELECT value, who, kind, sum(runs)::BIGINT AS runs, sum(pairs)::BIGINT AS pairs{columns} FROM sums
            WHERE part = {"part" if part is None else part} GROUP BY value, who, kind, seed
            ORDER BY min(min(first_run)) OVER (PARTITION BY value), who, seed"""
        )
        header = [column[0] for column in self.connection.description]
        while rows := self.connection.fetchmany(4096):
            yield from (dict(zip(header, row, strict=True)) for row in rows)

    def findings(self, names: dict[str, Any], parts: list[str]) -> list[dict[str, Any]]:
        """Gives those of all the pairs, unless that would hide opposite effects in different parts."""

        def of(part: int | None, where: str | None) -> list[dict[str, Any]]:
            return findings(self.sums(part), names | {"where": where}, self.slots, self.schema, self.leading)

        apart = [row for part, where in enumerate(parts) for row in of(part, where)]
        return apart if has_reversal(apart) else of(None, None)


def _interval(row: dict[str, Any]) -> dict[str, float]:
    """Each seed weighs as much in the interval as it does in the mean, which is by its number of values."""
    if row["seeds"] < 2:
        return {}
    margin = student_factor(row["seeds"]) * row["squares"] ** 0.5 / row["both"]
    return {"low": row["mean"] - margin, "high": row["mean"] + margin}


def _prepared(connection: Any, schema: pa.Schema, swept: list[str], wanted: list[str]) -> tuple[_Comparer, bool, int]:
    """Also says whether some mobj is missing from some run, and how many runs were cut short.

    Most outcomes are the same in every row, or null in every row. One of each sort then stands for all of that sort.
    """
    known, numbers = [name for name in schema.names if name not in (*NOT_OUTCOMES, *swept)], numbers_in(schema)
    reported = as_known("outcome", wanted, known) or known
    needed, is_cut_short = list(dict.fromkeys([*reported, *"xyz"])), IS_CUT_SHORT if "ending" in known else "false"
    profiles = ", ".join(f"count({one}), min({one}) = max({one})" for one in map(quoted, needed))
    survey = f"""SELECT count(*), count(DISTINCT mobj), bool_or(mobj != "group"), bool_or({is_cut_short}), {profiles}
        FROM chosen"""
    rows, mobjs, has_crowds, has_gaps, *found = connection.execute(survey).fetchall()[0]
    counting = f"SELECT count(DISTINCT run) FROM stored WHERE {is_cut_short}"
    cut_short = connection.execute(counting).fetchall()[0][0] if has_gaps else 0
    connection.execute(f"CREATE VIEW whole AS FROM stored WHERE NOT {is_cut_short if cut_short else 'false'}")
    sorts = {
        name: (name in numbers, count) if count == 0 or (count == rows and is_level) else name
        for name, count, is_level in zip(needed, found[::2], found[1::2], strict=True)
    }
    outcomes = {sort: name for name, sort in reversed(sorts.items())}
    places = {name: list(outcomes).index(sort) for name, sort in sorts.items()}
    slots, axes = {name: places[name] for name in reported}, [places[axis] for axis in "xyz"]
    leading = reported if wanted else [name for name in (*EVENTS, *AMOUNTS) if name in reported]
    never_null = {name for name, count in zip(needed, found[::2], strict=True) if count == rows}
    comparer = _Comparer(connection, swept, [*outcomes.values()], schema, slots, axes, leading, never_null, has_crowds)
    return comparer, comparer.list_runs(rows, mobjs, has_gaps=cut_short > 0), cut_short


def _keys(results: "Results", patterns: list[str]) -> list[str]:
    swept = results.manifest["swept_keys"]
    if not swept:
        raise InputError(f"{results.path}: its scenario sweeps nothing, so there is nothing to compare.")
    keys = []
    for given, pattern in zip(patterns, map(str.lower, patterns), strict=True):
        if not (
            matches := [key for key in swept if key.lower() == pattern or fnmatch.fnmatchcase(key.lower(), pattern)]
        ):
            raise InputError(f"{results.path}: {unknown('swept key', given, swept)}")
        keys += matches
    return list(dict.fromkeys(keys)) or [key for key in swept if key != "seed"] or swept


def compare(
    results: "Results",
    patterns: list[str],
    wanted_baseline: str | None,
    mobjs: list[str],
    columns: list[str],
    where: str | None = None,
) -> Comparison:
    keys, swept, ranking, changes = _keys(results, patterns), results.manifest["swept_keys"], [], []
    check_text(wanted_baseline or "")
    with results._connected() as (connection, schema):
        choose_rows(connection, schema, results.manifest["scenario"], where, mobjs)
        comparer, has_halves, cut_short = _prepared(connection, schema, swept, columns)
        found = {}
        for key in keys:
            baseline, value_count = comparer.baseline(key, wanted_baseline)
            parts, is_pooled = comparer.parts(key), value_count > MOST_VALUES
            comparer.sum_pairs(key, baseline, is_pooled=is_pooled, has_halves=has_halves, has_parts=bool(parts))
            ranking.append(dict(zip(RANKING.names, (key, *comparer.totals()), strict=True)))
            changes += [{"key": key, "baseline": baseline, **row} for row in comparer.changes()]
            found[key] = comparer.findings({"key": key, "baseline": baseline}, parts)
    share = f"{cut_short:,} of the {results.manifest['runs']:,} runs"
    left_out = [f"{share} ended as unsimulated or overflow, and are in no pair."] * bool(cut_short)
    if not any(row["pairs"] for row in ranking):
        advice = left_out[0] if left_out else "Sweep it as an axis of its own."
        raise NoPairsError(f"no two {'whole ' * bool(left_out)}runs differ only in {' or in '.join(keys)}. {advice}")
    ranking.sort(key=lambda row: (-row["changed"] / max(row["pairs"], 1), -(row["mean_shift"] or 0)))
    tables = pa.Table.from_pylist(ranking, RANKING), pa.Table.from_pylist(changes, CHANGES)
    caveats = [*results.caveats, *left_out]
    first, second = (with_caveats(table, caveats) for table in tables)
    leads = pa.Table.from_pylist([one for row in ranking for one in found[row["key"]]], FINDINGS)
    return Comparison(first, second, caveats, with_caveats(leads, caveats))
