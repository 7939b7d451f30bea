"""Heretic, as changes to Doom, and Hexen, as changes to Heretic."""

from ..fixed import ANGLE_45, FRACUNIT, ORIG_FRICTION_FACTOR
from ..info.raven import HERETIC_KINDS, HEXEN_KINDS
from .doom import DOOM, TIMED_DOORS, hurts
from .loading import IDLE_LINE, STARTS, Effects, Language, OwnLine
from .options import looks_up, sets
from .port import moves
from .readers import MapFormat, Reader

EAST, NORTH_EAST, NORTH, NORTH_WEST, WEST, SOUTH_WEST, SOUTH, SOUTH_EAST = (ANGLE_45 * eighth for eighth in range(8))

# P_XYMovement takes this friction (FRICTION_LOW), and P_Thrust shifts the thrust right.
HERETIC_ICE: Effects = {"friction": 0xF900, "move_factor": ORIG_FRICTION_FACTOR >> 2}
HEXEN_ICE: Effects = {"friction": 0xF900, "move_factor": ORIG_FRICTION_FACTOR >> 1}


def _pushes(field: str, first_type: int, angles: tuple[int, ...], strengths: tuple[int, ...]) -> dict[int, Effects]:
    """Numbers sector types upwards from `first_type`: every strength in the first direction, then in the next."""
    pushes = ({field: ORIG_FRICTION_FACTOR * size, f"{field}_angle": angle} for angle in angles for size in strengths)
    return dict(enumerate(pushes, first_type))


# A "gust" is Raven's wind, which P_XYMovement adds. A "flow" is a current, which P_PlayerInSpecialSector adds.
WINDS = _pushes("gust", 40, (EAST, NORTH, SOUTH, WEST), (5, 10, 25))

HERETIC_SECTORS = {
    4: hurts(5, 16) | {"flow": ORIG_FRICTION_FACTOR * 28, "flow_angle": EAST},
    5: hurts(5, 16),
    7: hurts(4),
    16: hurts(8, 16),
    15: HERETIC_ICE,
    **TIMED_DOORS,
    **_pushes("flow", 20, (EAST, NORTH, SOUTH, WEST), (5, 10, 25, 30, 35)),
    **WINDS,
}
# P_GetThingFloorType knows liquids by their flats, and in Hexen also ice.
HERETIC_FLATS: dict[str, Effects] = {
    flat: {"is_liquid": True} for flat in ("FLTWAWA1", "FLTFLWW1", "FLTLAVA1", "FLATHUH1", "FLTSLUD1")
}

HEXEN_SECTORS = {
    **_pushes("flow", 201, (NORTH, EAST, SOUTH, WEST, NORTH_WEST, NORTH_EAST, SOUTH_EAST, SOUTH_WEST), (5, 10, 25)),
    **WINDS,
}
HEXEN_FLATS: dict[str, Effects] = {
    "F_033": HEXEN_ICE,
    "X_001": {"is_liquid": True, "is_scalding": True},
    "X_005": {"is_liquid": True},
    "X_009": {"is_liquid": True},
}

# These are from P_CrossSpecialLine and P_UseSpecialLine. Eternity has them too, when it plays Heretic.
HERETIC_LINES = {
    99: IDLE_LINE,
    **dict.fromkeys((10, 88, 100), OwnLine("cross", "tagged")),
    105: OwnLine("cross", "everything"),
    106: OwnLine("cross", "stairs"),
    107: OwnLine("use", "stairs", needs_front=True),
}
# Heretic has none of the types that Doom gained after it, and does not keep missiles from setting lines off.
_ONLY_IN_HERETIC = {
    **dict.fromkeys(range(108, 142), IDLE_LINE),
    4: OwnLine("cross", "tagged", "players monsters missiles"),
    **dict.fromkeys((39, 97), OwnLine("cross", "everything", "players monsters missiles", needs_front=True)),
}
POD_GENERATOR = 43
HEXEN_READER = Reader(MapFormat.HEXEN, has_classes=True, unsimulated_things={"polyobjects": (3000, 3001, 3002)})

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
        "sector_types": HERETIC_SECTORS,
        "floor_flats": HERETIC_FLATS,
        "ice": HERETIC_ICE,
        "reader": Reader(unsimulated_things={"things that act on their sector": (POD_GENERATOR,)}),
        "own_line_types": HERETIC_LINES | _ONLY_IN_HERETIC,
        "missiles_set_off_gun_lines": True,  # CheckMissileImpact does so for a player's missiles.
        "inert_things": STARTS | {56, 2002, *range(1200, 1300)},  # These are boss spots, mace spots and sounds.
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
        "reader": HEXEN_READER,
        "numbering": MapFormat.HEXEN,
        "sector_types": HEXEN_SECTORS,
        "floor_flats": HEXEN_FLATS,
        "ice": HEXEN_ICE,
        "inert_things": STARTS | {*range(1400, 1410), *range(3000, 3003), *range(9100, 9104)},
        "sky_flat": "F_SKY",
        "has_only_hexens_specials": True,
        "languages": Language.ACS,
        "first_script_tic": 35,
    },
    kinds=HEXEN_KINDS,
    roles={"light-monster": "ettin", "heavy-monster": "chaos_serpent", "floater": "dark_bishop"},
    # The mage's run is 46 in `forwardmove`, but G_BuildTiccmd clamps it to the class's `MaxPlayerMove` of 45.
    moves=(moves(walk=29, run=60, strafe=59), moves(walk=25, run=50, strafe=40), moves(walk=22, run=45, strafe=37)),
    abilities=frozenset({"fly", "jump"}),
)
