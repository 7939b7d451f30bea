"""The memory of some worlds, and the calls into the kernels that work on it."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ...batch.group import ALL, BaseGroup, Chosen, Share
from ...batch.rows import RowBuffer
from ...batch.values import MOST_MOBJS, NONE
from ...errors import InputError, SettingError
from ...jit import loader
from ...jit.structs import Int, Long, allocate, dtype_of, point
from ...model import Column
from ..info.rndtable import RNDTABLE
from ..state.caches import LANES_IN_A_TILE, MAX_SIMD_MOBJS, DueTics, Stretch, Tile
from ..state.checksum import Checksum
from ..state.mobj import Mobj
from ..state.player import Player
from ..state.scratch import LONGEST_PATH, Constants, Intercept, Scratch
from ..state.script import Layout
from ..state.world import CacheLine, Counters, Group, Pool, World
from .block import BlockLayout, Pools
from .columns import ROW_FORMAT
from .numbers import record_in
from .row_buffer import MobjRowBuffer
from .template import WorldTemplate

COUNTER_BYTES = dtype_of(Counters).itemsize
LARGEST_POOL = 8 * MOST_MOBJS
CALLS_BETWEEN_SAVES = 8
TRIGONOMETRY = ("finesine", "finepolar", "finetangent", "tantoangle")
UNFINISHED = 1  # `advance` gives this bit if it must be called again, and above it the pools that have overflowed.


def program_of(family: str) -> loader.Program:
    families, entries = "mobjsim.sim.doom.families", "GAME_ENTRIES" if family == "game" else "ENTRIES"
    return loader.Program(family, f"{families}.common:{entries}", f"{families}.{family}.family:FAMILY", Group)


def bytes_per_world(template: WorldTemplate) -> int:
    swept = sum(table.template.nbytes for table in template.constant_tables.values() if table.varying)
    return dtype_of(World).itemsize + BlockLayout(template, template.pools).size + swept


class WorldGroup(BaseGroup):
    row_format = ROW_FORMAT

    def __init__(self, template: WorldTemplate, size: int, *, vector: bool) -> None:
        self.template, self._has_short_cuts = template, vector
        self._plays_game = template.setup("plays_game")
        worlds = allocate(record_in(template.port, World), size)
        super().__init__(program_of(template.port.family), worlds, template.constant_tables, template.labels)
        self._counters = worlds.view(np.uint8).reshape(size, -1)[:, :COUNTER_BYTES]
        self._constants, self._numbers = allocate(Constants, 1), allocate(Long, size)
        # Two threads may each make a cached table, and only one is cached, so the group keeps those that it got.
        self._fixed_tables = {name: getattr(template.port.loading.tables, name) for name in TRIGONOMETRY}
        for name, table in (self._fixed_tables | {"rndtable": RNDTABLE}).items():
            point(self._constants, name, table)
        for name, table in ({"level": template.level.record, "constants": self._constants} | self.settings).items():
            point(worlds, name, table)
        point(self.record, "numbers", self._numbers)
        self._lay_out(template.pools)

        # After a pool has grown, this brings the worlds back to where they were before `advance` was called.
        # Without it, they are started again.
        self.rewind: Callable[[], None] | None = None

    def _equip(self, share: Share) -> None:
        level, port, mobjs = self.template.level, self.template.port, self.layout.pools[Pool.MOBJS]
        tables = {
            "lines": allocate(Int, level.count("lines")),
            "spechit": allocate(Int, 2 * level.count("lines")),  # An interrupted test adds to the list of another.
            "line_marks": allocate(Long, level.count("lines")),
            "sectors": allocate(Int, len(level.sectors)),
            "sector_marks": allocate(Long, len(level.sectors)),
            "nodes": allocate(Int, level.count("nodes") + 1),
            "path": allocate(Int, LONGEST_PATH),
            "intercepts": allocate(Intercept, level.count("lines") + mobjs + 1),
            "mobj_before": allocate(record_in(port, Mobj), 1),
            "player_before": allocate(Player, 1),
        }
        if port.family == "crowd":
            tables["due_tics"] = allocate(DueTics, self.layout.places["skipped"].length)
            tables["stretches"] = allocate(Stretch, self.layout.pools[Pool.BUCKETS])
        lanes = len(share.worlds) * min(mobjs, MAX_SIMD_MOBJS) if self._has_short_cuts else 0
        scratch, tiles = allocate(Scratch, 1), allocate(record_in(port, Tile), -(-lanes // LANES_IN_A_TILE))
        for name, table in tables.items():
            point(scratch, name, table)
        point(share.worlds, "scratch", scratch)
        point(share.record, "tiles", tiles)
        share.tables = [scratch, tiles, *tables.values()]

    def _lay_out(self, pools: Pools) -> None:
        self.layout = layout = BlockLayout(self.template, pools)
        self.blocks, first_block = layout.allocate(self.size), layout.allocate(1)
        self.state = {name: layout.table(self.blocks, name) for name in layout.places}
        self._varying_state = []
        for name, table in self.state.items():
            point(self.worlds, name, table)
            if given := self.template.tables.get(name):
                layout.table(first_block, name)[0] = given.template
                self._varying_state += [(table[key][:, row], values) for (row, key), values in given.varying.items()]
        point(self.worlds, "block", self.blocks.view(dtype_of(CacheLine)))
        point(self.worlds, "plain_words", self.blocks[:, : layout.plain_size].view(np.int32))
        self._first_bytes = first_block[0, : layout.given_size].copy()
        for share in self._shares:
            self._equip(share)

    def grow(self, overflow: int) -> None:
        """More mobjs will touch more sectors, so that pool grows with theirs, which can save running again later."""
        if overflow & Pool.MOBJS and self.layout.pools[Pool.SECTOR_NODES]:
            overflow |= Pool.SECTOR_NODES
        pools = {pool: 2 * size + 16 if pool & overflow else size for pool, size in self.layout.pools.items()}
        if pools[Pool.MOBJS] > LARGEST_POOL or pools[Pool.THINKERS] > LARGEST_POOL:
            raise InputError(f"a world came to hold more than {LARGEST_POOL // 2:,} mobjs within one tic.")
        self._lay_out(pools)

    def _overflow(self) -> int:
        return int(np.bitwise_or.reduce(self.worlds["overflow"][: self.count]))

    def _refusal(self, row: int) -> SettingError:
        key, spawn = self.template.spawn_keys[row], self.template.tables["spawns"].template[row]
        placed, count = int(self.record["placed"][0]), int(spawn["count"])
        if spawn["layout"] == Layout.SCATTER:
            problem = f"there is room for only {placed:,} of the {count:,} without overlaps"
            return SettingError(f"{key}.scatter", f"{problem}. Widen it, or lower the count.")
        problem = f"{count - placed:,} of the {count:,} would start outside the map"
        return SettingError(f"{key}.count", f"{problem}. Move the crowd, lower the count, or use scatter.")

    def start(self, first: int, count: int) -> None:
        super().start(first, count)
        given = len(self._first_bytes)
        self._counters[:count], self.blocks[:count, :given], self.blocks[:count, given:] = 0, self._first_bytes, 0
        for field, values in self._varying_state:
            field[:count] = values[first : first + count]
        crowded = self.call("start", self._has_short_cuts)
        if overflow := self._overflow():
            self.grow(overflow)
            self.start(first, count)
        elif crowded != NONE:
            raise self._refusal(crowded)

    def _call_until_done(self, entry: str, until: int) -> None:
        """A long game is saved between calls, so that little is repeated when it outgrows a pool."""
        rewind, calls = self.rewind or functools.partial(self.start, self._first, self.count), 0
        while result := self.call_in_shares(entry, until):
            if result != UNFINISHED:
                self.grow(result >> 1)
                rewind()
            elif self._plays_game and (calls := calls + 1) % CALLS_BETWEEN_SAVES == 0:
                rewind = functools.partial(self.load, self.save(), np.arange(self.size))

    def advance(self, until: int) -> None:
        self._call_until_done("advance", until)

    def checksums_until(self, until: int) -> np.ndarray:
        """Advances one world of the game that has just been started. Gives a `Checksum` for its load and each tic."""
        self._checksums = allocate(Checksum, until + 1)
        point(self.record, "checksums", self._checksums)
        self._call_until_done("advance_with_checksums", until)
        return self._checksums[: self.worlds["tic"][0] + 1].copy()

    @property
    def has_ended(self) -> bool:
        return bool(self.worlds["ending"][: self.count].all())

    @property
    def most_rows_in_a_tic(self) -> int:
        return self.size * (len(self.labels.names) + self._plays_game * self.layout.pools[Pool.MOBJS])

    def _make_buffer(self, columns: Sequence[Column], capacity: int) -> RowBuffer:
        return MobjRowBuffer(self.template, columns, capacity)

    def hashes(self) -> np.ndarray:
        """Gives a number for each world. Two worlds of the same settings that have the same have the same future.

        Compare only the numbers of one layout, since the growth of a pool may change them.
        """
        self.call("hash_worlds")
        return self._numbers[: self.count].copy()

    @property
    def labelled(self) -> tuple[str, np.ndarray]:
        return "tallies", self.state["tallies"]

    def save(self, chosen: Chosen = ALL) -> "SavedWorlds":
        worlds = np.arange(self.size)[chosen]
        blocks = self.layout.allocate(len(worlds))
        np.take(self.blocks, worlds, axis=0, out=blocks, mode="clip")  # The usual mode would copy them twice.
        return SavedWorlds(self.layout, self.worlds[worlds], blocks, [table[worlds] for table in self._own_settings])

    def load(self, saved: "SavedWorlds", sources: np.ndarray, targets: Chosen = ALL) -> None:
        if any(size > self.layout.pools[pool] for pool, size in saved.layout.pools.items()):
            self._lay_out(saved.layout.pools)  # They come from another group, and replace every world.
        if saved.layout.pools != self.layout.pools:
            saved.blocks, saved.layout = self.layout.adopted(saved.blocks, saved.layout), self.layout
        point(saved.worlds, "block", saved.blocks.view(dtype_of(CacheLine)))
        point(self.record, "sources", saved.worlds)
        self._numbers[...] = NONE
        self._numbers[targets] = sources
        self.call("copy_worlds")
        for table, copies in zip(self._own_settings, saved.settings, strict=True):
            table[targets] = copies[sources]


@dataclass
class SavedWorlds:
    layout: BlockLayout
    worlds: np.ndarray
    blocks: np.ndarray
    settings: list[np.ndarray]  # These are the tables that a sweep varies.
