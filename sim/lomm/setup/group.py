"""The memory of the worlds that run together, and stepping them from a program."""

import time
from collections.abc import Mapping
from typing import Any

import numpy as np

from ...batch.group import ALL, BaseGroup, Chosen, Share
from ...batch.stepping import BaseWorlds
from ...batch.values import NEVER, NONE
from ...errors import InputError, SettingError, unknown
from ...jit import loader
from ...jit.structs import Byte, Int, allocate, dtype_of, point
from ..observe.columns import ROW_FORMAT
from ..state import CACHE_SIDE, CACHED_IN_A_SQUARE, UNFINISHED, Clearance, Grid, Group, Level, Player, Presence, World
from .grids import one_cell
from .levels import FIRST_WORLD, HIGHS, LOWS, bounds_of
from .template import WorldTemplate, turning

PROGRAM = loader.Program("lomm", "mobjsim.sim.lomm.entries:ENTRIES", "mobjsim.sim.lomm.entries:FAMILY", Group)
COMMAND_LIMITS = {"forward": 1, "side": 1, "turn": 180}
BUTTONS = ("jump", "walk", "crouch")
INPUTS = (*COMMAND_LIMITS, *BUTTONS)
SECONDS_IN_A_CALL = 0.04
FIRST_STRIDES_IN_A_CALL, MOST_STRIDES_IN_A_CALL = 1 << 6, 1 << 17


def bytes_per_world(template: WorldTemplate) -> int:
    each = dtype_of(Player).itemsize + (dtype_of(Presence).itemsize + 16) * template.needs_presences
    own = each * len(template.labels.names) + template.scenery.swept_faces(FIRST_WORLD).nbytes
    return own + sum(table.template.nbytes for table in template.tables.values() if table.varying)


class LommGroup(BaseGroup):
    row_format = ROW_FORMAT

    def __init__(self, template: WorldTemplate, size: int, *, vector: bool) -> None:
        players, self._scenery = len(template.labels.names), template.scenery
        super().__init__(PROGRAM, allocate(World, size), template.tables, template.labels)
        self.players, self._levels = allocate(Player, size, players), allocate(Level, size, 1)
        self._entries, seen = template.settings.mobjs, players * template.needs_presences
        self._presences = allocate(Presence, size, seen)
        self._buckets = allocate(Int, size, 2 << seen.bit_length() if seen else 0)
        self._swept = one_cell(size, self._scenery.swept_faces(FIRST_WORLD).size)
        self._indexes = self._scenery.grids(template.reach) + [self._swept] * bool(self._scenery.swept)
        self._grids = allocate(Grid, size, len(self._indexes))
        for column, index in enumerate(self._indexes):
            index.describe_in(self._grids[:, column])
        self._has_short_cuts, self._has_cache = vector, template.can_share_clearances
        self._own_share = self._shares[0]  # The other entries go on using its tables when the group is divided.
        self._equip(self._own_share)

    def _equip(self, share: Share) -> None:
        share.tables = [allocate(Clearance, CACHE_SIDE**2 * CACHED_IN_A_SQUARE * self._has_cache)]
        point(share.record, "cache", *share.tables)
        share.record["has_short_cuts"], share.record["nowhere"]["west"] = self._has_short_cuts, np.inf
        share.record["strides_in_a_call"] = FIRST_STRIDES_IN_A_CALL

    def call(self, entry: str, number: int = 0, share: Share | None = None) -> int:
        """One tic can have millions of strides, so the kernels pause and are called again. Ctrl-C is heard between."""
        while True:
            before = time.perf_counter()
            if (result := super().call(entry, number, share)) != UNFINISHED:
                return result
            growth = min(SECONDS_IN_A_CALL / max(time.perf_counter() - before, 1e-9), 4)
            strides = (share.record if share else self.record)["strides_in_a_call"]
            strides[0] = min(max(strides[0] * growth, 1), MOST_STRIDES_IN_A_CALL)

    def _aim_worlds(self) -> None:
        point(self.worlds, "players", self.players)
        point(self._levels[:, 0], "grids", self._grids)
        common = {"level": self._levels, "presences": self._presences, "buckets": self._buckets}
        for field, table in (common | {name: self.settings[name] for name in ("steps", "body_parts")}).items():
            point(self.players[:, 0], field, table)
            self.players[field] = self.players[field][:, :1]
        first = 0
        for row, entry in enumerate(self._entries.values()):
            members = self.players[:, first : (first := first + (entry.count or 1))]
            for field in "rules", "setup":
                point(members[:, 0], field, self.settings[field][:, row:])
                members[field] = members[field][:, :1]

    def gather_players(self) -> np.ndarray:
        """Moves all that changes in play into one stretch of memory, and gives its bytes. `start` must follow."""
        tables = self.players, self._presences, self._buckets
        memory, ends = allocate(Byte, sum(one.nbytes for one in tables)), np.cumsum([one.nbytes for one in tables])
        self.players, self._presences, self._buckets = (
            piece.view(one.dtype).reshape(one.shape)
            for one, piece in zip(tables, np.split(memory, ends[:-1]), strict=True)
        )
        return memory

    def advance(self, until: int) -> None:
        self.call_in_shares("advance", until)

    def _own_tables(self) -> list[np.ndarray]:
        of_players = self.players, self._presences, self._buckets
        return [self.worlds, *self._own_settings, *of_players, self._levels, self._swept.faces, self._swept.entries]

    @property
    def labelled(self) -> tuple[str, np.ndarray]:
        return "players", self.players

    def save(self, chosen: Chosen = ALL) -> list[np.ndarray]:
        return [table[chosen].copy() for table in self._own_tables()]

    def load(self, saved: list[np.ndarray], sources: np.ndarray, targets: Chosen = ALL) -> None:
        for table, copies in zip(self._own_tables(), saved, strict=True):
            table[targets] = copies[sources]
        self._aim_worlds()

    def _lay_levels(self, first: int, count: int) -> None:
        levels, faces = self._levels[:, 0], self._swept.faces
        faces[:count] = self._scenery.swept_faces(slice(first, first + count))
        self._swept.entries["high"] = faces["high"]
        levels["floor"] = self.settings["level"]["floor"][:, 0]
        parts = [bounds_of(faces), *(shared.bounds for shared in self._scenery.shared)]
        for names, outermost in (LOWS, np.min), (HIGHS, np.max):
            for name in names:
                levels[name] = outermost(np.broadcast_arrays(*(bounds[name] for bounds in parts)), axis=0)

    def start(self, first: int, count: int) -> None:
        super().start(first, count)
        self._lay_levels(first, count)
        self.players[...] = allocate(Player, 1)
        self.players["label"], self.worlds["turn"] = np.arange(len(self.labels.names)), 0
        self._presences["bucket"] = self._buckets[...] = NONE
        self._aim_worlds()
        if (stranded := self.call("start")) != NONE:
            raise self._refusal(stranded)

    def _refusal(self, label: int) -> SettingError:
        name = self.labels.group_names[label]
        if self._entries[name].scatter:
            placed = f"{label - self.labels.group_names.index(name):,} of the {self._entries[name].count:,}"
            problem = f"there is ground and room for only {placed}. Widen it, or lower the count."
            return SettingError(f"mobjs.{name}.scatter", problem)
        problem = "the mesh has nothing to stand on at its x and y. Check map.up and map.scale, or give z."
        return SettingError(f"mobjs.{self.labels.names[label]}", problem)


def check_commands(inputs: Mapping[str, np.ndarray]) -> None:
    for name, values in inputs.items():
        if name not in INPUTS:
            raise InputError(unknown("input", name, INPUTS))
        if name in BUTTONS and not np.isin(values, (0, 1)).all():
            raise InputError(f"{name} should be 0 or 1.")
        if name in COMMAND_LIMITS and not np.all(np.abs(values) <= COMMAND_LIMITS[name]):
            raise InputError(f"{name} should be from -{COMMAND_LIMITS[name]} to {COMMAND_LIMITS[name]}.")


def step_of(command: Mapping[str, float]) -> dict[str, Any]:
    gait = "-".join(name for name in ("crouch", "walk") if command.get(name))
    step = {name: command[name] for name in COMMAND_LIMITS if command.get(name)}
    step = {"move": gait, "forward": 0} | step if gait else step
    return step | ({"jump": True} if command.get("jump") else {})


class LommWorlds(BaseWorlds[LommGroup]):
    def check(self, inputs: Mapping[str, np.ndarray]) -> None:
        check_commands(inputs)

    def as_step(self, command: Mapping[str, float]) -> dict[str, Any]:
        return step_of(command)

    def command(self, **inputs: np.ndarray) -> None:
        self.check(inputs)
        keys = dict.fromkeys(INPUTS, 0) | inputs
        for name, values in (keys | turning(keys["turn"])).items():
            self.group.players["command"][name] = values
        self.group.players["next_step_tic"] = NEVER
