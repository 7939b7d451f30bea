"""Tells the user of whatever a map and its files have that is not simulated, or that is in none of the lists."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...errors import listing
from ..formats.lumps import MapLumps
from ..formats.raw_map import RawMap
from ..ports.hexen_numbering import HARMLESS_TYPES, KNOWN_SPECIALS
from ..ports.loading import Loading
from ..ports.readers import MapFormat, Reader
from ..ports.udmf_keys import MOVING, is_known
from ..state.specials import Effect
from .control_lines import DRIVEN_BY_A_SECTOR
from .line_actions import line_types

EMPTY_BEHAVIOR = 24  # A BEHAVIOR lump of up to this many bytes has no scripts.
SCROLL_FLOOR = 223  # This is in Hexen's numbering.
_TYPE_BITS = 0xFF  # In Hexen's numbering, Boom's bits lie above these.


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
        ("zfloor", "zceiling", *(f"{plane}plane_{term}" for plane in ("floor", "ceiling") for term in "abcd")),
    ),
    "3D floors": _Signs((160,), keys=("midtex3d",)),
    "portals": _Signs(
        (57, 107, 156, 300, 301), keys=("portal", "lowerportal", "upperportal", "portalfloor", "portalceiling")
    ),
    "polyobjects": _Signs((1, 5), tuple(range(9300, 9304))),
    "scripts": _Signs((*range(80, 86), 158, 226)),
    "conveyors driven by moving sectors": _Signs(),
    "linked sectors": _Signs((51,), keys=("attachfloor", "attachceiling")),
    "water to swim in": _Signs(),
    "things that act on their sector": _Signs(),
}


def things_of_feature(feature: str, reader: Reader) -> tuple[int, ...]:
    return FEATURES[feature].things + reader.unsimulated_things.get(feature, ())


def moving_keys(raw_map: RawMap) -> dict[tuple[str, str], list[int]]:
    """Gives each UDMF key that would change movement in some engine, with its kind, and the blocks that have it."""
    found = defaultdict(list)
    for kind, blocks in raw_map.blocks.items():
        usual = MOVING[kind]
        for index, block in enumerate(blocks):
            for key in () if usual.keys().isdisjoint(block) else usual.keys() & block.keys():
                if block[key] != usual[key]:
                    found[kind, key].append(index)
    return found


def unlisted_specials(specials: np.ndarray, loading: Loading) -> list[int]:
    """Gives those of a map's line specials that are in none of the port's lists, though its engine may know them."""
    unlisted = set(np.unique(specials).tolist()) - {0}
    if loading.numbering is MapFormat.HEXEN:
        return sorted(unlisted - KNOWN_SPECIALS)
    if loading.harmless_line_types is None:
        return []
    effects = line_types(has_boom_types=True, has_walk_over_crushers=True)["effect"]
    unlisted.difference_update(
        loading.harmless_line_types, loading.control_lines, *loading.reader.unsimulated_lines.values()
    )
    return sorted(one for one in unlisted if not (0 < one < len(effects) and effects[one] != Effect.NONE))


def _unlisted_types(raw_map: RawMap, loading: Loading) -> list[int]:
    """In Doom's numbering every port has all of its engine's sector types, so this is only for Hexen's."""
    if raw_map.numbering is not MapFormat.HEXEN:
        return []
    types = raw_map.sectors["special"] & _TYPE_BITS if loading.sector_bits else raw_map.sectors["special"]
    return sorted(set(types.tolist()) - {*HARMLESS_TYPES, *loading.sector_types, loading.tagged_current_type})


def _features_of(lumps: MapLumps, raw_map: RawMap, reader: Reader, keys: set[str]) -> list[str]:
    lines, is_hexen = raw_map.linedefs, raw_map.numbering is MapFormat.HEXEN
    specials, things = set(np.unique(lines["special"]).tolist()), set(np.unique(raw_map.things["type"]).tolist())
    found = {
        name: specials.intersection(signs.specials if is_hexen else reader.unsimulated_lines.get(name, ()))
        or things.intersection(things_of_feature(name, reader))
        or keys.intersection(signs.keys)
        for name, signs in FEATURES.items()
    }
    _, bits, carries, *_ = lines["arguments"][lines["special"] == SCROLL_FLOOR].T
    others = {
        "conveyors driven by moving sectors": ((bits & DRIVEN_BY_A_SECTOR != 0) & (carries > 0)).any(),
        "3D floors": not (is_hexen or raw_map.blocks) and (lines["flags"] & reader.solid_middle_flag).any(),
        "scripts": len(lumps.lumps.get("BEHAVIOR", b"")) > EMPTY_BEHAVIOR,
    }
    return [name for name in FEATURES if found[name] or others.get(name)]


def _named(keys: Iterable[tuple[str, str]]) -> list[str]:
    return [f"{kind} key {key:.40}" for kind, key in sorted(keys)]


def note_unsimulated(lumps: MapLumps, raw_map: RawMap, loading: Loading) -> None:
    used, ours = set(moving_keys(raw_map)), loading.udmf_keys
    unsimulated, of_features = used & ours.unsimulated, {key for signs in FEATURES.values() for key in signs.keys}
    every_key = {(kind, key) for kind, blocks in raw_map.blocks.items() for key in set().union(*blocks)}
    remarks = {
        "has {}, which are not simulated.": _features_of(
            lumps, raw_map, loading.reader, {key for _, key in unsimulated}
        ),
        "has what is not simulated under this port: {}.": [
            *_named(one for one in unsimulated if one[1] not in of_features),
            *(f"line special {one}" for one in unlisted_specials(raw_map.linedefs["special"], loading)),
        ],
        "has what this port's engine ignores: {}.": [
            *_named(used - ours.simulated - ours.unsimulated),
            *(f"sector type {one}" for one in _unlisted_types(raw_map, loading)),
        ],
        "has what no known engine reads: {}.": _named(one for one in every_key if not is_known(*one)),
    }
    for remark, names in remarks.items():
        if names:
            lumps.note(remark.format(listing(names)))
