"""Turns a model's rows into Arrow. Arrays are made from buffers, since `pyarrow.array` imports pandas if it can."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from ..sim.model import Column, Plan, Rows, Values
from .caveats import FIELD_KEY

RUN = Column("run", "The run's number in the sweep, from 0")
PORT = Column("port", "The port whose rules it ran under")
IGNORED = Column("ignored", "The settings that this port lacks, and so ignored")
SMALLEST_NUMBER = 4  # bytes


def _bitmap(truths: np.ndarray) -> pa.Buffer:
    return pa.py_buffer(np.packbits(truths, bitorder="little"))


def _strings(choices: Sequence[str]) -> pa.Array:
    encoded = [choice.encode() for choice in choices]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return pa.Array.from_buffers(
        pa.string(), len(encoded), [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    )


def to_array(values: Values) -> pa.Array:
    data, is_absent = np.ascontiguousarray(values.data), values.is_absent
    validity = _bitmap(~is_absent) if is_absent is not None and is_absent.any() else None
    if values.choices is not None and is_absent is not None and is_absent.all():
        return pa.nulls(len(data), pa.string())
    if values.choices is not None and len(values.choices) == 1 and validity is None:
        text = values.choices[0].encode()
        offsets = np.arange(len(data) + 1, dtype=np.int32) * len(text)
        return pa.Array.from_buffers(
            pa.string(), len(data), [None, pa.py_buffer(offsets), pa.py_buffer(text * len(data))]
        )
    content = _bitmap(data) if data.dtype == bool else pa.py_buffer(data)
    array = pa.Array.from_buffers(pa.from_numpy_dtype(data.dtype), len(data), [validity, content])
    return array if values.choices is None else _strings(values.choices).take(array)


def to_floats(values: Values) -> np.ndarray:
    """Gives the values as floats, with NaN for null."""
    return values.data.astype(float) if values.is_absent is None else np.where(values.is_absent, np.nan, values.data)


def _constant(text: str, count: int) -> Values:
    return Values(np.zeros(count, np.int8), [text], None if text else np.ones(count, bool))


def _field(column: Column, type: pa.DataType) -> pa.Field:
    caveat = {FIELD_KEY: column.caveat} if column.caveat else {}
    return pa.field(column.name, type, metadata={"description": column.about, "unit": column.unit, **caveat})


def column_names(swept_keys: Sequence[str], columns: Sequence[Column]) -> list[str]:
    """Gives the names that `to_table` will use."""
    return list(dict.fromkeys([RUN.name, PORT.name, *swept_keys, *(column.name for column in columns), IGNORED.name]))


def to_table(
    plan: Plan, runs: np.ndarray, swept: Mapping[str, Values], rows: Rows, columns: Sequence[Column]
) -> pa.Table:
    """`runs` and `swept` have an entry for each world of the plan."""
    count = len(rows.worlds)
    contents = [
        (RUN, Values(runs[rows.worlds])),
        (PORT, _constant(plan.port, count)),
        *((Column(key, "A swept setting"), values.take(rows.worlds)) for key, values in swept.items() if key != "port"),
        *((column, rows.columns[column.name]) for column in columns),
        (IGNORED, _constant(", ".join(plan.ignored), count)),
    ]
    arrays = [to_array(values) for _, values in contents]
    fields = [_field(column, array.type) for (column, _), array in zip(contents, arrays, strict=True)]
    return pa.Table.from_arrays(arrays, schema=pa.schema(fields))


def in_run_order(tables: Sequence[pa.Table]) -> pa.Table:
    """Joins tables that are each in order of run. The rows of one run keep their order."""
    table = pa.concat_tables(tables)
    if len(tables) == 1:
        return table
    runs = np.concatenate([np.from_dlpack(chunk) for chunk in table["run"].chunks])
    return table if (np.diff(runs) >= 0).all() else table.take(to_array(Values(np.argsort(runs, kind="stable"))))


def bytes_per_row(plan: Plan, swept: Mapping[str, Values], rows: Rows, columns: Sequence[Column]) -> float:
    """Estimates the size of a row in a long table. A column that `rows` lacks counts as the smallest number."""
    many = np.resize(np.arange(len(rows.worlds)), 1024)
    sample = Rows(rows.worlds[many], {name: values.take(many) for name, values in rows.columns.items()})
    known = [column for column in columns if column.name in rows.columns]
    table = to_table(plan, np.zeros(1, np.int64), swept, sample, known)
    return table.nbytes / len(many) + SMALLEST_NUMBER * (len(columns) - len(known))
