"""The tables with which a world ends where a part of its map that is not simulated would first matter."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from ...batch.swept_table import SweptTable, given_or
from ...batch.values import NEVER, NONE, Value
from ...jit.structs import Int, allocate
from ..fixed import TICS_IN_A_SECOND
from ..level.loading import LoadedLevel
from ..level.unknown_lines import AffectedSectors, Reach, read_unknown_lines
from ..ports.hexen_numbering import HARMLESS_IN_SCRIPTS
from ..ports.loading import Loading
from ..ports.port import Port
from ..ports.readers import MapFormat
from ..state.script import Op
from ..state.tally import Cause, cause_code
from ..state.unknowns import UnknownLine
from .build_spawns import UNKNOWN_KIND, SpawnBuilder
from .settings import Settings
from .xg.build_tables import XgUnknowns

_VIOLENT_OPS = ("damage", "missile", "charge")  # These can burst a barrel or a rocket.


@dataclass(frozen=True)
class UnknownTables:
    """What unknown parts add to a `WorldTemplate`. By default that is nothing."""

    constant: dict[str, SweptTable] = field(default_factory=dict)
    plain: dict[str, SweptTable] = field(default_factory=dict)
    events: list[dict[str, Value]] = field(default_factory=list)


def _timed_changes(level: LoadedLevel, loading: Loading, *, runs_doors: bool) -> Iterator[tuple[int, Reach, int, int]]:
    """Yields the tic, reach, tag or sector, and code of everything that would change without being set off."""
    sectors, supply = level.sectors, given_or(level.level_rules.air_supply, loading.air_supply)
    for sector in [] if runs_doors else np.flatnonzero(sectors["door_tic"]).tolist():
        yield (
            sectors["door_tic"][sector],
            Reach.BEHIND,
            sector,
            cause_code(Cause.SECTOR_TYPE, sectors["special"][sector]),
        )
    for sector in np.flatnonzero(sectors["is_wet"] & (supply > 0)).tolist():
        yield int(supply) * TICS_IN_A_SECOND, Reach.BEHIND, sector, cause_code(Cause.DROWNING)
    for tic, reach, tag in dict.fromkeys(level.scripts.effects):
        yield tic, reach, tag, cause_code(Cause.SCRIPT)


def _forget_in_time(
    changes: Iterable[tuple[int, Reach, int, int]], affected: AffectedSectors, codes: np.ndarray
) -> list[dict[str, Value]]:
    """Gives the events that make sectors unknown. Those that are unknown from the start go into `codes`."""
    events, seen = [], set()
    for tic, reach, place, code in sorted(changes):
        if (reach, place) in seen:
            continue
        seen.add((reach, place))
        first, end = affected.add(reach, place, place) or affected.everything
        if tic == 0:
            codes[affected.listed[first:end]] = code
        elif end > first:
            timing = {"tic": min(tic, NEVER - 1), "every": 1, "times": 1, "first": NONE, "other": NONE}
            events.append(timing | {"op": Op.FORGET, "tag": first, "z": end, "value": code})
    return events


def _cause_everywhere(settings: Settings, level: LoadedLevel, spawner: SpawnBuilder, spawns: np.ndarray) -> int:
    """Gives the code of something that could change this scenario anywhere on its map, or 0."""
    kinds, rules = spawner.kinds, level.level_rules
    own_kinds = {one.kind for one in (*settings.mobjs.values(), *settings.events)}
    is_replaced = not own_kinds.isdisjoint(spawner.redefined_kinds)
    if is_replaced or level.scripts.redefinitions.changes_everything or spawner.has_vast_thing(spawns):
        return cause_code(Cause.DEFINITION)
    has_monsters = np.array([kinds.facts[name].is_monster for name in kinds.rows], bool)[spawns["kind"]].any()
    has_missiles = any(kinds.facts[entry.kind].is_missile for entry in settings.mobjs.values())
    may_blast = settings.game or has_missiles or any(one.op in _VIOLENT_OPS for one in settings.events)
    return cause_code(Cause.MAPINFO_KEY) * bool(
        (rules.changes_monsters and has_monsters) or (rules.changes_blasts and may_blast)
    )


def _mark_deaths(level: LoadedLevel, spawns: np.ndarray, is_player: np.ndarray) -> None:
    """A death can start a script, or set off the special of a thing in Hexen's numbering."""
    scripts, is_thing = level.scripts, spawns["is_map_thing"] & ~is_player
    starts_script = np.where(is_player, scripts.follows_players_death, scripts.follows_other_deaths)
    spawns["death_sets_off"] = cause_code(Cause.SCRIPT) * starts_script
    has_special = ~np.isin(level.things["special"][spawns["thing"][is_thing]], list(HARMLESS_IN_SCRIPTS))
    chosen = np.flatnonzero(is_thing)[has_special]
    spawns["death_sets_off"][chosen] = cause_code(Cause.THING_TYPE, spawns["doomednum"][chosen])


def _tables(lines: np.ndarray, affected: list[int], codes: np.ndarray, events: list[dict[str, Value]]) -> UnknownTables:
    constant = {
        "unknown_lines": SweptTable(UnknownLine, lines),
        "affected_sectors": SweptTable(Int, np.array(affected, np.int32)),
    }
    return UnknownTables(constant, {"unknown_sectors": SweptTable(Int, codes)}, events)


def build_unknowns(
    settings: Settings, port: Port, spawner: SpawnBuilder, spawns: np.ndarray, xg: XgUnknowns
) -> UnknownTables:
    """Also fills in what the death of each of `spawns` would set off."""
    level, kinds, for_xg = spawner.level, spawner.kinds, cause_code(Cause.DEFINITION) * xg.is_all_unknown
    geometry, places = level.geometry, level.unknown_places
    if not (geometry and places and settings.map):
        return _tables(allocate(UnknownLine, 0), [], np.array([for_xg], np.int32), []) if xg else UnknownTables()
    if not settings.map.specials:
        return UnknownTables()
    loading, runs_specials = level.loading or port.loading, port.is_game_port and geometry.numbering is MapFormat.DOOM
    affected, codes = AffectedSectors(geometry, level.sectors, loading), places.sectors.copy()
    lines = (
        allocate(UnknownLine, len(geometry.lines)) if runs_specials else read_unknown_lines(geometry, loading, affected)
    )
    xg.mark_lines(lines, geometry.lines["special"])
    lines["barrier"] = places.barriers
    events = _forget_in_time(_timed_changes(level, loading, runs_doors=runs_specials), affected, codes)
    codes[codes == 0] = for_xg or _cause_everywhere(settings, level, spawner, spawns)
    _mark_deaths(level, spawns, np.array([kinds.facts[name].is_player for name in kinds.rows], bool)[spawns["kind"]])
    has_lines = (lines["on_cross"] | lines["on_use"] | lines["on_touch"] | lines["barrier"]).any()
    has_things = UNKNOWN_KIND in kinds.rows or spawns["death_sets_off"].any()
    has_sectors = codes.any() or (not runs_specials and level.sectors["is_unsimulated"].any())
    is_needed = has_lines or has_things or has_sectors or events or xg
    return _tables(lines, affected.listed, codes, events) if is_needed else UnknownTables()
