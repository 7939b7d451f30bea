"""The memory of some worlds, and the calls into the kernels that work on it."""

import numpy as np

from ...batch.plan import BaseFleet
from ...batch.values import NONE
from ...errors import SettingError
from ...jit import loader
from ...jit.structs import Int, allocate, dtype_of, point
from ..level.records import PointPusher
from ..state import (
    LANES_IN_A_TILE,
    MOST_GLIDERS,
    SEATS_IN_A_BUCKET,
    Bucket,
    Dial,
    Fleet,
    Mobj,
    Player,
    Scratch,
    Tile,
    World,
)
from ..state.xg import XgLine, XgSector
from .columns import ROW_FORMAT
from .numbers import record_in
from .template import WorldTemplate

LONGEST_PATH = 300  # blocks: 100 readings, each with two more at a corner


def program_of(family: str) -> loader.Program:
    kernels = "mobjsim.sim.doom.kernels"
    return loader.Program(family, f"{kernels}.entries:ENTRIES", f"{kernels}.families:{family.upper()}", Fleet)


def _state_sizes(blueprint: WorldTemplate) -> dict[str, tuple[object, int]]:
    """The item and length of each table that a world has to itself."""
    mobjs = blueprint.mobj_capacity
    # Past the first bucket of each hash, every bucket in use has a mobj in it.
    overflow = mobjs if mobjs > SEATS_IN_A_BUCKET else 0
    xg_sectors = len(blueprint.level.sectors) if blueprint.count("sector_types") else 0
    xg_tables = {
        "xg_lines": (XgLine, blueprint.count("first_xg_lines")),
        "xg_sectors": (XgSector, xg_sectors),
        "xg_turns": (Int, xg_sectors),
    }
    return {
        **(xg_tables if "xg" in blueprint.port.abilities else {}),
        "mobjs": (record_in(blueprint.port, Mobj), mobjs),
        "players": (Player, len(blueprint.player_names)),
        "point_pushers": (PointPusher, len(blueprint.level.point_pushers)),
        "dials": (Dial, blueprint.dial_count),
        "buckets": (Bucket, blueprint.setup("bucket_mask") + 1 + overflow if mobjs > 1 else 0),
        "touched": (Int, mobjs * blueprint.setup("touched_share")),
        "awake": (Int, -(-mobjs // 32)),
        "labelled": (Int, len(blueprint.labels.names)),
    }


def bytes_per_world(blueprint: WorldTemplate) -> int:
    own = sum(dtype_of(item).itemsize * length for item, length in _state_sizes(blueprint).values())
    return dtype_of(World).itemsize + own + sum(one.template.nbytes for one in blueprint.sheets.values() if one.varying)


class FleetMemory(BaseFleet):
    row_format = ROW_FORMAT

    def __init__(self, blueprint: WorldTemplate, size: int, *, vector: bool) -> None:
        program, self.blueprint = program_of(blueprint.port.family), blueprint
        worlds = allocate(record_in(blueprint.port, World), size)
        super().__init__(program, worlds, blueprint.mobj_capacity, blueprint.sheets, blueprint.labels)
        self.state = {field: allocate(item, size, length) for field, (item, length) in _state_sizes(blueprint).items()}
        self.state["point_pushers"][...] = blueprint.level.point_pushers
        self._scratch = allocate(Scratch, 1)
        self._scratch_tables = {
            "lines": allocate(Int, blueprint.level.count("lines")),
            "sectors": allocate(Int, blueprint.setup("touched_share")),
            "nodes": allocate(Int, blueprint.level.count("nodes") + 1),
            "path": allocate(Int, LONGEST_PATH),
            **{name: getattr(blueprint.port.loading.tables, name) for name in ("finesine", "finepolar", "tantoangle")},
        }
        for field, table in self._scratch_tables.items():
            point(self._scratch, field, table)
        self.aim_worlds()

        lanes = size * min(blueprint.mobj_capacity, MOST_GLIDERS) if vector else 0
        self._tiles = allocate(record_in(blueprint.port, Tile), -(-lanes // LANES_IN_A_TILE))
        point(self.record, "tiles", self._tiles)

    def aim_worlds(self) -> None:
        shared = {"level": self.blueprint.level.record, "scratch": self._scratch, "frames": self.blueprint.frames}
        for field, table in (shared | self.settings | self.state).items():
            point(self.worlds, field, table)

    def own_tables(self) -> list[np.ndarray]:
        return [*super().own_tables(), *self.state.values()]

    def start(self, first: int, count: int) -> None:
        super().start(first, count)
        if (crowded := self.call("start")) != NONE:
            key = f"{self.blueprint.spawn_keys[crowded]}.scatter"
            raise SettingError(key, "there is no room for so many without overlaps. Widen it, or lower the count.")
