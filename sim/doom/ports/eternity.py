"""The Eternity Engine, as changes to MBF. It plays both Doom and Heretic with MBF's physics."""

from dataclasses import replace

from ..fixed import FRACUNIT
from ..info.source_ports import ETERNITY_HERETIC_KINDS, ETERNITY_INERT_THINGS, ETERNITY_KINDS
from .boom import BOOM_LINES, DRIVEN_CONVEYORS, EXTENDED_READER, HARMLESS_LINES
from .control_lines import HEXEN_NUMBERED_LINES, Control
from .doom import UNSIMULATED
from .hexen_numbering import DOOM_TYPES, HERETIC_CURRENTS
from .loading import Language, SectorBits, by_the_degree
from .mapinfo_keys import Key, MapInfoKeys, flag, words
from .mbf import MBF, MBF21, OPTIONS_LUMP_KEYS, OPTIONS_OF_SPECIALS
from .options import IDLE_OFF, IDLE_ON, clears, sets
from .raven import HERETIC, HERETIC_ICE, HERETIC_LINES, HERETIC_SECTORS, WINDS
from .readers import ZDOOM_LINE_FLAGS, BlockmapBuilder, FirstEntry, namespaces
from .udmf_keys import ETERNITY_KEYS, UdmfKeys

ETERNITY_LINES = BOOM_LINES | {293: Control.GUST, 294: Control.FLOW}

# Eternity has Heretic's figures for ice, but finds them with MBF's P_GetFriction.
LOOKED_UP_HERETIC_ICE = HERETIC_ICE | {"has_friction": True}
# Only its own UDMF namespace has these types, and Boom's bits. Other maps in Hexen's numbering have only the winds.
ETERNITY_UDMF_SECTORS = {
    **DOOM_TYPES,
    **WINDS,
    **HERETIC_CURRENTS,
    79: LOOKED_UP_HERETIC_ICE,
    **{special: HERETIC_SECTORS[own] for special, own in {82: 5, 83: 16, 84: 4, 85: 7}.items()},
    115: UNSIMULATED,
}
_SHARE = 4 * FRACUNIT
ETERNITY_MAPINFO = MapInfoKeys(
    ("EMAPINFO", "MAPINFO"),
    {
        "gravity": Key(lambda raw: {"gravity": int(raw)}, 0, 30 * FRACUNIT),
        "aircontrol": Key(lambda raw: {"air_control": int(raw)}, -FRACUNIT, _SHARE),
        "airfriction": Key(lambda raw: {"air_drag": int(raw)}, 0, _SHARE),
        "disable-jump": Key(lambda is_off: {"jumping_is_allowed": not is_off}),
        "nojump": flag(jumping_is_allowed=False),
    },
    words("extradata acsscript"),
)

ETERNITY_READER = replace(
    EXTENDED_READER,
    reads_both_formats=True,
    namespaces=namespaces("doom heretic strife", "hexen eternity"),
    extended_namespaces=("eternity",),
    namespace_waiver="ee_compat",
    hexen_line_flags=ZDOOM_LINE_FLAGS,
    first_entry=FirstEntry.SKIPPED_IF_ALL_ZERO,
    blockmap_builder=BlockmapBuilder.STAIRCASE,
    rebuilds_invalid_blockmap=True,
    lump_options=(
        *OPTIONS_LUMP_KEYS,
        "player_bobbing",
        "comp_overunder",
        "comp_theights",
        "comp_aircontrol",
        "comp_fallingdmg",
    ),
    unsimulated_lines=DRIVEN_CONVEYORS
    | {
        "slopes": tuple(range(386, 397)),
        "portals": (*range(283, 293), *range(295, 300), *range(344, 348), *range(358, 362), 376, 377, 385),
        "linked sectors": (281, 282, *range(379, 385)),
        "polyobjects": (348, 349),
    },
    unsimulated_things={"things that act on their sector": (9997, 9998)},
    solid_middle_flag=0x400,
)

ETERNITY = MBF.child(
    "eternity",
    "The Eternity Engine 4.06.00, playing Doom II",
    rules={
        "has_mbf21_actions": True,
        "exact_trace_fractions": True,
        "slides_are_skewed": False,
        "drops_hijack_slams": False,
        "reserved_flag_voids_others": True,
        "sight_within_subsector_is_free": False,
        "unseen_targets_are_kept": True,
        "monsters_remember": False,
        "things_have_height": True,
        "missiles_meet_doom_heights": True,
        "steps_keep_height": True,
        "steps_need_room": True,
        "players_climb_things": True,
        "jump_speed": 8 * FRACUNIT,
        "air_thrust": 0x100,
    },
    options={
        "partial_ice_step": None,
        "old_sector_types": None,
        **dict.fromkeys(OPTIONS_OF_SPECIALS, IDLE_OFF),  # Its specials are not simulated.
        **dict.fromkeys(("help_friends", "comp_zombie"), IDLE_ON),
        "comp_overunder": clears("things_have_height", "steps_keep_height", "steps_need_room"),
        "comp_theights": sets("things_have_doom_heights"),
        "comp_aircontrol": clears("jumping_is_allowed"),
        "comp_fallingdmg": clears("hard_landings_hurt"),
        "comp_soul": sets("steps_turn_souls_down", clears=("souls_bounce_off_floors",)),
        "aircontrol": sets("air_control"),
        "airfriction": sets("air_drag"),
        "jump_speed": sets("jump_speed"),
    },
    loading={
        "reader": ETERNITY_READER,
        "old_sector_types": {},
        "thing_angle": by_the_degree,
        "player_angle": by_the_degree,
        "line_flags": MBF21.loading.line_flags,
        "control_lines": ETERNITY_LINES,
        "sector_bits": SectorBits(can_kill=True),
        "inert_things": ETERNITY_INERT_THINGS,
        "udmf_keys": UdmfKeys(),
        "mapinfo_keys": ETERNITY_MAPINFO,
        "harmless_line_types": HARMLESS_LINES | {378, *range(406, 410), 417, 418, 419, 450, 503},
        "types_override_damage": True,
        "most_friction": 32767,
        "languages": Language.ACS | Language.ACS_LIBRARIES | Language.EDF,
        "has_heretic_pusher_flag": True,
        "ordinary_sectors_compete": True,
        "in_other_numbering": {"sector_types": WINDS, "control_lines": HEXEN_NUMBERED_LINES, "sector_bits": None},
        "in_extended_udmf": {
            "sector_types": ETERNITY_UDMF_SECTORS,
            "udmf_keys": ETERNITY_KEYS,
            "sector_bits": SectorBits(shift=3, keep_type=True),
        },
    },
    kinds=ETERNITY_KINDS,
    abilities=frozenset({"charge", "fly", "jump"}),
    family="eternity",
)

# Heretic's sector types have no room for Boom's bits, so the lines that need the pusher bit do nothing.
_NEEDING_PUSHER_BIT = (Control.WIND, Control.CURRENT, Control.POINT_PUSHER)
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
        "control_lines": {
            line: control for line, control in ETERNITY_LINES.items() if control not in _NEEDING_PUSHER_BIT
        },
        "sector_types": HERETIC_SECTORS | {15: LOOKED_UP_HERETIC_ICE},
        "sector_bits": None,
        "ice": HERETIC_ICE,
        "own_line_types": HERETIC_LINES,
        "inert_things": ETERNITY_INERT_THINGS | HERETIC.loading.inert_things,
    },
    kinds=ETERNITY_HERETIC_KINDS,
    roles=HERETIC.roles,
    gib_health=HERETIC.gib_health,
)
