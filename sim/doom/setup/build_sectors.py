"""A plan's sectors, from `[floor]` or `[map]`."""

import numpy as np

from ...batch.swept_table import SweptTable
from ...batch.values import NEVER
from ...errors import SettingError
from ..fixed import FRACUNIT, ORIG_FRICTION
from ..level import control_lines, sector_types
from ..level.loading import LoadedLevel
from ..level.records import MapSector
from ..ports.control_lines import ICE_LENGTH, MUD_LENGTH, Control, boom_surface
from ..ports.options import LARGEST_FRACTION, raw_friction
from ..ports.port import Port
from .maps import Map
from .port_features import PortFeatures
from .settings import Floor, Settings

SURFACE_LENGTHS = {"ice": ICE_LENGTH, "mud": MUD_LENGTH}
PUSHES = {
    "conveyor": control_lines.conveyor_of_line,
    "wind": control_lines.wind_of_line,
    "current": control_lines.current_of_line,
}
FRICTION_MARKS = {"has_friction": True, "has_friction_bit": True, "is_tracked": True}


def _has_surface(floor: Floor, features: PortFeatures) -> bool:
    def has_it(port: Port) -> bool:
        has_own_ice = floor.surface == "ice" and port.loading.ice is not None
        return port.loading.has_control_lines or "xg" in port.abilities or has_own_ice

    if floor.surface:
        return features.has("floor.surface", floor.surface, has_it)
    return features.has_lines("floor.length", Control.FRICTION)


def _lay_real_surface(floor: Floor, features: PortFeatures, sectors: SweptTable) -> None:
    """Sets the floor's friction as an XG type would. Ice and mud take Boom's values."""
    friction = boom_surface(SURFACE_LENGTHS[floor.surface])["friction"] if floor.surface else floor.friction
    if friction is not None:
        fraction = np.where(friction > LARGEST_FRACTION, friction / FRACUNIT, friction)
        sectors.put(0, has_friction=True, real_friction=fraction)
    elif floor.length is not None:
        features.has_lines("floor.length", Control.FRICTION)


def _lay_surface(floor: Floor, features: PortFeatures, sectors: SweptTable, rules: SweptTable) -> None:
    loading = features.port.loading
    marks = FRICTION_MARKS if loading.has_control_lines else {}
    length = SURFACE_LENGTHS.get(floor.surface or "", floor.length)
    if "xg" in features.port.abilities and floor.surface != "normal":
        _lay_real_surface(floor, features, sectors)
    elif floor.surface == "ice" and loading.ice:
        sectors.put(0, **loading.ice, **marks)
    elif length is not None and _has_surface(floor, features):
        sectors.put(0, **loading.line_surface(length), **marks)
    elif floor.friction is not None and (loading.has_control_lines or loading.ice):
        sectors.put(0, friction=raw_friction(floor.friction), **marks)
        if floor.move_factor is None:
            sectors.put(0, move_factor=rules.get(0, "base_move_factor"))
            rules.put(0, slow_start_below=-NEVER)
    elif floor.friction is not None:
        rules.put(0, base_friction=raw_friction(floor.friction))

    if floor.move_factor is not None:
        sectors.put(0, move_factor=floor.move_factor)
        is_ordinary = sectors.get(0, "friction") == ORIG_FRICTION
        rules.put(0, base_move_factor=np.where(is_ordinary, floor.move_factor, rules.get(0, "base_move_factor")))


def _lay_pushes(floor: Floor, features: PortFeatures, sectors: SweptTable) -> None:
    for name, push_of_line in PUSHES.items():
        vector = getattr(floor, name)
        if vector and features.has_lines(f"floor.{name}", Control[name.upper()]):
            sectors.put(0, **push_of_line(vector.x, vector.y), **{f"has_{name}": True}, is_tracked=True)


def _tagged(key: str, tag: str, level: LoadedLevel) -> list[int]:
    if not (tagged := level.tables["sectors_by_tag"][level.tables["sorted_tags"].astype(str) == tag].tolist()):
        raise SettingError(key, f"no sector of the map has the tag {tag}.")
    return tagged


def _retune_conveyors(chosen: Map, level: LoadedLevel, features: PortFeatures, sectors: SweptTable) -> None:
    for tag, vector in chosen.conveyors.items():
        key = f"map.conveyors.{tag}"
        tagged = _tagged(key, tag, level)
        if features.has_lines(key, Control.CONVEYOR):
            for sector in tagged:
                sectors.put(sector, **control_lines.conveyor_of_line(vector.x, vector.y), has_conveyor=True)
            sector_types.mark_tracked(sectors.template, features.port.loading)


def _retune_friction(chosen: Map, level: LoadedLevel, features: PortFeatures, sectors: SweptTable) -> None:
    for tag, length in chosen.lengths.items():
        key = f"map.lengths.{tag}"
        tagged = _tagged(key, tag, level)
        if features.has_lines(key, Control.FRICTION):
            fields = features.port.loading.line_surface(length)
            for sector in tagged:
                sectors.put(sector, **fields, **FRICTION_MARKS)
            sector_types.mark_tracked(sectors.template, features.port.loading)


def build_sectors(settings: Settings, level: LoadedLevel, features: PortFeatures, rules: SweptTable) -> SweptTable:
    sectors = SweptTable(MapSector, level.sectors)
    if settings.map:
        _retune_friction(settings.map, level, features, sectors)
        _retune_conveyors(settings.map, level, features, sectors)
    elif settings.floor:
        _lay_surface(settings.floor, features, sectors, rules)
        _lay_pushes(settings.floor, features, sectors)
        if settings.floor.type is not None and features.can("floor.type", "xg"):
            sectors.put(0, special=settings.floor.type)
    return sectors
