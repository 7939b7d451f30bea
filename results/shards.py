"""The names of a folder's Arrow files, and what a list of them proves.

A name is `FIRST-LAST[-PIECE[-last]].IDENTITY.CHECKSUM.arrow`. It gives the runs in the file, the identity of the
manifest that it belongs to, and the CRC-32 of its bytes. Traces and triggers come in numbered pieces, and the last one
says so. One rename therefore adds a file together with its proof, and there is no index that could fall out of step.
In format version 1 a name ends after the piece's number.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import pyarrow as pa

from .manifest import IDENTITY_DIGITS, Manifest

PARTS = OUTCOMES, TRACE, TRIGGERS = "outcomes", "trace", "triggers"
ROWS_IN_A_BATCH = 65536
_NAME = re.compile(
    r"(?P<first>[0-9]{15})-(?P<last>[0-9]{15})(-(?P<piece>[0-9]{6,})(?P<is_last>-last)?)?"
    rf"(\.(?P<identity>[0-9a-f]{{{IDENTITY_DIGITS}}})\.(?P<checksum>[0-9a-f]{{8}}))?"
    r"\.arrow(?P<draft>\.[0-9a-f]{8}\.part)?"
)


@dataclass(frozen=True)
class Shard:
    """One Arrow file that mobjsim named."""

    part: str  # its subfolder
    runs: range
    piece: int | None = None  # Outcomes have no pieces.
    is_last: bool = False  # of the pieces
    identity: str | None = None
    checksum: int | None = None
    draft: str = ""  # the further ending that it has until it is committed

    @staticmethod
    def named(part: str, name: str) -> "Shard | None":
        if not (found := _NAME.fullmatch(name)) or (found["piece"] is None) != (part == OUTCOMES):
            return None
        shard = Shard(
            part,
            range(int(found["first"]), int(found["last"]) + 1),
            int(found["piece"]) if found["piece"] else None,
            bool(found["is_last"]),
            found["identity"],
            int(found["checksum"], 16) if found["checksum"] else None,
            found["draft"] or "",
        )
        return shard if shard.runs and shard.path == f"{part}/{name}" else None

    @property
    def path(self) -> str:
        """The path within the store. Names sort in the order of their rows."""
        piece = "" if self.piece is None else f"-{self.piece:06d}{'-last' * self.is_last}"
        proof = f".{self.identity}.{self.checksum:08x}" if self.identity else ""
        return f"{self.part}/{self.runs.start:015d}-{self.runs[-1]:015d}{piece}{proof}.arrow{self.draft}"


def checksum_of(content: pa.Buffer) -> int:
    return zlib.crc32(content)


def encoded(table: pa.Table) -> pa.Buffer:
    """Gives the bytes of an Arrow IPC file. They are counted first, so that the buffer never has to grow."""

    def write(sink: pa.NativeFile) -> None:
        with pa.ipc.new_file(sink, table.schema) as writer:
            writer.write_table(table, ROWS_IN_A_BATCH)

    write(counter := pa.MockOutputStream())
    content = pa.allocate_buffer(counter.size())
    write(pa.FixedSizeBufferWriter(content))
    return content


def gaps(shards: list[Shard], runs: range) -> list[range]:
    """Gives those of the runs that sorted shards do not hold."""
    starts, stops = [runs.start, *(one.runs.stop for one in shards)], [*(one.runs.start for one in shards), runs.stop]
    return [range(start, stop) for start, stop in zip(starts, stops, strict=True) if start < stop]


def _is_whole_trace(pieces: list[Shard]) -> bool:
    """Format version 1 does not mark the last piece."""
    is_closed = bool(pieces) and (pieces[-1].is_last or pieces[-1].identity is None)
    return is_closed and [one.piece for one in pieces] == list(range(len(pieces)))


class Inventory:
    """Sorts the files of a store by what they are to one manifest.

    Attributes
    ----------
    outcomes
        The manifest's own, in order, with no run twice.
    traces
        The pieces for each of those whose trace is all there, and its triggers too if the folder has any.
    finished
        Those of `outcomes` that lack nothing.
    foreign
        The files of another manifest.
    leftovers
        Drafts, duplicates, and the files of runs that lack something.
    """

    def __init__(self, shards: Iterable[Shard], manifest: Manifest) -> None:
        shards, runs = sorted(shards, key=lambda shard: (shard.runs.start, shard.piece or 0)), manifest.run_numbers
        self.outcomes: list[Shard] = []
        self.foreign: list[Shard] = []
        pieces: dict[tuple[str, range], list[Shard]] = defaultdict(list)
        for shard in (one for one in shards if not one.draft):
            if shard.identity != manifest.identity or shard.runs.start not in runs or shard.runs[-1] not in runs:
                self.foreign.append(shard)
            elif shard.part != OUTCOMES:
                pieces[shard.part, shard.runs].append(shard)
            elif not self.outcomes or self.outcomes[-1].runs.stop <= shard.runs.start:
                self.outcomes.append(shard)
        parts = manifest.parts_in_pieces or [TRACE]
        self.traces = {
            one.runs: [piece for part in parts for piece in pieces[part, one.runs]]
            for one in self.outcomes
            if all(_is_whole_trace(pieces[part, one.runs]) for part in parts)
        }
        self.finished = [one for one in self.outcomes if one.runs in self.traces or not manifest.trace]
        accounted = {*self.finished, *self.foreign, *(piece for trace in self.traces.values() for piece in trace)}
        self.leftovers = [shard for shard in shards if shard not in accounted]
