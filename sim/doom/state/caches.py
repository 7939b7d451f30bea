"""What the short cuts remember. The exact path reads none of it."""

import enum

from ...jit.structs import Flag, Int, Long, Row8, Row16, Row32, Struct, struct
from .mobj import Mobj

LANES_IN_A_TILE = 32
MAX_SIMD_MOBJS = 16  # A world with more mobjs awake does not use the SIMD loop.


class Quiet(enum.IntEnum):
    """The bits of `Sector.quiet`, which say what a sector is known not to do."""

    STILL = 1  # It does nothing to a mobj that is at rest in it.
    PLAIN = 2  # It does nothing to a moving mobj, except by its friction and Boom's pushers.
    STILL_FOR_PLAYERS = 4
    PLAIN_FOR_PLAYERS = 8


@struct
class Cache(Struct):
    """What the short cuts know of one mobj. All zero means that they know nothing."""

    timer_tic: Int  # If its timer is stopped, this is the first tic that the timer has missed.
    friction: Int  # These hold while it is on an open floor.
    push_x: Int
    push_y: Int
    is_pushed: Flag
    is_on_open_floor: Flag
    is_asleep: Flag
    has_stopped_timer: Flag
    has_idle_player: Flag  # Its player's thinking changed nothing in this tic.
    is_deferred: Flag  # Its moves from `timer_tic` on have not been made yet.


@struct
class FreeSpace(Struct):
    """A box that no mobj but its owner overlaps."""

    left: Long
    right: Long
    bottom: Long
    top: Long
    owner: Int
    is_known: Flag


@struct
class DueTics(Struct):
    tics: Row32  # Each of 32 thinkers has the tic in which its turns begin again, or 0.


@struct
class Period(Struct):
    """The tics in which a crowd's moves may be deferred."""

    first_stamp: Long
    turns: Long  # So many have really been taken.
    first_tic: Int
    end_tic: Int  # This is 0 outside a period.
    west: Int  # Throughout the period, no mobj is linked in a block beyond these four.
    east: Int
    south: Int
    north: Int
    is_move_clear: Flag  # The mobj that is being linked is known to be in no other's path.
    has_floaters: Flag  # A deferred floater may count on how little the players move.


@struct
class Stretch(Struct):
    """How much further the seats of one bucket reach than their radii. Only those of deferred mobjs are not 0."""

    x: Row16
    y: Row16


@struct
class Scenery(Struct):
    """A mobj as it was loaded, which all worlds share until one of them needs a copy of its own."""

    mobj: Mobj
    stamp: Long  # This is its place in its block's list.
    hash: Long  # This is what it adds to a world's hash.
    block: Int
    sector_count: Int
    sectors: Row8  # It touches these tracked sectors. The front of its list comes first.
    touches_lines: Flag


@struct
class Tile(Struct):
    """Mobjs in the SIMD loop, one to a lane. Positions count from where each was when it was packed."""

    # These are fixed until the lane is unpacked.
    mobj: Row32
    budget: Row32  # in tics
    left: Row32  # These four are its clearance.
    right: Row32
    bottom: Row32
    top: Row32
    forward: Row32
    side: Row32
    side_angle: Row32  # clockwise from where it faces
    turn: Row32  # a whole 32-bit angle
    move_factor: Row32  # This holds after a tic in which friction acted.
    rested_move_factor: Row32  # This holds after any other.
    boost_above: Row32  # This is the first of the three speeds at which thrust in mud doubles.
    friction: Row32
    stop_speed: Row32  # at least 1
    split_below: Row32
    fastest: Row32  # A lane halts above this speed, in a port that has no cap.
    push_x: Row32
    push_y: Row32
    lowest: Row32  # These two limit z.
    highest: Row32
    gravity: Row32
    first_gravity: Row32  # This is the gravity in a tic that begins with no momz.
    bobs: Row32

    # These are its state when it was packed.
    first_momx: Row32
    first_momy: Row32
    first_angle: Row32
    first_factor: Row32
    first_z: Row32
    first_momz: Row32
    first_tic: Row32

    # These are its state at the end.
    tics: Row32
    x: Row32
    y: Row32
    momx: Row32
    momy: Row32
    factor: Row32
    distance: Row32
    top_speed: Row32
    moving_tics: Row32  # This counts up to the last tic in which it moved horizontally.
    rising_tics: Row32  # This is the same for vertical movement.
    z: Row32
    momz: Row32
    top_z: Row32
