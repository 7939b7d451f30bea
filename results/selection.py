"""Filtering, grouping, sorting and exporting rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from ..sim.errors import InputError
from .names import check_names, numbers_in, quoted, with_quoted_keys
from .outputs import check_output

STATISTICS = {"mean": "avg", "min": "min", "max": "max", "sum": "sum", "std": "stddev_samp"}


@dataclass(frozen=True)
class Selection:
    where: str | None = None
    by: Sequence[str] = ()
    columns: Sequence[str] = ()
    statistic: str = "mean"
    sort: Sequence[str] = ()
    limit: int | None = None

    def _grouped(self, schema: pa.Schema, keys: list[str]) -> dict[str, str]:
        numbers = numbers_in(schema)
        chosen = [
            name for name in self.columns or numbers if name not in self.by and (self.columns or name not in keys)
        ]
        if words := [name for name in chosen if name not in numbers]:
            raise InputError(f"column {words[0]} is text, so it has no {self.statistic}. Group by it instead.")
        statistics = {name: f"{STATISTICS[self.statistic]}({quoted(name)}::DOUBLE)" for name in chosen}
        return {name: quoted(name) for name in self.by} | {"rows": "count(*)"} | statistics

    def sql(self, schema: pa.Schema, keys: list[str]) -> str:
        """`keys` are the columns that identify a row. They settle the order, and are never averaged unasked."""
        check_names("statistic", [self.statistic], STATISTICS)
        check_names("column", [*self.by, *self.columns], schema.names)
        shown = (
            self._grouped(schema, keys) if self.by else {name: quoted(name) for name in self.columns or schema.names}
        )
        sorted_by = {name.removeprefix("-"): "DESC" if name.startswith("-") else "ASC" for name in self.sort}
        check_names("column", sorted_by, list(shown) if self.by else schema.names)
        for name in self.by or [name for name in ("run", "tic", "mobj") if name in schema.names]:
            sorted_by.setdefault(name, "ASC")
        clauses = [
            f"SELECT {', '.join(f'{value} AS {quoted(name)}' for name, value in shown.items())} FROM results",
            f"WHERE ({with_quoted_keys(self.where, schema.names)})" if self.where else "",
            "GROUP BY ALL" if self.by else "",
            f"ORDER BY {', '.join(f'{quoted(name)} {order}' for name, order in sorted_by.items())}",
            f"LIMIT {int(self.limit)}" if self.limit is not None else "",
        ]
        return " ".join(clauses)


def _spreadsheet_safe(relation: Any) -> Any:
    """A spreadsheet would run text that starts like a formula, so such text gets a leading apostrophe."""
    guard = r"regexp_replace({0}, '^([=+\-@\t\r])', '''\1') AS {0}"
    columns = zip(map(quoted, relation.columns), map(str, relation.types), strict=True)
    return relation.project(", ".join(guard.format(name) if type == "VARCHAR" else name for name, type in columns))


def export(connection: Any, sql: str, path: Path) -> None:
    check_output(path, (".csv", ".parquet"))
    path.parent.mkdir(parents=True, exist_ok=True)
    connection.execute("SET preserve_insertion_order = true")
    if path.suffix.lower() == ".csv":
        _spreadsheet_safe(connection.sql(sql)).write_csv(str(path), use_tmp_file=True)
    else:
        connection.sql(sql).write_parquet(str(path), use_tmp_file=True)
