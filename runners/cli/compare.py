"""`mobjsim compare`."""

from typing import TYPE_CHECKING, Annotated

import typer

from .options import Folder, Json, Mobjs, Partial, names_in, opened
from .output import cell, print_caveats, print_json, print_table, printable

if TYPE_CHECKING:
    from ...results import Comparison


def _print_changes(comparison: "Comparison", key: str) -> None:
    rows = [row for row in comparison.changes.to_pylist() if row["changed"]]
    for value in dict.fromkeys(row["value"] for row in rows):
        chosen = [row for row in rows if row["value"] == value]
        header = ["kind", "outcome", "pairs", "changed", "mean", "min", "max"]
        if any(row["low"] is not None for row in chosen):
            header.insert(header.index("min"), "95 % interval")
        if has_nulls := any(row["both"] < row["pairs"] for row in chosen):
            header[4:4] = "gained", "lost", "both"
        for row in chosen:
            row["95 % interval"] = None if row["low"] is None else f"{cell(row['low'])} to {cell(row['high'])}"
        title = f"{key}: the change from {chosen[0]['baseline']} to {value}"
        print_table(header, ([row[name] for name in header] for row in chosen), title)
        if has_nulls:
            print("A pair gained or lost an outcome that is null on one side. A mean is of the pairs that have both.\n")
    changed_kinds = {row["kind"] for row in rows}
    if unchanged := sorted(set(comparison.changes["kind"].to_pylist()) - changed_kinds):
        print(printable(f"Nothing changed for: {', '.join(unchanged)}."))


def _print_ranking(comparison: "Comparison") -> None:
    changes, rows = comparison.changes.to_pylist(), []
    for row in comparison.ranking.to_pylist():
        if row["changed"]:
            kinds = sorted({one["kind"] for one in changes if one["key"] == row["key"] and one["changed"]})
            rows.append(row | {"share": f"{100 * row['changed'] / row['pairs']:.1f} %", "kinds": ", ".join(kinds)})
    header = ["key", "pairs", "changed", "share"]
    header += ["gained", "lost"] * any(row["gained"] or row["lost"] for row in rows)
    header += [
        "mean_shift",
        *["mean_shift_count"] * any(row["mean_shift_count"] < row["pairs"] for row in rows),
        "kinds",
    ]
    if rows:
        print_table(header, ([row[name] for name in header] for row in rows))
    if comparison.without_effect:
        print(printable(f"Changed nothing: {', '.join(comparison.without_effect)}."))
    if unpaired := [row["key"] for row in comparison.ranking.to_pylist() if not row["pairs"]]:
        print(printable(f"No two runs differ only in: {', '.join(unpaired)}."))


def command(
    folder: Folder,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="KEYS", help="Swept keys, or a pattern such as 'options.*'. [default: all]"),
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(metavar="VALUE", help="What to compare with. [default: the key's first value]")
    ] = None,
    mobjs: Mobjs = None,
    partial: Partial = False,
    as_json: Json = False,
) -> None:
    """Pair the runs that differ only in one key, and show what changed. Several keys are ranked."""
    comparison = opened(folder, partial).compare(names_in(by), baseline=baseline, mobj=names_in(mobjs))
    if as_json:
        tables = {"ranking": comparison.ranking.to_pylist(), "changes": comparison.changes.to_pylist()}
        print_json(tables | {"caveats": comparison.caveats})
        return
    if comparison.ranking.num_rows == 1:
        _print_changes(comparison, comparison.ranking["key"][0].as_py())
    else:
        _print_ranking(comparison)
    print_caveats(comparison.caveats)
