"""Filtering, grouping, sorting and exporting rows."""

import contextlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from ..sim.errors import InputError
from .caveats import with_caveats
from .conditions import choose_rows
from .findings import EVENTS
from .measures import IS_CUT_SHORT
from .names import as_known, numbers_in, quoted
from .outputs import check_output, draft_of
from .shards import OUTCOMES, TRACE, TRIGGERS
from .statistics import COUNTING, Grouper, measures_of, statistics_in

if TYPE_CHECKING:
    from .reading import Results

ROWS_IN_A_BATCH = 4096


@dataclass(frozen=True)
class Selection:
    """The arguments of `Results.select`."""

    where: str | None = None
    mobjs: Sequence[str] = ()
    by: Sequence[str] = ()
    columns: Sequence[str] = ()
    statistic: str = "mean"
    sort: Sequence[str] = ()
    limit: int | None = None
    trace: bool = False
    triggers: bool = False
    intervals: bool = False

    @property
    def is_grouped(self) -> bool:
        """A statistic with nothing to group by is of all the rows."""
        return bool(self.by) or self.intervals or self.statistic.lower() != "mean"

    @property
    def part(self) -> str:
        if self.trace and self.triggers:
            raise InputError("the trace and the triggers are two tables. Ask for one of them.")
        return TRIGGERS if self.triggers else TRACE if self.trace else OUTCOMES


def _grouped(
    results: "Results", selection: Selection, connection: Any, schema: pa.Schema, by: list[str], columns: list[str]
) -> dict[str, bool]:
    """Makes the view `grouped`. Gives its columns, and whether each is worth showing."""
    statistics, swept = statistics_in(selection.statistic), results.manifest["swept_keys"]
    numbers, is_counted = numbers_in(schema), set(statistics) <= set(COUNTING)
    usual = [name for name in numbers if name not in ("run", "tic", *swept) and (name in EVENTS or not is_counted)]
    measured = [name for name in columns or usual if name not in by]
    if not is_counted and (words := [name for name in measured if name not in numbers]):
        statistic = next(one for one in statistics if one not in COUNTING)
        raise InputError(f"column {words[0]} is text, so it has no {statistic}. Group by it instead.")
    if selection.intervals and ("seed" not in swept or "seed" in by):
        raise InputError("an interval needs several seeds in each group. Sweep with repeats, and do not group by seed.")
    switches = [field.name for field in schema if field.type == pa.bool_()]
    measures = measures_of(measured, statistics, switches, IS_CUT_SHORT if "ending" in schema.names else "false")
    return Grouper(connection, by, "seed" if selection.intervals else None).group(measures)


def _query(results: "Results", selection: Selection, connection: Any, schema: pa.Schema) -> str:
    """Makes the views that a selection needs, and gives the query for its rows."""
    by, columns = (as_known("column", names, schema.names) for names in (selection.by, selection.columns))
    if selection.limit is not None and selection.limit < 0:
        raise InputError(f"the limit is {selection.limit}, and cannot be negative.")
    choose_rows(connection, schema, results.manifest["scenario"], selection.where, selection.mobjs)
    if selection.is_grouped:
        is_shown = _grouped(results, selection, connection, schema, by, columns)
        table, known, shown = "grouped", list(is_shown), [name for name in is_shown if is_shown[name]]
    else:
        table, known, shown = "chosen", schema.names, columns or schema.names
    orders: dict[str, str] = {}
    for name in [*selection.sort, *(by or (name for name in ("run", "tic", "mobj", "rows") if name in known))]:
        (column,) = as_known("column", [name.removeprefix("-")], known)
        orders.setdefault(quoted(column), "DESC" if name.startswith("-") else "ASC")
    order = ", ".join(f"{column} {direction}" for column, direction in orders.items())
    limit = "" if selection.limit is None else f"LIMIT {int(selection.limit)}"
    return f"SELECT {', '.join(map(quoted, shown))} FROM {table} ORDER BY {order} {limit}"


@contextlib.contextmanager
def _selected(results: "Results", selection: Selection, may_write: Path | None = None) -> Iterator[tuple[Any, str]]:
    with results._connected(selection.part, may_write=may_write) as (connection, schema):
        yield connection, _query(results, selection, connection, schema)


def select(results: "Results", selection: Selection) -> pa.Table:
    with _selected(results, selection) as (connection, query):
        return with_caveats(connection.sql(query).to_arrow_table(), results.caveats)


def batches(results: "Results", selection: Selection) -> Iterator[list[dict[str, Any]]]:
    """Gives the rows a few thousand at a time, so that memory does not grow with their number."""
    with _selected(results, selection) as (connection, query):
        names = [column[0] for column in connection.execute(query).description]
        while rows := connection.fetchmany(ROWS_IN_A_BATCH):
            yield [dict(zip(names, row, strict=True)) for row in rows]


def _write_csv(connection: Any, query: str, caveats: list[str], file: Path) -> None:
    """A spreadsheet would run text that starts like a formula, so such text gets a leading apostrophe.

    CSV has no metadata, so any caveats go in a last column, in the first row.
    """
    guard = r"regexp_replace({0}, '^([=+\-@\t\r])', '''\1')"
    rows = connection.sql(query)
    columns = [
        f"{guard.format(name)} AS {name}" if str(kind) == "VARCHAR" else name
        for name, kind in zip(map(quoted, rows.columns), rows.types, strict=True)
    ]
    given = {"file": str(file)}
    if caveats:
        columns.append(f"CASE WHEN row_number() OVER () = 1 THEN {guard.format('$caveats')} END AS caveats")
        given["caveats"] = " ".join(caveats).encode(errors="backslashreplace").decode()
    connection.execute(f"COPY (SELECT {', '.join(columns)} FROM ({query})) TO $file (FORMAT csv)", given)


def _write_parquet(connection: Any, query: str, caveats: list[str], file: Path) -> None:
    connection.execute(
        f"COPY ({query}) TO $file (FORMAT parquet, KV_METADATA {{caveats: $caveats}})",
        {"file": str(file), "caveats": json.dumps(caveats)},
    )


def export(results: "Results", selection: Selection, path: Path) -> None:
    check_output(path, (".csv", ".parquet"))
    write, caveats = _write_csv if path.suffix.lower() == ".csv" else _write_parquet, results.caveats
    with draft_of(path) as draft, _selected(results, selection, draft) as (connection, query):
        write(connection, query, caveats, draft)
