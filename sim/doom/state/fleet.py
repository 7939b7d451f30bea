"""Many worlds: their lanes in the vector tier, and the rows that they report."""

from ...batch.row_record import CommonRows
from ...jit.structs import Flag, Int, Long, Ref, Row32, Struct, Table, struct
from .world import World

LANES_IN_A_TILE = 32
MOST_GLIDERS = 16  # a world with more mobjs awake does not use the vector tier


@struct
class Tile(Struct):
    """Mobjs in the vector tier, one to a lane. Positions count from where each boarded."""

    # Fixed for the glide
    mobj: Row32
    budget: Row32  # tics
    left: Row32  # the clearance
    right: Row32
    bottom: Row32
    top: Row32
    forward: Row32
    side: Row32
    side_angle: Row32  # clockwise from where it faces
    turn: Row32  # a whole 32-bit angle
    move_factor: Row32  # after a tic in which friction acted
    rested_move_factor: Row32  # after any other
    boost_above: Row32  # the first of mud's three speeds
    friction: Row32
    stop_speed: Row32  # at least 1
    split_below: Row32
    fastest: Row32  # where no cap holds it back
    push_x: Row32
    push_y: Row32
    lowest: Row32  # z
    highest: Row32
    gravity: Row32
    first_gravity: Row32  # in a tic that begins with no momz
    bobs: Row32

    # At boarding
    first_momx: Row32
    first_momy: Row32
    first_angle: Row32
    first_factor: Row32
    first_z: Row32
    first_momz: Row32
    first_tic: Row32

    # At the end
    tics: Row32
    x: Row32
    y: Row32
    momx: Row32
    momy: Row32
    factor: Row32
    distance: Row32
    top_speed: Row32
    moving_tics: Row32  # up to the last in which it moved horizontally
    rising_tics: Row32  # the same, vertically
    z: Row32
    momz: Row32
    top_z: Row32


@struct
class Rows(CommonRows):
    health: Table[Int]
    thing_hits: Table[Int]
    removed: Table[Flag]
    unsimulated: Table[Int]


@struct
class Fleet(Struct):
    """The argument of every entry point."""

    worlds: Table[World]
    tiles: Table[Tile]  # none if the vector tier is off
    lane_count: Long
    rows: Ref[Rows]
