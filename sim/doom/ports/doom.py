"""Doom, from which every other port descends. A rule that neither a port nor its ancestors set is 0, or off."""

from ..fixed import FRACUNIT, ORIG_FRICTION, ORIG_FRICTION_FACTOR
from ..info.doom import DOOM_KINDS
from .loading import Effects, Loading
from .options import looks_up, sets
from .port import Port, moves

UNSIMULATED: Effects = {"is_unsimulated": True}
TIMED_DOORS: dict[int, Effects] = {10: {"door_tic": 30 * 35}, 14: {"door_tic": 5 * 60 * 35}}


def hurts(damage: int, interval: int = 32) -> Effects:
    """P_PlayerInSpecialSector's damage, which is done once in every `interval` tics."""
    return {"damage": damage, "damage_interval": interval}


# Type 11 also ends the level.
DOOM_SECTORS = {
    4: hurts(20),
    5: hurts(10),
    7: hurts(5),
    16: hurts(20),
    11: hurts(20) | UNSIMULATED,
    **TIMED_DOORS,
}

# Boom fixed all of these, and MBF made options of some.
QUIRKS_OF_SPECIALS = (
    "planes_move_as_in_doom",
    "planes_share_a_slot",
    "searches_as_in_doom",
    "searches_give_up_early",
    "zero_tags_work",
    "failed_triggers_are_spent",
    "spechit_overflows",
    "busy_steps_add_height",
    "stairs_resume_from_last_step",
    "stairs_always_hurt",
    "monsters_stick_to_doors",
)

DOOM = Port(
    "doom",
    "Doom II 1.9, as in Chocolate Doom 3.1.1",
    rules={
        "base_friction": ORIG_FRICTION,
        "base_move_factor": ORIG_FRICTION_FACTOR,
        "stop_speed": 0x1000,
        "gravity": FRACUNIT,
        "air_friction": FRACUNIT,
        "float_speed": 4 * FRACUNIT,
        "missile_step_height": 24 * FRACUNIT,
        "deepest_drop": 24 * FRACUNIT,
        "knock_back": 100 * FRACUNIT // 8,
        "hit_dice": 8,
        "pickup_depth": 8 * FRACUNIT,
        "bob_cycle": 8180,
        "first_search_odds": 4,
        "dolls_heed_keys": True,
        "scrolled_dolls_heed_keys": True,
        "hasty_deaths": True,
        "hasty_explosions": True,
        "players_knock_back": True,
        "ledges_hold_momentum": True,
        "steps_turn_souls_down": True,
        "sight_confuses_axes": True,
        "monsters_infight": True,
        "dead_players_exit": True,
        "monsters_telefrag_on_map_30": True,
        **dict.fromkeys(QUIRKS_OF_SPECIALS, True),
        "intercepts_overflow": True,
        "viles_raise_ghosts": True,
        "souls_are_limited": True,
        "souls_pass_walls": True,
        "any_boss_ends_episode": True,
        "brain_restarts_on_waking": True,
        "engine_picks_weapons": True,
        "strays_respawn_at_origin": True,
        "vile_fire_confuses_axes": True,
        "view_bobs": True,
        "gods_can_be_telefragged": True,
        "max_health_limits_bonuses": True,
    },
    options={
        "base_friction": sets("base_friction"),
        "move_factor": sets("base_move_factor"),
        "stop_speed": sets("stop_speed"),
        "gravity": sets("gravity"),
        "gameversion": looks_up(
            souls_bounce_off_floors=(0, 1, 1), any_boss_ends_episode=(1, 0, 0), teleports_keep_height=(0, 0, 1)
        ),
    },
    loading=Loading(sector_types=DOOM_SECTORS),
    kinds=DOOM_KINDS,
    roles={"light-monster": "imp", "heavy-monster": "baron", "floater": "cacodemon", "charger": "lost_soul"},
    gib_health=lambda health: -health,
    moves=(moves(walk=25, run=50, strafe=40),),
    abilities=frozenset({"charge"}),
    family="doom",
)

ULTIMATE_DOOM = DOOM.child(
    DOOM.name, "The Ultimate Doom", {"souls_bounce_off_floors": True, "any_boss_ends_episode": False}
)
FINAL_DOOM = ULTIMATE_DOOM.child(DOOM.name, "Final Doom", {"teleports_keep_height": True})
