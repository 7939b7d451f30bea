"""Doom Legacy, as changes to MBF."""

from dataclasses import replace

import numpy as np

from ...batch.values import Value
from ..fixed import FRACUNIT
from ..info.doom import BOOM_KINDS
from .boom import BOOM_LINES, DRIVEN_CONVEYORS, EXTENDED_READER, withdraw_options
from .control_lines import Control, boom_move_factor, clamped, friction_of_length
from .loading import Language, OwnLine, PlayersTurn
from .mbf import MBF
from .options import looks_up, sets

LEGACY_LINES = BOOM_LINES | {
    280: Control.SWIMMING_WATER,
    292: Control.RISING_CURRENT,
    293: Control.SINKING_CURRENT,
    294: Control.RISING_WIND,
    295: Control.SINKING_WIND,
}


def legacy_surface(length: Value) -> dict[str, Value]:
    """Legacy's P_SpawnFriction. A line of length 100 gives ordinary friction, but mud's move factor."""
    friction = np.minimum(friction_of_length(length, 0xD001), FRACUNIT)
    return clamped(friction, boom_move_factor(friction))


# These run FraggleScript.
SCRIPT_LINES = {
    **dict.fromkeys((270, 272, 274), OwnLine("cross", "everything")),
    **dict.fromkeys((273, 275), OwnLine("cross", "everything", needs_front=True)),
    **dict.fromkeys((276, 277), OwnLine("use", "everything", needs_front=True)),
}
LEGACY_READER = replace(
    EXTENDED_READER, unsimulated_lines=DRIVEN_CONVEYORS | {"3D floors": (281, 289, *range(300, 307))}
)

LEGACY = MBF.child(
    "legacy",
    "Doom Legacy 1.48.11",
    rules={
        "has_mbf21_actions": True,
        "water_has_friction": True,
        "slow_start_below": 512,
        "walkers_gain_momentum": True,
        "steps_keep_height": True,
        "only_lines_make_ledges": True,
        "drop_starts_at_zero": True,
        "point_pushers_move_monsters": False,
        "souls_bounce_off_ceilings": True,
        "sight_confuses_axes": False,
        "sight_skips_distant_lines": False,
        "unseen_targets_are_kept": True,
        "first_search_odds": 32,
        "pickup_depth": 16 * FRACUNIT,
        "jumping_is_allowed": True,
        "jump_speed": 6 * FRACUNIT,
        "blocked_players_get_base_friction": True,
    },
    options={
        **withdraw_options(MBF, "monkeys"),
        "friction_model": looks_up(
            players_store_friction=(0, 1, 0, 0, 0, 0),
            friction_is_looked_up=(0, 0, 1, 1, 1, 1),
            model_has_walking_friction=(0, 0, 1, 1, 0, 0),
            water_has_friction=(0, 0, 0, 0, 0, 1),
        ),
        "monster_friction": replace(
            looks_up(  # The entries are for false, true, and the engine's 1, 2, 3 and 20.
                walkers_feel_friction=(0, 1, 1, 1, 0, 0),
                walkers_gain_momentum=(0, 1, 0, 1, 0, 0),
                walkers_follow_model=(0, 0, 0, 0, 0, 1),
            ),
            takes_further=True,
        ),
        "monster_gravity": looks_up(steps_keep_height=(0, 0, 1)),
        "solid_corpse": sets("corpses_stay_solid"),
        "jump": sets("jumping_is_allowed"),
        "jump_speed": sets("jump_speed"),
        "rocket_jump": sets("blows_lift_by_half"),
        "dropoff": sets("walkers_heed_ledges", clears=("ledges_hold_momentum",)),
        "falloff": sets("dead_things_feel_torque"),
    },
    loading={
        "reader": LEGACY_READER,
        "old_sector_types": {},
        "players_turn": PlayersTurn.LAST,
        "control_lines": LEGACY_LINES,
        "line_surface": legacy_surface,
        "friction_needs_bit": False,
        "ordinary_sectors_compete": True,
        "water_flats": "FWATER",
        "own_line_types": SCRIPT_LINES,
        "languages": Language.FRAGGLESCRIPT,
    },
    kinds=BOOM_KINDS,
    abilities=frozenset({"charge", "jump"}),
    family="legacy",
)
