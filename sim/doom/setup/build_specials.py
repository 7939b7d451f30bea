"""The tables of a world whose lines and sectors act: P_GroupLines, and what P_SpawnSpecials decides once."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ...batch.swept_table import SweptTable
from ...batch.values import NONE
from ...jit.structs import Int, allocate, packed
from ..fixed import BLOCK_SHIFT, INT_MAX, INT_MIN, MAXRADIUS
from ..level import control_lines
from ..level.geometry import Geometry
from ..level.line_actions import line_types
from ..level.loading import LoadedLevel
from ..level.records import PointPusher
from ..level.textures import flat_numbers, switch_pairs, texture_heights
from ..ports.loading import Loading
from ..ports.port import Port
from ..ports.readers import MapFormat
from ..state.flags import MF_SPECIAL
from ..state.specials import (
    FIRST_SECTOR_BIT,
    HURTING_STROBE,
    KILLS_MONSTERS_BIT,
    LIGHT_TYPES,
    SECRET_BIT,
    SECRET_SECTOR,
    TIMED_DOORS,
    Change,
    DrivenConveyor,
    Effect,
    Goal,
    LineType,
    LiveCounters,
    LiveInfo,
    LiveLine,
    LiveSector,
    Slots,
    Step,
    Switch,
)
from ..state.world import Pool
from .settings import INVENTORY_KEYS, Settings

ML_SECRET, ML_PASSUSE = 0x20, 0x200
UPPER, LOWER, MIDDLE = range(3)  # These are the places of a sidedef's textures.
WORST_DAMAGE_BITS = 0x60
TEXTURE_GOALS = (Goal.BY_LOWER_TEXTURE_AS_IN_DOOM, Goal.BY_LOWER_TEXTURE, Goal.BY_UPPER_TEXTURE)

# A world starts with room for so many. Its pools grow if it needs more.
SPARE_MOVERS, SPARE_LIGHTS = 8, 4
FOG_AND_BLOOD = 6


@dataclass(frozen=True)
class LiveTables:
    """What specials add to a `WorldTemplate`. By default that is nothing."""

    constant: dict[str, SweptTable] = field(default_factory=dict)
    plain: dict[str, SweptTable] = field(default_factory=dict)
    other: dict[str, SweptTable] = field(default_factory=dict)
    pools: dict[Pool, int] = field(default_factory=dict)
    spare_mobjs: int = 0
    has_point_pushers: bool = False
    may_gain_friction: bool = False  # A change of type may turn a sector into ice or mud.


def _acting_geometry(settings: Settings, level: LoadedLevel) -> Geometry | None:
    """Gives the level's geometry, unless it has none whose specials are to act."""
    is_wanted = level.geometry and level.geometry.numbering is MapFormat.DOOM
    return level.geometry if is_wanted and (settings.map is None or settings.map.specials) else None


def _line_types(geometry: Geometry | None, loading: Loading) -> np.ndarray:
    if not geometry:
        return allocate(LineType, 1)
    return line_types(
        has_boom_types=loading.has_extended_triggers, has_walk_over_crushers=loading.has_walk_over_crushers
    )


def _types_in(geometry: Geometry | None, types: np.ndarray) -> np.ndarray:
    """Gives the types that the map's lines have, and that do something."""
    specials = np.unique(geometry.lines["special"]) if geometry else np.zeros(0, np.int32)
    specials = specials[(specials >= 0) & (specials < len(types))]
    return specials[types["effect"][specials] != Effect.NONE]


def is_live(settings: Settings, port: Port, level: LoadedLevel) -> bool:
    """Says whether a scenario needs the kernels of specials and items. If not, the still map gives the same results."""
    if not port.is_game_port:
        return False
    has_inventory = any(getattr(entry, key) is not None for entry in settings.mobjs.values() for key in INVENTORY_KEYS)
    if has_inventory or any(event.op == "set_sector" for event in settings.events):
        return True
    if not (geometry := _acting_geometry(settings, level)):
        return False
    items = [facts.number for facts in port.kinds.values() if facts.number and np.any(facts.flags & MF_SPECIAL)]
    has_items = not (settings.map and settings.map.things is False) and np.isin(level.things["type"], items).any()
    has_acting_sectors = (level.sectors["is_unsimulated"] | level.sectors["door_tic"]).any() or (
        level.sectors["special"] & WORST_DAMAGE_BITS
    ).any()
    has_triggers = any(event.op == "trigger" for event in settings.events)
    return bool(
        has_items or has_acting_sectors or has_triggers or len(_types_in(geometry, _line_types(geometry, port.loading)))
    )


def _group_lines(level: LoadedLevel, live_sectors: np.ndarray) -> np.ndarray:
    """P_GroupLines. Fills in each sector's rows and box of blocks, and gives the lines of one sector after another."""
    if not level.count("lines"):
        return np.zeros(0, np.int32)
    lines, record = level.tables["lines"], level.record[0]
    has_back = (lines["back"] != NONE) & (lines["back"] != lines["front"])
    listed = np.append(np.arange(len(lines)), np.flatnonzero(has_back))
    owners = np.append(lines["front"], lines["back"][has_back])
    order = np.lexsort([listed, owners])
    ends = np.searchsorted(owners[order], np.arange(len(live_sectors) + 1))
    live_sectors["first_line"], live_sectors["end_line"] = ends[:-1], ends[1:]
    for axis, low, high, origin in ("column", "left", "right", "origin_x"), ("row", "bottom", "top", "origin_y"):
        least, most = np.full(len(live_sectors), INT_MAX), np.full(len(live_sectors), INT_MIN)
        np.minimum.at(least, owners, lines[low][listed])
        np.maximum.at(most, owners, lines[high][listed])
        live_sectors[f"first_{axis}"] = np.maximum(least - record[origin] - MAXRADIUS >> BLOCK_SHIFT, 0)
        live_sectors[f"end_{axis}"] = np.minimum(
            (most - record[origin] + MAXRADIUS >> BLOCK_SHIFT) + 1, record[f"{axis}s"]
        )
    return listed[order]


def _live_lines(level: LoadedLevel, loading: Loading) -> np.ndarray:
    lines, geometry = allocate(LiveLine, level.count("lines")), level.geometry
    lines["front_switch"] = lines["back_switch"] = NONE
    if not geometry:
        return lines
    lines["is_secret"] = geometry.line_flags & ML_SECRET != 0
    lines["passes_use"] = (geometry.line_flags & ML_PASSUSE != 0) & loading.has_extended_triggers
    return lines


def _by_name(names: np.ndarray, values: Mapping[str, int], default: int) -> np.ndarray:
    distinct, places = np.unique(names, return_inverse=True)
    return np.array([values.get(name, default) for name in distinct])[places].reshape(names.shape)


def _measure_textures(level: LoadedLevel, heights: dict[str, int], lines: np.ndarray) -> np.ndarray:
    """Fills in each line's shortest textures. Gives the switches that can change those."""
    if not (level.geometry and heights):
        return allocate(Switch, 0)
    names, sides = level.geometry.side_textures, level.geometry.line_sides
    named = {name: height for name, height in list(heights.items())[1:] if not name.startswith("-")}
    tall = _by_name(names[:, :MIDDLE], named, INT_MAX)
    lines["has_bare_lower"] = (tall[sides, LOWER] == INT_MAX).any(axis=1)

    listed = [name for pair in switch_pairs(level.contents) for name in pair]
    ranks = _by_name(names, {name: rank for rank, name in reversed(list(enumerate(listed)))}, len(listed))
    partners = np.array([heights[listed[rank ^ 1]] for rank in range(len(listed))] + [0])[ranks.min(axis=1)]
    places = ranks.argmin(axis=1)
    chosen = np.flatnonzero((ranks.min(axis=1) < len(listed)) & (places != MIDDLE))
    chosen = chosen[tall[chosen, places[chosen]] != partners[chosen]]
    switches = packed(
        Switch, height=tall[chosen, places[chosen]], other_height=partners[chosen], is_lower=places[chosen] == LOWER
    )
    rows = np.full(len(names), NONE)
    rows[chosen], tall[chosen, places[chosen]] = np.arange(len(chosen)), INT_MAX
    lines["front_switch"], lines["back_switch"] = rows[sides].T
    lines["shortest_upper"], lines["shortest_lower"] = tall[sides].min(axis=1).T
    return switches


def _spawn_sector_types(sectors: np.ndarray, loading: Loading) -> np.ndarray:
    """Leaves each sector's type and secret mark as P_SpawnSpecials does. Gives the light or door that it starts."""
    special = sectors["special"]
    plain = special % FIRST_SECTOR_BIT if loading.has_extended_triggers else special.copy()
    sectors["is_secret"] = (special == SECRET_SECTOR) | (special & SECRET_BIT != 0)
    has_light, has_door = np.isin(plain, LIGHT_TYPES), np.isin(plain, TIMED_DOORS)
    special[has_light] &= -FIRST_SECTOR_BIT
    special[plain == HURTING_STROBE] |= WORST_DAMAGE_BITS
    special[has_door] = 0
    sectors["kills_monsters"] &= special & KILLS_MONSTERS_BIT != 0
    return plain * (has_light | has_door)


def _driven_conveyors(geometry: Geometry | None, loading: Loading, sectors: np.ndarray) -> np.ndarray:
    """P_SpawnScrollers, for the conveyors that have a control sector."""
    if not (geometry and loading.has_extended_triggers):
        return allocate(DrivenConveyor, 0)
    lines, driven = control_lines.driven_conveyor_lines(geometry)
    line = geometry.lines[lines]
    control, carry = sectors[line["front"]], control_lines.conveyor_of_line(line["dx"] >> 16, line["dy"] >> 16)
    conveyors = packed(
        DrivenConveyor,
        sector=driven,
        control=line["front"],
        dx=carry["carry_x"],
        dy=carry["carry_y"],
        last_height=control["floor"] + control["ceiling"],
        accelerates=np.isin(line["special"], control_lines.ACCELERATIVE_CONVEYORS),
        has_steady_neighbour=sectors["has_conveyor"][driven],
    )
    sectors["has_conveyor"][driven] = True  # This keeps mobjs there awake, until the first tic puts it right.
    return conveyors


def _prepare_for_changes(
    geometry: Geometry, loading: Loading, sectors: np.ndarray, live_sectors: np.ndarray
) -> np.ndarray:
    """Friction lines and pushers are made for sectors without their marks too, which a change of type may bring.

    Gives the point pushers.
    """
    live_sectors["can_have_friction"] |= control_lines.could_have_friction(geometry, loading)
    is_calm = sectors["is_calm"] = ~control_lines.has_bit(geometry.sectors, control_lines.PUSHER_BIT, loading)
    control_lines.add_winds_and_currents(geometry, sectors, loading, is_calm)
    return control_lines.read_point_pushers(geometry, loading, np.ones(len(sectors), bool))


def build_specials(settings: Settings, level: LoadedLevel, loading: Loading, table: SweptTable) -> LiveTables:
    """Also prepares `table`, which has the level's `MapSector` records.

    In the game a monster's action can set off any type of line, so then no table is left out.
    """
    geometry, sectors, is_game = _acting_geometry(settings, level), table.template, bool(settings.game)
    types, live_sectors = _line_types(geometry, loading), allocate(LiveSector, len(sectors))
    present = _types_in(geometry, types)
    usable = types if is_game else types[present]
    heights = texture_heights(level.contents) if np.isin(usable["goal"], TEXTURE_GOALS).any() else {}
    changes_types = (usable["change"] != Change.NONE).any() or Effect.DONUT in usable["effect"]

    if level.geometry and level.geometry.numbering is not MapFormat.DOOM:
        sectors["special"] = 0
    starts = _spawn_sector_types(sectors, loading)
    has_door = np.isin(starts, TIMED_DOORS)
    live_sectors["starts"] = starts = starts * np.where(has_door, geometry is not None, is_game)
    live_sectors["place_by_tag"] = np.unique(level.tables["sectors_by_tag"], return_index=True)[1]
    live_sectors["can_have_friction"] = sectors["has_friction"]
    live_sectors["controls_water"][sectors["heightsec"][sectors["has_water"]]] = True
    sector_lines, point_pushers = _group_lines(level, live_sectors), level.point_pushers
    if geometry and changes_types:
        point_pushers = _prepare_for_changes(geometry, loading, sectors, live_sectors)
    for name in "damage", "kills_players", "is_unsimulated":  # The kernels go by the type as it is at the time.
        table.clear(name)
    sectors["is_tracked"] = True

    live_lines, steps = _live_lines(level, loading), allocate(Step, 0)
    switches = _measure_textures(level, heights, live_lines)
    if geometry and Effect.STAIRS in usable["effect"]:
        steps = packed(Step, floor_flat=flat_numbers(level.contents, geometry.floor_flats), lock=NONE)
    info = {
        "bare_height": next(iter(heights.values()), 0),
        "has_texture_heights": bool(heights),
        "has_deadly_sectors": bool(loading.sector_bits and loading.sector_bits.can_kill),
    }
    tags = level.tables["lines"]["tag"] if level.count("lines") else np.zeros(0)
    levels = level.geometry.light_levels if is_game and level.geometry else 0
    doors = int((has_door & (starts != 0)).sum())
    return LiveTables(
        constant={
            "live_info": SweptTable.of(LiveInfo, [info]),
            "line_types": SweptTable(LineType, types if is_game else types[: (present.max(initial=0) | 0x1FF) + 1]),
            "live_lines": SweptTable(LiveLine, live_lines),
            "live_sectors": SweptTable(LiveSector, live_sectors),
            "sector_lines": SweptTable(Int, sector_lines),
            "starting_sectors": SweptTable(Int, np.flatnonzero(starts)),
            "lines_by_tag": SweptTable(Int, np.argsort(tags, kind="stable")),
        },
        plain={
            "live": SweptTable(LiveCounters, 1),
            "slots": SweptTable(Slots, packed(Slots, floor=np.full(len(sectors), NONE), ceiling=NONE)),
            "stair_steps": SweptTable(Step, steps),
            "light_levels": SweptTable(Int, levels),
            "switches": SweptTable(Switch, switches),
            "driven_conveyors": SweptTable(DrivenConveyor, _driven_conveyors(geometry, loading, sectors)),
            "point_pushers": SweptTable(PointPusher, point_pushers),
        },
        other={"touching": SweptTable(Int, np.full(len(sectors), NONE))},
        pools={
            Pool.MOVERS: doors + SPARE_MOVERS,
            Pool.LIGHTS: int(np.count_nonzero(starts)) - doors + SPARE_LIGHTS * is_game,
        },
        spare_mobjs=FOG_AND_BLOOD,
        has_point_pushers=len(point_pushers) > 0,
        may_gain_friction=bool(changes_types and live_sectors["can_have_friction"].any()),
    )
