"""Gives each sector what its type, flats and control lines mean: P_SpawnSpecials and P_PlayerInSpecialSector."""

import numpy as np

from ...batch.values import NONE
from ...errors import brief, listing
from ..fixed import ANGLE_45, ANGLE_MASK, FRACUNIT, ORIG_FRICTION, ORIG_FRICTION_FACTOR, truncated
from ..formats.lumps import MapLumps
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
from .sector_keys import read_damage_keys, read_sector_keys

SHALLOW_WATER = FRACUNIT // 4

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
        _read_tagged_currents(sectors, types == loading.tagged_current_type, loading)


def _read_tagged_currents(sectors: np.ndarray, chosen: np.ndarray, loading: Loading) -> None:
    """Strife's current. Of the tag less 100, the tens give eighths of a turn, and the units sixteenths of speed."""
    code = sectors["tag"][chosen].astype(np.int64) - 100
    direction = truncated(code, 10)
    speeds, angles = (code - 10 * direction) << 12, direction * ANGLE_45 & ANGLE_MASK
    if not loading.tagged_current_rides:
        assign(sectors, chosen, {"flow": speeds, "flow_angle": angles})
        return
    for index, speed, angle in zip(np.flatnonzero(chosen).tolist(), speeds.tolist(), angles.tolist(), strict=True):
        x, y = loading.tables.polar(int(speed * 32 / 3), angle)  # ZDoom divides the thrust by CARRYFACTOR.
        assign(sectors, index, {"is_ridden": True, "ride_x": x, "ride_y": y, "old_ride_x": x, "old_ride_y": y})


def _read_flats(geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
    """Applies what flats mean: sky, Raven's liquids and ice, and Legacy's shallow water."""
    sectors["has_sky"] = geometry.ceiling_flats == loading.sky_flat
    for flat, effects in loading.floor_flats.items():
        assign(sectors, geometry.floor_flats == flat, effects)
    if loading.water_flats:
        is_wet = np.char.startswith(geometry.floor_flats.astype(str), loading.water_flats)
        assign(sectors, is_wet, {"is_wet": True, "flat_surface": sectors["floor"][is_wet] + SHALLOW_WATER})


def _read_terrains(lumps: MapLumps, geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
    """ZDoom's TERRAIN, which gives flats friction and damage."""
    terrains = read_terrains(geometry.texts("TERRAIN"))
    if terrains.unknown_keys:
        lumps.note(f"has {listing(map(brief, sorted(terrains.unknown_keys)))} in TERRAIN, which ZDoom 2.8.1 lacks.")
    overrides = [None] * len(sectors)
    if "floorterrain" in loading.udmf_keys.of("sector"):
        overrides = [keys.get("floorterrain") for keys in geometry.sector_keys]
    for index, terrain in enumerate(map(terrains.of, geometry.floor_flats.tolist(), overrides)):
        if "FRICTION" in terrain:
            surface = {f"terrain_{name}": value for name, value in terrain_surface(terrain["FRICTION"]).items()}
            assign(sectors, index, surface | {"has_terrain": True})
        if (damage := int(terrain.get("DAMAGEAMOUNT", 0))) > 0:
            assign(sectors, index, {"terrain_damage": damage, "terrain_damage_mask": terrain.get("DAMAGETIMEMASK", 0)})


def mark_tracked(sectors: np.ndarray, loading: Loading) -> None:
    """Marks the sectors for which a mobj must keep its `touching_sectorlist`, because touching them matters."""
    marks = ["has_friction", "has_old_friction", "has_terrain", "has_conveyor", "has_wind", "has_current", "is_ridden"]
    for mark in (*marks, "scrolled", "thrusted"):
        sectors["is_tracked"] |= sectors[mark] != 0
    sectors["is_tracked"] |= sectors["spares_falls"].any()
    if loading.ordinary_sectors_compete:
        sectors["is_tracked"] = (sectors["is_tracked"] | sectors["has_water"] | (sectors["flow"] != 0)).any()


def read_sectors(lumps: MapLumps, geometry: Geometry, loading: Loading) -> np.ndarray:
    """Gives the map's sectors as this port's P_SpawnSpecials leaves them."""
    sectors = geometry.sectors.copy()
    sectors["friction"], sectors["move_factor"] = ORIG_FRICTION, ORIG_FRICTION_FACTOR
    sectors["damage_interval"], sectors["pushing_line"] = DAMAGE_INTERVAL, NONE
    _read_flats(geometry, sectors, loading)
    if loading.has_terrain:
        _read_terrains(lumps, geometry, sectors, loading)
    read_sector_keys(geometry, sectors, loading)
    _read_types(sectors, loading)
    read_damage_keys(geometry, sectors, loading)
    read_control_lines(geometry, sectors, loading)
    sectors["acts_without_type"] = (sectors["special"] == 0) & (sectors["damage"] | sectors["terrain_damage"] != 0)
    for special, length in loading.old_sector_types.items():
        assign(sectors, sectors["special"] == special, loading.line_surface(length) | {"has_old_friction": True})
    platform_tags = geometry.line_tags[np.isin(geometry.lines["special"], PLATFORM_LINES)]
    sectors["is_lift"] = np.isin(sectors["tag"], platform_tags) & (sectors["tag"] != 0)
    mark_tracked(sectors, loading)
    return sectors
