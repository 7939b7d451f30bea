"""DuckDB over a folder's Arrow files. It streams them, and spills to disk, so a folder may be larger than memory."""

import contextlib
import re
import tempfile
from collections.abc import Iterable, Iterator
from typing import Any

from ..sim.errors import InputError, unknown
from .store import Shard, Store

MEMORY_LIMIT = "400MB"
MOST_THREADS = 2  # each needs its own share of the memory


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def check_columns(names: Iterable[str], known: list[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(unknown("column", name, known))


def with_quoted_keys(expression: str, columns: list[str]) -> str:
    """Lets `floor.length > 100` be written as it is. SQL would take the dot for a table's."""
    token = re.compile(r"""'[^']*'|"[^"]*"|[A-Za-z_][\w.]*""")
    return token.sub(lambda found: quoted(found[0]) if found[0] in columns else found[0], expression)


@contextlib.contextmanager
def connected(store: Store, shards: list[Shard]) -> Iterator[Any]:
    """A connection in which the shards are the table `results`."""
    import duckdb
    import pyarrow as pa
    import pyarrow.dataset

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
                paths = [shard.path for shard in shards]
                connection.register(
                    "results", pyarrow.dataset.dataset(paths, format="ipc", filesystem=store.filesystem)
                )
                yield connection
        except (duckdb.Error, pa.ArrowInvalid) as error:
            raise InputError(" ".join(str(error).split("\n\n")[0].split())) from None
