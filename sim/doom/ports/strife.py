"""Strife, as changes to Doom."""

from ..fixed import FRACUNIT
from ..info.strife import STRIFE_KINDS
from .doom import DOOM, TIMED_DOORS, UNSIMULATED, hurts
from .loading import STARTS, OwnLine
from .options import sets

STRIFE_SECTORS = {15: hurts(999, 1), **dict.fromkeys((4, 5, 7, 11, 16), UNSIMULATED), **TIMED_DOORS}
_MANUAL_DOORS = (*range(156, 162), 165, 166, 169, 170, 190, 205, 213, 217, 221, 224, 225, 232, 32, 33, 34)
_SWITCHES = (
    *(40, 147, *range(151, 156), 162, 163, 164, 167, 168, 171, 172, 173, 176, 177, 181, 189, 191, 192, 194, 199, 207),
    *(214, 219, 220, 223, 226, 229, 233, 234, 235),
)
_CROSSED = (174, 179, 183, 184, 187, 188, 193, 196, 197, 200, 212, 216, 227, 230)
# These are from P_CrossSpecialLine, P_UseSpecialLine and P_ShootSpecialLine. Its other new types are for scrolling,
# alarms, messages and music.
_STRIFE_LINES = {
    **dict.fromkeys(_MANUAL_DOORS, OwnLine("use", "behind", needs_front=True)),
    **dict.fromkeys((31, 144), OwnLine("use", "behind", "players monsters", needs_front=True)),
    **dict.fromkeys(_SWITCHES, OwnLine("use", "tagged", needs_front=True)),
    **dict.fromkeys(_CROSSED, OwnLine("cross", "tagged")),
    **dict.fromkeys((146, 209), OwnLine("use", "stairs", needs_front=True)),
    178: OwnLine("cross", "stairs"),
    **dict.fromkeys((185, 195, 231), OwnLine("cross", "everything", "players monsters", needs_front=True)),
    145: OwnLine("cross", "everything"),  # This and the next are exits.
    186: OwnLine("cross", "everything", needs_front=True),
    148: OwnLine("use", "everything"),  # A force field hurts, and throws the player back.
    666: OwnLine("use", "everything", needs_front=True),  # This moves a wall.
    46: OwnLine("hit", "tagged", "missiles"),
    182: OwnLine("hit", "everything", "missiles"),  # Glass breaks, and no longer blocks.
}

STRIFE = DOOM.child(
    "strife",
    "Strife 1.31, as in Chocolate Strife 3.1.1",
    rules={
        "air_friction": 0xFFF0,
        "air_thrust": 0x100,
        "jumping_is_allowed": True,
        "jump_speed": 8 * FRACUNIT,
        "float_speed": 5 * FRACUNIT,
        "missile_step_height": 4 * FRACUNIT,
        "deepest_drop": 32 * FRACUNIT,
        "steps_keep_height": True,
        "landing_skips_ceiling": True,
        "hit_dice": 4,
        "hasty_deaths": False,
        "hasty_explosions": False,
        "sky_ceilings_swallow_missiles": True,
        "grudges_outlast_targets": True,
        "monsters_infight": False,
    },
    options={"gameversion": None, **{name: sets(name) for name in ("air_friction", "air_thrust", "jump_speed")}},
    loading={
        "line_flags": {
            "is_impassable": 0x1,
            "blocks_land_monsters": 0x2,
            "is_two_sided": 0x4,
            "is_railing": 0x200,
            "blocks_floaters": 0x400,
        },
        "sector_types": STRIFE_SECTORS,
        "tagged_current_type": 18,
        "inert_things": STARTS | {5, 6, 7, 8},
        "sky_flat": "F_SKY001",
        "own_line_types": _STRIFE_LINES,
    },
    kinds=STRIFE_KINDS,
    roles={"light-monster": "acolyte", "heavy-monster": "templar", "floater": "sentinel"},
    gib_health=lambda health: 1 - health,
    abilities=frozenset({"jump"}),
    family="strife",
)
