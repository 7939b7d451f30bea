"""Caveats: the sentences that qualify a result, and that go wherever it goes.

Some come from setting a scenario up, and are its notes. The others come from the rows: a column with a `caveat`
qualifies every row in which its value is neither null nor false. An Arrow field carries its column's caveat in its
metadata, so a table needs no model to explain it.

In JSON, and on Python objects, they are a list of sentences under the name `caveats`.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from ..sim.model import Column, Rows, spelt

LISTED_VALUES = 20
FIELD_KEY, TABLE_KEY = b"caveat", b"caveats"


def caveat_columns(schema: pa.Schema) -> dict[str, str]:
    """Gives the caveat of each column that has one."""
    return {one.name: text.decode() for one in schema if (text := (one.metadata or {}).get(FIELD_KEY))}


def _listed(values: set[str]) -> str:
    return ", ".join(sorted(values)[:LISTED_VALUES]) + ", and more" * (len(values) > LISTED_VALUES)


@dataclass
class Caveats:
    """Gathers caveats from any number of rows. The sentences do not depend on the order in which rows are added.

    Start with `Caveats(study.notes)`, add rows or tables, and ask for `sentences()`.
    """

    notes: Sequence[str] = ()
    found: dict[str, set[str]] = field(default_factory=dict)  # for each column's caveat, the values that raised it

    def _add_values(self, caveat: str, values: Iterable[object]) -> None:
        if raised := {spelt(value) for value in values if value is not None and value is not False}:
            self.found[caveat] = set(sorted(self.found.get(caveat, set()) | raised)[: LISTED_VALUES + 1])

    def add_rows(self, rows: Rows, columns: Iterable[Column]) -> None:
        """Takes the rows of a plan, with its model's `outcome_columns`."""
        for column in columns:
            if column.caveat and (values := rows.columns.get(column.name)):
                present = np.unique(values.data if values.is_absent is None else values.data[~values.is_absent])
                found = present.tolist() if values.choices is None else [values.choices[code] for code in present]
                self._add_values(column.caveat, found)

    def add_table(self, table: pa.Table, unmarked: Mapping[str, str] | None = None) -> None:
        """`unmarked` gives the caveats of columns whose fields may not carry them."""
        for name, caveat in {**(unmarked or {}), **caveat_columns(table.schema)}.items():
            if name in table.column_names and table[name].null_count < table.num_rows:
                self._add_values(caveat, table[name].unique().to_pylist())

    def add(self, other: "Caveats") -> None:
        self.notes = [*dict.fromkeys([*self.notes, *other.notes])]
        for caveat, values in other.found.items():
            self._add_values(caveat, values)

    def of_rows(self) -> list[str]:
        """Gives the sentences without the notes, for a command that has printed those already."""
        return [caveat.replace("{}", _listed(values)) for caveat, values in sorted(self.found.items())]

    def sentences(self) -> list[str]:
        return [*dict.fromkeys([*self.notes, *self.of_rows()])]


def with_caveats(table: pa.Table, sentences: Sequence[str]) -> pa.Table:
    """Puts the sentences in the table's metadata, as a JSON list under `caveats`."""
    return table.replace_schema_metadata({**(table.schema.metadata or {}), TABLE_KEY: json.dumps(list(sentences))})
