"""Rewrites one small map in each of the forms that people's files take."""

import io
import struct
import zipfile
import zlib
from pathlib import Path

import numpy as np
from mobjsim.runners.engines.maps import wad_of
from mobjsim.sim.doom.formats import binary_maps, nodes
from mobjsim.sim.doom.formats.load_order import read_files
from mobjsim.sim.doom.formats.wad import read_map
from mobjsim.sim.doom.level.loading import load_level
from mobjsim.sim.doom.ports.registry import PORTS
from support import DATA, rows, scenario

MAPS = DATA / "reference" / "maps"
BUILT_LUMPS = ("SEGS", "SSECTORS", "NODES", "REJECT", "BLOCKMAP")
NODE_FORMATS = ("xNd4", *(start + rest for rest in ("NOD", "GLN", "GL2", "GL3") for start in "XZ"))
PLACE = {"x": -858, "y": 852}  # in the rough map
WANDERERS = {
    "tics": 350,
    "mobjs": {
        "runner": {"kind": "player", **PLACE, "input": [{"tics": 350, "move": "sr40", "turn": 128}]},
        "imps": {"kind": "light-monster", **PLACE, "count": 9, "scatter": {"width": 999, "depth": 999}},
    },
    "events": [{"op": "chase", "mobj": "imps", "target": "runner"}],
    "sweep": {"mobjs.runner.angle": [0, 100, 200, 300]},
}
DED = b"""# Ice that melts
Sector Type { ID = 256; Flags = friction | windplayer; Friction = 0.97; Wind speed = 0.05;
    Ticker chain = 6000; Ticker chain count = 1; Floor chain = 223; Floor chain flags = any; Floor chain count = 7; }
Copy Sector Type { ID = 7; Flags = "stf_gravity"; Gravity = 0.5; }
Line Type { ID = 6000; Class = sector_type; Count = -1; Flags2 = when_act | any; Target Ref = my; Sector Type = 7; }
Line Type { ID = 223; Class = chain_sequence; Count = -1; Flags2 = when_act | any; Ip1 = 6000; Ip2 = 1; Fp1 = 0.5; }
Line Type { ID = 1; Class = mimic_sector; Count = -1; Flags2 = when_act | any; Act chain = 223; Target Ref = index;
    Target Num = 1; Mimic Ref = index; Mimic Num = 0; }
"""
TERRAIN = b'splash Wet { smallclip 12 } terrain "Ice" modify { friction 1.8 } floor FLAT1 Ice'


def rough(game="boom"):
    """The lumps of a map with steps, ice, mud and slanting walls."""
    return read_map("", (MAPS / f"rough-10-mixed.{game}.wad").read_bytes(), None).lumps


def without(lumps, *names):
    return {name: lump for name, lump in lumps.items() if name not in names}


def table(lumps, name, layout):
    return np.frombuffer(lumps[name], layout).copy()


def edited(lumps, name, layout, row, **fields):
    records = table(lumps, name, layout)
    for field, value in fields.items():
        records[field][row] = value
    return lumps | {name: records.tobytes()}


def saved(content, name="mine.wad"):
    Path(name).write_bytes(wad_of(content) if isinstance(content, dict) else content)
    return name


def wandered(content, port="boom"):
    return rows(port=port, map={"wad": saved(content)}, **WANDERERS)


def notes(content, port="boom"):
    return scenario(port=port, map={"wad": saved(content)}, mobjs={"me": {"kind": "player", **PLACE}}).notes


def level(lumps, port="boom"):
    return load_level(read_files(("mine.wad", wad_of(lumps))), None, PORTS[port].loading)


def zip_of(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return stream.getvalue()


def _counted(records):
    return struct.pack("<I", len(records)) + b"".join(records)


def _wide_nodes(lumps, is_fine):
    def child(index):
        return index & 0x7FFF | index >> 15 << 31

    return [
        struct.pack("<4i" if is_fine else "<4h", *(part << 16 * is_fine for part in ray))
        + struct.pack("<16sII", boxes, child(front), child(back))
        for *ray, boxes, front, back in table(lumps, "NODES", nodes.NODE).tolist()
    ]


def with_nodes(lumps, signature):
    """The same tree in another format. In the GL formats each subsector gains a miniseg, which comes first."""
    segs, subsectors = table(lumps, "SEGS", nodes.SEG).tolist(), table(lumps, "SSECTORS", nodes.SUBSECTOR).tolist()
    tree = _wide_nodes(lumps, signature.endswith("GL3"))
    if signature == "xNd4":
        return lumps | {
            "SEGS": b"".join(struct.pack("<IIHHHH", *seg) for seg in segs),
            "SSECTORS": b"".join(struct.pack("<HI", *subsector) for subsector in subsectors),
            "NODES": b"xNd4\0\0\0\0" + b"".join(tree),
        }
    is_gl, line_code = "GL" in signature, "i" if signature[-1].isdigit() else "h"
    listed = [
        struct.pack(f"<II{line_code}B", start, end, line, side)
        for count, first in subsectors
        for start, end, _, line, side, _ in [(0, 0, 0, -1, 0, 0)] * is_gl + segs[first : first + count]
    ]
    counts = [struct.pack("<I", count + is_gl) for count, _ in subsectors]
    body = struct.pack("<II", len(lumps["VERTEXES"]) // 4, 0) + _counted(counts) + _counted(listed) + _counted(tree)
    lump = signature.encode() + (zlib.compress(body) if signature[0] == "Z" else body)
    return lumps | {"SEGS": b"", "SSECTORS": b"", "NODES": b"", "SSECTORS" if is_gl else "NODES": lump}


def as_hexen(lumps):
    """From Doom's format. Specials keep their numbers, and so change their meaning."""
    lines = [
        (start, end, flags, special, (tag, 90, 1, 0, 0), front, back)
        for start, end, flags, special, tag, front, back in table(lumps, "LINEDEFS", binary_maps.LINEDEF).tolist()
    ]
    things = [
        (0, x, y, 0, angle, number, 0x7E7, 0, 0, b"")
        for x, y, angle, number, _ in table(lumps, "THINGS", binary_maps.THING).tolist()
    ]
    return lumps | {
        "THINGS": np.array(things, binary_maps.HEXEN_THING).tobytes(),
        "LINEDEFS": np.array(lines, binary_maps.HEXEN_LINEDEF).tobytes(),
        "BEHAVIOR": b"",
    }


def _block(kind, **keys):
    return f"{kind} {{ {' '.join(f'{key} = {str(value).lower()};' for key, value in keys.items())} }}\n"


def as_udmf(lumps, namespace="doom", more=""):
    """From Doom's format."""
    text = f'namespace = "{namespace}";\n'
    for x, y in table(lumps, "VERTEXES", binary_maps.VERTEX).tolist():
        text += _block("vertex", x=float(x), y=y)
    for start, end, flags, special, tag, front, back in table(lumps, "LINEDEFS", binary_maps.LINEDEF).tolist():
        keys = {"blocking": bool(flags & 1), "blockmonsters": bool(flags & 2), "twosided": bool(flags & 4)}
        keys |= {"sideback": back} if back != binary_maps.NO_SIDE else {}
        text += _block("linedef", v1=start, v2=end, sidefront=front, special=special, arg0=tag, id=tag, **keys)
    for sector in table(lumps, "SIDEDEFS", binary_maps.SIDEDEF)["sector"]:
        text += _block("sidedef", sector=sector)
    for floor, ceiling, _, _, _, special, tag in table(lumps, "SECTORS", binary_maps.SECTOR).tolist():
        flats = {"texturefloor": '"flat1"', "textureceiling": '"flat1"'}
        text += _block("sector", heightfloor=floor, heightceiling=ceiling, special=special, id=tag, **flats)
    for x, y, angle, number, _ in table(lumps, "THINGS", binary_maps.THING).tolist():
        text += _block("thing", x=x, y=y, angle=angle, type=number, single=True, skill3=True)
    return {"TEXTMAP": (text + more).encode(), "ZNODES": with_nodes(lumps, "XGL3")["SSECTORS"], "ENDMAP": b""}
