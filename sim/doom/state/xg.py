"""Doomsday's XG sectors and lines: their types, and their state in one world."""

import ctypes
import enum
from typing import Annotated

from ...jit.structs import Constant, Flag, Int, Real, Single, Struct, Table, struct
from .world import World

CHAINS_OF_A_SECTOR, STEPS_OF_A_SEQUENCE = 4, 19
ForEachChain = Annotated[Table[Int], ctypes.c_int32 * CHAINS_OF_A_SECTOR]


class Who(enum.IntEnum):
    """Bits that select mobjs."""

    PLAYER = 1
    OTHER = 2  # than a player
    ANY = 3
    MONSTER = 4
    MISSILE = 8


class ChainKind(enum.IntEnum):
    FLOOR = 0
    CEILING = 1
    INSIDE = 2
    TICKER = 3


class LineClass(enum.IntEnum):
    NOTHING = 0
    SECTOR_TYPE = 1
    MIMIC_SECTOR = 2
    CHAIN_SEQUENCE = 3


class Reference(enum.IntEnum):
    """Which sectors a line means."""

    NONE = 0
    MY = 1
    TAGGED = 2
    LINE_TAGGED = 3
    ACT_TAGGED = 4
    INDEX = 5
    ALL = 6


@struct
class SectorType(Constant):
    act_tag: Int
    friction: Single
    gravity: Single
    wind_angle: Single  # degrees
    wind_speed: Single
    vertical_wind: Single
    blows: Int  # whom
    has_friction: Flag
    has_gravity: Flag
    wind_follows_line: Flag
    blows_on_floor: Flag  # with neither of these, at any height
    blows_on_ceiling: Flag


@struct
class Chain(Constant):
    line_type: Int
    count: Int  # negative is unlimited
    selects: Int  # whom
    deactivators: Int
    first_tic: Int
    last_tic: Int
    least_pause: Int  # tics
    most_pause: Int


@struct
class LineType(Constant):
    line_class: Int
    target: Int  # a `Reference`
    target_number: Int
    model: Int  # the sector to mimic
    model_number: Int
    sector_type: Int
    count: Int  # negative is unlimited; 0 too if it is for another skill or game mode
    lifetime: Int  # tics until it flips back, or NONE
    act_chain: Int
    deact_chain: Int
    ticker_tics: Int
    first_tic: Int  # of its ticker
    last_tic: Int
    crossers_activate: Int  # who
    crossers_deactivate: Int
    bumpers_activate: Int
    bumpers_deactivate: Int
    jitter: Int  # of a sequence's waits, in per cent
    ticker_activates: Flag
    ticker_deactivates: Flag
    starts_active: Flag
    acts_on_activation: Flag
    acts_on_deactivation: Flag
    is_two_sided: Flag
    is_locked_when_active: Flag  # it refuses events
    is_locked_when_inactive: Flag
    times_out_when_active: Flag
    times_out_when_inactive: Flag
    loops: Flag
    ends_inactive: Flag


@struct
class SequenceStep(Constant):
    line_type: Int
    wait: Single  # seconds before it
    is_given: Flag


@struct
class XgSector(Struct):
    sector_type: Int
    counts: ForEachChain
    due: ForEachChain  # the first turn after each chain's pause
    wind_x: Real
    wind_y: Real
    blowing_type: Int  # the three fields above, as they were at the end of its turn
    blowing_x: Real
    blowing_y: Real
    has_turns: Flag


@struct
class XgLine(Struct):
    line: Int  # of the level
    line_type: Int
    front: Int  # sector
    tag: Int
    count: Int
    flipped: Int  # the turn after which its age was 0
    ticked: Int  # the turn of its ticker's last event
    step: Int  # of its sequence
    wait: Real  # seconds until that step
    is_active: Flag


@struct
class XgWorld(World):
    sector_types: Table[SectorType]
    chains: Table[Chain]  # four for each sector type
    line_types: Table[LineType]
    sequences: Table[SequenceStep]  # a whole sequence for each line type
    first_xg_lines: Table[XgLine]
    xg_lines: Table[XgLine]
    xg_sectors: Table[XgSector]  # one for each sector, or none if no type is in use
    xg_turns: Table[Int]  # sectors, in the order that they first had a type
    imaginary_line: XgLine  # that a chain fires
    xg_turn_count: Int
    xg_turn: Int  # the tic, or -1 while loading
    xg_lines_turn: Int  # the last in which the lines have aged
    next_change: Int  # the first tic in which XG may do more than blow
    has_new_types: Flag
