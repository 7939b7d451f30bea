"""Strife, as changes to Doom."""

from ..fixed import FRACUNIT
from ..info.strife import STRIFE_KINDS
from .doom import DOOM, TIMED_DOORS, UNSIMULATED, hurts
from .loading import STARTS
from .options import sets

STRIFE_SECTORS = {15: hurts(999, 1), **dict.fromkeys((4, 5, 7, 11, 16), UNSIMULATED), **TIMED_DOORS}
# Strife adds these line types to Doom's. All that are neither crossed nor scrollers are taken to be used.
_CROSSED = (145, 174, 178, 179, 183, 185, 186, 187, 188, 193, 195, 196, 197, 200, 212, 216, 227, 230, 231)
_STAIRS, _TELEPORTS_AND_EXITS = (146, 178, 209), (145, 185, 186, 195, 231)
_STRIFE_LINES = {
    special: (
        "cross" if special in _CROSSED else "use",
        "stairs" if special in _STAIRS else "ends" if special in _TELEPORTS_AND_EXITS else "sectors",
    )
    for special in range(144, 236)
    if special not in (149, 150)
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
