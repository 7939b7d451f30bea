"""What is in a world at the start, from `[mobjs]` and the map's own things."""

import math
from dataclasses import dataclass

import numpy as np

from ...batch.labels import Labels
from ...batch.swept_table import SweptTable, given_or
from ...batch.values import NONE, Value
from ...errors import SettingError, listing
from ..fixed import binary_angle, fixed, scaled
from ..formats.things import PLAYER_START, SKILL_BITS
from ..level.loading import LoadedLevel
from ..state.script import InputStep, Layout, Spawn
from .build_kinds import KindBuilder
from .maps import MAP_LIMIT
from .numbers import record_in
from .player_input import build_steps
from .port_features import PortFeatures
from .settings import MobjEntry, Settings

SPAWNS_NOTHING = (0, 2, 3, 4, 5, 6, 7, 8, 11, 9100, 9101, 9102, 9103)  # These are starts, unless a kind has one.
DEFAULT_SPACING = 4  # This is in radii.


@dataclass
class SpawnBuilder:
    settings: Settings
    features: PortFeatures
    level: LoadedLevel
    kinds: KindBuilder
    labels: Labels
    notes: list[str]

    def build(self) -> tuple[SweptTable, list[str], SweptTable]:
        """Gives the spawns in the order of their turns, the key that asks for each, and the players' input."""
        entries, things = self.settings.mobjs, self._things()
        spawns = SweptTable(record_in(self.features.port, Spawn), len(entries) + len(things))
        moves = self.features.port.moves[self._player_class]
        rows, inputs, first_step = [], [], 0
        for name, entry in entries.items():
            fields, end_step = self._entry(name, entry), first_step
            if entry.input:
                inputs.append(build_steps(f"mobjs.{name}.input", entry.input, moves, self.features))
                end_step += len(inputs[-1].template)
            rows.append(fields | {"first_step": first_step, "end_step": end_step})
            first_step = end_step
        spawns.put_rows(rows)
        steps = SweptTable.joined(InputStep, inputs)
        self._fill_in_things(spawns.template[len(entries) :], things)
        keys, order = [f"mobjs.{name}" for name in entries] + ["map"] * len(things), self._order(spawns.template)
        spawns.reorder(order)
        return spawns, [keys[row] for row in order.tolist()], steps

    def _order(self, spawns: np.ndarray) -> np.ndarray:
        """The scenario's mobjs come first, but in UDMF. Some ports give players a place of their own."""
        is_player = np.array([self.kinds.facts[name].is_player for name in self.kinds.rows])[spawns["kind"]]
        is_late = (np.arange(len(spawns)) < len(self.settings.mobjs)) & self.level.things_spawn_first
        return np.lexsort([is_late, (is_player & ~spawns["is_doll"]) * self.features.port.loading.players_turn])

    @property
    def _player_class(self) -> int:
        return self.features.port.class_in(self.settings.options)

    def _start(self, key: str, entry: MobjEntry) -> tuple[Value, Value, Value]:
        starts = self.level.things[self.level.things["type"] == PLAYER_START]
        if self.settings.map and not len(starts) and (entry.x is None or entry.y is None):
            raise SettingError(key, "the map has no player start, so give x and y.")
        x, y, degrees = starts[["x", "y", "angle"]][-1].item() if len(starts) else (0, 0, 0)
        for axis, value in ("x", entry.x), ("y", entry.y):
            if self.settings.map and value is not None and np.max(np.abs(value)) > MAP_LIMIT:
                raise SettingError(f"{key}.{axis}", f"on a map it should be from -{MAP_LIMIT} to {MAP_LIMIT}.")
        angle = self.features.port.loading.player_angle(degrees) if entry.angle is None else binary_angle(entry.angle)
        return scaled(given_or(entry.x, x)), scaled(given_or(entry.y, y)), angle

    def _layout(self, key: str, entry: MobjEntry) -> dict[str, Value]:
        if entry.scatter:
            return {"layout": Layout.SCATTER, "width": fixed(entry.scatter.width), "depth": fixed(entry.scatter.depth)}
        if entry.count is None:
            return {}
        radius = self.kinds.facts[entry.kind].radius
        spacing = given_or(entry.spacing, DEFAULT_SPACING * radius)
        if np.any(spacing < 2 * radius):
            raise SettingError(f"{key}.spacing", f"they would overlap: a {entry.kind} is {np.max(2 * radius):g} wide.")
        columns = np.minimum(given_or(entry.columns, math.ceil(math.sqrt(entry.count))), entry.count)
        return {"spacing": fixed(spacing), "columns": columns}

    def _entry(self, name: str, entry: MobjEntry) -> dict[str, Value]:
        key, count = f"mobjs.{name}", entry.count or 1
        kind = self.kinds.use(f"{key}.kind", entry.kind)
        if entry.input and not self.kinds.facts[entry.kind].is_player:
            raise SettingError(f"{key}.input", f"only a player takes input, and this is a {entry.kind}.")
        self.labels.check_room(f"{key}.count", count)
        label = self.labels.add(key, name, [entry.kind] * count, None if entry.count is None else range(count))
        x, y, angle = self._start(key, entry)
        momentum = {"momx": entry.momx, "momy": entry.momy, "momz": entry.momz}
        return {
            "kind": kind,
            "label": label,
            "count": count,
            "x": x,
            "y": y,
            "angle": angle,
            "z": scaled(given_or(entry.z, 0)),
            "has_z": entry.z is not None,
            "health": given_or(entry.health, 0),
            "has_health": entry.health is not None,
            **{axis: scaled(given_or(value, 0)) for axis, value in momentum.items()},
            "has_momentum": entry.momx is not None or entry.momy is not None,
            **self._layout(key, entry),
        }

    def _things(self) -> np.ndarray:
        """Gives the indices of the map things that spawn. Point pushers do even when the others do not."""
        chosen, things = self.settings.map, self.level.things
        if not chosen:
            return np.zeros(0, np.int64)
        kinds = self.kinds.by_number()
        suits_class = things["classes"] >> self._player_class & 1 != 0
        is_present = suits_class & (things["skills"] & SKILL_BITS[chosen.skill] != 0)
        if not chosen.things:
            sources = [number for number, name in kinds.items() if self.kinds.facts[name].point_push]
            return np.flatnonzero(is_present & np.isin(things["type"], sources))

        is_known, is_start = np.isin(things["type"], list(kinds)), things["type"] == PLAYER_START
        if len(strays := np.setdiff1d(things["type"][is_present & ~is_known], SPAWNS_NOTHING)):
            self.notes.append(f"{self.level.title}: things of unknown type {listing(strays)} are left out.")
        spawns = (is_present & is_known) | is_start
        entries = self.settings.mobjs.items()
        for name, entry in entries:
            self.kinds.use(f"mobjs.{name}.kind", entry.kind)
        if any(self.kinds.facts[entry.kind].is_player for _, entry in entries):
            spawns[np.flatnonzero(is_start)[-1:]] = False
        if not (self.settings.mobjs or spawns.any()):
            raise SettingError("map.things", "the map has no things at this skill, and the scenario has no mobjs.")
        return np.flatnonzero(spawns)

    def _fill_in_things(self, spawns: np.ndarray, indices: np.ndarray) -> None:
        things, by_number = self.level.things[indices], self.kinds.by_number()
        kinds = np.array([by_number[number] for number in things["type"].tolist()], object)
        spawns["kind"] = [self.kinds.use("map.things", kind) for kind in kinds]
        loading, is_body = self.features.port.loading, things["type"] == PLAYER_START
        spawns["x"], spawns["y"] = fixed(things["x"]), fixed(things["y"])
        spawns["angle"] = np.where(is_body, loading.player_angle(things["angle"]), loading.thing_angle(things["angle"]))
        spawns["rise"], spawns["count"], spawns["label"] = fixed(things["rise"]), 1, NONE
        spawns["is_map_thing"] = True
        if not (self.settings.map and self.settings.map.things):
            return
        is_start = np.isin(indices, np.flatnonzero(self.level.things["type"] == PLAYER_START)[-1:])
        spawns["is_doll"] = is_body & ~is_start
        if is_start.any():
            spawns["label"][is_start] = self.labels.add("map.things", "player", kinds[is_start].tolist())
        first = self.labels.add("map.things", "thing", kinds[~is_start].tolist(), indices[~is_start].tolist())
        spawns["label"][~is_start] = first + np.arange((~is_start).sum())
