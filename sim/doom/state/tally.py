"""The outcomes of a mobj that has a row in the results."""

import enum

from ...batch.row_record import CommonRows
from ...batch.values import Value
from ...jit.structs import Flag, Int, Long, Struct, Table, struct

CAUSE_SHIFT = 24  # The code of something that is not simulated has its `Cause` above a number of so many bits.


class Cause(enum.IntEnum):
    """The sorts of thing that may not be simulated."""

    LINE_TYPE = 1
    SECTOR_TYPE = 2
    THING_TYPE = 3
    SLOPE = 4
    EXTRA_FLOOR = 5
    PORTAL = 6
    POLYOBJECT = 7
    SECTOR_KEY = 8
    ENGINE_OVERRUN = 9
    TOO_MANY_MOBJS = 10
    TOO_MANY_ACTIONS = 11
    UNDEFINED_PATCH = 12
    PATCH_NEEDS_GAME = 13
    LINE_KEY = 30
    MAPINFO_KEY = 31
    SCRIPT = 32
    DEFINITION = 33
    XG_TYPE = 34
    DEATH = 35
    DROWNING = 36


def cause_code(cause: Cause, number: Value = 0) -> Value:
    """This is `code_of`, for Python."""
    return cause.value << CAUSE_SHIFT | number & ((1 << CAUSE_SHIFT) - 1)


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
    death_tic: Int
    unsimulated: Int  # This is the code of the first special that it set off in vain.


@struct
class Rows(CommonRows):
    serial: Table[Int]  # These two name a mobj that has no label.
    type: Table[Int]
    health: Table[Int]
    thing_hits: Table[Int]
    removed: Table[Flag]
    unsimulated: Table[Int]
    starts_in_void: Table[Flag]
    exit_tic: Table[Int]
    kills: Table[Int]
    items: Table[Int]
    secrets: Table[Int]
    damage_taken: Table[Int]
    death_tic: Table[Int]


@struct
class TriggerRow(Struct):
    """A special line has been crossed, used or shot."""

    tic: Int
    label: Int  # These four say by which mobj.
    spawnpoint: Int
    serial: Int
    type: Int
    line: Int
    how: Int
    has_acted: Int  # This is NONE if that cannot be known.
