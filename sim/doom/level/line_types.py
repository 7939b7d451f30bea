"""The line types that start doors, lifts, floors, crushers, stairs, teleports and exits.

None of these is simulated. The lines on which P_CrossSpecialLine or a monster's P_UseSpecialLine would act are marked,
so that a run can say when it set one off.
"""

import numpy as np

from ..ports.loading import Loading
from ..ports.readers import MapFormat

_CROSSED = (
    *(2, 3, 4, 5, 6, 8, 10, 16, 19, 22, 25, 30, 36, 37, 38, 39, 40, 44, 52, 53, 56, 58, 59, 72, 73, 75, 76, 77),
    *(82, 83, 84, 86, 87, 88, 90, 91, 92, 93, 94, 95, 96, 97, 98, 100, 105, 106, 107, 108, 109, 110, 119, 120),
    *(121, 124, 128, 129, 130, 141),
)
_CROSSED_BY_MONSTERS = (4, 10, 39, 88, 97, 125, 126)
_OPENED_BY_MONSTERS = (1,)

_EXTENDED_CROSSED = (*range(142, 153), 155, 199, 200, 201, 202, 207, 208, 212, 219, 220, 227, 228, 231, 232, 235, 236)
_EXTENDED_CROSSED_BY_ALL = (207, 208, 243, 244, 262, 263)
_EXTENDED_CROSSED_BY_MONSTERS = tuple(range(264, 270))
_EXTENDED_STAIRS = (256, 257)
_EXTENDED_OPENED_BY_MONSTERS = (174, 195, 209, 210)

# These only scroll textures, change lights, name lines or play sounds.
_HARMLESS_IN_HEXEN = (0, *range(100, 104), *range(109, 117), 121, 140)
_ON_CROSSING, _ON_MONSTER_CROSSING = 0, 2

# Boom's generalised types are bit fields, in ranges that start at these numbers. The bit that admits monsters differs
# from range to range.
_CRUSHERS, _LOCKED_DOORS, _DOORS, _PLANES, _END = 0x2F80, 0x3800, 0x3C00, 0x4000, 0x8000


def _generalised_for_monsters(special: np.ndarray) -> np.ndarray:
    """Says which of Boom's generalised line types a monster can set off."""
    changes_texture = special & 0xC00 != 0
    return np.select(
        [special >= _PLANES, special >= _DOORS, special >= _LOCKED_DOORS],
        [(special & 0x20 != 0) & ~changes_texture, special & 0x80 != 0, False],
        special & 0x20 != 0,
    )


def _mark_by_activation(lines: np.ndarray, flags: np.ndarray) -> None:
    """Marks the lines of a map in Hexen's numbering, where a line's flags say what sets its special off."""
    moves_things, activation = ~np.isin(lines["special"], _HARMLESS_IN_HEXEN), flags >> 10 & 7
    lines["players_trigger"] = moves_things & (activation == _ON_CROSSING)
    lines["monsters_trigger"] = moves_things & (activation == _ON_MONSTER_CROSSING)


def mark_triggers(lines: np.ndarray, flags: np.ndarray, loading: Loading) -> None:
    """Sets `players_trigger`, `monsters_trigger` and `monsters_open` on each line."""
    if loading.numbering is MapFormat.HEXEN:
        _mark_by_activation(lines, flags)
        return
    special = lines["special"]
    lines["players_trigger"] = np.isin(special, _CROSSED + loading.further_triggers)
    lines["monsters_trigger"] = np.isin(special, _CROSSED_BY_MONSTERS)
    lines["monsters_open"] = np.isin(special, _OPENED_BY_MONSTERS)
    if not loading.has_extended_triggers:
        return
    lines["players_trigger"] |= np.isin(special, _EXTENDED_CROSSED + _EXTENDED_CROSSED_BY_ALL + _EXTENDED_STAIRS)
    lines["monsters_trigger"] |= np.isin(special, _EXTENDED_CROSSED_BY_ALL + _EXTENDED_CROSSED_BY_MONSTERS)
    lines["monsters_open"] |= np.isin(special, _EXTENDED_OPENED_BY_MONSTERS)

    is_generalised = (special >= _CRUSHERS) & (special < _END)
    trigger = special >> 1 & 3  # The values 0 to 3 are walk, switch, gun and push.
    for_monsters = is_generalised & _generalised_for_monsters(special)
    lines["players_trigger"] |= is_generalised & (trigger == 0)
    lines["monsters_trigger"] |= for_monsters & (trigger == 0)
    lines["monsters_open"] |= for_monsters & (trigger & 1 == 1)
