"""Finds what a map and its files have that could change movement but is not simulated, and tells the user."""

import re
from dataclasses import dataclass

import numpy as np

from ...errors import LISTED_CHOICES, listing
from ..formats.lumps import Contents, MapLumps
from ..formats.raw_map import RawMap
from ..ports.loading import Loading
from ..ports.readers import MapFormat, Reader
from ..ports.zdoom import HEXEN_NUMBERED_LINES, ZDOOM_HEXEN_NUMBERED_SECTORS
from .control_lines import DRIVEN_BY_A_SECTOR

EMPTY_BEHAVIOR = 24  # A BEHAVIOR lump of up to this many bytes has no scripts.
VERTEX_HEIGHTS = ("zfloor", "zceiling")  # Even a value of 0 makes a slope.
MOVING_KEYS = {  # These keys of a UDMF sector act on movement, unless they have these values.
    "gravity": 1,
    "friction": -1,
    "frictionfactor": 0.90625,
    "movefactor": 0.03125,
    "waterzone": False,
    "damageamount": 0,
    "xthrust": 0,
    "ythrust": 0,
}

# These are in Hexen's numbering.
SCROLL_FLOOR = 223
STATIC_INIT, GRAVITY_AND_DAMAGE = 190, (0, 2)
# These mask a sector's plain type, and its bits for damage, friction and pushers.
_TYPE_BITS, _MOVING_BITS = 0xFF, 0x1B00


@dataclass(frozen=True)
class _Signs:
    """The things in a map that show that it uses a feature."""

    specials: tuple[int, ...] = ()  # These are in Hexen's numbering. `Reader` has those in Doom's.
    things: tuple[int, ...] = ()
    keys: tuple[str, ...] = ()  # These may be in any UDMF block.


FEATURES = {
    "slopes": _Signs(
        (118, 181),
        (1500, 1501, 1504, 1505, *range(9500, 9504), 9510, 9511),
        (*VERTEX_HEIGHTS, *(f"{plane}plane_{term}" for plane in ("floor", "ceiling") for term in "ab")),
    ),
    "3D floors": _Signs((160,), keys=("midtex3d",)),
    "portals": _Signs((57, 107, 156, 300, 301), keys=("portal", "portalfloor", "portalceiling")),
    "polyobjects": _Signs((1, 5), tuple(range(9300, 9304))),
    "scripts": _Signs((*range(80, 86), 158, 226)),
    "conveyors driven by moving sectors": _Signs(),
    "lines that set gravity or damage": _Signs(),
}
_LUMPS = {
    "DECORATE": "kinds of thing",
    "ZSCRIPT": "kinds and rules",
    "EDFROOT": "kinds and rules",
    "LOADACS": "scripts",
}

_MAPINFO_WORD = re.compile(rb'"[^"\n]*+"?|(?://|;)[^\n]*+|/\*.*?(?:\*/|\Z)|\b(gravity|aircontrol)\b', re.S)


def _notes_on_files(contents: Contents) -> list[str]:
    notes = []
    for lump in contents.lumps:
        if lump.name in _LUMPS and lump.size:
            notes.append(f"{lump.file}: the {_LUMPS[lump.name]} in {lump.name} are not simulated.")
    for name in "MAPINFO", "ZMAPINFO":
        for file, text in contents.texts(name):
            if words := sorted({found[1].decode() for found in _MAPINFO_WORD.finditer(text.lower()) if found[1]}):
                notes.append(f"{file}: what {name} sets for {listing(words)} is not simulated.")
    return notes


def _features_of(lumps: MapLumps, raw_map: RawMap, reader: Reader) -> list[str]:
    lines, is_hexen = raw_map.linedefs, raw_map.numbering is MapFormat.HEXEN
    specials, things = set(np.unique(lines["special"]).tolist()), set(np.unique(raw_map.things["type"]).tolist())
    blocks = (block for of_a_kind in raw_map.blocks.values() for block in of_a_kind)
    keys = {key for block in blocks for key, value in block.items() if value or key in VERTEX_HEIGHTS}
    found = {
        name: specials.intersection(signs.specials if is_hexen else reader.unsimulated_lines.get(name, ()))
        or things.intersection(signs.things + reader.unsimulated_things.get(name, ()))
        or keys.intersection(signs.keys)
        for name, signs in FEATURES.items()
    }
    _, bits, carries, *_ = lines["arguments"][lines["special"] == SCROLL_FLOOR].T
    _, initialised, *_ = lines["arguments"][lines["special"] == STATIC_INIT].T
    others = {
        "lines that set gravity or damage": is_hexen and np.isin(initialised, GRAVITY_AND_DAMAGE).any(),
        "conveyors driven by moving sectors": ((bits & DRIVEN_BY_A_SECTOR != 0) & (carries > 0)).any(),
        "3D floors": not is_hexen and (lines["flags"] & reader.solid_middle_flag).any(),
        "scripts": len(lumps.lumps.get("BEHAVIOR", b"")) > EMPTY_BEHAVIOR,
    }
    return [name for name in FEATURES if found[name] or others.get(name)]


def ignores_numbering(loading: Loading, numbering: MapFormat) -> bool:
    """Says whether the port reads the map, but gives no meaning to its control lines and sector types."""
    return not (numbering is loading.reader.map_format or numbering is MapFormat.DOOM or loading.control_lines)


def is_moving_type(types: np.ndarray) -> np.ndarray:
    """Says which sector types, in ZDoom's numbering, act on movement."""
    return np.isin(types & _TYPE_BITS, list(ZDOOM_HEXEN_NUMBERED_SECTORS)) | (types & _MOVING_BITS != 0)


def _ignored_by(loading: Loading, raw_map: RawMap) -> list[str]:
    """Lists the keys, specials and sector types that this port ignores, but that move things in another."""
    sectors = raw_map.blocks.get("sector", ())
    keys = {key for sector in sectors for key, value in sector.items() if value != MOVING_KEYS.get(key)}
    ignored = [f"sector key {key}" for key in MOVING_KEYS if key in keys and key not in loading.sector_keys]
    if not ignores_numbering(loading, raw_map.numbering):
        return ignored
    types = raw_map.sectors["special"]
    is_moving = is_moving_type(types)
    ignored += [f"line special {one}" for one in HEXEN_NUMBERED_LINES if one in raw_map.linedefs["special"]]
    return ignored + [f"sector type {one}" for one in np.unique(types[is_moving])[:LISTED_CHOICES]]


def note_unsimulated(lumps: MapLumps, raw_map: RawMap, contents: Contents, loading: Loading) -> None:
    lumps.notes.extend(_notes_on_files(contents))
    if features := _features_of(lumps, raw_map, loading.reader):
        lumps.note(f"has {listing(features)}, which are not simulated.")
    if ignored := _ignored_by(loading, raw_map):
        lumps.note(f"has what is not simulated under this port: {listing(ignored)}.")
