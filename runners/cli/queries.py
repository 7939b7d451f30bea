"""`mobjsim show` and `mobjsim compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .options import Folder, Json, Mobjs, Partial, Where, names_in, opened
from .output import cell, print_json, print_table, print_wrote, printable, say

if TYPE_CHECKING:
    from ...results import Comparison

SHOWN_ROWS = 20
USUAL_COLUMNS = ("run", "tic", "port", "mobj", "x", "y", "z", "health", "distance", "top_speed", "coast_distance")


def show(
    folder: Folder,
    where: Where = None,
    mobjs: Mobjs = None,
    by: Annotated[list[str] | None, typer.Option(metavar="COLUMNS", help="Group by these.")] = None,
    statistic: Annotated[str, typer.Option(metavar="NAME", help="Of each group: mean, min, max, sum or std.")] = "mean",
    columns: Annotated[list[str] | None, typer.Option(metavar="COLUMNS", help="Keep only these.")] = None,
    sort: Annotated[list[str] | None, typer.Option(metavar="COLUMNS", help="A leading minus reverses one.")] = None,
    limit: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The most rows. [default: 20 in a table]")
    ] = None,
    trace: Annotated[bool, typer.Option("--trace", help="Read the trace, and not the outcomes.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Export to a .csv or .parquet file.")] = None,
    partial: Partial = False,
    as_json: Json = False,
) -> None:
    """Filter, group and sort a folder's rows, or export them."""
    results = opened(folder, partial)
    is_cut_short = limit is None and out is None and not as_json
    chosen: dict[str, Any] = {"by": names_in(by), "columns": names_in(columns), "sort": names_in(sort), "trace": trace}
    table = results.select(
        where,
        **chosen,
        mobj=names_in(mobjs),
        statistic=statistic,
        limit=SHOWN_ROWS + 1 if is_cut_short else limit,
        out=out,
    )
    if as_json:
        print_json({"out": str(out)} if table is None else table.to_pylist())
    elif table is None:
        print_wrote(out)
    else:
        asked = [*results.manifest["swept_keys"], *chosen["by"], *(name.lstrip("-") for name in chosen["sort"]), "rows"]
        header = [name for name in table.column_names if columns or name in (*USUAL_COLUMNS, *asked)]
        rows = [[row[name] for name in header] for row in table.to_pylist()]
        print_table(header, rows[:SHOWN_ROWS] if is_cut_short else rows)
        if is_cut_short and len(rows) > SHOWN_ROWS:
            say(f"These are the first {SHOWN_ROWS} rows. See more with --limit or --out, and others with --columns.")


def _print_changes(comparison: "Comparison", key: str) -> None:
    rows = [row for row in comparison.changes.to_pylist() if row["changed"]]
    for value in dict.fromkeys(row["value"] for row in rows):
        chosen = [row for row in rows if row["value"] == value]
        header = ["kind", "outcome", "pairs", "changed", "mean", "min", "max"]
        if any(row["low"] is not None for row in chosen):
            header.insert(header.index("min"), "95 % interval")
        header += ["one_sided"] * any(row["one_sided"] for row in chosen)
        for row in chosen:
            row["95 % interval"] = None if row["low"] is None else f"{cell(row['low'])} to {cell(row['high'])}"
        title = f"{key}: the change from {chosen[0]['baseline']} to {value}"
        print_table(header, ([row[name] for name in header] for row in chosen), title)
    changed_kinds = {row["kind"] for row in rows}
    if unchanged := sorted(set(comparison.changes["kind"].to_pylist()) - changed_kinds):
        print(printable(f"Nothing changed for: {', '.join(unchanged)}."))


def _print_ranking(comparison: "Comparison") -> None:
    changes, rows = comparison.changes.to_pylist(), []
    for row in comparison.ranking.to_pylist():
        if row["changed"]:
            kinds = sorted({one["kind"] for one in changes if one["key"] == row["key"] and one["changed"]})
            share = f"{100 * row['changed'] / row['pairs']:.1f} %"
            rows.append([row["key"], row["pairs"], row["changed"], share, row["mean_shift"], ", ".join(kinds)])
    if rows:
        print_table(["key", "pairs", "changed", "share", "mean_shift", "kinds"], rows)
    if comparison.without_effect:
        print(printable(f"Changed nothing: {', '.join(comparison.without_effect)}."))
    if unpaired := [row["key"] for row in comparison.ranking.to_pylist() if not row["pairs"]]:
        print(printable(f"No two runs differ only in: {', '.join(unpaired)}."))


def compare(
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
        print_json({"ranking": comparison.ranking.to_pylist(), "changes": comparison.changes.to_pylist()})
    elif comparison.ranking.num_rows == 1:
        _print_changes(comparison, comparison.ranking["key"][0].as_py())
    else:
        _print_ranking(comparison)
