"""The other games made with Doom's engine, each written as changes to its parent."""

from ..fixed import FRACUNIT
from ..info.raven import HERETIC_KINDS, HEXEN_KINDS
from ..info.strife import STRIFE_KINDS
from . import readers, sector_types
from .doom_ports import DOOM
from .options import looks_up, sets
from .port import moves

HERETIC = DOOM.child(
    "heretic",
    "Heretic 1.3, as in Chocolate Heretic 3.1.1",
    rules={
        "knock_back": 150 * FRACUNIT // 8,
        "hasty_explosions": False,
        "monsters_blame_themselves": True,
        "gibbed_players_lose_head": True,
        "charges_end_in_walking": True,
        "sky_ceilings_swallow_missiles": True,
        "grudges_outlast_targets": True,
    },
    options={"gameversion": None},
    loading={
        "sector_types": sector_types.HERETIC_SECTORS,
        "floor_flats": sector_types.HERETIC_FLATS,
        "ice": sector_types.HERETIC_ICE,
    },
    kinds=HERETIC_KINDS,
    roles={"light-monster": "golem", "heavy-monster": "weredragon", "floater": "disciple", "charger": "gargoyle"},
    gib_health=lambda health: -(health >> 1),
    abilities=frozenset({"charge", "fly"}),
    family="raven",
)

HEXEN = HERETIC.child(
    "hexen",
    "Hexen 1.1, as in Chocolate Hexen 3.1.1",
    rules={
        "air_thrust": 0x100,
        "jumping_is_allowed": True,
        "jump_speed": 9 * FRACUNIT,
        "floor_flat_is_remembered": True,
        "natural_armour": 15,
        "players_knock_back": False,
        "hard_landings_hurt": True,
        "blasts_have_height": True,
        "dead_players_turn_gently": True,
        "players_climb_things": True,
        "passers_clear_level_tops": True,
    },
    options={
        "class": looks_up(natural_armour=(15, 10, 5), gibbed_players_lose_head=(1, 0, 0)),
        "air_thrust": sets("air_thrust"),
        "jump_speed": sets("jump_speed"),
    },
    loading={
        "reader": readers.HEXEN,
        "numbering": readers.MapFormat.HEXEN,
        "sector_types": sector_types.HEXEN_SECTORS,
        "floor_flats": sector_types.HEXEN_FLATS,
        "ice": sector_types.HEXEN_ICE,
        "sky_flat": "F_SKY",
    },
    kinds=HEXEN_KINDS,
    roles={"light-monster": "ettin", "heavy-monster": "chaos_serpent", "floater": "dark_bishop"},
    # The mage's run is 46 in `forwardmove`, but G_BuildTiccmd clamps it to the class's `MaxPlayerMove` of 45.
    moves=(moves(walk=29, run=60, strafe=59), moves(walk=25, run=50, strafe=40), moves(walk=22, run=45, strafe=37)),
    abilities=frozenset({"fly", "jump"}),
)

_STRIFE_TRIGGERS = (145, 174, 178, 179, 183, 185, 186, 187, 188, 193, 195, 196, 197, 200, 212, 216, 227, 230, 231)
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
        "sector_types": sector_types.STRIFE_SECTORS,
        "tagged_current_type": 18,
        "sky_flat": "F_SKY001",
        "further_triggers": _STRIFE_TRIGGERS,
    },
    kinds=STRIFE_KINDS,
    roles={"light-monster": "acolyte", "heavy-monster": "templar", "floater": "sentinel"},
    gib_health=lambda health: 1 - health,
    abilities=frozenset({"jump"}),
    family="strife",
)


OTHER_GAMES = HERETIC, HEXEN, STRIFE
