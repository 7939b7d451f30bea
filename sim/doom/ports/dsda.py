"""What dsda-doom makes of a map in Hexen's numbering, and of MAPINFO. MBF21 takes both from here."""

from ..fixed import FRACUNIT, ORIG_FRICTION_FACTOR
from .control_lines import HEXEN_NUMBERED_LINES, Control
from .doom import hurts
from .hexen_numbering import DOOM_TYPES, HAZARDS, LAVA, RAVEN_CURRENTS, STRIFE_CURRENT, ZDOOM_ICE
from .loading import SectorBits
from .mapinfo_keys import Key, MapInfoKeys, flag, words
from .raven import EAST, WINDS
from .udmf_keys import DSDA_KEYS

USUAL_GRAVITY = 800
LEAST_SLOWING_CONTROL = 0x100  # With more air control than this, the air has friction.


def _air_control(share: float) -> dict[str, int]:
    control = int(share * FRACUNIT)
    friction = 65560 - (control * 6168 >> 16) if control > LEAST_SLOWING_CONTROL else FRACUNIT
    return {"air_control": control, "air_friction": friction}


_GRAVITY = {
    "gravity": Key(lambda gravity: {"gravity": int(gravity * FRACUNIT) // USUAL_GRAVITY}, 0, 24_000),
    "nogravity": flag(gravity=0),
    "nojump": flag(),
}
_UNSIMULATED = words("passover filterstarts useplayerstartz")
_FOR_BLASTS = words("verticalexplosionthrust explodein3d")
# On a map in Doom's numbering the whole game may run, which has no air control. Allowing jumps gives a little.
DOOM_NUMBERED_MAPINFO = MapInfoKeys(
    ("MAPINFO",), _GRAVITY, _UNSIMULATED | words("aircontrol allowjump"), for_blasts=_FOR_BLASTS, needs_preference=True
)
_MAPINFO = MapInfoKeys(
    ("MAPINFO",),
    _GRAVITY | {"allowjump": flag(), "aircontrol": Key(_air_control, 0, 4)},
    _UNSIMULATED,
    for_blasts=_FOR_BLASTS,
    needs_preference=True,
    implied={"allowjump": ("aircontrol", "0.00390625")},
)

HEXEN_NUMBERED = {
    "family": "dsda",
    "rules": {"steps_keep_height": True},
    "sector_types": {
        **DOOM_TYPES,
        **LAVA,
        **HAZARDS,
        **WINDS,
        **RAVEN_CURRENTS,
        79: ZDOOM_ICE,
        84: hurts(5) | {"flow": ORIG_FRICTION_FACTOR * 28, "flow_angle": EAST},
        115: hurts(10_000, 1),
    },
    "tagged_current_type": STRIFE_CURRENT,
    "old_sector_types": {},
    "sector_bits": SectorBits(shift=3, keep_type=True),
    "control_lines": HEXEN_NUMBERED_LINES | {58: Control.CONVEYOR_COPY, 190: Control.STATIC_INIT},
    "copies_only_own_conveyors": True,
    "point_force_is_polar": True,
    "has_fixed_gravity": True,
    "udmf_keys": DSDA_KEYS,
    "mapinfo_keys": _MAPINFO,
}
