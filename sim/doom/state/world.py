"""A world, and the working memory that it shares."""

from ...jit.structs import Flag, Int, Long, Ref, Struct, Table, struct
from ..level.records import Level, PointPusher, Ray, Sector
from ..ports.rules import Frame, Kind, Rules
from .mobjs import Bucket, Mobj, Player
from .script import Event, InputStep, Setup, Spawn


@struct
class Probe(Struct):
    """What the latest test of a destination found."""

    mover: Int
    floor: Int
    ceiling: Int
    drop: Int  # the lowest floor touched
    sector: Int
    surface: Int  # the higher side of the last line touched, or else the sector
    floor_line: Int  # the last to raise the floor
    ceiling_line: Int  # the last to lower the ceiling
    blocking_line: Int  # what a monster on ice bounces off
    blocker: Int  # the mobj that refused the move
    foothold: Int  # the highest thing that is low enough to step on
    special_line: Int  # the last that was touched
    drop_line: Int  # the last to lower the drop
    is_walled: Flag  # a line has refused the move, though the test went on
    is_struck: Flag  # the blocker is owed a slam or a missile's damage
    is_vertical: Flag  # the test is of a passer's rise or fall
    fits: Flag  # between floor and ceiling, at some height
    lines_passed: Int  # of `Scratch.lines`, before one refused the move


@struct
class Box(Struct):
    left: Long
    right: Long
    bottom: Long
    top: Long


@struct
class Dial(Struct):
    """What events have made of the friction of the sectors with one tag."""

    friction: Int
    move_factor: Int
    is_turned: Flag


@struct
class Progress(Struct):
    """The counters of a world."""

    tic: Int
    turn: Int  # mobjs before this one have had their turn in this tic
    mobj_count: Int
    map_mobj_count: Int  # those that were there from the start
    awake_count: Int
    next_cue: Int  # the next tic with an event or a change of input
    next_event_tic: Int
    last_event_tic: Int
    widest: Int  # how far any mobj's box can reach from the place where it is linked
    free_bucket: Int
    buckets_used: Int
    next_boarding: Int  # the vector tier is not tried again until this tic
    boarding_delay: Int
    first_lane: Int  # while it is in the vector tier
    lane_count: Int
    glided_tics: Int
    may_cruise: Flag
    margin: Int  # how far beyond a mobj's box it now pays to look for others
    drift: Long  # between two readings, no mobj that can be bumped into has moved further than this has risen
    settled_drift: Long  # at the start of the tic
    stamp: Long


@struct
class Scratch(Struct):
    """Working memory, shared by the worlds of a batch. Nothing in it outlasts one mobj's action."""

    probe: Probe
    ray: Ray  # of a trace or a line of sight
    obstacle: Int  # the nearest line that a slide has traced
    obstacle_fraction: Int
    ledge_line: Int  # the last that a refused step overhung, while a direction is being chosen
    first_floorz: Int  # with which the turn began
    clearance: Box
    cell: Box
    no_progress: Progress  # always zero
    lines: Table[Int]  # that a box touches
    sectors: Table[Int]  # that a box touches
    nodes: Table[Int]  # waiting in a walk of the BSP
    path: Table[Int]  # blocks
    finesine: Table[Int]
    finepolar: Table[Int]
    tantoangle: Table[Int]


@struct
class World(Progress):
    rules: Rules
    level: Ref[Level]
    scratch: Ref[Scratch]
    setup: Ref[Setup]
    first_rules: Ref[Rules]
    sectors: Table[Sector]
    kinds: Table[Kind]
    frames: Table[Frame]
    spawns: Table[Spawn]
    steps: Table[InputStep]
    events: Table[Event]
    mobjs: Table[Mobj]
    players: Table[Player]
    point_pushers: Table[PointPusher]
    dials: Table[Dial]  # empty unless an event turns one
    buckets: Table[Bucket]  # empty in a world of one mobj
    touched: Table[Int]  # each mobj's tracked sectors, the front of its list last
    awake: Table[Int]  # a bit for each mobj
    labelled: Table[Int]  # the mobj that has each label
