"""Plain answers about a port's things and maps, for code that gives a run to a real engine."""

from dataclasses import dataclass

import numpy as np

from ..model import Files
from .level.control_lines import FRICTION_BIT, PUSHER_BIT
from .ports.port import Port
from .ports.readers import MapFormat
from .setup.build_sectors import SURFACE_LENGTHS
from .setup.maps import Map, load_map
from .setup.settings import Floor

FRICTION_LINE = 223
PUSH_LINES = {"conveyor": 252, "wind": 224, "current": 225}


@dataclass(frozen=True)
class ThingNumbers:
    """The editor numbers of a port's kinds, by the name of the kind."""

    monsters: dict[str, int]
    scenery: dict[str, int]  # This is everything else that a map can place, but for players.
    point_pushers: dict[str, int]


def thing_numbers(port: Port) -> ThingNumbers:
    placed = {name: one for name, one in port.kinds.items() if one.number and not (one.is_player or one.is_missile)}
    return ThingNumbers(
        {name: one.number for name, one in placed.items() if one.is_monster},
        {name: one.number for name, one in placed.items() if not one.is_monster},
        {name: one.number for name, one in placed.items() if one.point_push},
    )


def things_of_map(chosen: Map, files: Files, port: Port) -> np.ndarray:
    """Gives all of a map's things, whatever their skills, as `MAP_THING` records in the map's order."""
    return load_map(chosen, files, port).things


def has_doom_format(port: Port) -> bool:
    """Says whether the port's own maps are in Doom's format, and not in Hexen's."""
    return port.loading.reader.map_format is MapFormat.DOOM


def floor_as_sector(floor: Floor, port: Port, ignored: set[str]) -> tuple[int, list[tuple[int, int, int]]]:
    """Gives the sector type, and the type, dx and dy of each control line, that make a sector like this floor."""
    special, lines = 0, []
    length = SURFACE_LENGTHS.get(floor.surface or "", floor.length)
    if floor.surface == "ice" and port.loading.ice:
        special = next(number for number, effects in port.loading.sector_types.items() if effects == port.loading.ice)
    elif length is not None and not {"floor.length", "floor.surface"} & ignored:
        special, lines = FRICTION_BIT, [(FRICTION_LINE, length, 0)]
    for name, line in PUSH_LINES.items():
        if (vector := getattr(floor, name)) and f"floor.{name}" not in ignored:
            special, lines = special | PUSHER_BIT, [*lines, (line, vector.x, vector.y)]
    return special, lines
