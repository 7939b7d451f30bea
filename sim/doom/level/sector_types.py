"""Gives each sector what its type, flats and control lines mean: P_SpawnSpecials and P_PlayerInSpecialSector."""

from typing import Any

import numpy as np

from ...batch.values import NONE, Value
from ..fixed import ANGLE_45, ANGLE_MASK, FRACUNIT, ORIG_FRICTION, ORIG_FRICTION_FACTOR, truncated
from ..formats.terrain import read_terrains
from ..ports.doom import TIMED_DOORS
from ..ports.loading import Loading, SectorBits
from ..ports.zdoom import terrain_surface
from ..state.specials import (
    DAMAGE_INTERVAL,
    FIRST_SECTOR_BIT,
    KILLS_MONSTERS_BIT,
    KILLS_PLAYERS_BIT,
    PLATFORM_LINES,
)
from .control_lines import assign, read_control_lines
from .geometry import Geometry

SHALLOW_WATER = FRACUNIT // 4
LARGEST_KEY = 32767

GENERALISED_DAMAGE = np.array([0, 5, 10, 20])


def _read_bits(sectors: np.ndarray, bits: SectorBits) -> None:
    """Reads the bits of Boom's generalised sector types that do damage, and MBF21's that kill."""
    special = sectors["special"] >> bits.shift
    variant = special >> 5 & 3
    sectors["damage"] = np.where(variant > 0, GENERALISED_DAMAGE[variant], sectors["damage"])
    if not bits.keep_type:
        for door, effects in TIMED_DOORS.items():
            assign(sectors, special % FIRST_SECTOR_BIT == door, effects)
    if bits.can_kill:
        sectors["kills_players"] = special & KILLS_PLAYERS_BIT != 0
        sectors["kills_monsters"] = special & KILLS_MONSTERS_BIT != 0
        sectors["damage"] *= ~sectors["kills_players"]
        sectors["is_unsimulated"] |= sectors["kills_players"] & (variant >= 2)  # These two also end the level.


def _read_types(sectors: np.ndarray, loading: Loading) -> None:
    """Applies the port's table of sector types, and then the bits of generalised types."""
    bits, types = loading.sector_bits, sectors["special"]
    if bits and bits.keep_type:
        types = types % (FIRST_SECTOR_BIT << bits.shift)
    for special, effects in loading.sector_types.items():
        assign(sectors, types == special, effects)
    if bits:
        _read_bits(sectors, bits)
    if loading.tagged_current_type is not None:
        _read_tagged_currents(sectors, types == loading.tagged_current_type)


def _read_tagged_currents(sectors: np.ndarray, chosen: np.ndarray) -> None:
    """Strife's current. Of the tag less 100, the tens give eighths of a turn, and the units sixteenths of speed."""
    code = sectors["tag"][chosen].astype(np.int64) - 100
    direction = truncated(code, 10)
    assign(sectors, chosen, {"flow": (code - 10 * direction) << 12, "flow_angle": direction * ANGLE_45 & ANGLE_MASK})


def _read_flats(geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
    """Applies what flats mean: sky, Raven's liquids and ice, Legacy's shallow water and ZDoom's TERRAIN."""
    sectors["has_sky"] = geometry.ceiling_flats == loading.sky_flat
    for flat, effects in loading.floor_flats.items():
        assign(sectors, geometry.floor_flats == flat, effects)
    if loading.water_flats:
        is_wet = np.char.startswith(geometry.floor_flats.astype(str), loading.water_flats)
        assign(sectors, is_wet, {"is_wet": True, "flat_surface": sectors["floor"][is_wet] + SHALLOW_WATER})
    if loading.has_terrain:
        terrains = read_terrains(geometry.texts("TERRAIN"))
        overrides = [keys.get("floorterrain") for keys in geometry.sector_keys] or [None] * len(sectors)
        for index, friction in enumerate(map(terrains.friction_of, geometry.floor_flats.tolist(), overrides)):
            if friction is not None:
                surface = {f"terrain_{name}": value for name, value in terrain_surface(friction).items()}
                assign(sectors, index, surface | {"has_terrain": True})


def _effects_of_key(key: str, value: Any, loading: Loading) -> dict[str, Value]:
    """Gives the fields that one key of a UDMF sector sets. As in the engines, a value of the wrong type is ignored."""
    if not (key in loading.sector_keys and isinstance(value, int | float) and abs(value) <= LARGEST_KEY):
        return {}
    if key == "friction":  # Eternity takes the value as the length of a friction line.
        return loading.line_surface(int(value)) | {"has_friction": True} if value >= 0 else {}
    return {"gravity": value, "has_own_gravity": value != 1} if key == "gravity" else {"is_wet": bool(value)}


def mark_tracked(sectors: np.ndarray, loading: Loading) -> None:
    """Marks the sectors for which a mobj must keep its `touching_sectorlist`, because touching them matters."""
    marks = ["has_friction", "has_old_friction", "has_terrain", "has_conveyor", "has_wind", "has_current", "is_ridden"]
    for mark in marks:
        sectors["is_tracked"] |= sectors[mark]
    if loading.ordinary_sectors_compete:
        sectors["is_tracked"] = (sectors["is_tracked"] | sectors["has_water"] | (sectors["flow"] != 0)).any()


def read_sectors(geometry: Geometry, loading: Loading) -> np.ndarray:
    """Gives the map's sectors as this port's P_SpawnSpecials leaves them."""
    sectors = geometry.sectors.copy()
    sectors["friction"], sectors["move_factor"] = ORIG_FRICTION, ORIG_FRICTION_FACTOR
    sectors["damage_interval"], sectors["pushing_line"] = DAMAGE_INTERVAL, NONE
    _read_flats(geometry, sectors, loading)
    for index, keys in enumerate(geometry.sector_keys):
        for key, value in keys.items():
            assign(sectors, index, _effects_of_key(key, value, loading))
    _read_types(sectors, loading)
    read_control_lines(geometry, sectors, loading)
    for special, length in loading.old_sector_types.items():
        assign(sectors, sectors["special"] == special, loading.line_surface(length) | {"has_old_friction": True})
    platform_tags = geometry.line_tags[np.isin(geometry.lines["special"], PLATFORM_LINES)]
    sectors["is_lift"] = np.isin(sectors["tag"], platform_tags) & (sectors["tag"] != 0)
    mark_tracked(sectors, loading)
    return sectors
