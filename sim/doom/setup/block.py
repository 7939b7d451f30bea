"""Where each table lies in a world's block, which is the one stretch of memory that holds all that can change."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ...jit.structs import CACHE_LINE, Byte, Int, allocate, dtype_of
from ..state.caches import Cache, DueTics
from ..state.game import SideLink
from ..state.mobj import BlockLink, Bucket, Mobj, SectorNode
from ..state.specials import Light, Mover
from ..state.world import Pool, Thinker
from .numbers import record_in
from .template import WorldTemplate

ALIGNMENT = 8
Pools = Mapping[Pool, int]  # This gives the number of records in each pool.


class Place(NamedTuple):
    dtype: np.dtype[Any]
    length: int
    start: int  # in bytes

    @property
    def end(self) -> int:
        return self.start + self.length * self.dtype.itemsize


def _rounded_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit


def _pool_tables(template: WorldTemplate, pools: Pools) -> dict[str, tuple[Any, int]]:
    mobjs = pools[Pool.MOBJS] + 1  # The last slot is the spare one.
    words = -(-pools[Pool.THINKERS] // 32)
    return {
        "thinkers": (Thinker, pools[Pool.THINKERS]),
        "skipped": (Int, words),
        **({"due_tics": (DueTics, words)} if template.setup("plays_game") else {}),
        "mobjs": (record_in(template.port, Mobj), mobjs),
        "links": (BlockLink, mobjs),
        "caches": (Cache, mobjs),
        "free_mobjs": (Int, mobjs),
        "sector_nodes": (SectorNode, pools[Pool.SECTOR_NODES]),
        "buckets": (Bucket, pools[Pool.BUCKETS]),
    }


def _plain_pool_tables(template: WorldTemplate, pools: Pools) -> dict[str, tuple[Any, int]]:
    """Only a world whose sectors act has these. They count word for word in its hash."""
    if Pool.MOVERS not in pools:
        return {}
    sides = {"side_links": (SideLink, pools[Pool.MOBJS] + 1)} if "side_lists" in template.tables else {}
    return {"movers": (Mover, pools[Pool.MOVERS] + 1), "lights": (Light, pools[Pool.LIGHTS]), **sides}


class BlockLayout:
    """The plain tables come first, then the others that start with values, and then the pools."""

    def __init__(self, template: WorldTemplate, pools: Pools) -> None:
        self.pools, self.places, end = pools, dict[str, Place](), 0
        given = {name: template.tables[name].template for name in (*template.plain_tables, *template.other_tables)}
        shapes = {
            name: (dtype_of(item), length) for name, (item, length) in _plain_pool_tables(template, pools).items()
        }
        shapes |= {name: (table.dtype, len(table)) for name, table in given.items()}
        shapes |= {name: (dtype_of(item), length) for name, (item, length) in _pool_tables(template, pools).items()}
        for name, (dtype, length) in shapes.items():
            is_of_whole_lines = length > 0 and dtype.itemsize % CACHE_LINE == 0
            self.places[name] = Place(dtype, length, _rounded_up(end, CACHE_LINE if is_of_whole_lines else ALIGNMENT))
            end = self.places[name].end
        self.plain_size = _rounded_up(max(self.places[name].end for name in template.plain_tables), ALIGNMENT)
        self.given_size = max(self.places[name].end for name in given)
        self.size = _rounded_up(end, CACHE_LINE)

    def allocate(self, worlds: int) -> np.ndarray:
        """Gives a row of zeroed bytes for each world."""
        return allocate(Byte, worlds, self.size)

    def table(self, blocks: np.ndarray, name: str) -> np.ndarray:
        """Gives a view of one table, with a row for each world."""
        place = self.places[name]
        return blocks[:, place.start : place.end].view(place.dtype)

    def adopted(self, blocks: np.ndarray, layout: "BlockLayout") -> np.ndarray:
        """Gives the same worlds in this layout, from a smaller one. They hold only indices, which stay right."""
        moved = self.allocate(len(blocks))
        for name, old in layout.places.items():
            start = self.places[name].start
            moved[:, start : start + old.end - old.start] = blocks[:, old.start : old.end]
        return moved
