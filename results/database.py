"""DuckDB over a folder's Arrow files. It streams them, and spills to disk, so a folder may be larger than memory."""

import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa

from ..sim.errors import InputError
from .outputs import write_failure
from .shards import Shard
from .store import Store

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


def _check_columns(schema: pa.Schema) -> None:
    """DuckDB ignores the case of a column's name, and would give the first of two that differ only in it."""
    spellings: dict[str, str] = {}
    for name in schema.names:
        if (other := spellings.setdefault(name.lower(), name)) != name:
            raise InputError(f"the columns {other} and {name} differ only in case. Rename one of those mobjs.")


@contextlib.contextmanager
def connected(store: Store, shards: list[Shard], may_write: Path | None = None) -> Iterator[Any]:
    """Gives a connection in which the shards are the table `stored`. The only file that it can reach is `may_write`."""
    import duckdb

    stream = _Stream(store, shards)
    _check_columns(store.schema(shards[0]))
    with tempfile.TemporaryDirectory(prefix="mobjsim-") as spill:
        config: dict[str, Any] = {
            "memory_limit": MEMORY_LIMIT,
            "threads": MOST_THREADS,
            "temp_directory": spill,
            "preserve_insertion_order": may_write is not None,
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,  # Otherwise a query could name one of our variables as a table.
        }
        try:
            with duckdb.connect(config=config) as connection:
                connection.execute("SET enable_progress_bar = false")
                if may_write:
                    connection.execute("SET allowed_paths = [?]", [str(may_write)])
                connection.execute("SET enable_external_access = false; SET lock_configuration = true")
                connection.register("stored", stream)
                yield connection
        except (duckdb.Error, pa.ArrowException) as error:
            if stream.failures:
                raise stream.failures[0] from None
            message = " ".join(str(error).split("\n\n")[0].split())
            if not isinstance(error, duckdb.IOException):
                raise InputError(message) from None
            raise write_failure(tempfile.gettempdir(), error) if spill in message else OSError(message) from None
