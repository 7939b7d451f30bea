"""What each line would do in a port that cannot run it: what sets it off, and which sectors it would move."""

import enum
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from ...batch.values import NONE
from ...jit.structs import allocate
from ..ports.hexen_numbering import HEXENS_SPECIALS, IDLE_SPECIALS, PLANE_SPECIALS
from ..ports.loading import Loading
from ..ports.readers import MapFormat
from ..state.specials import Effect, Trigger
from ..state.unknowns import UnknownLine
from .control_lines import ACCELERATIVE_CONVEYORS, DISPLACEMENT_CONVEYORS, DRIVEN_BY_A_SECTOR
from .geometry import Geometry
from .line_actions import LIGHT_EFFECTS, line_types
from .unsimulated import SCROLL_FLOOR, unlisted_specials

MOST_AFFECTED = 1_000_000  # Once so many sectors are listed, each further line simply ends a run.


class Reach(enum.IntEnum):
    """Which sectors a line would move."""

    NOTHING = 0
    TAGGED = 1
    BEHIND = 2
    STAIRS = 3  # These are the tagged sectors, and the steps that follow each with the same flat.
    ANY_STAIRS = 4  # These steps may have any flat.
    MARKED_STAIRS = 5  # These steps have Hexen's two sector types for stairs.
    DONUT = 6  # These are the tagged sectors and their neighbours.
    EVERYTHING = 7


_TELEPORTS = (Effect.TELEPORT, Effect.SILENT_TELEPORT, Effect.LINE_TELEPORT)
_IDLE_EFFECTS = (Effect.NONE, Effect.STOP_LIFTS, Effect.STOP_CEILINGS, *LIGHT_EFFECTS)

_HEXEN_REACH = {Reach.MARKED_STAIRS: (26, 27, 31, 32), Reach.ANY_STAIRS: (204, 217), Reach.DONUT: (250,)}
_HEXEN_TELEPORTS, _HEXEN_DOORS, _STAIR_TYPES = (70, 71, 74, 154, 215), (11, 12, 13), (26, 27)
_LAX_SPECIALS = (12, 62, 70, 71, 206, 215)  # These are doors, lifts and teleporters.
_CROSS, _USE, _MONSTER_CROSS, _IMPACT, _PUSH, _MISSILE_CROSS, _USE_THROUGH, _MISSILE_TOUCH = range(8)
_MONSTERS_TOO = 0x2000
# A UDMF line may have several ways to be set off. Each key gives it these fields of `UnknownLine`.
_FIELDS_OF_KEY = {
    "playercross": ("on_cross", "for_players"),
    "monstercross": ("on_cross", "for_monsters"),
    "missilecross": ("on_cross", "for_missiles"),
    "anycross": ("on_cross", "for_players", "for_monsters"),
    "playeruse": ("on_use", "for_players"),
    "playeruseback": ("on_use", "for_players"),
    "monsteruse": ("on_use", "for_monsters"),
    "playerpush": ("on_touch", "for_players"),
    "monsterpush": ("on_touch", "for_monsters"),
    "impact": ("on_touch", "for_missiles"),
    "damagespecial": ("on_touch", "for_missiles"),
    "deathspecial": ("on_touch", "for_missiles"),
    "monsteractivate": ("for_monsters",),
}


def _read_doom_types(geometry: Geometry, loading: Loading, lines: np.ndarray) -> np.ndarray:
    known = line_types(has_boom_types=loading.has_extended_triggers, has_walk_over_crushers=True)
    special = geometry.lines["special"]
    types = known[special * ((special > 0) & (special < len(known)))]
    effect, is_teleport = types["effect"], np.isin(types["effect"], _TELEPORTS)
    reach = np.select(
        [
            np.isin(effect, _IDLE_EFFECTS),
            is_teleport | np.isin(effect, (Effect.EXIT, Effect.SECRET_EXIT)),
            effect == Effect.STAIRS,
            effect == Effect.DONUT,
            types["is_manual"] | (geometry.line_tags == 0) & loading.has_extended_triggers,
        ],
        [
            Reach.NOTHING,
            Reach.EVERYTHING,
            np.where(types["ignores_flats"], Reach.ANY_STAIRS, Reach.STAIRS),
            Reach.DONUT,
            Reach.BEHIND,
        ],
        Reach.TAGGED,
    )
    lines["on_cross"], lines["on_use"] = types["trigger"] == Trigger.CROSS, types["trigger"] == Trigger.USE
    lines["for_players"], lines["for_monsters"] = types["for_players"], types["for_others"]
    lines["needs_front"] = is_teleport | lines["on_use"]
    if loading.missiles_set_off_gun_lines:
        lines["on_touch"] = lines["for_missiles"] = types["trigger"] == Trigger.SHOOT
        for field in "for_players", "for_monsters":
            lines[field] &= ~lines["on_touch"]
    for number, own in loading.own_line_types.items():
        chosen = special == number
        reach[chosen], lines["needs_front"][chosen] = Reach[own.reach.upper()], own.needs_front
        for field, trigger in ("on_cross", "cross"), ("on_use", "use"), ("on_touch", "hit"):
            lines[field][chosen] = own.trigger == trigger
        for who in "players", "monsters", "missiles":
            lines[f"for_{who}"][chosen] = who in own.who
    is_unlisted = np.isin(special, unlisted_specials(special, loading))
    reach[is_unlisted] = Reach.EVERYTHING
    for field in "on_cross", "on_use", "for_players", "for_monsters":
        lines[field] |= is_unlisted
    is_manual_stairs = types["is_manual"] & (effect == Effect.STAIRS)
    return np.where(is_manual_stairs, Reach.EVERYTHING, reach)


def _read_activation_flags(geometry: Geometry, lines: np.ndarray) -> None:
    way = geometry.line_flags >> 10 & 7
    lines["on_cross"] = np.isin(way, (_CROSS, _MONSTER_CROSS, _MISSILE_CROSS, _MISSILE_TOUCH))
    lines["on_use"] = np.isin(way, (_USE, _USE_THROUGH))
    lines["on_touch"] = np.isin(way, (_IMPACT, _PUSH, _MISSILE_TOUCH))
    lines["for_players"] = np.isin(way, (_CROSS, _USE, _PUSH, _USE_THROUGH))
    lines["for_monsters"] = (way == _MONSTER_CROSS) | lines["for_players"] & (geometry.line_flags & _MONSTERS_TOO != 0)
    lines["for_missiles"] = np.isin(way, (_IMPACT, _MISSILE_CROSS, _MISSILE_TOUCH))


def _read_activation_keys(geometry: Geometry, lines: np.ndarray) -> None:
    for index in np.flatnonzero(geometry.lines["special"]).tolist():
        for key, value in geometry.line_keys[index].items():
            for field in _FIELDS_OF_KEY.get(key, ()) if value else ():
                lines[field][index] = True


def reach_of_special(special: int) -> Reach:
    """Says what a special in Hexen's numbering that is not idle would change, if it has a tag."""
    listed = {Reach.TAGGED: PLANE_SPECIALS} | _HEXEN_REACH
    return next((reach for reach, specials in listed.items() if special in specials), Reach.EVERYTHING)


def _read_hexen_types(geometry: Geometry, loading: Loading, lines: np.ndarray) -> np.ndarray:
    special = geometry.lines["special"]
    distinct, places = np.unique(special, return_inverse=True)
    reach = np.array([reach_of_special(one) for one in distinct.tolist()], int)[places]
    is_idle, is_manual = np.isin(special, IDLE_SPECIALS), (reach == Reach.TAGGED) & (geometry.line_tags == 0)
    (_read_activation_keys if geometry.line_keys else _read_activation_flags)(geometry, lines)
    if loading.has_only_hexens_specials:
        is_idle, is_manual = ~np.isin(special, HEXENS_SPECIALS), is_manual & np.isin(special, _HEXEN_DOORS)
    elif loading.has_lax_monsters:
        lines["for_monsters"] |= lines["for_players"] & np.isin(special, _LAX_SPECIALS)
    lines["needs_front"] = np.isin(special, _HEXEN_TELEPORTS)
    return np.select([is_idle, is_manual], [Reach.NOTHING, Reach.BEHIND], reach)


class AffectedSectors:
    """Lists sets of sectors one after another. A set includes those whose water or conveyor it controls."""

    def __init__(self, geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
        self.listed: list[int] = []
        self._geometry, self._sectors, self._loading = geometry, sectors, loading
        self._places: dict[tuple[int, int, int], tuple[int, int]] = {}
        self._by_tag = defaultdict(list)
        for sector, tag in zip(geometry.sectors_by_tag.tolist(), geometry.sorted_tags.tolist(), strict=True):
            self._by_tag[tag].append(sector)

    @cached_property
    def _neighbours(self) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
        """Gives the sectors behind the lines that each sector is in front of, and the other way round."""
        behind, in_front, lines = defaultdict(list), defaultdict(list), self._geometry.lines
        for front, back in dict.fromkeys(lines[lines["back"] != NONE][["front", "back"]].tolist()):
            behind[front].append(back)
            in_front[back].append(front)
        return behind, in_front

    @cached_property
    def _dependants(self) -> tuple[dict[int, set[int]], dict[int, list[int]]]:
        """Gives the tags of the conveyors that each sector drives, and the sectors whose water it sets."""
        geometry, driven, flooded = self._geometry, defaultdict(set), defaultdict(list)
        special, (_, bits, carries, *_) = geometry.lines["special"], geometry.line_arguments.T
        if geometry.numbering is MapFormat.HEXEN:
            drives = (special == SCROLL_FLOOR) & (bits & DRIVEN_BY_A_SECTOR != 0) & (carries > 0)
        else:
            drives = np.isin(special, DISPLACEMENT_CONVEYORS + ACCELERATIVE_CONVEYORS)
        for line in np.flatnonzero(drives & self._loading.has_control_lines).tolist():
            driven[int(geometry.lines["front"][line])].add(int(geometry.line_tags[line]))
        for sector in np.flatnonzero(self._sectors["has_water"]).tolist():
            flooded[int(self._sectors["heightsec"][sector])].append(sector)
        return driven, flooded

    def _is_step(self, reach: int, first: int, sector: int) -> bool:
        if reach == Reach.MARKED_STAIRS:
            return self._sectors["special"][sector] & 0xFF in _STAIR_TYPES
        return reach == Reach.ANY_STAIRS or self._geometry.floor_flats[sector] == self._geometry.floor_flats[first]

    def _stairs(self, reach: int, firsts: list[int]) -> set[int]:
        """Doom's stairs go through the first line that has a step behind it, and Hexen's through all."""
        (behind, in_front), found, waiting = self._neighbours, set(firsts), list(firsts)
        while waiting:
            sector, is_marked = waiting.pop(), reach == Reach.MARKED_STAIRS
            near = behind[sector] + in_front[sector] * is_marked
            steps = [one for one in near if one not in found and self._is_step(reach, sector, one)]
            found.update(steps := steps if is_marked else steps[:1])
            waiting += steps
        return found

    def _moved(self, reach: int, tag: int, back: int) -> Iterable[int]:
        if reach == Reach.EVERYTHING:
            return range(len(self._sectors))
        tagged, behind = self._by_tag[tag], [back] * (back != NONE)
        if reach == Reach.DONUT:
            return tagged + [one for side in self._neighbours for sector in tagged for one in side[sector]]
        if reach >= Reach.STAIRS:
            return self._stairs(reach, tagged)
        return tagged if reach == Reach.TAGGED else behind

    @cached_property
    def everything(self) -> tuple[int, int]:
        """Gives rows that have all the sectors, however many have been listed before."""
        self.listed += range(len(self._sectors))
        return len(self.listed) - len(self._sectors), len(self.listed)

    def add(self, reach: int, tag: int, back: int) -> tuple[int, int] | None:
        """Gives the rows that a line's sectors have, or None if there is no more room."""
        key = reach, tag * (reach != Reach.BEHIND), back if reach == Reach.BEHIND else NONE
        if key not in self._places and len(self.listed) < MOST_AFFECTED:
            (driven, flooded), moved, first = self._dependants, set(self._moved(*key)), len(self.listed)
            tags = {tag for sector in moved for tag in driven[sector]}
            self.listed += sorted(moved.union(*(flooded[one] for one in moved), *(self._by_tag[tag] for tag in tags)))
            self._places[key] = first, len(self.listed)
        return self._places.get(key)


def read_unknown_lines(geometry: Geometry, loading: Loading, affected: AffectedSectors) -> np.ndarray:
    """Gives an `UnknownLine` for every line, and adds the sectors that they would move to `affected`."""
    lines, is_doom = allocate(UnknownLine, len(geometry.lines)), geometry.numbering is MapFormat.DOOM
    reach = _read_doom_types(geometry, loading, lines) if is_doom else _read_hexen_types(geometry, loading, lines)
    for way in "on_cross", "on_use", "on_touch":
        lines[way] &= reach != Reach.NOTHING
    lines["ends_run"] = reach == Reach.EVERYTHING
    for line in np.flatnonzero((reach != Reach.NOTHING) & ~lines["ends_run"]).tolist():
        rows = affected.add(int(reach[line]), int(geometry.line_tags[line]), int(geometry.lines["back"][line]))
        lines["first"][line], lines["end"][line], lines["ends_run"][line] = *(rows or (0, 0)), rows is None
    return lines
