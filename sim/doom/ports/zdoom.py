"""ZDoom 2.8.1, as changes to Boom."""

from dataclasses import replace

import numpy as np

from ...batch.values import Value
from ..fixed import FRACUNIT, ORIG_FRICTION, truncated
from ..info.source_ports import ZDOOM_INERT_THINGS, ZDOOM_KINDS
from ..tables import ZDOOM_TABLES, single
from .boom import BOOM, BOOM_LINES, DRIVEN_CONVEYORS, EXTENDED_READER, HARMLESS_LINES, withdraw_options
from .control_lines import (
    FRICTION_PER_128_UNITS,
    HEXEN_NUMBERED_LINES,
    Control,
    clamped,
    friction_of_length,
    mud_move_factor,
)
from .doom import hurts
from .hexen_numbering import DOOM_TYPES, HAZARDS, LAVA, STRIFE_CURRENT, ZDOOM_ICE
from .loading import Effects, Language, PlayersTurn, SectorBits, by_the_degree, exactly
from .mapinfo_keys import Key, MapInfoKeys, flag, words
from .options import Binding, clears, sets, switches_walking
from .raven import EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST, WINDS
from .readers import ZDOOM_LINE_FLAGS, BlockmapBuilder, FirstEntry, ShortReject, namespaces
from .rules import GRAVITY_SCALE, FallDamage
from .udmf_keys import ZDOOM_KEYS, UdmfKeys


def _surface_of(friction: Value, least_ice: int) -> dict[str, Value]:
    """ZDoom's move factor for a friction. Its ice gives more thrust than Boom's."""
    friction = np.clip(friction, 0, FRACUNIT)
    on_ice = (0x10092 - friction) * 1024 // 4352 + 568
    return clamped(friction, np.where(friction >= least_ice, on_ice, mud_move_factor(friction)))


def zdoom_surface(amount: Value) -> dict[str, Value]:
    """ZDoom's P_SetSectorFriction. An amount of 100 gives ordinary floor."""
    return _surface_of(friction_of_length(amount, 0xD001), ORIG_FRICTION)


def terrain_surface(friction: float) -> dict[str, Value]:
    """The `friction` of a TERRAIN lump. A value of 1.0 gives ordinary friction, but mud's move factor."""
    product = int(np.clip(FRICTION_PER_128_UNITS * (friction * 100), -(2**31), 2**31))
    return _surface_of(truncated(product, 0x80) + 0xD001, ORIG_FRICTION + 1)


def _air_friction(control: Value) -> dict[str, Value]:
    """ZDoom's G_AirControlChanged. Just above the usual air control, the air speeds the player up."""
    share = np.asarray(np.rint(control), np.float32) / np.float32(FRACUNIT)
    friction = (share * np.float32(-0.0941) + np.float32(1.0004)) * np.float32(FRACUNIT)
    return {"air_friction": np.where(np.rint(control) <= 0x100, FRACUNIT, friction.astype(np.int64))}


def _player_carry(carry: tuple[int, int], old_strength: int, angle: int) -> Effects:
    """A carry that moves only the player, and its slower form under `compat_ravenscroll`."""
    old_x, old_y = ZDOOM_TABLES.polar(old_strength * FRACUNIT // 3, angle)
    return {"is_ridden": True, "ride_x": carry[0], "ride_y": carry[1], "old_ride_x": old_x, "old_ride_y": old_y}


def _player_carries(first_type: int, angles: tuple[int, ...], old_strengths: tuple[int, ...]) -> dict[int, Effects]:
    """Numbers sector types as Raven did. The slowest carries half a unit a tic on each axis, and each next doubles."""
    rides = []
    for angle in angles:
        east, north = ((size > 0) - (size < 0) for size in ZDOOM_TABLES.polar(FRACUNIT, angle))
        for step, strength in enumerate(old_strengths):
            rides.append(_player_carry((east * FRACUNIT << step >> 1, north * FRACUNIT << step >> 1), strength, angle))
    return dict(enumerate(rides, first_type))


ZDOOM_HEXEN_NUMBERED_SECTORS = {
    **DOOM_TYPES,
    **LAVA,
    **HAZARDS,
    **WINDS,
    **_player_carries(201, (NORTH, EAST, SOUTH, WEST, NORTH_WEST, NORTH_EAST, SOUTH_EAST, SOUTH_WEST), (5, 10, 25)),
    **_player_carries(225, (EAST, NORTH, SOUTH, WEST), (5, 10, 25, 30, 35)),
    79: ZDOOM_ICE,
    84: hurts(5) | _player_carry((4 * FRACUNIT, 0), 28, EAST),
}
ZDOOM_SECTORS = {special - 64: one for special, one in ZDOOM_HEXEN_NUMBERED_SECTORS.items() if 64 < special <= 84}

ZDOOM_READER = replace(
    EXTENDED_READER,
    reads_both_formats=True,
    namespaces=namespaces("doom heretic strife zdoomtranslated", "hexen zdoom vavoom"),
    reads_any_namespace=True,
    extended_namespaces=("zdoom", "zdoomtranslated", "vavoom"),
    archive_filters=(
        *("game-doomstrifechex", "game-doomchex", "game-doom", "doom"),
        *("doom.id", "doom.doom2", "doom.id.doom2", "doom.doom2.commercial", "doom.id.doom2.commercial"),
    ),
    rounds_reals=True,
    hexen_line_flags=ZDOOM_LINE_FLAGS,
    fixes_missing_sectors=False,
    drops_empty_lines=True,
    rebuilds_invalid_nodes=True,
    first_entry=FirstEntry.SKIPPED,
    blockmap_builder=BlockmapBuilder.LONGER_AXIS,
    lists_lowest_first=True,
    rebuilds_invalid_blockmap=True,
    short_reject=ShortReject.DROPPED,
    unsimulated_lines=DRIVEN_CONVEYORS
    | {
        "slopes": tuple(range(340, 348)),
        "3D floors": (281, 289, *range(300, 307), 332, *range(400, 409), *range(413, 418)),
        "water to swim in": (280,),
    },
    unsimulated_things={
        "things that act on their sector": (9041, 9045, 9074, 9077, 9078, 9982, 9983, 9989, *range(9992, 10000))
    },
)

_AIR_CONTROL = Binding(("air_control",), derived=_air_friction)
_GRAVITY = Binding(("level_gravity",), derived=lambda level: {"gravity": np.trunc(single(level) * GRAVITY_SCALE)})
_COMPATIBILITY = {  # MAPINFO can set these options too.
    "compat_mbfmonstermove": sets("walkers_feel_friction", "point_pushers_move_monsters"),
    "compat_dropoff": clears("walkers_heed_ledges"),
    "compat_ravenscroll": sets("rides_have_old_speeds"),
    "compat_nopassover": clears("things_have_height"),
    "compat_crossdropoff": sets("ledges_hold_unless_scrolled"),
    "compat_boomscroll": sets("carries_add_up"),
    "compat_pointonline": sets("side_tests_are_rough"),
    "compat_badangles": sets("players_start_askew"),
    "compat_missileclip": sets("missiles_meet_doom_heights"),
}


def _switch(binding: Binding) -> Key:
    return Key(lambda value: binding.rules(int(value != 0)))


# A gravity or an air control of 0 leaves the usual one.
ZDOOM_MAPINFO = MapInfoKeys(
    ("MAPINFO", "ZMAPINFO"),
    {
        "gravity": Key(lambda level: _GRAVITY.rules(level) if level else {}, 0, 24_000),
        "aircontrol": Key(lambda share: _AIR_CONTROL.rules(int(single(share) * FRACUNIT)) if share else {}, -1, 4),
        "airsupply": Key(lambda _: {}, -(2**31), 2**31),
        "nojump": flag(jumping_is_allowed=False),
        "allowjump": flag(jumping_is_allowed=True),
        "nofallingdamage": flag(fall_damage=0),
        "fallingdamage": flag(fall_damage=FallDamage.BY_SQUARE_OF_SPEED),
        "oldfallingdamage": flag(fall_damage=FallDamage.BY_ENERGY),
        "forcefallingdamage": flag(fall_damage=FallDamage.BY_ENERGY),
        "strifefallingdamage": flag(fall_damage=FallDamage.BY_SPEED),
        "additive_scrollers": _switch(_COMPATIBILITY["compat_boomscroll"]),
        **{name: _switch(binding) for name, binding in _COMPATIBILITY.items()},
    },
    words("translator filterstarts useplayerstartz randomplayerstarts"),
    for_monsters=words("noinfighting totalinfighting monsterfallingdamage"),
)

ZDOOM = BOOM.child(
    "zdoom",
    "ZDoom 2.8.1, as in ViZDoom 1.2.5",
    rules={
        "has_mbf_actions": True,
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
        **withdraw_options(BOOM, "variable_friction", "allow_pushers"),
        "monster_friction": switches_walking("walkers_feel_friction", "point_pushers_move_monsters"),
        "gravity": Binding(("gravity",), derived=lambda gravity: {"level_gravity": gravity / GRAVITY_SCALE}),
        "sv_gravity": _GRAVITY,
        "aircontrol": _AIR_CONTROL,
        "sv_aircontrol": _AIR_CONTROL,
        "sv_fallingdamage": sets("fall_damage"),
        "frozen_tics": sets("frozen_tics"),
        "sv_nojump": clears("jumping_is_allowed"),
        "jump_speed": sets("jump_speed"),
        "compat_wallrun": sets("walls_can_be_run"),
        **_COMPATIBILITY,
    },
    loading={
        "reader": ZDOOM_READER,
        "old_sector_types": {},
        "tables": ZDOOM_TABLES,
        "thing_angle": exactly,
        "player_angle": by_the_degree,
        "players_turn": PlayersTurn.FIRST,
        "line_surface": zdoom_surface,
        "last_friction_line_wins": True,
        "sector_types": ZDOOM_SECTORS,
        "sector_bits": SectorBits(keep_type=True),
        "control_lines": BOOM_LINES
        | {333: Control.GRAVITY, 335: Control.DAMAGE, 354: Control.CONVEYOR_COPY}
        | dict.fromkeys((350, 351), Control.DEEP_WATER),
        "harmless_line_types": HARMLESS_LINES
        | {282, *range(284, 289), 334, 336, 337, 348, 349, 352, 353, *range(409, 413), *range(422, 429)},
        "has_swimming_flag": True,
        "inert_things": ZDOOM_INERT_THINGS,
        "udmf_keys": UdmfKeys(),
        "in_extended_udmf": {"udmf_keys": ZDOOM_KEYS},
        "mapinfo_keys": ZDOOM_MAPINFO,
        "tagged_current_rides": True,
        "has_terrain": True,
        "missiles_set_off_gun_lines": True,
        "has_lax_monsters": True,
        "languages": Language.ACS | Language.ACS_LIBRARIES | Language.FRAGGLESCRIPT | Language.DECORATE,
        "air_supply": 20,
        "in_other_numbering": {
            "sector_types": ZDOOM_HEXEN_NUMBERED_SECTORS,
            "control_lines": HEXEN_NUMBERED_LINES | {58: Control.CONVEYOR_COPY, 190: Control.STATIC_INIT},
            "tagged_current_type": STRIFE_CURRENT,
            "sector_bits": SectorBits(shift=3, keep_type=True),
        },
    },
    kinds=ZDOOM_KINDS,
    abilities=frozenset({"charge", "fly", "jump", "sector_friction"}),
    family="zdoom",
)
