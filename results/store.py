"""Where a folder's Arrow files are: in the folder itself, or in any store that `pyarrow.fs` reaches.

A file is first written under a name that does not end in `.arrow`, perhaps by a worker. Only the driver renames it.
"""

import contextlib
import re
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
from pyarrow import fs

from ..sim.errors import InputError

OUTCOMES, TRACE = "outcomes", "trace"
ROWS_IN_A_BATCH = 65536
_NAME = re.compile(r"(\d+)-(\d+)(-\d+)?\.arrow(\.\w+\.part)?")


def shard_name(runs: range, piece: int | None = None) -> str:
    """Names sort in the order of their runs. Only a trace has pieces."""
    return f"{runs.start:015d}-{runs.stop - 1:015d}{'' if piece is None else f'-{piece:06d}'}.arrow"


@dataclass(frozen=True)
class Shard:
    path: str
    runs: range

    @property
    def is_whole(self) -> bool:
        return self.path.endswith(".arrow")


@dataclass(frozen=True)
class Store:
    filesystem: fs.FileSystem
    root: str

    @staticmethod
    def at(location: str | Path) -> "Store":
        if "://" not in str(location):
            return Store(fs.LocalFileSystem(), Path(location).absolute().as_posix())
        try:
            return Store(*fs.FileSystem.from_uri(location))
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"the store cannot be opened: {error}") from None

    @property
    def is_local(self) -> bool:
        return self.filesystem.type_name == "local"

    def prepare(self, part: str) -> None:
        self.filesystem.create_dir(f"{self.root}/{part}")

    def shards(self, part: str) -> list[Shard]:
        """Half-written ones too. Files that we did not name are left out."""
        found = self.filesystem.get_file_info(fs.FileSelector(f"{self.root}/{part}", allow_not_found=True))
        named = ((info.path, _NAME.fullmatch(info.base_name)) for info in sorted(found, key=lambda info: info.path))
        return [Shard(path, range(int(name[1]), int(name[2]) + 1)) for path, name in named if name]

    def whole_shards(self, part: str) -> list[Shard]:
        return [shard for shard in self.shards(part) if shard.is_whole]

    def stage(self, part: str, name: str, table: pa.Table) -> str:
        path = f"{self.root}/{part}/{name}.{uuid.uuid4().hex[:8]}.part"
        try:
            with self.filesystem.open_output_stream(path) as sink, pa.ipc.new_file(sink, table.schema) as writer:
                writer.write_table(table, ROWS_IN_A_BATCH)
        except BaseException:
            with contextlib.suppress(OSError):
                self.filesystem.delete_file(path)
            raise
        return path

    def commit(self, staged: str) -> None:
        self.filesystem.move(staged, staged.rsplit(".", 2)[0])

    def read(self, shard: Shard) -> pa.Table:
        with self._reader(shard) as reader:
            return reader.read_all()

    def schema(self, shard: Shard) -> pa.Schema:
        with self._reader(shard) as reader:
            return reader.schema

    @contextlib.contextmanager
    def _reader(self, shard: Shard) -> Iterator[pa.ipc.RecordBatchFileReader]:
        try:
            with self.filesystem.open_input_file(shard.path) as source:
                yield pa.ipc.open_file(source)
        except pa.ArrowInvalid:
            raise InputError(f"{shard.path}: it is damaged. Delete it, and run again with --resume.") from None


def gaps(shards: list[Shard], runs: int) -> list[range]:
    """The runs that sorted shards do not hold."""
    starts, stops = [0, *(one.runs.stop for one in shards)], [*(one.runs.start for one in shards), runs]
    return [range(start, stop) for start, stop in zip(starts, stops, strict=True) if start < stop]
