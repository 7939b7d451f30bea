"""The map that a real engine is given for a run: a room in place of the endless floor, or a changed copy of a map."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from ...sim.doom.formats.binary_maps import HEXEN_THING, LINEDEF, NO_SIDE, SECTOR, SIDEDEF, THING, VERTEX
from ...sim.doom.formats.lumps import MapLumps
from ...sim.doom.formats.things import HEXEN_CLASS_SHIFT, HEXEN_SINGLE_PLAYER
from ...sim.doom.level.blockmap_builder import BLOCK
from ...sim.doom.level.control_lines import FRICTION_BIT, PUSHER_BIT
from ...sim.doom.ports.port import Port
from ...sim.doom.setup.build_sectors import SURFACE_LENGTHS
from ...sim.doom.setup.settings import Floor
from ...sim.errors import InputError
from .maps import IMPASSABLE, LUMP_ORDER, Control, Strip, strip_map

FRICTION_LINE = 223
PUSH_LINES = {"conveyor": 252, "wind": 224, "current": 225}
ROOM_HEIGHT, ROOM_MARGIN = 16384, 256
WIDEST_ROOM, MOST_BLOCKS = 32000, 32000  # so that lengths and the blockmap's offsets fit in 16 bits
BELOW_THE_MAP = 64
NO_TEXTURES = bytes(4) + b"-".ljust(8, b"\0") * 3


def _sides(reach: np.ndarray) -> np.ndarray | None:
    """Of the room that goes so far from its centre, if there can be one."""
    sides = 2 * (np.ceil(reach).astype(np.int64) + ROOM_MARGIN)
    return sides if sides.max() <= WIDEST_ROOM and (sides // BLOCK + 2).prod() <= MOST_BLOCKS else None


def room_for(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The centre and the sides of a room that holds these x and y. It is centred on the origin if it can be."""
    middle = np.round((points.min(axis=0) + points.max(axis=0)) / (2 * BLOCK)).astype(np.int64) * BLOCK
    for centre in np.zeros(2, np.int64), middle:
        if (sides := _sides(np.abs(points - centre).max(axis=0))) is not None:
            return centre, sides
    width, depth = np.ptp(points, axis=0)
    raise InputError(
        f"the run covers {width:,.0f} by {depth:,.0f} units, which is too much for a map. Give fewer tics."
    )


def room(floor: Floor, port: Port, ignored: Sequence[str], sides: np.ndarray) -> dict[str, bytes]:
    special, controls = 0, []
    length = SURFACE_LENGTHS.get(floor.surface or "", floor.length)
    if floor.surface == "ice" and port.loading.ice:
        special = next(number for number, effects in port.loading.sector_types.items() if effects == port.loading.ice)
    elif length is not None and not {"floor.length", "floor.surface"} & set(ignored):
        special, controls = FRICTION_BIT, [Control(FRICTION_LINE, length)]
    for name, line in PUSH_LINES.items():
        if (vector := getattr(floor, name)) and f"floor.{name}" not in ignored:
            special, controls = special | PUSHER_BIT, [*controls, Control(line, vector.x, vector.y)]
    return strip_map([Strip(int(sides[0]), 0, ROOM_HEIGHT, special, controls)], int(sides[1]))


def is_in_doom_format(lumps: Mapping[str, bytes]) -> bool:
    return not {"BEHAVIOR", "TEXTMAP"} & set(lumps)


def with_friction_lines(found: MapLumps, lengths: Mapping[str, int]) -> dict[str, bytes]:
    """Each tag's own friction lines give way to a new one, which lies outside the map."""
    lines, sectors, vertices = (
        found.records(lump, record).copy()
        for lump, record in (("LINEDEFS", LINEDEF), ("SECTORS", SECTOR), ("VERTEXES", VERTEX))
    )
    west, south = int(vertices["x"].min()), int(vertices["y"].min()) - BELOW_THE_MAP
    for tag, length in lengths.items():
        sectors["special"][sectors["tag"] == int(tag)] |= FRICTION_BIT
        lines["special"][(lines["special"] == FRICTION_LINE) & (lines["tag"] == int(tag))] = 0
        added = (len(vertices), len(vertices) + 1, IMPASSABLE, FRICTION_LINE, int(tag), 0, NO_SIDE)
        start = min(west, np.iinfo(np.int16).max - length)
        lines = np.append(lines, np.array(added, LINEDEF))
        vertices = np.append(vertices, np.array([(start, south), (start + length, south)], VERTEX))
    return found.lumps | {"LINEDEFS": lines.tobytes(), "SECTORS": sectors.tobytes(), "VERTEXES": vertices.tobytes()}


def without_textures(lumps: Mapping[str, bytes]) -> dict[str, bytes]:
    """An engine may stop at one that it lacks, and none affects movement."""
    stored = lumps.get("SIDEDEFS", b"")
    sides = np.frombuffer(stored, SIDEDEF, len(stored) // SIDEDEF.itemsize).copy()
    sides["textures"] = NO_TEXTURES
    return dict(lumps) | ({"SIDEDEFS": sides.tobytes()} if stored else {})


def _thing_block(thing: np.void) -> str:
    keys = {"x": "x", "y": "y", "height": "rise", "angle": "angle", "type": "type", "id": "id"}
    numbers = "".join(f"{key} = {thing[name]}; " for key, name in keys.items())
    switches = ("single", "class1", "class2", "class3", *(f"skill{skill}" for skill in range(1, 6)))
    return f"thing {{ {numbers}{''.join(f'{name} = true; ' for name in switches)}}}\n"


def with_things(lumps: Mapping[str, bytes], things: np.ndarray) -> dict[str, bytes]:
    """These, of `levels.things.THING`, replace the map's own, and are there at every skill."""
    if "TEXTMAP" in lumps:
        rest = re.sub(
            rb'(?is)\bthing\b(?:\s|//[^\n]*|/\*.*?\*/)*\{(?:"(?:[^"\\]|\\.)*"|[^"}])*\}', b"", lumps["TEXTMAP"]
        )
        textmap = b"\n".join([rest.rstrip(b"\0"), *(_thing_block(thing).encode() for thing in things)])
        return {"TEXTMAP": textmap} | {name: lumps[name] for name in lumps if name != "TEXTMAP"} | {"ENDMAP": b""}
    stored = np.zeros(len(things), THING if is_in_doom_format(lumps) else HEXEN_THING)
    for name in set(stored.dtype.names or ()) & set(things.dtype.names or ()):
        stored[name] = things[name]
    stored["flags"] = 0x7 if is_in_doom_format(lumps) else 0x7 | 0x7 << HEXEN_CLASS_SHIFT | HEXEN_SINGLE_PLAYER
    return dict.fromkeys(LUMP_ORDER, b"") | dict(lumps) | {"THINGS": stored.tobytes()}
