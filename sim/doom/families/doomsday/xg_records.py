"""Doomsday's XG sectors and lines: their types, and their state in one world."""

import ctypes
import enum
from typing import Annotated

from ....jit.structs import Constant, Flag, Int, Real, Ref, Single, Struct, Table, struct
from ...state.world import World

CHAINS_OF_A_SECTOR, STEPS_OF_A_SEQUENCE = 4, 19
ForEachChain = Annotated[Table[Int], ctypes.c_int32 * CHAINS_OF_A_SECTOR]


class Who(enum.IntEnum):
    """Bits that select mobjs."""

    PLAYER = 1
    OTHER = 2  # This is any mobj but a player.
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
    PLANE_MOVE = 4  # This only makes its sectors unknown.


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
    blows: Int  # These bits of `Who` feel the wind.
    has_friction: Flag
    has_gravity: Flag
    wind_follows_line: Flag
    blows_on_floor: Flag  # With neither of these, it blows at any height.
    blows_on_ceiling: Flag
    moves_planes: Flag  # That is not simulated, so a sector that gets this type becomes unknown.
    ends_run: Flag  # It fires chains in a way that is not simulated.


@struct
class Chain(Constant):
    line_type: Int
    count: Int  # A negative count is unlimited.
    selects: Int  # These are bits of `Who`.
    deactivators: Int
    first_tic: Int
    last_tic: Int
    least_pause: Int  # in tics
    most_pause: Int


@struct
class LineType(Constant):
    line_class: Int
    target: Int  # This is a `Reference`.
    target_number: Int
    model: Int  # This says which sector to mimic.
    model_number: Int
    sector_type: Int
    count: Int  # A negative count is unlimited. It is 0 if the type is for another skill or game mode.
    lifetime: Int  # It flips back after so many tics, unless this is NONE.
    act_chain: Int
    deact_chain: Int
    ticker_tics: Int
    first_tic: Int  # These two limit its ticker.
    last_tic: Int
    crossers_activate: Int  # These four are bits of `Who`.
    crossers_deactivate: Int
    bumpers_activate: Int
    bumpers_deactivate: Int
    jitter: Int  # A sequence's waits vary by this percentage.
    ticker_activates: Flag
    ticker_deactivates: Flag
    starts_active: Flag
    acts_on_activation: Flag
    acts_on_deactivation: Flag
    is_two_sided: Flag
    is_locked_when_active: Flag  # A locked line refuses events.
    is_locked_when_inactive: Flag
    times_out_when_active: Flag
    times_out_when_inactive: Flag
    loops: Flag
    ends_inactive: Flag
    ends_run: Flag  # It has a class, a condition or a chain that is not simulated, so any event ends the run.


@struct
class SequenceStep(Constant):
    line_type: Int
    wait: Single  # So many seconds pass before the step.
    is_given: Flag


@struct
class XgSector(Struct):
    sector_type: Int
    counts: ForEachChain
    due: ForEachChain  # Each chain's pause ends at this turn.
    wind_x: Real
    wind_y: Real
    blowing_type: Int  # These three are its type and wind as they were at the end of its turn.
    blowing_x: Real
    blowing_y: Real
    has_turns: Flag


@struct
class XgLine(Struct):
    line: Int  # This is its number in the level.
    line_type: Int
    front: Int
    tag: Int
    count: Int
    flipped: Int  # Its age was 0 after this turn.
    ticked: Int  # Its ticker last sent an event in this turn.
    step: Int  # This is the next step of its sequence.
    wait: Real  # So many seconds are left until that step.
    is_active: Flag


@struct
class XgCounters(Struct):
    imaginary_line: XgLine  # A chain fires on this line.
    turn_count: Int  # So many of `XgWorld.xg_turns` are in use.
    turn: Int  # This is the tic, or -1 while loading.
    lines_turn: Int  # The lines last aged in this turn.
    next_change: Int  # XG may do more than blow from this tic.
    has_new_types: Flag


@struct
class XgWorld(World):
    sector_types: Table[SectorType]
    chains: Table[Chain]  # Each sector type has four.
    line_types: Table[LineType]
    sequences: Table[SequenceStep]  # Each line type has a whole sequence.
    first_xg_lines: Table[XgLine]
    xg_lines: Table[XgLine]
    xg_sectors: Table[XgSector]  # This is empty if no type is in use.
    xg_turns: Table[Int]  # These are sectors, in the order in which they first had a type.
    xg: Ref[XgCounters]
