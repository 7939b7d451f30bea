"""Naming what a map and its files have that could change movement, but is not simulated."""

import re
from dataclasses import dataclass

import numpy as np

from ..errors import listing
from ..rules.readers import MapFormat, Reader
from .drafts import Draft
from .lumps import Contents, MapLumps

EMPTY_BEHAVIOR = 24  # bytes
SCROLL_FLOOR, DRIVEN_BITS = 223, 0x3  # in Hexen's numbering


@dataclass(frozen=True)
class _Signs:
    specials: tuple[int, ...] = ()  # in Hexen's numbering; each engine has its own in Doom's
    things: tuple[int, ...] = ()
    keys: tuple[str, ...] = ()  # of any UDMF block


_FEATURES = {
    "slopes": _Signs(
        (118, 181),
        (1500, 1501, 1504, 1505, *range(9500, 9504), 9510, 9511),
        ("zfloor", "zceiling", *(f"{plane}plane_{term}" for plane in ("floor", "ceiling") for term in "ab")),
    ),
    "3D floors": _Signs((160,), keys=("midtex3d",)),
    "portals": _Signs((57, 107, 156, 300, 301), keys=("portal", "portalfloor", "portalceiling")),
    "polyobjects": _Signs((1, 5), tuple(range(9300, 9304))),
    "scripts": _Signs((*range(80, 86), 158, 226)),
    "conveyors driven by moving sectors": _Signs(),
}
_LUMPS = {
    "DECORATE": "kinds of thing",
    "ZSCRIPT": "kinds and rules",
    "EDFROOT": "kinds and rules",
    "LOADACS": "scripts",
}

_DEHACKED_LINE = re.compile(rb"^[ \t]*+(?:([^#=\n][^=\n]*+)=|(\[\w++\]|[a-z]++)(?:[ \t]++\d|[ \t]*+\r?$))", re.M)
_ACTING_SECTIONS = (b"thing", b"frame", b"pointer", b"misc", b"[codeptr]")
_COSMETIC_FIELD = re.compile(rb"sprite|sound|blood color|translucency|id[k]?fa|god mode|bfg cells|initial bullets")
_MAPINFO_WORD = re.compile(rb'"[^"\n]*+"?|(?://|;)[^\n]*+|/\*.*?(?:\*/|\Z)|\b(gravity|aircontrol)\b', re.S)


def _changes_behaviour(dehacked: bytes) -> bool:
    section = b""
    for line in _DEHACKED_LINE.finditer(dehacked.lower()):
        field, heading = line.groups()
        section = heading or section
        if field and section in _ACTING_SECTIONS and not _COSMETIC_FIELD.search(field):
            return True
    return False


def _notes_on_files(contents: Contents) -> list[str]:
    notes = [
        f"{file}: its DeHackEd changes are not simulated."
        for file, text in contents.texts("DEHACKED")
        if _changes_behaviour(text)
    ]
    for lump in contents.lumps:
        if lump.name in _LUMPS and lump.size:
            notes.append(f"{lump.file}: the {_LUMPS[lump.name]} in {lump.name} are not simulated.")
    for name in "MAPINFO", "ZMAPINFO":
        for file, text in contents.texts(name):
            if words := sorted({found[1].decode() for found in _MAPINFO_WORD.finditer(text.lower()) if found[1]}):
                notes.append(f"{file}: what {name} sets for {listing(words)} is not simulated.")
    return notes


def _features_of(lumps: MapLumps, draft: Draft, reader: Reader) -> list[str]:
    lines, is_hexen = draft.linedefs, draft.numbering is MapFormat.HEXEN
    specials, things = set(np.unique(lines["special"]).tolist()), set(np.unique(draft.things["type"]).tolist())
    blocks = (block for of_a_kind in draft.blocks.values() for block in of_a_kind)
    keys = {key for block in blocks for key, value in block.items() if value}
    found = {
        name: specials.intersection(signs.specials if is_hexen else reader.unsimulated_lines.get(name, ()))
        or things.intersection(signs.things + reader.unsimulated_things.get(name, ()))
        or keys.intersection(signs.keys)
        for name, signs in _FEATURES.items()
    }
    _, bits, carries, *_ = lines["arguments"][lines["special"] == SCROLL_FLOOR].T
    others = {
        "conveyors driven by moving sectors": ((bits & DRIVEN_BITS != 0) & (carries > 0)).any(),
        "3D floors": not is_hexen and (lines["flags"] & reader.solid_middle_flag).any(),
        "scripts": len(lumps.lumps.get("BEHAVIOR", b"")) > EMPTY_BEHAVIOR,
    }
    return [name for name in _FEATURES if found[name] or others.get(name)]


def note_unsimulated(lumps: MapLumps, draft: Draft, contents: Contents, reader: Reader) -> None:
    lumps.notes.extend(_notes_on_files(contents))
    if features := _features_of(lumps, draft, reader):
        lumps.note(f"has {listing(features)}, which are not simulated.")
