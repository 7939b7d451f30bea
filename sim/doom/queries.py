"""Plain answers about a port's things, lines and maps."""

from dataclasses import dataclass

import numpy as np

from ..model import Files
from .level.control_lines import FRICTION_BIT, PUSHER_BIT
from .ports.control_lines import Control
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
    kinds = port.kinds
    placed = {name: one.number for name, one in kinds.items() if one.number and not (one.is_player or one.is_missile)}
    return ThingNumbers(
        {name: number for name, number in placed.items() if kinds[name].is_monster},
        {name: number for name, number in placed.items() if not kinds[name].is_monster},
        {name: number for name, number in placed.items() if kinds[name].point_push},
    )


def things_of_map(chosen: Map, files: Files, port: Port) -> np.ndarray:
    """Gives all of a map's things, whatever their skills, as `MAP_THING` records in the map's order."""
    return load_map(chosen, files, port).things


def has_doom_format(port: Port) -> bool:
    """Says whether the port's own maps are in Doom's format, and not in Hexen's."""
    return port.loading.reader.map_format is MapFormat.DOOM


def has_friction_lines(port: Port) -> bool:
    return Control.FRICTION in port.loading.control_lines.values()


def friction_of_lines(port: Port, lengths: list[int]) -> list[tuple[int, int]]:
    """Gives the friction, in 16.16, and the move factor that a friction line of each length sets."""
    stored = port.loading.line_surface(np.array(lengths))
    return list(zip(stored["friction"].tolist(), stored["move_factor"].tolist(), strict=True))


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
