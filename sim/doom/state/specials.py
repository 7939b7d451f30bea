"""The records of a world whose lines and sectors act: the engine's p_spec.h."""

import enum

from ...jit.structs import Byte, Constant, Flag, Int, Ref, Struct, Table, struct
from .player import IT_BLUECARD, IT_BLUESKULL, IT_REDCARD, IT_REDSKULL, IT_YELLOWCARD, IT_YELLOWSKULL
from .world import World

BLUE, RED, YELLOW = IT_BLUECARD | IT_BLUESKULL, IT_REDCARD | IT_REDSKULL, IT_YELLOWCARD | IT_YELLOWSKULL
DOOR_WAIT, LONG_DOOR_WAIT = 150, 1050
LOWER_TO_LOWEST_FLOOR = 38  # This is a type of line.
REVERSED_STAIRS = 0x100  # This bit of the type of generalised stairs gives their direction.

# MBF's P_IsOnLift takes a sector to be a lift if a line of one of these types has its tag.
PLATFORM_LINES = (
    *(10, 14, 15, 20, 21, 22, 47, 53, 62, 66, 67, 68, 87, 88, 95, 120, 121, 122, 123),
    *(143, 144, 148, 149, 162, 163, 181, 182, 211, 227, 228, 231, 232, 235, 236),
)

# These are types of sector, and the bits that Boom and MBF21 added to them.
SECRET_SECTOR, TIMED_DOORS = 9, (10, 14)
FIRST_SECTOR_BIT, SECRET_BIT, KILLS_PLAYERS_BIT, KILLS_MONSTERS_BIT = 32, 0x80, 0x1000, 0x2000
DAMAGE_INTERVAL = 32

# These are the values of `Mover.direction`.
UP, DOWN = 1, -1
WAITING = 0
WAITING_TO_START = 2  # The door of a sector of type 14 begins like this.
IN_STASIS = 3

# These are the types of sector that start with a light.
FLASH, FAST_STROBE, SLOW_STROBE, HURTING_STROBE = 1, 2, 3, 4
GLOW, SLOW_STROBE_IN_STEP, FAST_STROBE_IN_STEP, FLICKER = 8, 12, 13, 17
LIGHT_TYPES = (FLASH, FAST_STROBE, SLOW_STROBE, HURTING_STROBE, GLOW, SLOW_STROBE_IN_STEP, FAST_STROBE_IN_STEP, FLICKER)


class Trigger(enum.IntEnum):
    """What sets a line off."""

    NONE = 0
    CROSS = 1
    USE = 2
    SHOOT = 3


class Effect(enum.IntEnum):
    """What a type of line does. Those up to ELEVATOR are also the sorts of `Mover`."""

    NONE = 0
    DOOR = enum.auto()
    LIFT = enum.auto()
    FLOOR = enum.auto()
    CEILING = enum.auto()
    CRUSHER = enum.auto()
    ELEVATOR = enum.auto()
    CHANGE = enum.auto()
    DONUT = enum.auto()
    STAIRS = enum.auto()
    CEILING_AND_FLOOR = enum.auto()
    CEILING_OR_FLOOR = enum.auto()
    STOP_LIFTS = enum.auto()
    STOP_CEILINGS = enum.auto()
    TELEPORT = enum.auto()
    SILENT_TELEPORT = enum.auto()
    LINE_TELEPORT = enum.auto()
    SET_LIGHT = enum.auto()
    BRIGHTEST_LIGHT = enum.auto()
    DARKEST_LIGHT = enum.auto()
    STROBE = enum.auto()
    EXIT = enum.auto()
    SECRET_EXIT = enum.auto()


class Door(enum.IntEnum):
    """The first four are in the order of the generalised types."""

    OPEN_CLOSE = 0
    OPEN = 1
    CLOSE_OPEN = 2
    CLOSE = 3
    DELAYED = 4  # It becomes OPEN_CLOSE when its first wait ends.


class Lift(enum.IntEnum):
    DOWN_AND_UP = 0
    PERPETUAL = 1
    RAISE = 2
    TOGGLE = 3


class Goal(enum.IntEnum):
    """The height that a plane heads for. "Next" and "by" follow the direction."""

    FLOOR = 0
    CEILING = enum.auto()
    LOWEST_FLOOR = enum.auto()
    HIGHEST_FLOOR = enum.auto()
    ABOVE_HIGHEST_FLOOR = enum.auto()  # This is 8 above it, unless the sector's floor is level with it.
    NEXT_FLOOR = enum.auto()
    LOWEST_CEILING = enum.auto()
    LOWEST_CEILING_OR_OWN = enum.auto()
    HIGHEST_CEILING = enum.auto()
    NEXT_CEILING = enum.auto()
    BY_LOWER_TEXTURE_AS_IN_DOOM = enum.auto()
    BY_LOWER_TEXTURE = enum.auto()
    BY_UPPER_TEXTURE = enum.auto()
    FRONT_FLOOR = enum.auto()


class Change(enum.IntEnum):
    """What a sector takes from its model. These are in the order of the generalised types."""

    NONE = 0
    FLAT_AND_NO_TYPE = 1
    FLAT = 2
    FLAT_AND_TYPE = 3


class Model(enum.IntEnum):
    """Which sector a change is copied from."""

    FRONT = 0  # This is the sector in front of the line.
    BY_FLOOR = 1  # This is a neighbour whose floor is at the goal.
    BY_FLOOR_OR_OWN = 2
    BY_CEILING = 3


class Keys(enum.IntEnum):
    """Which of a line's keys a player must hold."""

    ANY = 0
    ALL = 1
    EACH_COLOUR = 2


@struct
class LineType(Constant):
    """What one type of line means. The type is its row in `LiveWorld.line_types`."""

    speed: Int
    offset: Int  # This is added to the goal. For stairs it is the size of a step, and for a light its level.
    wait: Int
    direction: Int
    effect: Byte
    trigger: Byte
    kind: Byte  # This is a `Door` or a `Lift`.
    goal: Byte
    change: Byte
    model: Byte
    keys: Byte  # These are bits of `Player.cards`.
    key_rule: Byte
    is_repeatable: Flag
    is_manual: Flag  # It acts on the sector behind the line, and not on those with its tag.
    is_generalised: Flag
    needs_tag: Flag
    for_players: Flag
    for_others: Flag
    heeds_secret_flag: Flag  # Only players can set it off if the line has ML_SECRET.
    is_always_pressed: Flag  # Its switch changes its picture even if nothing comes of it.
    changes_at_once: Flag
    crushes: Flag
    slows: Flag  # It drops to a crawl when it is blocked.
    ignores_flats: Flag
    is_reversed: Flag


@struct
class LiveLine(Constant):
    """What specials need to know of a line, besides its `Line`."""

    shortest_lower: Int  # These are in whole units, for both sides. They leave texture 0 out, and may be INT_MAX.
    shortest_upper: Int
    front_switch: Int  # These are rows of `LiveWorld.switches`, whose textures the two above leave out too.
    back_switch: Int
    has_bare_lower: Flag  # One of its lower textures is texture 0.
    is_secret: Flag
    passes_use: Flag


@struct
class LiveSector(Constant):
    """What specials need to know of a sector, besides its `SectorDef`."""

    first_line: Int  # These two are rows of `LiveWorld.sector_lines`.
    end_line: Int
    first_column: Int  # These four are the engine's blockbox.
    end_column: Int
    first_row: Int
    end_row: Int
    place_by_tag: Int  # This is its row of `Level.sectors_by_tag`.
    starts: Byte  # This is the type of the light or timed door that it starts with, or 0.
    can_have_friction: Flag  # It is ice or mud whenever it has the friction mark.
    controls_water: Flag  # Its floor is the surface of some deep water.


@struct
class LiveInfo(Constant):
    bare_height: Int  # This is the height of texture 0, in whole units.
    has_texture_heights: Flag
    has_deadly_sectors: Flag  # MBF21's bits of a sector's type that kill players and monsters work.


@struct
class Slots(Struct):
    """The engine's floordata and ceilingdata, as rows of `LiveWorld.movers`."""

    floor: Int
    ceiling: Int


@struct
class Step(Struct):
    """What only stairs need to know of a sector."""

    floor_flat: Int
    lock: Int  # While generalised stairs are being built here, this is the sector of their first step. Otherwise NONE.


@struct
class Switch(Struct):
    """An upper or lower texture whose partner in SWITCHES has another height. No other switch affects play."""

    height: Int  # These are in whole units.
    other_height: Int
    button_tic: Int  # Unless this is 0, a button gives it `button_height` again before this tic.
    button_height: Int
    is_lower: Flag


@struct
class Mover(Struct):
    """A thinker that moves a floor or a ceiling. It stands for vldoor_t, plat_t, floormove_t and their kin."""

    sector: Int
    direction: Int
    old_direction: Int  # It had this before its stasis.
    speed: Int
    full_speed: Int
    low: Int  # It heads for this when it goes down, and for `high` when it goes up.
    high: Int
    wait: Int
    count: Int
    tag: Int  # Lines with this tag stop and wake it. A door lights the sectors that have it.
    flat: Int  # These three are for its change. A ceiling's flat is 1 for the sky, and otherwise 0.
    special: Int
    marks: Byte
    change: Byte
    effect: Byte  # This is `Effect.NONE` in a row that is free.
    kind: Byte
    crushes: Flag
    is_undone_though_crushing: Flag  # Doom's stairs are like this, because their `crush` is never set.
    slows: Flag
    holds_lock: Flag


@struct
class Light(Struct):
    """A thinker that changes a sector's light."""

    sector: Int
    kind: Int
    count: Int  # For a glow this is its direction.
    darkest: Int
    brightest: Int
    dark_tics: Int


@struct
class DrivenConveyor(Struct):
    """Boom's scroll_t, for a conveyor that a control sector drives."""

    sector: Int
    control: Int
    dx: Int  # This is its carry for each unit that the control sector moves.
    dy: Int
    last_height: Int
    carry_x: Int  # This is its present share of the sector's carry.
    carry_y: Int
    accelerates: Flag
    has_steady_neighbour: Flag  # Its sector has a plain conveyor too.


@struct
class LiveCounters(Struct):
    first_free_mover: Int  # Every row before this one is in use.
    light_count: Int


@struct
class LiveWorld(World):
    live_info: Ref[LiveInfo]
    line_types: Table[LineType]  # Any type beyond its end does nothing.
    live_lines: Table[LiveLine]
    live_sectors: Table[LiveSector]
    sector_lines: Table[Int]
    starting_sectors: Table[Int]  # These start with a light or a timed door.
    lines_by_tag: Table[Int]  # These are all lines, in the order of their tags.

    live: Ref[LiveCounters]
    slots: Table[Slots]  # This has a row for each sector.
    stair_steps: Table[Step]  # So has this, unless no stairs can be built.
    light_levels: Table[Int]  # So has this, if the world uses the engine's generator. Lights matter to nothing else.
    switches: Table[Switch]
    driven_conveyors: Table[DrivenConveyor]
    movers: Table[Mover]
    lights: Table[Light]
