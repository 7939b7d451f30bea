"""A plan's events, from `[[events]]`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...batch.labels import Group, Labels
from ...batch.swept_table import SweptTable
from ...batch.values import NONE, Value, stored_as
from ...errors import SettingError
from ...jit.structs import dtype_of, fields_of
from ..fixed import INT_MIN, binary_angle, fixed, scaled
from ..level.loading import LoadedLevel
from ..ports.rules import Rules
from ..state.script import Event, Op
from .build_kinds import KindBuilder
from .maps import check_index
from .numbers import record_in
from .port_features import ABILITY_NAMES, PortFeatures
from .settings import EventEntry, Settings

MONSTER_OPS = ("walk", "charge", "chase")
CONVERSIONS = {"angle": binary_angle, "z": scaled, "health": np.asarray}
WORD_SIZE = 4


@dataclass
class EventBuilder:
    settings: Settings
    features: PortFeatures
    kinds: KindBuilder
    labels: Labels
    sectors: SweptTable
    level: LoadedLevel
    has_player: bool

    def build(self, further: list[dict[str, Value]]) -> SweptTable:
        """`further` has the fields of events that come from the map."""
        entries = [(f"events.{index}", entry) for index, entry in enumerate(self.settings.events)]
        # Missiles are named first, so that any event can act on one.
        launches = {key: self._launch(key, entry) for key, entry in entries if entry.op == "missile"}
        rows = [
            {"op": Op[entry.op.upper()], "first": NONE, "other": NONE, **self._timing(entry), **fields}
            for key, entry in entries
            for fields in self._fields(key, entry, launches)
        ]
        return SweptTable.of(record_in(self.features.port, Event), rows + further)

    def _timing(self, entry: EventEntry) -> dict[str, Value]:
        if entry.every is None:
            return {"tic": entry.tic, "every": 1, "times": 1}
        times = self.settings.tics + 1 if entry.times is None else entry.times
        return {"tic": entry.tic, "every": entry.every, "times": times}

    def _launch(self, key: str, entry: EventEntry) -> dict[str, Value]:
        assert entry.mobj is not None and entry.kind is not None and entry.source is not None
        kind, shooters = self.kinds.use(f"{key}.kind", entry.kind), self.labels.find(f"{key}.from", entry.source)
        if not self.kinds.facts[entry.kind].is_missile:
            raise SettingError(f"{key}.kind", f"a {entry.kind} is not a missile, as a fireball or a rocket is.")
        launch = {"kind": kind, "first": shooters.first, "count": shooters.count}
        if entry.every is not None:  # Only those that the scenario has time for get a row.
            in_time = max((self.settings.tics - entry.tic - 1) // entry.every + 1, 0)
            launch["times"] = min(in_time, self._timing(entry)["times"])
        count = shooters.count * launch.get("times", 1)
        self.labels.check_room(key, count)
        is_single = entry.every is None and self.labels.names[shooters.first] == entry.source
        label = self.labels.add(f"{key}.mobj", entry.mobj, [entry.kind] * count, None if is_single else range(count))
        return launch | {"label": label}

    def _check_tag(self, key: str, entry: EventEntry, tags: np.ndarray) -> None:
        if len(strays := np.setdiff1d(np.asarray(entry.tag), tags)):
            raise SettingError(f"{key}.tag", f"no sector has the tag {strays[0]}. The endless floor has 0.")

    def _trigger(self, key: str, entry: EventEntry) -> dict[str, Value]:
        assert entry.line is not None
        check_index(f"{key}.line", "line", entry.line, self.level.count("lines"))
        lines = np.atleast_1d(entry.line)
        if len(plain := lines[self.level.tables["lines"]["special"][lines] == 0]):
            raise SettingError(f"{key}.line", f"line {plain[0]} has no type. inspect --all lists those that have.")
        if self.settings.map and not self.settings.map.specials:
            raise SettingError(f"{key}.op", "nothing can be set off, because map.specials is false.")
        if not self.has_player:
            raise SettingError(f"{key}.op", "a trigger is set off by the first player, and there is none.")
        return {"value": entry.line}

    def _set_sector(self, key: str, entry: EventEntry) -> dict[str, Value]:
        if not self.settings.map:
            raise SettingError(f"{key}.op", "set_sector needs a [map].")
        self._check_tag(key, entry, self.level.tables["sorted_tags"])
        floor, ceiling = (INT_MIN if height is None else fixed(height) for height in (entry.floor, entry.ceiling))
        return {"tag": entry.tag, "z": floor, "value": ceiling}

    def _set_friction(self, key: str, entry: EventEntry) -> dict[str, Value]:
        self._check_tag(key, entry, self._tags)
        surface = self.features.port.loading.line_surface(entry.amount)
        return {"tag": entry.tag, "value": surface["friction"], "move_factor": surface["move_factor"]}

    @cached_property
    def _tags(self) -> np.ndarray:
        """Gives the tags that events can set the friction of. From now on, mobjs must know every sector they touch."""
        self.sectors.template["is_tracked"] = True
        return np.unique(self.level.tables["sorted_tags"])

    def _check_can_obey(self, key: str, entry: EventEntry, group: Group) -> None:
        if entry.op in MONSTER_OPS and not any(self.kinds.facts[kind].can_walk for kind in group.kinds):
            raise SettingError(f"{key}.mobj", f"only a monster can {entry.op}, and {entry.mobj!r} is not one.")
        if entry.op == "fly" and not any(self.kinds.facts[kind].is_player for kind in group.kinds):
            raise SettingError(f"{key}.mobj", f"only a player can fly, and {entry.mobj!r} is not one.")

    def _fields(self, key: str, entry: EventEntry, launches: dict[str, dict[str, Value]]) -> Iterator[dict[str, Value]]:
        """Gives an event's records. It has none if the port ignores it, and a change of option can have several."""
        if entry.name is not None:
            for rule, setting in self.features.rules_of_option(f"{key}.name", entry.name, entry.value).items():
                annotation, offset = fields_of(Rules)[rule]
                word = stored_as(setting, dtype_of(annotation)).view(np.int32)
                yield {"rule": offset // WORD_SIZE, "value": word}
            return
        if entry.op in ("trigger", "set_sector"):
            if self.features.has(f"{key}.op", "moving sectors", lambda port: port.is_game_port):
                yield self._trigger(key, entry) if entry.op == "trigger" else self._set_sector(key, entry)
            return
        if entry.op == "sector_friction":
            if self.features.can(f"{key}.op", entry.op):
                yield self._set_friction(key, entry)
            return

        assert entry.mobj is not None
        group = self.labels.find(f"{key}.mobj", entry.mobj)
        self._check_can_obey(key, entry, group)
        if entry.op in ABILITY_NAMES and not self.features.can(f"{key}.op", entry.op):
            return
        fields: dict[str, Value] = {"first": group.first, "count": group.count}
        if entry.target is not None:
            fields["other"] = self.labels.find_one(f"{key}.target", entry.target)
        elif entry.source is not None:
            fields["other"] = self.labels.find_one(f"{key}.from", entry.source)
        if entry.op in CONVERSIONS:
            fields["z" if entry.op == "z" else "value"] = CONVERSIONS[entry.op](entry.value)
        elif entry.op in ("damage", "walk"):
            fields["value"] = entry.amount if entry.op == "damage" else entry.direction
        elif entry.op == "mom":
            given = {"momx": entry.x, "momy": entry.y, "momz": entry.z}
            fields |= {axis: scaled(value) for axis, value in given.items() if value is not None}
        yield fields | launches.get(key, {})
