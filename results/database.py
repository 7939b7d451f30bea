"""DuckDB over a folder's Arrow files. It streams them, and spills to disk, so a folder may be larger than memory."""

import contextlib
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

from ..sim.errors import InputError
from .names import check_names
from .store import Shard, Store

MEMORY_LIMIT = "400MB"
MOST_THREADS = 2  # each needs its own share of the memory


@dataclass(frozen=True)
class _Stream:
    """Shards that are read one at a time, afresh for each scan. An Arrow dataset would read ahead without limit."""

    store: Store
    shards: list[Shard]
    failures: list[InputError] = field(default_factory=list)  # DuckDB would pass one on only as a traceback

    def _batches(self) -> Iterator[pa.RecordBatch]:
        try:
            for shard in self.shards:
                yield from self.store.read(shard).to_batches()
        except InputError as error:
            self.failures.append(error)
            raise

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        reader = pa.RecordBatchReader.from_batches(self.store.schema(self.shards[0]), self._batches())
        return reader.__arrow_c_stream__(requested_schema)


def _keep_groups(connection: Any, groups: Sequence[str]) -> None:
    from duckdb import ColumnExpression, ConstantExpression

    known = connection.execute('SELECT DISTINCT "group" FROM stored ORDER BY 1').fetchall()
    check_names("mobj", groups, [name for (name,) in known])
    is_chosen = ColumnExpression("group").isin(*map(ConstantExpression, groups))
    connection.table("stored").filter(is_chosen).create_view("results")


@contextlib.contextmanager
def connected(store: Store, shards: list[Shard], groups: Sequence[str] = ()) -> Iterator[Any]:
    """A connection in which the shards are the table `results`: only the rows of `groups`, if any are named."""
    import duckdb

    stream = _Stream(store, shards)
    with tempfile.TemporaryDirectory(prefix="mobjsim-") as spill:
        config: dict[str, Any] = {
            "memory_limit": MEMORY_LIMIT,
            "threads": MOST_THREADS,
            "temp_directory": spill,
            "preserve_insertion_order": False,
            "autoinstall_known_extensions": False,
        }
        try:
            with duckdb.connect(config=config) as connection:
                connection.execute("SET enable_progress_bar = false")
                connection.register("stored" if groups else "results", stream)
                if groups:
                    _keep_groups(connection, groups)
                yield connection
        except (duckdb.Error, pa.ArrowException) as error:
            if stream.failures:
                raise stream.failures[0] from None
            raise InputError(" ".join(str(error).split("\n\n")[0].split())) from None
