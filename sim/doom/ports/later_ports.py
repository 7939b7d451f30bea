"""The source ports that gave things height, and players a jump. Each is written as changes to its parent."""

from dataclasses import replace

import numpy as np

from ...batch.values import NONE, Value
from ..fixed import FRACUNIT
from ..info.source_ports import ETERNITY_HERETIC_KINDS, LEGACY_KINDS, PASSING_KINDS
from ..tables import ZDOOM_TABLES, single
from . import readers, sector_types
from .control_lines import ETERNITY_LINES, HEXEN_NUMBERED_LINES, LEGACY_LINES, Control, legacy_surface, zdoom_surface
from .doom_ports import BOOM, DOOM, MBF, MBF21
from .game_ports import HERETIC
from .loading import PlayersTurn, SectorBits, by_the_degree, exactly
from .options import IDLE_ON, Binding, clears, looks_up, sets, switches_walking
from .port import Port
from .rules import GRAVITY_SCALE

ETERNITY = MBF.child(
    "eternity",
    "The Eternity Engine 4.06.00, playing Doom II",
    rules={
        "exact_trace_fractions": True,
        "slides_are_skewed": False,
        "drops_hijack_slams": False,
        "reserved_flag_voids_others": True,
        "sight_within_subsector_is_free": False,
        "unseen_targets_are_kept": True,
        "monsters_remember": False,
        "things_have_height": True,
        "steps_keep_height": True,
        "steps_need_room": True,
        "players_climb_things": True,
        "jump_speed": 8 * FRACUNIT,
        "air_thrust": 0x100,
    },
    options={
        "partial_ice_step": None,
        "old_sector_types": None,
        "help_friends": IDLE_ON,
        "comp_overunder": clears("things_have_height", "steps_keep_height", "steps_need_room"),
        "comp_aircontrol": clears("jumping_is_allowed"),
        "comp_fallingdmg": clears("hard_landings_hurt"),
        "comp_soul": sets("steps_turn_souls_down", clears=("souls_bounce_off_floors",)),
        "aircontrol": sets("air_control"),
        "airfriction": sets("air_drag"),
        "jump_speed": sets("jump_speed"),
    },
    loading={
        "reader": readers.ETERNITY,
        "old_sector_types": {},
        "thing_angle": by_the_degree,
        "player_angle": by_the_degree,
        "line_flags": MBF21.loading.line_flags,
        "control_lines": ETERNITY_LINES,
        "sector_bits": SectorBits(can_kill=True),
        "sector_keys": ("friction",),
        "ordinary_sectors_compete": True,
        "in_other_numbering": {
            "sector_types": sector_types.ETERNITY_HEXEN_NUMBERED_SECTORS,
            "control_lines": HEXEN_NUMBERED_LINES,
            "sector_bits": SectorBits(shift=3, keep_type=True),
        },
    },
    kinds=PASSING_KINDS,
    abilities=frozenset({"charge", "fly", "jump"}),
    family="eternity",
)

_NEEDING_A_BIT = (Control.WIND, Control.CURRENT, Control.POINT_PUSHER)
ETERNITY_HERETIC = ETERNITY.child(
    "eternity-heretic",
    "The Eternity Engine 4.06.00, playing Heretic",
    rules={
        **{name: HERETIC.rules[name] for name in ("knock_back", "hasty_explosions", "gibbed_players_lose_head")},
        "walkers_feel_friction": False,
        "players_climb_things": False,
        "lift_ends_in_a_stop": True,
        "charges_end_in_walking": True,
        "souls_bounce_off_floors": False,
        "steps_turn_souls_down": True,
    },
    loading={
        "control_lines": {line: control for line, control in ETERNITY_LINES.items() if control not in _NEEDING_A_BIT},
        "sector_types": sector_types.HERETIC_SECTORS | {15: sector_types.LOOKED_UP_HERETIC_ICE},
        "sector_bits": None,
        "ice": sector_types.HERETIC_ICE,
    },
    kinds=ETERNITY_HERETIC_KINDS,
    roles=HERETIC.roles,
    gib_health=HERETIC.gib_health,
)


def _only(parent: Port, *kept: str) -> dict[str, Binding | None]:
    """Withdraws a parent's options, but for these and those that every port has."""
    common = DOOM.options.keys() & BOOM.options.keys()
    return dict.fromkeys(parent.options.keys() - common - set(kept))


LEGACY = MBF.child(
    "legacy",
    "Doom Legacy 1.48.11",
    rules={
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
        **_only(MBF, "monkeys"),
        "friction_model": looks_up(
            players_store_friction=(0, 1, 0, 0, 0, 0),
            friction_is_looked_up=(0, 0, 1, 1, 1, 1),
            model_has_walking_friction=(0, 0, 1, 1, 0, 0),
            water_has_friction=(0, 0, 0, 0, 0, 1),
        ),
        "monster_friction": replace(
            looks_up(  # false, true, and the engine's 1, 2, 3 and 20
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
        "reader": readers.LEGACY,
        "old_sector_types": {},
        "players_turn": PlayersTurn.LAST,
        "control_lines": LEGACY_LINES,
        "line_surface": legacy_surface,
        "friction_needs_bit": False,
        "ordinary_sectors_compete": True,
        "water_flats": "FWATER",
    },
    kinds=LEGACY_KINDS,
    abilities=frozenset({"charge", "jump"}),
    family="legacy",
)


def _air_friction(control: Value) -> dict[str, Value]:
    """Just above the usual air control, this speeds the player up."""
    share = np.asarray(np.rint(control), np.float32) / np.float32(FRACUNIT)
    friction = (share * np.float32(-0.0941) + np.float32(1.0004)) * np.float32(FRACUNIT)
    return {"air_friction": np.where(np.rint(control) <= 0x100, FRACUNIT, friction.astype(np.int64))}


_AIR_CONTROL = Binding(("air_control",), derived=_air_friction)
ZDOOM = BOOM.child(
    "zdoom",
    "ZDoom 2.8.1, as in ViZDoom 1.2.5",
    rules={
        "players_store_friction": False,
        "blocked_players_get_base_friction": False,
        "friction_is_looked_up": True,
        "air_control": 0x100,
        "level_gravity": 800,
        "frozen_tics": 8,
        "jumping_is_allowed": True,
        "jump_speed": 8 * FRACUNIT,
        "missile_step_height": 0,
        "slides_retry_unturned": True,
        "barred_lines_are_obstacles": True,
        "walkers_heed_ledges": True,
        "ledges_are_left_directly": True,
        "things_have_height": True,
        "steps_need_room": True,
        "players_climb_things": True,
        "overlaps_can_be_left": True,
        "highest_occupier_counts": True,
        "drops_hijack_slams": False,
        "souls_bounce_off_floors": False,
        "steps_turn_souls_down": True,
        "souls_bounce_off_ceilings": True,
        "charges_end_in_walking": True,
        "dead_players_turn_gently": True,
        "level_lines_narrow_sight": True,
        "first_search_odds": 1,
        "repeat_attacks_renew_grudges": True,
        "dolls_heed_keys": False,
        "scrolled_dolls_heed_keys": False,
        "view_bobs_in_air": True,
        "view_has_own_momentum": True,
        "ice_damps_view_bob": False,
        "bob_cycle": 8192,
    },
    options={
        **_only(BOOM, "variable_friction", "allow_pushers"),
        "monster_friction": switches_walking("walkers_feel_friction", "point_pushers_move_monsters"),
        "compat_mbfmonstermove": sets("walkers_feel_friction", "point_pushers_move_monsters"),
        "gravity": Binding(("gravity",), derived=lambda gravity: {"level_gravity": gravity / GRAVITY_SCALE}),
        "sv_gravity": Binding(
            ("level_gravity",), derived=lambda level: {"gravity": np.trunc(single(level) * GRAVITY_SCALE)}
        ),
        "aircontrol": _AIR_CONTROL,
        "sv_aircontrol": _AIR_CONTROL,
        "sv_fallingdamage": sets("fall_damage"),
        "frozen_tics": sets("frozen_tics"),
        "sv_nojump": clears("jumping_is_allowed"),
        "jump_speed": sets("jump_speed"),
        "compat_wallrun": sets("walls_can_be_run"),
        "compat_dropoff": clears("walkers_heed_ledges"),
        "compat_ravenscroll": sets("rides_have_old_speeds"),
        "compat_nopassover": clears("things_have_height"),
        "compat_crossdropoff": sets("ledges_hold_unless_scrolled"),
        "compat_boomscroll": sets("carries_add_up"),
        "compat_pointonline": sets("side_tests_are_rough"),
        "compat_badangles": sets("players_start_askew"),
    },
    loading={
        "reader": readers.ZDOOM,
        "old_sector_types": {},
        "tables": ZDOOM_TABLES,
        "thing_angle": exactly,
        "player_angle": by_the_degree,
        "players_turn": PlayersTurn.FIRST,
        "line_surface": zdoom_surface,
        "last_friction_line_wins": True,
        "sector_types": sector_types.ZDOOM_SECTORS,
        "sector_bits": SectorBits(keep_type=True),
        "sector_keys": ("gravity", "waterzone"),
        "has_terrain": True,
        "in_other_numbering": {
            "sector_types": sector_types.ZDOOM_HEXEN_NUMBERED_SECTORS,
            "control_lines": HEXEN_NUMBERED_LINES,
            "sector_bits": SectorBits(shift=3, keep_type=True),
        },
    },
    kinds=PASSING_KINDS,
    abilities=frozenset({"charge", "fly", "jump", "sector_friction"}),
    family="zdoom",
)

DOOMSDAY = DOOM.child(
    "doomsday",
    "Doomsday 2.3.1, from a reading of its source: no recorded trace checks it",
    rules={
        "level_gravity": 1,
        "gravity_percentage": NONE,
        "air_movement": 1,
        "command_scale": 1,
        "jump_speed": 9 * FRACUNIT,
        "splits_negative_moves": True,
        "things_have_height": True,
        "ghosts_pass_solid_things": True,
        "stuck_players_escape": True,
        "sky_spares_low_missiles": True,
        "sky_ceilings_swallow_missiles": True,
        "sight_confuses_axes": False,
    },
    options={
        "gameversion": None,
        "gravity": Binding(("gravity",), derived=lambda gravity: {"level_gravity": gravity / FRACUNIT}),
        "jump_speed": sets("jump_speed"),
        "player-air-movement": sets("air_movement"),
        "player-jump": sets("jumping_is_allowed"),
        "player-jump-power": sets("jump_speed"),
        "player-move-speed": sets("command_scale"),
        "game-corpse-sliding": sets("dead_things_feel_torque"),
        "game-objects-clipping": clears("splits_negative_moves"),
        "game-objects-neverhangoverledges": sets("ledges_hold_momentum"),
        "game-zclip": sets("things_have_height"),
        "server-game-mod-gravity": sets("gravity_percentage"),
    },
    loading={"reader": readers.DOOMSDAY, "players_turn": PlayersTurn.LAST},
    moves=({**DOOM.moves[0], "sr50": DOOM.moves[0]["sr40"]},),  # its two axes cannot do more
    abilities=frozenset({"charge", "jump", "xg"}),
    family="doomsday",
    has_real_lengths=True,
)


LATER_PORTS = ETERNITY, ETERNITY_HERETIC, LEGACY, ZDOOM, DOOMSDAY
