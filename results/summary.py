"""A few figures for each port and group of mobjs, gathered as the rows are made."""

from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from .caveats import Caveats

HEADLINES = ("distance", "top_speed", "coast_distance", "health")
MOST_GROUPS = 64

Span = tuple[float, float] | None  # the least and the greatest


def _joined(first: Span, second: Span) -> Span:
    return (min(first[0], second[0]), max(first[1], second[1])) if first and second else first or second


@dataclass
class Figures:
    rows: int
    spans: dict[str, Span]


@dataclass
class Summary:
    groups: dict[tuple[str, str], Figures] = field(default_factory=dict)
    caveats: Caveats = field(default_factory=Caveats)
    rows: int = 0

    def add(self, other: "Summary") -> None:
        self.caveats.add(other.caveats)
        self.rows += other.rows
        for key, figures in other.groups.items():
            if known := self.groups.get(key):
                spans = {name: _joined(span, known.spans[name]) for name, span in figures.spans.items()}
                self.groups[key] = Figures(known.rows + figures.rows, spans)
            elif len(self.groups) < MOST_GROUPS:
                self.groups[key] = figures


def _split(table: pa.Table, column: str) -> list[tuple[str, pa.Table]]:
    names = table[column].unique()[:MOST_GROUPS]
    if len(names) == 1:
        return [(names[0].as_py(), table)]
    return [(name.as_py(), table.filter(pc.call_function("equal", [table[column], name]))) for name in names]


def _span(column: pa.ChunkedArray) -> Span:
    ends = pc.call_function("min_max", [column]).as_py()
    return None if ends["min"] is None else (ends["min"], ends["max"])


def summarise(outcomes: pa.Table) -> Summary:
    headlines = [name for name in HEADLINES if name in outcomes.column_names]
    groups = {
        (port, group): Figures(rows.num_rows, {name: _span(rows[name]) for name in headlines})
        for port, of_port in _split(outcomes.select(["port", "group", *headlines]), "port")
        for group, rows in _split(of_port, "group")
    }
    caveats = Caveats()
    caveats.add_table(outcomes)
    return Summary(groups, caveats, outcomes.num_rows)
