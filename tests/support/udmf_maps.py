"""Writes small UDMF maps: a row of rooms from west to east, with control lines in closets of their own."""

import itertools
import json
from pathlib import Path

from mobjsim.runners.engines.maps import wad_of

START = {"x": 0, "y": 0, "type": 1}


def _block(kind, keys):
    return f"{kind} {{ {' '.join(f'{key} = {json.dumps(value)};' for key, value in keys.items())} }}\n"


def textmap(namespace, rooms, controls=(), things=(), start=START):
    """A room is its sector's keys, with a `width`, and with `door` for the keys of the line to its west.

    The first room begins at x = -512. A control is its line's keys, with `dx` and `dy`. The north wall slants.
    """
    blocks = {kind: [] for kind in ("vertex", "linedef", "sidedef", "sector", "thing")}

    def add(kind, keys):
        if kind == "vertex" and keys in blocks[kind]:
            return blocks[kind].index(keys)
        blocks[kind].append(keys)
        return len(blocks[kind]) - 1

    def add_sector(keys):
        return add("sector", {"heightceiling": 512, "texturefloor": "FLAT1", "textureceiling": "FLAT1"} | keys)

    def add_line(first, second, front, back=None, **keys):
        v1, v2 = (add("vertex", {"x": float(x), "y": float(y)}) for x, y in (first, second))
        keys["sidefront"] = add("sidedef", {"sector": front} | ({"texturemiddle": "STONE"} if back is None else {}))
        keys |= {"blocking": True} if back is None else {"sideback": add("sidedef", {"sector": back}), "twosided": True}
        add("linedef", {"v1": v1, "v2": v2} | keys)

    edges = list(itertools.accumulate((room.get("width", 4096) for room in rooms), initial=-512))
    for index, (room, (west, east)) in enumerate(zip(rooms, itertools.pairwise(edges), strict=True)):
        add_sector({key: value for key, value in room.items() if key not in ("width", "door")})
        corners = (west, -1024), (west, 600.25 + west / 16), (east, 600.25 + east / 16), (east, -1024)
        add_line(*corners[:2], index, index - 1 if index else None, **room.get("door", {}))
        add_line(*corners[1:3], index)
        add_line(corners[3], corners[0], index)
        if index == len(rooms) - 1:
            add_line(*corners[2:], index)
    for index, control in enumerate(controls):
        keys, x, y = dict(control), 1024 * index, -2048
        dx, dy, closet = keys.pop("dx", 64), keys.pop("dy", 0), add_sector({})
        corners = (x, y), (x + dx, y + dy), (x + dy, y - dx)
        for place in range(3):
            add_line(corners[place], corners[(place + 1) % 3], closet, **keys if place == 0 else {})
    for thing in [*things, start]:
        add("thing", {"single": True} | {f"skill{skill}": True for skill in range(1, 6)} | thing)
    return f'namespace = "{namespace}";\n' + "".join(_block(kind, one) for kind in blocks for one in blocks[kind])


def udmf_wad(namespace, rooms=({},), controls=(), things=(), behavior=b"", **lumps):
    text = textmap(namespace, rooms, controls, things)
    own = {"TEXTMAP": text.encode()} | ({"BEHAVIOR": behavior} if behavior else {}) | {"ENDMAP": b""}
    return wad_of(own | {name: lump if isinstance(lump, bytes) else lump.encode() for name, lump in lumps.items()})


def saved_udmf(*arguments, **keywords):
    Path("map.wad").write_bytes(udmf_wad(*arguments, **keywords))
    return {"wad": "map.wad"}
