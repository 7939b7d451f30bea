"""Boom 2.02 and 2.01, as changes to Doom. Boom's formulas for ice and mud are in `control_lines.py`."""

from dataclasses import replace

from ..info.doom import BOOM_KINDS
from .control_lines import ICE_LENGTH, MUD_LENGTH, Control
from .doom import DOOM, QUIRKS_OF_SPECIALS
from .dsda import DOOM_NUMBERED_MAPINFO
from .loading import SectorBits
from .options import Binding, sets
from .port import Port
from .readers import BlockmapBuilder, FirstEntry, Reader, ShortReject, namespaces
from .udmf_keys import BOOM_KEYS

ANY_MOVE_FACTOR = 1 << 30  # Every move factor is below this.

BOOM_LINES = {
    223: Control.FRICTION,
    224: Control.WIND,
    225: Control.CURRENT,
    226: Control.POINT_PUSHER,
    242: Control.DEEP_WATER,
    252: Control.CONVEYOR,
    253: Control.CONVEYOR,
}
# These types of Boom, MBF and MBF21 only scroll textures, or change lights and skies.
HARMLESS_LINES = frozenset(
    {48, 85, 213, 214, 215, 218, 245, 246, 249, 250, 251, 254, 255, 260, 261, 271, 272, 1024, 1025, 1026}
)
DRIVEN_CONVEYORS = {"conveyors driven by moving sectors": (216, 217, 247, 248)}

# Every source port reads larger and more damaged maps than the original games do.
EXTENDED_READER = Reader(
    fixes_two_sided_flag=True,
    reads_extended_nodes=True,
    has_signed_indices=False,
    short_reject=ShortReject.PADDED,
    unsimulated_lines=DRIVEN_CONVEYORS,
)
# From Boom to MBF21, maps are read as dsda-doom reads them.
BOOM_READER = replace(
    EXTENDED_READER,
    namespaces=namespaces("doom", ""),
    prefers_gl_nodes=True,
    unsimulated_lines={},
    first_entry=FirstEntry.SKIPPED,
    blockmap_builder=BlockmapBuilder.CROSSINGS,
)

# The option `compatibility` sets all of these rules. Boom 2.01 always has those of the second list.
_FIXED_IN_201 = (
    *("friction_is_suspended", "ledges_hold_momentum", "searches_as_in_doom", "zero_tags_work", "recoil_is_suspended"),
    *("viles_raise_ghosts", "souls_are_limited", "souls_pass_walls", "gods_can_be_telefragged"),
)
_FIXED_IN_202 = (
    *("busy_steps_add_height", "busy_generalised_steps_add_height"),
    *("stairs_resume_from_last_step", "monsters_stick_to_doors"),
)

BOOM = DOOM.child(
    "boom",
    "Boom 2.02, as in dsda-doom 0.29.4 at complevel 9",
    rules={
        "players_store_friction": True,
        "has_random_classes": True,
        "intercepts_overflow": False,
        "viles_raise_ghosts": False,
        "souls_are_limited": False,
        "souls_pass_walls": False,
        "any_boss_ends_episode": False,
        "brain_restarts_on_waking": False,
        "engine_picks_weapons": False,
        "players_always_run": True,
        "gods_can_be_telefragged": False,
        "max_health_limits_bonuses": False,
        "bonuses_use_patched_classes": True,
        "variable_friction": True,
        "slow_start_below": ANY_MOVE_FACTOR,
        "blocked_players_get_base_friction": True,
        "slides_are_skewed": True,
        "ledges_hold_momentum": False,
        "ghosts_pass_solid_things": True,
        "drops_hijack_slams": True,
        "links_move_tests": True,
        "sky_spares_low_missiles": True,
        "souls_bounce_off_floors": True,
        "steps_turn_souls_down": False,
        "allow_pushers": True,
        "ice_damps_view_bob": True,
        "sight_skips_distant_lines": True,
        "monsters_remember": True,
        "doors_light_sectors": True,
        "drops_move_telefrags": True,
        **dict.fromkeys(QUIRKS_OF_SPECIALS, False),
    },
    options={
        "gameversion": None,
        "variable_friction": sets("variable_friction"),
        "allow_pushers": sets("allow_pushers"),
        "compatibility": sets(*_FIXED_IN_201, *_FIXED_IN_202, clears=("doors_light_sectors",)),
        "old_sector_types": sets("old_sector_types_have_friction"),
        "monsters_remember": sets("monsters_remember"),
        "player_bobbing": sets("view_bobs"),
        "weapon_recoil": sets("weapon_recoil"),
    },
    loading={
        "reader": BOOM_READER,
        "control_lines": BOOM_LINES,
        "sector_bits": SectorBits(),
        "old_sector_types": {18: ICE_LENGTH, 19: MUD_LENGTH},
        "has_extended_triggers": True,
        "udmf_keys": BOOM_KEYS,
        "mapinfo_keys": DOOM_NUMBERED_MAPINFO,
    },
    kinds=BOOM_KINDS,
)

BOOM201 = BOOM.child(
    "boom201",
    "Boom 2.01, from its source",
    rules={
        "wedged_players_stop": True,
        "blocked_players_get_base_friction": False,
        "ice_damps_view_bob": False,
        "lines_are_used_from_behind": True,
        **dict.fromkeys(_FIXED_IN_202, True),
    },
    options={"compatibility": sets(*_FIXED_IN_201, clears=("wedged_players_stop", "doors_light_sectors"))},
)


def withdraw_options(parent: Port, *kept: str) -> dict[str, Binding | None]:
    """Withdraws a parent's options, except those named and those that every port has."""
    common = DOOM.options.keys() & BOOM.options.keys()
    return dict.fromkeys(parent.options.keys() - common - set(kept))
