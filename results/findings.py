"""What matters most in a comparison: how many more arrived or died, how much sooner, and that in plain words."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import pyarrow as pa

from .intervals import mean_with_interval

# A mobj did this if the column is neither null nor false.
EVENTS = {"goal_tic": "reached the goal", "death_tic": "died", "exit_tic": "ended the level", "fell": "fell"}
TIMES = ("goal_tic", "death_tic", "exit_tic")
AMOUNTS = ("kills", "damage_taken", "fall_damage", "distance", "coast_distance")
WHO = """CASE WHEN {0}"group" = 'thing' THEN {0}kind ELSE {0}"group" END"""  # A map's things go by their kinds.
FINDINGS = pa.schema(
    dict.fromkeys(("key", "baseline", "value", "where", "group", "outcome", "measure"), pa.string())
    | dict.fromkeys(("runs", "seeds", "pairs"), pa.int64())
    | dict.fromkeys(("before", "after", "change", "low", "high"), pa.float64())
    | {"sentence": pa.string()}
)
Row = dict[str, Any]


def _number(value: float) -> str:
    """Gives three figures, or all those before the point."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _change_text(row: Row, scale: float, more: str, less: str) -> str:
    """Says how large a change is, and whether chance could explain it."""
    change, low, high = (None if row[name] is None else row[name] * scale for name in ("change", "low", "high"))
    text = f"{_number(abs(change))} {more if change > 0 else less}" if change else "no change"
    if low is None or high is None:
        return text
    if _number(low) == _number(high):
        return f"{text}, with every seed"
    if low <= 0 <= high:
        return f"no clear difference (from {_number(-low)} {less} to {_number(high)} {more})"
    return f"{text} ({' to '.join(map(_number, sorted([abs(low), abs(high)])))})"


def _share_sentence(row: Row) -> str:
    group, event, runs, pairs = row["group"], EVENTS[row["outcome"]], row["runs"], row["pairs"]
    if pairs == 1:
        return f"{group} {event} only with {row['value'] if row['after'] else row['baseline']}."
    if pairs <= runs:
        before, after = (f"{row[side] * pairs:,.0f}" for side in ("before", "after"))
        change = _change_text(row, 100, "points more often", "points less often")
        return f"{group} {event} in {after} of {pairs:,} runs, against {before}: {change}."
    size = pairs / runs
    before, after, change = (
        _number(row["before"] * size),
        _number(row["after"] * size),
        _change_text(row, size, "more", "fewer"),
    )
    return f"{after} of {_number(size)} {group} {event}{' in a run' * (runs > 1)}, against {before}: {change}."


def _mean_sentence(row: Row, unit: str) -> str:
    group, outcome, before, after = row["group"], row["outcome"], _number(row["before"]), _number(row["after"])
    if outcome in TIMES:
        whose = group if row["pairs"] == 1 else f"In the {row['pairs']:,} pairs where both did, {group}"
        change = _change_text(row, 1, "tics later", "tics sooner")
        return f"{whose} {EVENTS[outcome]} at tic {after}, against {before}: {change}."
    mean, unit = "mean " * (row["pairs"] > 1), f" {unit}" * bool(unit)
    return f"The {mean}{outcome} of {group} is {after}{unit}, against {before}: {_change_text(row, 1, 'more', 'less')}."


def _measured(outcome: str, slot: int, seeds: list[Row], *, is_switch: bool) -> Iterator[tuple[str, list, list, list]]:
    """Gives each measure of an outcome, with each seed's total at the baseline, total change, and number of pairs."""
    both, gained, lost = ([seed[f"{name}{slot}"] for seed in seeds] for name in ("both", "gained", "lost"))
    before, change = ([seed[f"{name}{slot}"] or 0 for seed in seeds] for name in ("before", "total"))
    if outcome in TIMES:
        had, more = [a + b for a, b in zip(both, lost, strict=True)], [a - b for a, b in zip(gained, lost, strict=True)]
        yield "share", had, more, [seed["pairs"] for seed in seeds]
    yield "share" if is_switch and outcome in EVENTS else "mean", before, change, both


def findings(
    sums: Iterable[Row], names: Row, slots: Mapping[str, int], schema: pa.Schema, wanted: Sequence[str]
) -> list[Row]:
    """`sums` has a row for each value, group and seed, in that order. `names` has the key and the baseline.

    It gives the measures of the wanted outcomes that changed, in that order, with larger groups first.
    """
    found, outcomes = [], [name for name in wanted if name in slots and name != "angle"]
    for (value, group), rows in itertools.groupby(sums, lambda row: (row["value"], row["who"])):
        seeds = list(rows)
        for outcome in (name for name in outcomes if any(seed[f"changed{slots[name]}"] for seed in seeds)):
            field = schema.field(outcome)
            if not pa.types.is_primitive(field.type) or (outcome == "exit_tic" and seeds[0]["kind"] != "player"):
                continue
            for measure, before, change, pairs in _measured(
                outcome, slots[outcome], seeds, is_switch=field.type == pa.bool_()
            ):
                if any(change):
                    mean, low, high = mean_with_interval(change, pairs)
                    if measure == "share" and low is not None and high is not None:
                        low, high = max(low, -1), min(high, 1)  # No share can change by more than the whole.
                    start = math.fsum(before) / sum(pairs)
                    row = names | {"value": value, "group": group, "outcome": outcome, "measure": measure}
                    row |= {"runs": sum(seed["runs"] for seed in seeds), "seeds": len(seeds), "pairs": sum(pairs)}
                    row |= {"before": start, "after": start + mean, "change": mean, "low": low, "high": high}
                    unit = (field.metadata or {}).get(b"unit", b"").decode()
                    found.append(
                        row | {"sentence": _share_sentence(row) if measure == "share" else _mean_sentence(row, unit)}
                    )
    values, sizes = list(dict.fromkeys(row["value"] for row in found)), Counter[str]()
    for row in found:
        sizes[row["group"]] = max(sizes[row["group"]], row["pairs"])
    return sorted(
        found, key=lambda row: (values.index(row["value"]), outcomes.index(row["outcome"]), -sizes[row["group"]])
    )


def _direction(row: Row) -> int:
    """Gives the sign of a change, or 0 if chance could explain it."""
    low, high = (row["change"],) * 2 if row["low"] is None else (row["low"], row["high"])
    return (low > 0) - (high < 0)


def has_reversal(found: Iterable[Row]) -> bool:
    """Says whether something clearly rises in one part of a sweep and falls in another. Pooling would hide that."""
    directions = defaultdict(set)
    for row in found:
        directions[row["value"], row["group"], row["outcome"], row["measure"]].add(_direction(row))
    return any({-1, 1} <= own for own in directions.values())


def paragraphs(found: pa.Table, most_keys: int, most_sentences: int) -> dict[str, list[str]]:
    """Gives the sentences for each key and value, under a heading."""
    rows, headed = found.to_pylist(), {}
    keys = list(dict.fromkeys(row["key"] for row in rows))[:most_keys]
    for (key, value, where), alike in itertools.groupby(rows, lambda row: (row["key"], row["value"], row["where"])):
        if key in keys:
            own = list(alike)
            seeds = max(row["seeds"] for row in own)
            basis = f", where {where}" if where else ""
            basis += ", pooled over the rest of the sweep" * (max(row["runs"] for row in own) > seeds)
            basis += f" (95 % intervals over {seeds:,} seeds)" * (seeds > 1)
            more = [f"There are {len(own) - most_sentences:,} more. Choose with --mobj or --columns."] * (
                len(own) > most_sentences
            )
            headed[f"With {key} = {value}, against {own[0]['baseline']}{basis}"] = [
                row["sentence"] for row in own[:most_sentences]
            ] + more
    return headed
