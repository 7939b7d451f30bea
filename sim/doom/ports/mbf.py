"""MBF, PrBoom and MBF21, each as changes to the one before. MBF descends from Boom 2.02."""

from dataclasses import replace

from ...batch.values import Value
from .boom import BOOM, BOOM_READER
from .control_lines import boom_surface, clamped
from .dsda import HEXEN_NUMBERED
from .loading import DOOM_LINE_FLAGS, SectorBits
from .options import clears, sets, switches_walking
from .readers import ZDOOM_LINE_FLAGS, FirstEntry, namespaces
from .udmf_keys import MBF21_KEYS, MBF_KEYS


def mbf_surface(length: Value) -> dict[str, Value]:
    """MBF's P_SpawnFriction. It finds Boom's two values, and then limits them."""
    return clamped(**boom_surface(length))


OPTIONS_LUMP_KEYS = (
    *("monster_friction", "monkeys", "monsters_remember", "monster_infighting", "monster_backing", "help_friends"),
    *("monster_avoid_hazards", "dog_jumping", "weapon_recoil", "comp_dropoff", "comp_falloff", "comp_ledgeblock"),
    *("comp_staylift", "comp_pursuit", "comp_soul", "comp_model", "comp_floors", "comp_doorstuck", "comp_zombie"),
    *("comp_telefrag", "comp_zerotags", "comp_stairs", "comp_voodooscroller", "comp_reservedlineflag"),
    "comp_doorlight",
)
MBF_READER = replace(BOOM_READER, lump_options=OPTIONS_LUMP_KEYS)
MBF21_READER = replace(
    MBF_READER,
    reads_both_formats=True,
    namespaces=namespaces("doom", "dsda zdoom"),
    hexen_line_flags=ZDOOM_LINE_FLAGS,
    first_entry=FirstEntry.SKIPPED_IF_ALL_ZERO,
)

OPTIONS_OF_SPECIALS = {
    "comp_zombie": sets("dead_players_exit"),
    "comp_telefrag": sets("monsters_telefrag_on_map_30"),
    "comp_model": sets("searches_as_in_doom"),
    "comp_zerotags": sets("zero_tags_work"),
    "comp_floors": sets("planes_move_as_in_doom"),
    "comp_stairs": sets("stairs_resume_from_last_step"),
    "comp_doorstuck": sets("monsters_stick_to_doors"),
    "comp_doorlight": clears("doors_light_sectors"),
}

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
        "has_mbf_actions": True,
        "mushrooms_take_parameters": True,
        "spawned_things_inherit_side": True,
        "monsters_heed_blocking_line": True,
        "monsters_telefrag_on_map_30": False,
        "door_lights_are_gradual": True,
        "busy_steps_add_height": True,
        "stairs_follow_tag_chains": True,
        "three_key_doors_misread_yellow": True,
        "dolls_heed_keys": False,
        "has_friends": True,
        "monster_avoid_hazards": True,
        "dog_jumping": True,
        "players_always_run": False,
        "vile_fire_confuses_axes": False,
        "friend_distance": 128,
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
        **{name: sets(name) for name in ("monster_avoid_hazards", "dog_jumping", "monster_backing", "help_friends")},
        **OPTIONS_OF_SPECIALS,
    },
    loading={"reader": MBF_READER, "line_surface": mbf_surface, "last_friction_line_wins": True, "udmf_keys": MBF_KEYS},
)

DSDA_MBF = MBF.child(MBF.name, "MBF, as in dsda-doom at complevel 11", {"ice_steps_are_half_undone": True})

PRBOOM = MBF.child(
    "prboom",
    "PrBoom, as in dsda-doom 0.29.4 at complevel 17",
    rules={
        "ice_steps_are_half_undone": True,
        "exact_trace_fractions": True,
        "mushrooms_take_parameters": False,
        "spawned_things_inherit_side": False,
        "drops_hijack_slams": False,
        "souls_bounce_off_ceilings": True,
        "sight_confuses_axes": False,
        "unseen_targets_are_kept": True,
        "busy_steps_add_height": False,
        "stairs_follow_tag_chains": False,
        "three_key_doors_misread_yellow": False,
        "corpses_stay_listed": True,
        "empty_reload_lowers_weapon": True,
        "strays_respawn_at_origin": False,
    },
    options={
        "partial_ice_step": None,
        "comp_dropoff": clears("walkers_heed_ledges"),
        "comp_stairs": sets("stairs_resume_from_last_step", "busy_steps_add_height"),
        "comp_moveblock": clears("splits_negative_moves"),
        "comp_soul": clears("souls_bounce_off_floors", "souls_bounce_off_ceilings"),
    },
)

MBF21 = PRBOOM.child(
    "mbf21",
    "MBF21, as in dsda-doom 0.29.4 at complevel 21",
    rules={
        "ledges_hold_unless_scrolled": True,
        "reserved_flag_voids_others": True,
        "has_mbf21_actions": True,
        "tests_reread_lines": True,
        "mushrooms_take_parameters": True,
        "spawned_things_inherit_side": True,
        "scrolled_dolls_heed_keys": True,
        "has_mbf21_weapons": True,
        "corpses_stay_listed": False,
    },
    options={
        "comp_moveblock": None,
        "comp_ledgeblock": sets("ledges_hold_unless_scrolled"),
        "comp_reservedlineflag": sets("reserved_flag_voids_others"),
        "comp_voodooscroller": clears("scrolled_dolls_heed_keys"),
    },
    loading={
        "reader": MBF21_READER,
        "line_flags": DOOM_LINE_FLAGS
        | {"has_reserved_flag": 0x800, "blocks_land_monsters": 0x1000, "blocks_players": 0x2000},
        "sector_bits": SectorBits(can_kill=True),
        "has_walk_over_crushers": True,
        "udmf_keys": MBF21_KEYS,
        "in_other_numbering": HEXEN_NUMBERED,
    },
)
