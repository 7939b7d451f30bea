"""What is in a world at the start, from `[mobjs]` and the map's own things."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ...batch.labels import Labels
from ...batch.swept_table import SweptTable, given_or
from ...batch.values import NONE, Value
from ...errors import SettingError, listing
from ..fixed import FRACUNIT, MAXRADIUS, binary_angle, fixed, scaled
from ..formats.things import HELPER, PLAYER_START, SKILL_BITS
from ..info.doom import ENGINE_KINDS
from ..info.kinds import KindFacts
from ..level.loading import LoadedLevel
from ..level.outlines import box_of, middle_of, rims_of
from ..level.unsimulated import FEATURES, things_of_feature
from ..ports.hexen_numbering import IDLE_SPECIALS
from ..ports.readers import MapFormat
from ..state.flags import MF_AMBUSH, MF_FRIEND, MF_NOGRAVITY, MF_NOSECTOR, MF_SOLID, MF_SPAWNCEILING, MF_SPECIAL
from ..state.script import InputStep, Layout, Spawn
from .build_kinds import KindBuilder
from .maps import MAP_LIMIT, sector_outline
from .numbers import record_in
from .player_input import build_steps
from .port_features import PortFeatures
from .settings import INVENTORY_KEYS, MobjEntry, Settings

TELEPORT_LANDING = 14
UNKNOWN_KIND = "unknown thing"
STAND_IN_RADIUS, MOST_TILES_ACROSS = MAXRADIUS // FRACUNIT, 8
UNKNOWN_THING = KindFacts(None, STAND_IN_RADIUS, 1, flags=MF_SOLID | MF_NOGRAVITY | MF_NOSECTOR)
DEFAULT_SPACING = 4  # This is in radii.


def _has_own_place(entry: MobjEntry, enough: Callable[[Iterable[bool]], bool]) -> bool:
    """`enough` is `any` or `all`, for how many of x and y must be given."""
    has_tag = entry.scatter is not None and entry.scatter.tag is not None
    return has_tag or entry.sector is not None or enough(axis is not None for axis in (entry.x, entry.y))


@dataclass
class SpawnBuilder:
    settings: Settings
    features: PortFeatures
    level: LoadedLevel
    kinds: KindBuilder
    labels: Labels
    notes: list[str]
    scatter_boxes: list[dict[str, int]] = field(default_factory=list)  # `build` fills these in.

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
        keys, order = (
            [f"mobjs.{name}" for name in entries] + ["map"] * len(things),
            self._order(spawns.template, things),
        )
        spawns.reorder(order)
        return spawns, [keys[row] for row in order.tolist()], steps

    def _order(self, spawns: np.ndarray, things: np.ndarray) -> np.ndarray:
        """The scenario's mobjs take the place of the last player start among the map's things.

        On a bare map they come first, and in UDMF last unless the game is played.
        Some ports give players a place of their own.
        """
        place = self._last_start if self.settings.map and self.settings.map.things is not False else NONE
        place = len(self.level.things) if self.level.things_spawn_first and not self.settings.game else place
        is_player = np.array([self.kinds.facts[name].is_player for name in self.kinds.rows])[spawns["kind"]]
        places = np.append(np.full(len(self.settings.mobjs), place), things)
        return np.lexsort([places, (is_player & ~spawns["is_doll"]) * self.features.port.loading.players_turn])

    @cached_property
    def _last_start(self) -> int:
        return int(np.flatnonzero(self.level.things["type"] == PLAYER_START).max(initial=NONE))

    @cached_property
    def _has_own_player(self) -> bool:
        for name, entry in self.settings.mobjs.items():
            self.kinds.use(f"mobjs.{name}.kind", entry.kind)
        return any(self.kinds.facts[entry.kind].is_player for entry in self.settings.mobjs.values())

    @property
    def _player_class(self) -> int:
        return self.features.port.class_in(self.settings.options)

    def _start(self, key: str, entry: MobjEntry) -> tuple[Value, Value, Value]:
        starts = self.level.things[self.level.things["type"] == PLAYER_START]
        if self.settings.map and not len(starts) and not _has_own_place(entry, all):
            raise SettingError(key, "the map has no player start, so give x and y.")
        x, y, degrees = starts[["x", "y", "angle"]][-1].item() if len(starts) else (0, 0, 0)
        if entry.sector is not None:
            if not (middle := middle_of(sector_outline(f"{key}.sector", self.level, entry.sector))):
                raise SettingError(f"{key}.sector", f"sector {entry.sector} has no area.")
            x, y = middle
        for axis, value in ("x", entry.x), ("y", entry.y):
            if self.settings.map and value is not None and np.max(np.abs(value)) > MAP_LIMIT:
                raise SettingError(f"{key}.{axis}", f"on a map it should be from -{MAP_LIMIT} to {MAP_LIMIT}.")
        angle = self.features.port.loading.player_angle(degrees) if entry.angle is None else binary_angle(entry.angle)
        return scaled(given_or(entry.x, x)), scaled(given_or(entry.y, y)), angle

    def _add_boxes(self, key: str, tag: int) -> dict[str, Value]:
        first, area, lines = len(self.scatter_boxes), 0, self.level.tables.get("lines")
        if lines is None:
            raise SettingError(key, "the endless floor has no tags. Give width and depth.")
        for sector, rim in rims_of(lines, self.level.tagged(tag)).items():
            west, east, south, north = map(int, box_of(rim))
            area += (east - west) * (north - south)
            box = {"west": west, "south": south, "width": east - west, "depth": north - south}
            self.scatter_boxes.append(box | {"area": area, "sector": sector})
        if not area:
            raise SettingError(key, f"no sector of the map has the tag {tag}.")
        return {"layout": Layout.SCATTER, "first_box": first, "end_box": len(self.scatter_boxes)}

    def _layout(self, key: str, entry: MobjEntry) -> dict[str, Value]:
        if entry.scatter and entry.scatter.tag is not None:
            return self._add_boxes(f"{key}.scatter.tag", entry.scatter.tag)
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
        given = [one for one in INVENTORY_KEYS if getattr(entry, one) is not None]
        for one in ["input"] * bool(entry.input) + given:
            if not self.kinds.facts[entry.kind].is_player:
                raise SettingError(f"{key}.{one}", f"only a player takes {one}, and this is a {entry.kind}.")
        for one in given:
            self.features.has(f"{key}.{one}", "inventory", lambda port: port.is_game_port)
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

    def _spawns_player(self, has_dolls: bool) -> bool:
        """Says whether the last start spawns. Unless it is asked for, it does so only to give voodoo dolls a player."""
        assert self.settings.map
        if self._has_own_player:
            return False
        is_taken = not all(_has_own_place(entry, any) for entry in self.settings.mobjs.values())
        return bool(self.settings.map.things or self.settings.game) or (has_dolls and not is_taken)

    def _stand_ins(self, strays: np.ndarray) -> list[int]:
        """Gives those of some unknown types of thing that the engine may know, and that may be in a mobj's way.

        A game port has all of its engine's kinds, in either numbering, and the engine too leaves any other type out.
        """
        assert self.settings.map
        port, title = self.features.port, self.level.title
        markers = [number for name in FEATURES for number in things_of_feature(name, port.loading.reader)]
        if port.is_game_port or port.family == "dsda" or not self.settings.map.specials:
            self.notes += [f"{title}: things of unknown type {listing(strays)} are left out."] if len(strays) else []
            return []
        if unknown := np.setdiff1d(strays, markers).tolist():
            self.notes.append(
                f"{title}: things of type {listing(unknown)} are unknown or redefined, so a run ends if it meets one."
            )
            self.kinds.facts[UNKNOWN_KIND] = UNKNOWN_THING
        return unknown

    @cached_property
    def redefined_kinds(self) -> dict[str, int]:
        """Gives the kinds that the map's files replace, each with its new radius, unless `[kinds]` has them."""
        if not (self.settings.map and self.settings.map.specials):
            return {}
        replaced, names = self.level.scripts.redefinitions.replaced, list(ENGINE_KINDS)
        found = {names[row]: radius for row, radius in replaced.items() if row < len(names)}
        return {
            name: radius
            for name, radius in found.items()
            if name in self.kinds.facts and name not in self.settings.kinds
        }

    @cached_property
    def _redefined_types(self) -> dict[int, int]:
        """Gives the types of map thing to which the map's files give another meaning, each with its radius."""
        if not (self.settings.map and self.settings.map.specials):
            return {}
        facts = self.kinds.facts
        types = {
            facts[name].number: max(radius, math.ceil(facts[name].radius))
            for name, radius in self.redefined_kinds.items()
        }
        own = {None, PLAYER_START, *(facts[name].number for name in self.settings.kinds)}
        types |= self.level.scripts.redefinitions.numbers
        return {number: radius for number, radius in types.items() if number is not None and number not in own}

    def _by_number(self) -> dict[int, str]:
        return {number: name for number, name in self.kinds.by_number().items() if number not in self._redefined_types}

    def _tiles_across(self, things: np.ndarray) -> np.ndarray:
        """A thing that is wider than a stand-in gets a square of them. Gives how many there are along its side."""
        types, places = np.unique(things["type"], return_inverse=True)
        radii = np.array([self._redefined_types.get(number, 0) for number in types.tolist()], int)
        return np.clip(-(-radii // STAND_IN_RADIUS), 1, MOST_TILES_ACROSS)[places]

    def has_vast_thing(self, spawns: np.ndarray) -> bool:
        """Says whether a thing is wider than its square of stand-ins, or may be."""
        vast = [one for one, radius in self._redefined_types.items() if radius > MOST_TILES_ACROSS * STAND_IN_RADIUS]
        return bool(np.isin(spawns["doomednum"][spawns["is_map_thing"]], vast).any())

    def _things(self) -> np.ndarray:
        """Gives the indices of the map things that spawn. Point pushers and teleport landings do on a bare map too."""
        chosen, things = self.settings.map, self.level.things
        if not chosen:
            return np.zeros(0, np.int64)
        kinds, is_start = self._by_number(), things["type"] == PLAYER_START
        suits_class = things["classes"] >> self._player_class & 1 != 0
        is_present = suits_class & (things["skills"] & SKILL_BITS[chosen.skill] != 0)
        facts = {number: self.kinds.facts[name] for number, name in kinds.items()}
        if chosen.things is False:
            landings = [TELEPORT_LANDING] * (self.features.port.is_game_port and self.features.port.family != "doom")
            sources = [number for number, one in facts.items() if one.point_push]
            spawns = is_present & np.isin(things["type"], sources + landings)
        else:
            inert = self.features.port.loading.inert_things.difference(self._redefined_types)
            strays = self._stand_ins(np.setdiff1d(things["type"][is_present], [*kinds, *inert]))
            wanted = [number for number, one in facts.items() if self.settings.has_monsters or not one.is_monster]
            spawns = is_present & np.isin(things["type"], [*wanted, *strays, HELPER]) | is_start
        if self._last_start != NONE:
            spawns[self._last_start] = self._spawns_player(has_dolls=(spawns & is_start).sum() > 1)
        if not (self.settings.mobjs or (spawns if chosen.things else spawns & is_start).any()):
            lack = "things at this skill" if chosen.things else "player start"
            raise SettingError("map.things", f"the map has no {lack}, and the scenario has no mobjs.")
        return np.repeat(np.flatnonzero(spawns), self._tiles_across(things[spawns]) ** 2)

    def _unsimulated(self, things: np.ndarray, kinds: np.ndarray) -> list[int]:
        """Gives the things that start dormant or dead, and the items that set off a special. A run ends at one."""
        if not (self.settings.map and self.settings.map.specials and self.level.loading):
            return []
        loading, is_item = self.level.loading, [np.any(self.kinds.facts[kind].flags & MF_SPECIAL) for kind in kinds]
        is_monster = np.array([self.kinds.facts[kind].is_monster for kind in kinds], bool)
        is_dead = (things["health"] == 0) & ("health" in loading.udmf_keys.of("thing"))
        sets_off = np.array(is_item, bool) & ~np.isin(things["special"], IDLE_SPECIALS)
        is_odd = (sets_off | is_monster & (things["is_dormant"] | is_dead)) & (loading.numbering is MapFormat.HEXEN)
        if found := np.flatnonzero(is_odd).tolist():
            what = "start dormant or dead, or set off a special when picked up"
            self.notes.append(
                f"{self.level.title}: {len(found):,} of its things {what}, so a run ends if it meets one."
            )
        return found

    def _fill_in_keys(self, spawns: np.ndarray, things: np.ndarray, kinds: np.ndarray) -> None:
        """Applies a UDMF thing's `gravity` and `health`. The engines give neither to a player."""
        acting = self.level.loading.udmf_keys.of("thing") if self.level.loading else ()
        is_thing = things["type"] != PLAYER_START
        if "gravity" in acting:
            spawns["gravity"], spawns["has_gravity"] = things["gravity"], is_thing & (things["gravity"] != FRACUNIT)
        for row in np.flatnonzero(is_thing & ~np.isin(things["health"], (0, FRACUNIT)) & ("health" in acting)):
            given, usual = int(things["health"][row]), int(np.max(self.kinds.facts[kinds[row]].health))
            spawns["health"][row], spawns["has_health"][row] = (-given if given < 0 else usual * given) >> 16, True

    def _fill_in_things(self, spawns: np.ndarray, indices: np.ndarray) -> None:
        things, by_number = self.level.things[indices], self._by_number()
        kinds = np.array([by_number.get(number, UNKNOWN_KIND) for number in things["type"].tolist()], object)
        if len(unsimulated := self._unsimulated(things, kinds)):
            kinds[unsimulated], self.kinds.facts[UNKNOWN_KIND] = UNKNOWN_KIND, UNKNOWN_THING
        spawns["kind"] = [self.kinds.use("map.things", kind) for kind in kinds]
        loading, is_body = self.features.port.loading, things["type"] == PLAYER_START
        across = self._tiles_across(things)
        tile = np.divmod(np.arange(len(indices)) - np.searchsorted(indices, indices), across)
        for axis, place in zip("xy", tile, strict=True):
            spawns[axis] = fixed(things[axis] + (2 * place + 1 - across) * STAND_IN_RADIUS)
        spawns["angle"] = np.where(is_body, loading.player_angle(things["angle"]), loading.thing_angle(things["angle"]))
        spawns["rise"], spawns["count"], spawns["label"] = fixed(things["rise"]), 1, NONE
        hanging = {kind for kind in set(kinds) if np.any(self.kinds.facts[kind].flags & MF_SPAWNCEILING)}
        spawns["rise"] *= np.array([-1 if kind in hanging else 1 for kind in kinds], int)
        self._fill_in_keys(spawns, things, kinds)
        spawns["is_map_thing"], spawns["thing"], spawns["doomednum"] = True, indices, things["type"]
        if self.settings.game:
            is_friend = things["is_friend"] & ("help_friends" in self.features.port.options)
            spawns["flags"] = ~is_body * (things["is_ambush"] * MF_AMBUSH | is_friend * MF_FRIEND)

        is_player = np.zeros(len(things), bool)
        is_player[np.flatnonzero(is_body)[-1:]] = is_body.any() and not self._has_own_player
        spawns["is_doll"] = is_body & ~is_player
        has_rows = self.settings.map and self.settings.map.things
        if is_player.any() and (has_rows or self.settings.game):
            spawns["label"][is_player] = self.labels.add("map.things", "player", kinds[is_player].tolist())
        if has_rows:
            is_thing = ~is_player & (kinds != UNKNOWN_KIND)
            first = self.labels.add("map.things", "thing", kinds[is_thing].tolist(), indices[is_thing].tolist())
            spawns["label"][is_thing] = first + np.arange(is_thing.sum())
