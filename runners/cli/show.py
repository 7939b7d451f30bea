"""`mobjsim show`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from .options import Folder, Json, Mobjs, Partial, Where, names_in, opened
from .output import print_json, print_table, print_wrote, say

SHOWN_ROWS = 20
USUAL_COLUMNS = ("run", "tic", "port", "mobj", "x", "y", "z", "health", "distance", "top_speed", "coast_distance")


def command(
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
