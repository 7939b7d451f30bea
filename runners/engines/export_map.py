"""The map that a real engine is given for a run: a room in place of the endless floor, or a changed copy of a map."""

import itertools
import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ...sim.doom.api import (
    BLOCK,
    FRICTION_BIT,
    FRICTION_LINE,
    HEXEN_CLASS_SHIFT,
    HEXEN_SINGLE_PLAYER,
    HEXEN_THING,
    LINEDEF,
    NO_SIDE,
    SECTOR,
    SIDEDEF,
    THING,
    VERTEX,
    Floor,
    MapLumps,
    Port,
    floor_as_sector,
)
from ...sim.errors import InputError
from .maps import ALL_SKILLS, BLOCKMAP_MARGIN, IMPASSABLE, TWO_SIDED, Control, Strip, strip_map

ROOM_HEIGHT, ROOM_MARGIN = 16384, 256
WIDEST_ROOM, MOST_BLOCKS = 32000, 32000  # so that lengths and the blockmap's offsets fit in 16 bits
BELOW_THE_MAP = 64
WALLS = 4  # These are a room's first lines.
SKY, SKY_DEPTH = b"F_SKY1", 4096  # The sky comes down so far below the floor, under any shot.
ALL_CLASSES = 7
# A block of TEXTMAP with its keyword, or a comment, which is matched so that what it holds is passed over.
_COMMENT = rb"//[^\n]*+|/\*.*?\*/"
_STRING = rb'"(?:[^"\\]|\\.)*+"'
_BLOCK = re.compile(
    rb"%b|%b|\b(\w++)(?:\s|%b)*+\{(?:%b|%b|[^}])*+\}" % (_COMMENT, _STRING, _COMMENT, _COMMENT, _STRING), re.S
)


@dataclass(frozen=True)
class Placing:
    """Changes to a map's things. The things are `MAP_THING` records, and the map's own are named by index."""

    replaced: dict[int, np.void]
    added: np.ndarray
    removed: frozenset[int] = frozenset()
    place: int | None = None  # The added things go before the map's thing of this index, or else at the end.

    def __bool__(self) -> bool:
        return bool(self.replaced or len(self.added) or self.removed)


def _sides(reach: np.ndarray) -> np.ndarray | None:
    """Gives the sides of a room that reaches this far from its centre, or None if no map can be so large.

    Its blocks lie where those of the endless floor do, since they decide the order in which mobjs are met.
    """
    sides = 2 * (np.ceil((reach + ROOM_MARGIN + BLOCKMAP_MARGIN) / BLOCK).astype(np.int64) * BLOCK - BLOCKMAP_MARGIN)
    return sides if sides.max() <= WIDEST_ROOM and (sides // BLOCK + 2).prod() <= MOST_BLOCKS else None


def room_for(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Gives the centre and the sides of a room that holds these points. The centre is the origin if it can be."""
    middle = np.round((points.min(axis=0) + points.max(axis=0)) / (2 * BLOCK)).astype(np.int64) * BLOCK
    for centre in np.zeros(2, np.int64), middle:
        if (sides := _sides(np.abs(points - centre).max(axis=0))) is not None:
            return centre, sides
    width, depth = np.ptp(points, axis=0)
    raise InputError(
        f"the run covers {width:,.0f} by {depth:,.0f} units, which is too much for a map. Give fewer tics."
    )


def room(floor: Floor, port: Port, ignored: set[str], sides: np.ndarray) -> dict[str, bytes]:
    special, lines = floor_as_sector(floor, port, ignored)
    return strip_map([Strip(int(sides[0]), 0, ROOM_HEIGHT, special, [Control(*line) for line in lines])], int(sides[1]))


def under_open_sky(lumps: Mapping[str, bytes]) -> dict[str, bytes]:
    """Turns a room's walls into sky. Shots and missiles vanish there with no puff, blast or random call."""
    lines, sides, sectors = (
        np.frombuffer(lumps[name], record).copy()
        for name, record in (("LINEDEFS", LINEDEF), ("SIDEDEFS", SIDEDEF), ("SECTORS", SECTOR))
    )
    outside = np.array([(-SKY_DEPTH, -SKY_DEPTH, b"FLAT1", SKY, 160, 0, 0)], SECTOR)
    sectors["ceiling_flat"], sides = SKY, np.append(sides, sides[:1])
    sides["sector"][-1] = len(sectors)
    lines["flags"][:WALLS], lines["back"][:WALLS] = IMPASSABLE | TWO_SIDED, len(sides) - 1
    changed = {"LINEDEFS": lines, "SIDEDEFS": sides, "SECTORS": np.append(sectors, outside)}
    return dict(lumps) | {name: records.tobytes() for name, records in changed.items()}


def is_in_doom_format(lumps: Mapping[str, bytes]) -> bool:
    return not {"BEHAVIOR", "TEXTMAP"} & set(lumps)


def with_friction_lines(found: MapLumps, lengths: Mapping[str, int]) -> dict[str, bytes]:
    """Replaces each tag's own friction lines by a new one, which lies outside the map."""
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


def _thing_block(thing: np.void) -> bytes:
    keys = {"x": "x", "y": "y", "height": "rise", "angle": "angle", "type": "type", "id": "id"}
    numbers = "".join(f"{key} = {thing[name]}; " for key, name in keys.items())
    switches = ("single", "class1", "class2", "class3", *(f"skill{skill}" for skill in range(1, 6)))
    return f"thing {{ {numbers}{''.join(f'{name} = true; ' for name in switches)}}}".encode()


def _textmap_with_things(textmap: bytes, placing: Placing) -> bytes:
    indices, added = itertools.count(), list(map(_thing_block, placing.added))

    def changed(found: re.Match[bytes]) -> bytes:
        index = next(indices) if (found[1] or b"").lower() == b"thing" else None
        own = _thing_block(placing.replaced[index]) if index in placing.replaced else found[0]
        before = added if index is not None and index == placing.place else []
        return b"\n".join([*before, b"" if index in placing.removed else own])

    return b"\n".join([_BLOCK.sub(changed, textmap).rstrip(b"\0"), *(added if placing.place is None else [])])


def with_things(lumps: Mapping[str, bytes], placing: Placing) -> dict[str, bytes]:
    """New things are there at every skill. The map's other things stay as they are, in their order."""
    if "TEXTMAP" in lumps:
        return dict(lumps) | {"TEXTMAP": _textmap_with_things(lumps["TEXTMAP"], placing)}
    is_doom, content = is_in_doom_format(lumps), lumps["THINGS"]
    layout = THING if is_doom else HEXEN_THING
    own, added = (
        np.frombuffer(content, layout, len(content) // layout.itemsize).copy(),
        np.zeros(len(placing.added), layout),
    )
    for name in "x", "y", "angle", "type":
        own[name][list(placing.replaced)] = [thing[name] for thing in placing.replaced.values()]
        added[name] = placing.added[name]
    added["flags"] = ALL_SKILLS if is_doom else ALL_SKILLS | ALL_CLASSES << HEXEN_CLASS_SHIFT | HEXEN_SINGLE_PLAYER
    is_kept, place = (
        ~np.isin(np.arange(len(own)), list(placing.removed)),
        len(own) if placing.place is None else placing.place,
    )
    things = own[:place][is_kept[:place]], added, own[place:][is_kept[place:]]
    return dict(lumps) | {"THINGS": b"".join(some.tobytes() for some in things)}
