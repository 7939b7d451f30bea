"""`mobjsim show`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import Folder, Json, Mobjs, Partial, Where, names_in, opened
from .output import finish_text, print_json, print_table, print_wrote, say, say_caveats

if TYPE_CHECKING:
    from ...results import Results
    from ...results.selection import Selection

SHOWN_ROWS = 20
USUAL_COLUMNS = ("run", "tic", "port", "mobj", "x", "y", "z", "health", "distance", "top_speed", "coast_distance")
TRIGGER_COLUMNS = ("line", "type", "tag", "how", "acted")
# Each of these is shown if some row that is printed has a value in it other than this one.
TELLING_COLUMNS = {"goal_tic": None, "ending": "tics", "kills": None, "damage_taken": None}


def _stream_json(results: "Results", selection: "Selection") -> None:
    """Prints one list, with a row on each line. A list has no other place for caveats, so its first row has them."""
    from ...results.selection import batches

    has_begun = False
    for rows in batches(results, selection):
        if results.caveats and not has_begun:
            rows[0]["caveats"] = results.caveats
        print(",\n" if has_begun else "[\n", ",\n".join(map(json.dumps, rows)), sep="", end="")
        has_begun = True
    print("\n]" if has_begun else "[]")
    if not has_begun:
        say_caveats(results.caveats)


def _print_rows(results: "Results", selection: "Selection") -> None:
    from ...results.selection import select
    from ...results.statistics import COUNT_SUFFIX, HIGH_SUFFIX, LOW_SUFFIX
    from ...sim.model import spelt

    is_cut_short, is_counted = selection.limit is None, selection.statistic.lower() in ("count", "share")
    table = select(results, replace(selection, limit=SHOWN_ROWS + 1) if is_cut_short else selection)
    swept = results.manifest["swept_keys"]
    asked = {name.lstrip("-").lower() for name in (*USUAL_COLUMNS, *swept, *selection.by, *selection.sort, "rows")}
    asked |= set(TRIGGER_COLUMNS if selection.triggers else ())
    telling = (name for name in TELLING_COLUMNS if name in table.column_names)
    asked |= {name for name in telling if set(table[name].to_pylist()) - {TELLING_COLUMNS[name]}}
    asked |= {"last_tic"} if "ending" in asked else set()
    asked |= {
        f"{name}_{one.strip().lower()}" for name in (*asked, *TELLING_COLUMNS) for one in selection.statistic.split(",")
    }
    asked |= {name + suffix for name in asked for suffix in (COUNT_SUFFIX, LOW_SUFFIX, HIGH_SUFFIX)}
    header = [name for name in table.column_names if selection.columns or name.lower() in asked or is_counted]
    shown = table[:SHOWN_ROWS] if is_cut_short else table
    columns = [shown[name].to_pylist() for name in header]
    for name, values in zip(header, columns, strict=True):
        if name in swept:  # Two decimals would show settings of 1.001 and 1.002 as equal.
            values[:] = [spelt(value) if isinstance(value, float) else value for value in values]
    print_table(header, zip(*columns, strict=True))
    if shown.num_rows < table.num_rows:
        say(f"These are the first {SHOWN_ROWS} rows. See more with --limit or --out, and others with --columns.")


def command(
    folder: Folder,
    where: Where = None,
    mobjs: Mobjs = None,
    by: Annotated[list[str] | None, typer.Option(metavar="COLUMNS", help="Group the rows by these columns.")] = None,
    statistic: Annotated[
        str,
        typer.Option(
            metavar="NAMES", help="Any of mean, min, max, sum, std, count, share, median and percentiles (p90)."
        ),
    ] = "mean",
    intervals: Annotated[bool, typer.Option("--intervals", help="Add 95 % intervals over the seeds.")] = False,
    columns: Annotated[list[str] | None, typer.Option(metavar="COLUMNS", help="Keep only these columns.")] = None,
    sort: Annotated[
        list[str] | None, typer.Option(metavar="COLUMNS", help="Sort by these. A leading minus reverses one.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The most rows to give. [default: 20 in a table]")
    ] = None,
    trace: Annotated[bool, typer.Option("--trace", help="Read the trace, and not the outcomes.")] = False,
    triggers: Annotated[bool, typer.Option("--triggers", help="Read the lines that were set off.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Export to a .csv or .parquet file.")] = None,
    partial: Partial = False,
    as_json: Json = False,
) -> None:
    """Filter, group and sort a folder's rows, or export them."""
    from ...results.selection import Selection, export

    results = opened(folder, partial)
    selection = Selection(
        where,
        names_in(mobjs),
        names_in(by),
        names_in(columns),
        statistic,
        names_in(sort),
        limit,
        trace,
        triggers,
        intervals,
    )
    if out:
        export(results, selection, out)
        if as_json:
            print_json({"out": str(out), "caveats": results.caveats})
        else:
            print_wrote(out)
            say_caveats(results.caveats)
    elif as_json:
        _stream_json(results, selection)
    else:
        _print_rows(results, selection)
        finish_text(results.caveats)
