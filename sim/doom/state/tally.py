"""The outcomes of a mobj that has a row in the results."""

from ...batch.row_record import CommonRows
from ...jit.structs import Flag, Int, Long, Struct, Table, struct


@struct
class Tally(Struct):
    """What has been seen of one labelled mobj. Nothing in it affects the simulation."""

    x: Long  # It was here at the end of its last turn.
    y: Long
    distance: Long
    coast_start: Long  # This was its distance when it was last pushed.
    top_speed: Long
    coast_tic: Int
    rest_tic: Int  # It has not moved since this tic.
    air_since: Int  # This is NEVER while it is on the ground.
    z: Int
    top_z: Int
    is_driven: Flag  # Its own keys or legs have moved it in this turn.
    is_held_by_wall: Flag  # These two are for this turn too.
    is_held_by_thing: Flag
    starts_in_void: Flag

    mobj: Int  # This is NONE until the mobj is spawned.
    air_tics: Int  # These two cover the time before `air_since`.
    longest_fall: Long
    air_distance: Long
    take_off_z: Int
    goal_tic: Int
    wall_hits: Int
    thing_hits: Int
    unsimulated: Int  # This is the first line type (positive) or sector type (negative) that it set off in vain.


@struct
class Rows(CommonRows):
    health: Table[Int]
    thing_hits: Table[Int]
    removed: Table[Flag]
    unsimulated: Table[Int]
    starts_in_void: Table[Flag]
