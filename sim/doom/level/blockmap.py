"""P_LoadBlockMap: reads or builds a blockmap. Each block's lines are packed in bundles, which SIMD tests at once."""

from dataclasses import dataclass

import numpy as np

from ... import limits
from ...batch.values import NONE
from ...jit.structs import allocate, packed
from ..fixed import PATCH_SHIFT, PATCHES_ACROSS_A_BLOCK
from ..formats.lumps import MapLumps
from ..formats.raw_map import RawMap
from ..ports.readers import BlockmapBuilder, FirstEntry, Reader
from .blockmap_builder import BLOCK, METHODS, ranges
from .geometry import Geometry
from .node_builder import has_length
from .records import LINES_IN_A_BUNDLE, Block, Bundle

HEADER_WORDS = 4
END_OF_LIST = 0xFFFF
WIDEST_EXACT = 256  # In a map of more blocks across, each engine's arithmetic overflows in its own way.
WIDEST = 513  # This many blocks across hold every 16.16 position.
SIGNED_WORDS, UNSIGNED_WORDS = 0x8000, 0x10000  # A signed or an unsigned offset reaches this many words.


@dataclass(frozen=True)
class _BlockLists:
    """The lists of lines in a blockmap. Several blocks may share one list."""

    origin: tuple[int, ...]  # It is in whole map units.
    size: tuple[int, int]  # These are the numbers of columns and rows.
    entries: np.ndarray  # The lists are slices of this array of line numbers.
    starts: np.ndarray  # Each list starts at this place in `entries`.
    counts: np.ndarray
    list_of_block: np.ndarray


@dataclass(frozen=True)
class Blockmap:
    """A blockmap as kernels read it, with its origin in 16.16."""

    origin_x: int
    origin_y: int
    columns: int
    rows: int
    blocks: np.ndarray
    bundles: np.ndarray

    def lined_patches(self, lines: np.ndarray) -> np.ndarray:
        """Gives a summed-area table of the patches (parts of blocks) that any line's bounding box reaches."""
        columns, rows = self.columns * PATCHES_ACROSS_A_BLOCK, self.rows * PATCHES_ACROSS_A_BLOCK

        def corner(edge: str, origin: int, beyond: int, limit: int) -> np.ndarray:
            return np.clip(((lines[edge].astype(np.int64) - origin) >> PATCH_SHIFT) + beyond, 0, limit)

        west, east = corner("left", self.origin_x, 0, columns), corner("right", self.origin_x, 1, columns)
        south, north = corner("bottom", self.origin_y, 0, rows), corner("top", self.origin_y, 1, rows)
        changes = np.zeros((rows + 1, columns + 1), np.int32)
        for row, column, change in (south, west, 1), (south, east, -1), (north, west, -1), (north, east, 1):
            np.add.at(changes, (row, column), change)
        return _summed_area(np.pad(_summed_area(changes)[:rows, :columns] > 0, (1, 0)))


def _summed_area(grid: np.ndarray) -> np.ndarray:
    return grid.cumsum(0, np.int32).cumsum(1, np.int32)


def _bundled(entries: np.ndarray, starts: np.ndarray, counts: np.ndarray, lines: np.ndarray) -> tuple[np.ndarray, ...]:
    """Packs lists of lines into bundles. It gives the bundles, and each list's range among them."""
    sizes = -(-counts // LINES_IN_A_BUNDLE)
    ends = np.cumsum(sizes)
    owner, place = ranges(counts)
    line = entries[starts[owner] + place]
    bundle, lane = np.divmod((ends - sizes)[owner] * LINES_IN_A_BUNDLE + place, LINES_IN_A_BUNDLE)

    bundles = allocate(Bundle, int(ends[-1]))
    word = np.iinfo(np.int32)
    for edge, unused in ("left", word.max), ("right", word.min), ("bottom", word.max), ("top", word.min):
        bundles[edge] = unused
        bundles[edge][bundle, lane] = lines[edge][line]
    for field in "x", "y", "dx", "dy":
        bundles[field][bundle, lane] = lines[field][line]
    bundles["line"] = NONE
    bundles["line"][bundle, lane] = line
    return bundles, packed(Block, first_bundle=ends - sizes, end_bundle=ends)


class _Damaged(Exception):
    """A BLOCKMAP cannot be used, for the reason in the message."""


def _read_lists(words: np.ndarray, line_count: int, first_entry: FirstEntry) -> _BlockLists:
    """Reads a BLOCKMAP lump, and checks that every list ends within it and names only lines that exist."""
    origin_x, origin_y = words[:2].view("<i2").tolist()
    columns, rows = words[2:HEADER_WORDS].tolist()
    if not 0 < columns * rows <= len(words) - HEADER_WORDS or max(columns, rows) > WIDEST:
        raise _Damaged(f"it cannot hold the {columns} by {rows} blocks that it announces")
    offsets = words[HEADER_WORDS : HEADER_WORDS + columns * rows].astype(np.int64)
    starts, list_of_block = np.unique(offsets, return_inverse=True)
    terminators = np.flatnonzero(words == END_OF_LIST)
    if not len(terminators) or starts[-1] > terminators[-1]:
        raise _Damaged("a block's list runs past its end")
    if first_entry is FirstEntry.SKIPPED or (first_entry is FirstEntry.SKIPPED_IF_ALL_ZERO and not words[starts].any()):
        starts = np.minimum(starts + 1, terminators[-1])
    ends = terminators[np.searchsorted(terminators, starts)]
    strays = np.concatenate([[0], np.cumsum(words >= line_count)])
    if (strays[ends] != strays[starts]).any():
        raise _Damaged(f"a block's list names a linedef beyond the {line_count} that there are")
    return _BlockLists((origin_x, origin_y), (columns, rows), words, starts, ends - starts, list_of_block)


def _build_lists(lumps: MapLumps, raw_map: RawMap, lines: np.ndarray, reader: Reader) -> _BlockLists:
    """P_CreateBlockMap, by this engine's method. An engine that has none is given Boom's."""
    kept = np.flatnonzero(has_length(lines) | (not reader.drops_empty_lines))
    points = (raw_map.vertices.astype(np.int64) >> 16).T
    origin = points.min(axis=1, keepdims=True)
    columns, rows = ((points - origin).max(axis=1) // BLOCK + 1).tolist()
    start, end = (points[:, raw_map.linedefs[key][kept]] - origin for key in ("start", "end"))
    _check_entries(lumps, np.abs(end // BLOCK - start // BLOCK).sum())
    builder = reader.blockmap_builder or BlockmapBuilder.CROSSINGS
    line, (column, row) = METHODS[builder](start, end)
    block, line = np.divmod(np.unique((row * columns + column) * len(lines) + kept[line]), len(lines))
    entries = line if reader.lists_lowest_first else line[np.lexsort((-line, block))]
    counts = np.bincount(block, minlength=columns * rows)
    if builder is BlockmapBuilder.CROSSINGS and reader.first_entry is not FirstEntry.SKIPPED:
        # This method starts each list with 0, but does not note that it did. So linedef 0 is in every block, unless
        # the engine always skips the first entry.
        entries, counts = np.insert(entries, np.cumsum(counts) - counts, 0), counts + 1
    starts = np.cumsum(counts) - counts
    return _BlockLists(tuple(origin.ravel().tolist()), (columns, rows), entries, starts, counts, np.arange(len(counts)))


def _check_entries(lumps: MapLumps, count: int) -> None:
    limits.check_count(lumps.where("BLOCKMAP"), "entries in its lists", count, limits.BLOCK_ENTRIES)


def _stored_lists(lumps: MapLumps, line_count: int, reader: Reader) -> _BlockLists | None:
    """Gives the lists of the map's own BLOCKMAP, or None if they must be built."""
    content = lumps.lumps.get("BLOCKMAP", b"")
    words = np.frombuffer(content, "<u2", len(content) // 2)
    if not HEADER_WORDS <= len(words) < UNSIGNED_WORDS:
        if not reader.blockmap_builder:
            lumps.note_inexact("has a missing, empty or oversized BLOCKMAP, so one is built.")
        return None
    if len(words) >= SIGNED_WORDS and reader.has_signed_indices:
        lumps.note_inexact("has a BLOCKMAP too large for the original engines.")
    try:
        return _read_lists(words, line_count, reader.first_entry)
    except _Damaged as problem:
        if not reader.rebuilds_invalid_blockmap:
            lumps.note_inexact(f"has a damaged BLOCKMAP, so another is built: {problem}.")
        return None


def read_blockmap(lumps: MapLumps, raw_map: RawMap, geometry: Geometry, reader: Reader) -> Blockmap:
    """P_LoadBlockMap. An engine that has had to build its nodes again also builds the blockmap."""
    lines = geometry.lines
    lists = (
        None if geometry.has_new_nodes and reader.rebuilds_invalid_nodes else _stored_lists(lumps, len(lines), reader)
    )
    lists = lists or _build_lists(lumps, raw_map, lines, reader)
    if max(lists.size) > WIDEST_EXACT:
        lumps.note_inexact(f"is more than {WIDEST_EXACT * BLOCK} units across, which overflows in the engines.")
    _check_entries(lumps, lists.counts.sum())
    bundles, blocks = _bundled(lists.entries, lists.starts, lists.counts, lines)
    (x, y), (columns, rows) = lists.origin, lists.size
    return Blockmap(x << 16, y << 16, columns, rows, blocks[lists.list_of_block], bundles)
