"""The place of a folder's Arrow files: the folder itself, or any store that `pyarrow.fs` reaches.

On a disk, a file is first written as a draft, perhaps by a worker, and the driver commits it by renaming it. An object
store shows a file's bytes only once all are there, and renames by copying, if at all. So there a file gets its name at
once. A block that is run twice writes the same bytes under the same names.
"""

import contextlib
import os
import re
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa
from pyarrow import fs

from ..sim.errors import InputError
from .outputs import made_folder, write_failure
from .shards import PARTS, Shard, checksum_of

# The options in a URI's query that say how to reach a store. Any other may be a credential, such as Azure's signature.
PUBLIC_OPTIONS = {
    *("allow_bucket_creation", "allow_bucket_deletion", "background_writes", "blob_storage_authority", "buffer_size"),
    *("credential_kind", "default_block_size", "dfs_storage_authority", "enable_tls", "endpoint_override", "location"),
    *("project_id", "region", "replication", "retry_limit_seconds", "scheme", "use_mmap", "user"),
}
OBJECT_STORES = {"s3", "gcs", "abfs"}  # as pyarrow names them
SHORTEST_SECRET = 6  # characters; hiding a shorter value would garble messages
# Linux gives larger writes large fresh pages, which can cost a virtual machine more than the simulation does.
BYTES_IN_A_WRITE = 1 << 15


class DamagedShardError(InputError):
    """An Arrow file does not hold what was written to it."""


def _split_uri(uri: str) -> tuple[str, list[str]]:
    """Gives the URI without anything that could be a credential, and the values that were taken out of it."""
    if re.match(r"[^/]*://[^/]*:[^?]*@", uri):
        raise InputError("--store is written to the manifest, so give its credentials through the environment.")
    place = re.split(r"[?#]", uri)[0]
    options = re.split(r"[&#]", uri[len(place) + 1 :])
    public = [one for one in options if one.partition("=")[0] in PUBLIC_OPTIONS and "@" not in unquote(one)]
    values = [one.partition("=")[2] or one for one in options if one not in public]
    hidden = {spelling for value in values for spelling in (value, unquote(value)) if len(spelling) >= SHORTEST_SECRET}
    return f"{place}?{'&'.join(public)}" if public else place, sorted(hidden, key=len, reverse=True)


def _without(hidden: Iterable[str], text: str) -> str:
    for value in hidden:
        text = text.replace(value, "...")
    return text


@dataclass(frozen=True)
class Store:
    filesystem: fs.FileSystem = field(repr=False)
    root: str  # within the file system
    name: str  # for messages and the manifest
    hidden: tuple[str, ...] = field(default=(), repr=False)  # what a library's message must not repeat
    _schemas: dict[Shard, pa.Schema] = field(default_factory=dict, repr=False, compare=False)

    @staticmethod
    def at(location: str | Path) -> "Store":
        is_uri = isinstance(location, str) and "://" in location
        name, hidden = _split_uri(str(location)) if is_uri else (str(location), [])
        place = str(location) if is_uri else Path(os.path.realpath(location)).as_posix()
        if re.search(r"[\ud800-\udfff]", place):
            raise InputError(f"{name if is_uri else place}: the path is not UTF-8, and Arrow can use no other.")
        if not is_uri:
            return Store(fs.LocalFileSystem(), place, name)
        try:
            filesystem, root = fs.FileSystem.from_uri(place)
        except (pa.ArrowException, OSError, ValueError, ImportError) as error:
            reason = _without(hidden, str(error).replace(place, name))
            raise InputError(f"{name}: the store cannot be opened: {reason}") from None
        if filesystem.type_name == "local":
            return Store.at(Path(root))
        return Store(filesystem, root.rstrip("/"), name, tuple(hidden))

    @property
    def is_local(self) -> bool:
        return self.filesystem.type_name == "local"

    @property
    def location(self) -> str:
        """Leads to the store from any folder, and holds no credential."""
        return self.root if self.is_local else self.name

    def shown(self, path: str) -> str:
        return str(Path(self.name, path)) if self.is_local else f"{self.name.partition('?')[0].rstrip('/')}/{path}"

    @contextlib.contextmanager
    def _reading(self, path: str) -> Iterator[str]:
        try:
            yield f"{self.root}/{path}"
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno else _without(self.hidden, str(error)).rstrip(".")
            raise OSError(f"{self.shown(path)}: it cannot be read: {reason}.") from None

    @contextlib.contextmanager
    def _writing(self, path: str) -> Iterator[str]:
        try:
            yield f"{self.root}/{path}"
        except OSError as error:
            cause = error if error.errno else OSError(_without(self.hidden, str(error)))
            raise write_failure(self.shown(path), cause) from None

    def has(self, path: str) -> bool:
        with self._reading(path) as place:
            return self.filesystem.get_file_info(place).type != fs.FileType.NotFound

    def sizes(self) -> dict[Shard, int]:
        """Gives the bytes of every file that mobjsim named, drafts included. No other file is ever touched."""
        sizes = {}
        for part in PARTS:
            with self._reading(part) as place:
                if self.is_local and not Path(place).is_dir():
                    continue
                found = self.filesystem.get_file_info(fs.FileSelector(place, allow_not_found=True))
            for info in (one for one in found if one.is_file):
                with contextlib.suppress(UnicodeError):  # A user's file may have any bytes in its name.
                    if shard := Shard.named(part, info.base_name):
                        sizes[shard] = info.size
        return sizes

    def shards(self) -> list[Shard]:
        return list(self.sizes())

    @contextlib.contextmanager
    def prepared(self, *parts: str) -> Iterator[None]:
        """Makes subfolders. After a failure, the new ones on this machine are removed again if they are empty."""
        with contextlib.ExitStack() as stack:
            for part in parts:
                with self._writing(part) as place:
                    if self.is_local:
                        stack.enter_context(made_folder(Path(place)))
                    else:
                        self.filesystem.create_dir(place)
            yield

    def delete(self, *paths: str) -> None:
        for path in paths:
            with self._writing(path) as place, contextlib.suppress(FileNotFoundError):
                self.filesystem.delete_file(place)

    def _write_draft(self, path: str, content: pa.Buffer | bytes) -> str:
        """Gives the draft's further ending, which is empty in an object store."""
        ending = "" if self.filesystem.type_name in OBJECT_STORES else f".{secrets.token_hex(4)}.part"
        with self._writing(path) as place:
            try:
                with self.filesystem.open_output_stream(place + ending) as sink:
                    for start in range(0, len(content), BYTES_IN_A_WRITE):
                        sink.write(content[start : start + BYTES_IN_A_WRITE])
            except BaseException:
                with contextlib.suppress(OSError):
                    self.filesystem.delete_file(place + ending)
                raise
        return ending

    def _rename(self, path: str, ending: str) -> None:
        if ending:
            with self._writing(path) as place:
                self.filesystem.move(place + ending, place)

    def write_bytes(self, path: str, content: bytes) -> None:
        self._rename(path, self._write_draft(path, content))

    def stage(self, shard: Shard, content: pa.Buffer) -> Shard:
        return replace(shard, draft=self._write_draft(shard.path, content))

    def commit(self, staged: Shard) -> None:
        self._rename(replace(staged, draft="").path, staged.draft)

    def read_bytes(self, path: str) -> pa.Buffer:
        with self._reading(path) as place, self.filesystem.open_input_file(place) as source:
            return source.read_buffer()

    def read(self, shard: Shard) -> pa.Table:
        """No byte is interpreted before the checksum has matched. A file without one has its structure checked."""
        content = self.read_bytes(shard.path)
        with contextlib.suppress(pa.ArrowException, OSError, ValueError):
            if shard.checksum is None or shard.checksum == checksum_of(content):
                table = pa.ipc.open_file(content).read_all()
                table.validate(full=shard.checksum is None)
                return table
        remedy = "with --resume, which makes it again" if shard.identity else "with --overwrite"
        raise DamagedShardError(f"{self.shown(shard.path)}: it is damaged. Run the scenario again {remedy}.")

    def schema(self, shard: Shard) -> pa.Schema:
        if shard not in self._schemas:
            self._schemas[shard] = self.read(shard).schema
        return self._schemas[shard]
