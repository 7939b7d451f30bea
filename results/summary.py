"""A few figures for each port and group of mobjs, gathered as the rows are made."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..sim.model import Values
from .caveats import Caveats
from .tables import to_array

HEADLINES = ("distance", "top_speed", "coast_distance", "health")

Span = tuple[float, float] | None  # the least and the greatest


def _joined(first: Span, second: Span) -> Span:
    return (min(first[0], second[0]), max(first[1], second[1])) if first and second else first or second


@dataclass(frozen=True)
class Figures:
    rows: int
    spans: dict[str, Span]
    counts: dict[str, int]  # how many values each span covers, since a null is in none

    def joined(self, other: "Figures") -> "Figures":
        spans = {name: _joined(span, other.spans[name]) for name, span in self.spans.items()}
        counts = {name: count + other.counts[name] for name, count in self.counts.items()}
        return Figures(self.rows + other.rows, spans, counts)


@dataclass
class Summary:
    groups: dict[tuple[str, str], Figures] = field(default_factory=dict)
    caveats: Caveats = field(default_factory=Caveats)
    rows: int = 0

    def add(self, other: "Summary") -> None:
        self.caveats.add(other.caveats)
        self.rows += other.rows
        for key, figures in other.groups.items():
            self.groups[key] = self.groups[key].joined(figures) if key in self.groups else figures


def _split(table: pa.Table, column: str) -> list[tuple[str, pa.Table]]:
    """Gives the rows for each value of a column, in the order in which the values first appear."""
    names = table[column].unique()
    if len(names) <= 1:
        return [(name.as_py(), table) for name in names]
    positions = pc.call_function("index_in", [table[column]], pc.SetLookupOptions(names))
    codes = np.concatenate([np.from_dlpack(chunk) for chunk in positions.chunks])
    ordered, counts = table.take(to_array(Values(np.argsort(codes, kind="stable")))), np.bincount(codes)
    stretches = zip(names.to_pylist(), (counts.cumsum() - counts).tolist(), counts.tolist(), strict=True)
    return [(name, ordered.slice(start, count)) for name, start, count in stretches]


def _span(column: pa.ChunkedArray) -> Span:
    ends = pc.call_function("min_max", [column]).as_py()
    return None if ends["min"] is None else (ends["min"], ends["max"])


def _figures(rows: pa.Table, names: list[str]) -> Figures:
    counts = {name: rows.num_rows - rows[name].null_count for name in names}
    return Figures(rows.num_rows, {name: _span(rows[name]) for name in names}, counts)


def summarise(outcomes: pa.Table) -> Summary:
    headlines = [name for name in HEADLINES if name in outcomes.column_names]
    groups = {
        (port, group): _figures(rows, headlines)
        for port, of_port in _split(outcomes.select(["port", "group", *headlines]), "port")
        for group, rows in _split(of_port, "group")
    }
    caveats = Caveats()
    caveats.add_table(outcomes)
    return Summary(groups, caveats, outcomes.num_rows)
