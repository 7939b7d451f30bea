"""What line types and sector types mean to a port."""

from collections.abc import Iterator

import numpy as np

from ..jit.structs import packed
from ..rules.loading import Loading
from ..units import ANGLE_45, ANGLE_MASK, FRACUNIT, NONE, NORMAL_FRICTION, NORMAL_MOVE_FACTOR, Value, truncated
from .geometry import Geometry
from .records import PointPusher

FRICTION_LINE, WIND_LINE, CURRENT_LINE, POINT_PUSHER_LINE, DEEP_WATER_LINE = 223, 224, 225, 226, 242
CONVEYOR_LINES = (252, 253)
FRICTION_BIT, PUSHER_BIT, KILLS_PLAYERS_BIT, KILLS_MONSTERS_BIT = 0x100, 0x200, 0x1000, 0x2000
FIRST_GENERALISED_SECTOR = 32

ICE_LENGTH, MUD_LENGTH = 189, 67  # what Boom's developers gave as equal to their first ice and mud
OLD_SECTOR_TYPES = {18: ICE_LENGTH, 19: MUD_LENGTH}
LEAST_MOVE_FACTOR = 32

GENERALISED_DAMAGE = np.array([0, 5, 10, 20])
TIMED_DOORS = (10, 14)
DAMAGE_INTERVAL = 32
PLATFORM_LINES = (
    *(10, 14, 15, 20, 21, 22, 47, 53, 62, 66, 67, 68, 87, 88, 95, 120, 121, 122, 123),
    *(143, 144, 148, 149, 162, 163, 181, 182, 211, 227, 228, 231, 232, 235, 236),
)


def friction_of_line(length: Value, loading: Loading) -> dict[str, Value]:
    """The sector fields that a friction line of this length sets."""
    friction = 0xD000 + truncated(0x1EB8 * np.asarray(length, np.int64), 0x80)
    on_ice, in_mud = truncated((0x10092 - friction) * 0x70, 0x158), truncated((friction - 0xDB34) * 0xA, 0x80)
    move_factor = np.where(friction > NORMAL_FRICTION, on_ice, in_mud)
    if loading.limits_friction:
        friction, move_factor = np.clip(friction, 0, FRACUNIT), np.maximum(move_factor, LEAST_MOVE_FACTOR)
    return {"friction": friction, "move_factor": move_factor}


def conveyor_of_line(dx: Value, dy: Value) -> dict[str, Value]:
    return {"carry_x": dx * 192, "carry_y": dy * 192}


def wind_of_line(dx: Value, dy: Value) -> dict[str, Value]:
    return {"wind_x": dx << 9, "wind_y": dy << 9, "half_wind_x": dx >> 1 << 9, "half_wind_y": dy >> 1 << 9}


def current_of_line(dx: Value, dy: Value) -> dict[str, Value]:
    return {"current_x": dx << 9, "current_y": dy << 9}


def _rough_length(dx: int, dy: int) -> int:
    return abs(dx) + abs(dy) - (min(abs(dx), abs(dy)) >> 1)


def _control_lines(geometry: Geometry, *types: int) -> Iterator[tuple[np.void, np.ndarray]]:
    """Each line of these types, in order, with a mask of the sectors that share its tag."""
    for index in np.flatnonzero(np.isin(geometry.lines["special"], types)):
        yield geometry.lines[index], geometry.sectors["tag"] == geometry.line_tags[index]


def _assign(sectors: np.ndarray, chosen: np.ndarray, fields: dict[str, Value]) -> None:
    for name, value in fields.items():
        sectors[name][chosen] = value


def _read_friction(geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
    has_line = np.zeros(len(sectors), bool)
    for line, tagged in _control_lines(geometry, FRICTION_LINE):
        fields = friction_of_line(_rough_length(int(line["dx"]), int(line["dy"])) >> 16, loading)
        wins = loading.last_friction_line_wins | ~has_line | (fields["friction"] < sectors["friction"])
        _assign(sectors, tagged & wins, fields)
        has_line |= tagged
    sectors["has_friction"] = (sectors["special"] & FRICTION_BIT != 0) & (has_line | loading.last_friction_line_wins)
    for special, length in OLD_SECTOR_TYPES.items():
        _assign(sectors, sectors["special"] == special, friction_of_line(length, loading) | {"has_old_friction": True})


def _read_pushers(geometry: Geometry, sectors: np.ndarray) -> None:
    """All pushes are added to momentum whatever it is, so those of one sort on one sector can be summed at load."""
    has_bit = sectors["special"] & PUSHER_BIT != 0
    sorts = (
        (CONVEYOR_LINES, conveyor_of_line, "has_conveyor", True),
        ((WIND_LINE,), wind_of_line, "has_wind", has_bit),
        ((CURRENT_LINE,), current_of_line, "has_current", has_bit),
    )
    for types, push_of_line, mark, allowed in sorts:
        for line, tagged in _control_lines(geometry, *types):
            sectors[mark] |= tagged & allowed
            for name, push in push_of_line(line["dx"] >> 16, line["dy"] >> 16).items():
                sectors[name][tagged & allowed] += push


def _read_deep_water(geometry: Geometry, sectors: np.ndarray) -> None:
    for line, tagged in _control_lines(geometry, DEEP_WATER_LINE):
        model = sectors[line["front"]]
        _assign(sectors, tagged, {"has_water": True, "surface": model["floor"], "false_ceiling": model["ceiling"]})


def _read_generalised_types(sectors: np.ndarray, loading: Loading) -> None:
    special = sectors["special"]
    variant = special >> 5 & 3
    sectors["damage"] = np.where(special >= FIRST_GENERALISED_SECTOR, GENERALISED_DAMAGE[variant], sectors["damage"])
    sectors["is_unsimulated"] |= np.isin(special % FIRST_GENERALISED_SECTOR, TIMED_DOORS)
    if loading.has_killing_sectors:
        sectors["kills_players"] = special & KILLS_PLAYERS_BIT != 0
        sectors["kills_monsters"] = special & KILLS_MONSTERS_BIT != 0
        sectors["damage"] *= ~sectors["kills_players"]
        sectors["is_unsimulated"] |= sectors["kills_players"] & (variant >= 2)  # these also end the level


def _read_tagged_currents(sectors: np.ndarray, chosen: np.ndarray) -> None:
    """Above 100, a tag's tens are the direction in eighths of a turn, and its units the speed in sixteenths."""
    code = sectors["tag"][chosen].astype(np.int64) - 100
    direction = truncated(code, 10)
    _assign(sectors, chosen, {"flow": (code - 10 * direction) << 12, "flow_angle": direction * ANGLE_45 & ANGLE_MASK})


def read_sectors(geometry: Geometry, loading: Loading) -> np.ndarray:
    sectors = geometry.sectors.copy()
    sectors["friction"], sectors["move_factor"] = NORMAL_FRICTION, NORMAL_MOVE_FACTOR
    sectors["damage_interval"], sectors["has_sky"] = DAMAGE_INTERVAL, geometry.ceiling_flats == loading.sky_flat
    for special, effects in loading.sector_types.items():
        _assign(sectors, sectors["special"] == special, effects)
    for flat, effects in loading.floor_flats.items():
        _assign(sectors, geometry.floor_flats == flat, effects)
    if loading.tagged_current_type is not None:
        _read_tagged_currents(sectors, sectors["special"] == loading.tagged_current_type)
    platform_tags = geometry.line_tags[np.isin(geometry.lines["special"], PLATFORM_LINES)]
    sectors["is_lift"] = np.isin(sectors["tag"], platform_tags) & (sectors["tag"] != 0)
    if loading.has_control_lines:
        _read_generalised_types(sectors, loading)
        _read_friction(geometry, sectors, loading)
        _read_pushers(geometry, sectors)
        _read_deep_water(geometry, sectors)
    for mark in "has_friction", "has_old_friction", "has_conveyor", "has_wind", "has_current":
        sectors["is_tracked"] |= sectors[mark]
    return sectors


def read_point_pushers(geometry: Geometry, loading: Loading) -> np.ndarray:
    allowed = (geometry.sectors["special"] & PUSHER_BIT != 0) & loading.has_control_lines
    found = [
        (sector, _rough_length(int(line["dx"]) >> 16, int(line["dy"]) >> 16))
        for line, tagged in _control_lines(geometry, POINT_PUSHER_LINE)
        for sector in np.flatnonzero(tagged & allowed)
    ]
    sector, magnitude = np.array(found, np.int64).reshape(-1, 2).T
    return packed(PointPusher, sector=sector, magnitude=magnitude, thing=NONE)
