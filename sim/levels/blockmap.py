"""Reads BLOCKMAP, and packs each block's lines into bundles that SIMD can test at once."""

from dataclasses import dataclass

import numpy as np

from ..jit.structs import allocate, packed
from ..rules.readers import FirstEntry
from ..units import NONE, PATCH_SHIFT, PATCHES_ACROSS_A_BLOCK
from .records import LINES_IN_A_BUNDLE, Block, Bundle
from .wad import MapLumps

HEADER_WORDS = 4
END_OF_LIST = 0xFFFF
WIDEST = 256  # blocks; beyond, the engines' arithmetic overflows, each in its own way
MAX_ENTRIES = 4_000_000  # lists may overlap, so a small lump can stand for any number


@dataclass(frozen=True)
class Blockmap:
    origin_x: int
    origin_y: int
    columns: int
    rows: int
    blocks: np.ndarray
    bundles: np.ndarray

    def lined_patches(self, lines: np.ndarray) -> np.ndarray:
        """The summed-area table of the patches that any line's bounding box reaches."""
        columns, rows = self.columns * PATCHES_ACROSS_A_BLOCK, self.rows * PATCHES_ACROSS_A_BLOCK

        def corner(edge: str, origin: int, beyond: int, limit: int) -> np.ndarray:
            return np.clip(((lines[edge].astype(np.int64) - origin) >> PATCH_SHIFT) + beyond, 0, limit)

        west, east = corner("left", self.origin_x, 0, columns), corner("right", self.origin_x, 1, columns)
        south, north = corner("bottom", self.origin_y, 0, rows), corner("top", self.origin_y, 1, rows)
        changes = np.zeros((rows + 1, columns + 1), np.int32)
        for row, column, change in (south, west, 1), (south, east, -1), (north, west, -1), (north, east, 1):
            np.add.at(changes, (row, column), change)
        return _summed(np.pad(_summed(changes)[:rows, :columns] > 0, (1, 0)))


def _summed(grid: np.ndarray) -> np.ndarray:
    return grid.cumsum(0, np.int32).cumsum(1, np.int32)


def _bundled(entries: np.ndarray, starts: np.ndarray, counts: np.ndarray, lines: np.ndarray) -> tuple[np.ndarray, ...]:
    """The bundles of some lists, and each list's place among them."""
    sizes = -(-counts // LINES_IN_A_BUNDLE)
    ends = np.cumsum(sizes)
    place = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    line = entries[np.repeat(starts, counts) + place]
    bundle, lane = np.divmod(np.repeat(ends - sizes, counts) * LINES_IN_A_BUNDLE + place, LINES_IN_A_BUNDLE)

    bundles = allocate(Bundle, int(ends[-1]))
    limits = np.iinfo(np.int32)
    for edge, unused in ("left", limits.max), ("right", limits.min), ("bottom", limits.max), ("top", limits.min):
        bundles[edge] = unused
        bundles[edge][bundle, lane] = lines[edge][line]
    for field in "x", "y", "dx", "dy":
        bundles[field][bundle, lane] = lines[field][line]
    bundles["line"] = NONE
    bundles["line"][bundle, lane] = line
    return bundles, packed(Block, first_bundle=ends - sizes, end_bundle=ends)


def read_blockmap(lumps: MapLumps, lines: np.ndarray, first_entry: FirstEntry) -> Blockmap:
    def damaged(problem: str) -> Exception:
        return lumps.error("BLOCKMAP", f"{problem} Build it again with a node builder.")

    words = lumps.records("BLOCKMAP", np.dtype("<u2"))
    if len(words) < HEADER_WORDS:
        raise damaged("it is empty.")
    origin_x, origin_y = words[:2].view("<i2").tolist()
    columns, rows = words[2:HEADER_WORDS].tolist()
    if not 0 < columns * rows <= len(words) - HEADER_WORDS:
        raise damaged(f"it cannot hold the {columns} by {rows} blocks that it announces.")

    if max(columns, rows) > WIDEST:
        raise lumps.error("BLOCKMAP", f"the map is more than {WIDEST * 128} units across, which is the limit.")

    offsets = words[HEADER_WORDS : HEADER_WORDS + columns * rows].astype(np.int64)
    starts, list_of_block = np.unique(offsets, return_inverse=True)
    terminators = np.flatnonzero(words == END_OF_LIST)
    if not len(terminators) or starts[-1] > terminators[-1]:
        raise damaged("a block's list runs past its end.")
    if first_entry is FirstEntry.SKIPPED or (first_entry is FirstEntry.SKIPPED_IF_ALL_ZERO and not words[starts].any()):
        starts = np.minimum(starts + 1, terminators[-1])
    ends = terminators[np.searchsorted(terminators, starts)]
    if (ends - starts).sum() > MAX_ENTRIES:
        raise damaged(f"its lists have more than {MAX_ENTRIES:,} entries.")
    strays = np.concatenate([[0], np.cumsum(words >= len(lines))])
    if (strays[ends] != strays[starts]).any():
        raise damaged(f"a block's list names a linedef beyond the {len(lines)} that there are.")

    bundles, lists = _bundled(words, starts, ends - starts, lines)
    return Blockmap(origin_x << 16, origin_y << 16, columns, rows, lists[list_of_block], bundles)
