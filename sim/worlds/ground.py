"""A plan's level and sectors, from `[floor]` or `[map]`."""

import numpy as np

from ..errors import SettingError
from ..levels import specials
from ..levels.level import LoadedLevel, endless_floor, load_level
from ..levels.records import Sector
from ..model import Files
from ..rules.options import raw_friction
from ..units import NORMAL_FRICTION
from .abilities import Abilities
from .settings import Floor, Map, Settings
from .sheet import Sheet

SURFACE_LENGTHS = {"ice": specials.ICE_LENGTH, "mud": specials.MUD_LENGTH}
PUSHES = {"conveyor": specials.conveyor_of_line, "wind": specials.wind_of_line, "current": specials.current_of_line}
FRICTION_MARKS = {"has_friction": True, "is_tracked": True}


def _lay_surface(floor: Floor, abilities: Abilities, sectors: Sheet, rules: Sheet) -> None:
    loading = abilities.port.loading
    length = SURFACE_LENGTHS.get(floor.surface or "", floor.length)
    key = "floor.surface" if floor.surface else "floor.length"
    if length is not None and abilities.has_control_lines(key, "friction lines, and so no ice or mud"):
        sectors.put(0, **specials.friction_of_line(length, loading), **FRICTION_MARKS)
    elif floor.friction is not None and loading.has_control_lines:
        sectors.put(0, friction=raw_friction(floor.friction), **FRICTION_MARKS)
        if floor.move_factor is None:
            sectors.put(0, move_factor=rules.get(0, "base_move_factor"))
            rules.put(0, mud_starts_slow=False)
    elif floor.friction is not None:
        rules.put(0, base_friction=raw_friction(floor.friction))

    if floor.move_factor is not None:
        sectors.put(0, move_factor=floor.move_factor)
        is_ordinary = sectors.get(0, "friction") == NORMAL_FRICTION
        rules.put(0, base_move_factor=np.where(is_ordinary, floor.move_factor, rules.get(0, "base_move_factor")))


def _lay_pushes(floor: Floor, abilities: Abilities, sectors: Sheet) -> None:
    for name, push_of_line in PUSHES.items():
        vector = getattr(floor, name)
        if vector and abilities.has_control_lines(f"floor.{name}", f"{name}s"):
            sectors.put(0, **push_of_line(vector.x, vector.y), **{f"has_{name}": True}, is_tracked=True)


def _retune_friction(chosen: Map, abilities: Abilities, sectors: Sheet) -> None:
    for tag, length in chosen.lengths.items():
        key = f"map.lengths.{tag}"
        tagged = np.flatnonzero(sectors.template["tag"].astype(str) == tag).tolist()
        if not tagged:
            raise SettingError(key, f"no sector of the map has the tag {tag}.")
        if abilities.has_control_lines(key, "friction lines"):
            fields = specials.friction_of_line(length, abilities.port.loading)
            for sector in tagged:
                sectors.put(sector, **fields, **FRICTION_MARKS)


def lay_ground(settings: Settings, files: Files, abilities: Abilities, rules: Sheet) -> tuple[LoadedLevel, Sheet]:
    if settings.map:
        try:
            content = files.read(settings.map.wad)
        except OSError as error:
            raise SettingError("map.wad", str(error)) from None
        level = load_level(settings.map.wad, content, settings.map.name, abilities.port.loading)
    else:
        level = endless_floor()
    sectors = Sheet(Sector, level.sectors)
    if settings.map:
        _retune_friction(settings.map, abilities, sectors)
    elif settings.floor:
        _lay_surface(settings.floor, abilities, sectors, rules)
        _lay_pushes(settings.floor, abilities, sectors)
    return level, sectors
