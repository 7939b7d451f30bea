"""Doom and its source ports, each written as changes to its parent. A rule that no ancestor sets is off."""

from ..fixed import FRACUNIT, NORMAL_FRICTION, NORMAL_MOVE_FACTOR
from ..info.doom import BOOM_KINDS, DOOM_KINDS
from . import readers
from .control_lines import BOOM_LINES, ICE_LENGTH, MUD_LENGTH, mbf_surface
from .loading import DOOM_LINE_FLAGS, Loading, SectorBits
from .options import IDLE_OFF, IDLE_ON, clears, sets, switches_walking
from .port import Port, moves

ANY_MOVE_FACTOR = 1 << 30

DOOM = Port(
    "doom",
    "Doom II 1.9, as in Chocolate Doom 3.1.1",
    rules={
        "base_friction": NORMAL_FRICTION,
        "base_move_factor": NORMAL_MOVE_FACTOR,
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
    },
    options={
        "base_friction": sets("base_friction"),
        "move_factor": sets("base_move_factor"),
        "stop_speed": sets("stop_speed"),
        "gravity": sets("gravity"),
        "gameversion": sets("souls_bounce_off_floors"),
    },
    loading=Loading(),
    kinds=DOOM_KINDS,
    roles={"light-monster": "imp", "heavy-monster": "baron", "floater": "cacodemon", "charger": "lost_soul"},
    gib_health=lambda health: -health,
    moves=(moves(walk=25, run=50, strafe=40),),
    abilities=frozenset({"charge"}),
    family="doom",
)

BOOM = DOOM.child(
    "boom",
    "Boom 2.02, as in dsda-doom 0.29.4 at complevel 9",
    rules={
        "players_store_friction": True,
        "variable_friction": True,
        "slow_start_below": ANY_MOVE_FACTOR,
        "blocked_players_get_base_friction": True,
        "slides_are_skewed": True,
        "ledges_hold_momentum": False,
        "ghosts_pass_solid_things": True,
        "drops_hijack_slams": True,
        "sky_spares_low_missiles": True,
        "souls_bounce_off_floors": True,
        "steps_turn_souls_down": False,
        "allow_pushers": True,
        "view_bobs": True,
        "ice_damps_view_bob": True,
        "sight_skips_distant_lines": True,
        "monsters_remember": True,
    },
    options={
        "gameversion": None,
        "variable_friction": sets("variable_friction"),
        "allow_pushers": sets("allow_pushers"),
        "compatibility": sets("friction_is_suspended", "ledges_hold_momentum"),
        "old_sector_types": sets("old_sector_types_have_friction"),
        "monsters_remember": sets("monsters_remember"),
        "player_bobbing": sets("view_bobs"),
        "weapon_recoil": IDLE_OFF,
    },
    loading={
        "reader": readers.BOOM,
        "control_lines": BOOM_LINES,
        "sector_bits": SectorBits(),
        "old_sector_types": {18: ICE_LENGTH, 19: MUD_LENGTH},
        "has_extended_triggers": True,
    },
    kinds=BOOM_KINDS,
)

BOOM201 = BOOM.child(
    "boom201",
    "Boom 2.01, from its source",
    rules={"wedged_players_stop": True, "blocked_players_get_base_friction": False, "ice_damps_view_bob": False},
    options={"compatibility": sets("friction_is_suspended", "ledges_hold_momentum", clears=("wedged_players_stop",))},
)

MBF = BOOM.child(
    "mbf",
    "MBF 2.03, from its source",
    rules={
        "players_store_friction": False,
        "blocked_players_get_base_friction": False,
        "friction_is_looked_up": True,
        "walkers_feel_friction": True,
        "splits_negative_moves": True,
        "stuck_players_escape": True,
        "monsters_bounce_on_ice": True,
        "walkers_heed_ledges": True,
        "dead_things_feel_torque": True,
        "point_pushers_move_monsters": True,
        "view_has_own_momentum": True,
        "ice_damps_view_bob": False,
        "sight_within_subsector_is_free": True,
        "repeat_attackers_keep_last_enemy": True,
        "monsters_review_targets": True,
        "monsters_stay_on_lifts": True,
        "dolls_heed_keys": False,
        "scrolled_dolls_heed_keys": False,
    },
    options={
        "compatibility": None,
        "monster_friction": switches_walking("walkers_feel_friction"),
        "partial_ice_step": sets("ice_steps_are_half_undone"),
        "monkeys": sets("steps_compare_with_last_heights"),
        "monster_infighting": sets("monsters_infight"),
        "comp_dropoff": sets("ledges_hold_momentum", clears=("walkers_heed_ledges",)),
        "comp_falloff": clears("dead_things_feel_torque"),
        "comp_staylift": clears("monsters_stay_on_lifts"),
        "comp_pursuit": sets("unseen_targets_are_kept"),
        **dict.fromkeys(("monster_avoid_hazards", "dog_jumping", "comp_zombie"), IDLE_ON),
        **dict.fromkeys(("monster_backing", "help_friends", "comp_telefrag", "comp_model"), IDLE_OFF),
        **dict.fromkeys(("comp_zerotags", "comp_floors", "comp_stairs", "comp_doorstuck"), IDLE_OFF),
    },
    loading={"reader": readers.MBF, "line_surface": mbf_surface, "last_friction_line_wins": True},
)

PRBOOM = MBF.child(
    "prboom",
    "PrBoom, as in dsda-doom 0.29.4 at complevel 17",
    rules={
        "ice_steps_are_half_undone": True,
        "exact_trace_fractions": True,
        "drops_hijack_slams": False,
        "souls_bounce_off_ceilings": True,
        "sight_confuses_axes": False,
        "unseen_targets_are_kept": True,
    },
    options={
        "partial_ice_step": None,
        "comp_dropoff": clears("walkers_heed_ledges"),
        "comp_moveblock": clears("splits_negative_moves"),
        "comp_soul": clears("souls_bounce_off_floors", "souls_bounce_off_ceilings"),
    },
)

MBF21 = PRBOOM.child(
    "mbf21",
    "MBF21, as in dsda-doom 0.29.4 at complevel 21",
    rules={"ledges_hold_unless_scrolled": True, "reserved_flag_voids_others": True, "scrolled_dolls_heed_keys": True},
    options={
        "comp_moveblock": None,
        "comp_ledgeblock": sets("ledges_hold_unless_scrolled"),
        "comp_reservedlineflag": sets("reserved_flag_voids_others"),
        "comp_voodooscroller": clears("scrolled_dolls_heed_keys"),
    },
    loading={
        "reader": readers.MBF21,
        "line_flags": DOOM_LINE_FLAGS
        | {"has_reserved_flag": 0x800, "blocks_land_monsters": 0x1000, "blocks_players": 0x2000},
        "sector_bits": SectorBits(can_kill=True),
    },
)


BOOM_LINEAGE = BOOM201, BOOM, MBF, PRBOOM, MBF21
