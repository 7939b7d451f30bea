"""The state of worlds, and what they are made from. Lengths are 16.16; an index that may be absent is then NONE."""

import ctypes
import enum
from typing import Annotated

from ..jit.structs import Angle, Constant, Flag, Int, Long, Real, Ref, Row16, Row32, Struct, Table, struct
from ..levels.records import Level, Ray, Sector
from ..rules.records import Body, Frame, Kind, Rules

SEATS_IN_A_BUCKET = 16
LANES_IN_A_TILE = 32
MOST_GLIDERS = 16  # a world with more mobjs awake does not use the vector tier


@struct
class Mobj(Body):
    is_charging: Flag
    is_corpse: Flag
    is_falling: Flag  # torque has set it moving
    is_scrolled: Flag  # a conveyor or pusher has acted since it last moved
    is_stirred: Flag  # its next turn may change something
    is_restless: Flag  # a player whose thinking does something every tic
    is_driven: Flag  # by its own keys or legs, in this turn
    is_removed: Flag
    is_in_the_open: Flag  # its last move touched no line
    is_adjusting: Flag  # a floater that rises or sinks to get through a gap
    is_chasing: Flag
    is_idle: Flag
    misses_next_search: Flag  # for the player
    is_cruising: Flag
    is_carried: Flag
    is_flying: Flag
    is_on_thing: Flag
    is_wading: Flag
    is_shielded: Flag
    is_held_by_wall: Flag  # in this turn
    is_held_by_thing: Flag
    x: Long  # wraps at 32 bits on a map, and never on the endless floor
    y: Long
    z: Int
    momx: Int
    momy: Int
    momz: Int
    floorz: Int  # these three are from its last successful move
    ceilingz: Int
    dropoffz: Int
    sector: Int  # at its centre
    surface: Int  # the sector whose floor it feels, where only one counts
    index: Int  # its place in the order of creation
    player: Int
    due: Int  # the tic at whose end its frame is over
    cruising_friction: Int
    carry_x: Int  # its push while it cruises
    carry_y: Int
    touched_count: Int  # of its share of `World.touched`

    # Its place among the mobjs of the blockmap
    linked_x: Long  # where it was last linked; nearly always where it is
    linked_y: Long
    stamp: Long  # of that moment: a block's list runs from the highest to the lowest
    drift: Long  # its own count of `World.drift`
    alone_until: Long  # while `World.drift` is below this, it overlaps no other mobj
    column: Int  # of its block, if it has a seat
    row: Int
    bucket: Int
    seat: Int

    # Outcomes
    tallied_x: Long  # where it was at the end of its last turn
    tallied_y: Long
    distance: Long
    coast_start: Long  # its distance when it was last pushed
    air_distance: Long
    coast_tic: Int
    top_z: Int
    tallied_z: Int
    top_speed: Int
    rest_tic: Int  # the first tic since which it has not moved
    air_since: Int  # NEVER while it is grounded
    air_tics: Int  # before `air_since`
    wall_hits: Int
    thing_hits: Int
    unsimulated: Int  # the first line type (positive) or sector type (negative) that it set off

    angle: Angle
    kind: Int
    label: Int  # its row in the results
    frame: Int
    idle_since: Int  # the tic at which its idle cycle would have begun
    gear: Int  # the higher, the weaker the torque
    target: Int  # or a missile's shooter
    last_enemy: Int
    threshold: Int  # actions until it may take another target
    direction: Int  # of its steps, 0 to 7
    move_count: Int  # steps until it picks another direction
    pursuit_count: Int  # actions until it reviews its target


@struct
class Command(Struct):
    """A ticcmd."""

    forward: Int
    side: Int
    turn: Int
    jump: Int
    fly: Int


@struct
class InputStep(Command):
    tics: Int


@struct
class Player(Command):
    mobj: Int
    next_step: Int  # of `World.steps`
    end_step: Int
    next_step_tic: Int
    attacker: Int  # the source of its last damage
    stored_friction: Int
    stored_move_factor: Int
    eye_z: Int  # the view's fields are kept only if `World.needs_view`
    view_height: Int
    view_speed: Int
    view_momx: Int
    view_momy: Int
    lift: Int  # its momz in the next tic of flight, in whole units
    jump_tic: Int  # the first at which it may jump again
    has_wings: Flag
    was_grounded: Flag  # when its command was read


class Layout(enum.IntEnum):
    GRID = 0
    SCATTER = 1


@struct
class Spawn(Struct):
    """One mobj, or a crowd of one kind, that is there from the start."""

    x: Long  # the middle of a crowd
    y: Long
    width: Long  # of a scatter
    depth: Long
    spacing: Int  # of a grid
    columns: Int
    count: Int
    layout: Int
    kind: Int
    angle: Angle
    z: Int
    rise: Int  # above where it would otherwise be
    momx: Int
    momy: Int
    momz: Int
    health: Int
    first_step: Int  # a player's input, in `World.steps`
    end_step: Int
    label: Int  # of the first
    has_z: Flag
    has_health: Flag
    has_momentum: Flag  # otherwise a missile flies at its own speed


class Op(enum.IntEnum):
    ANGLE = 0
    Z = 1
    HEALTH = 2
    MOM = 3
    DAMAGE = 4
    MISSILE = 5
    CHARGE = 6
    WALK = 7
    CHASE = 8
    OPTION = 9
    FLY = 10


@struct
class Event(Struct):
    tic: Int  # of the first time
    every: Int
    times: Int
    op: Int
    first: Int  # the labels of the mobjs that it acts on, or of the shooters
    count: Int
    other: Int  # the label of its source or target
    value: Int
    momx: Int
    momy: Int
    momz: Int
    rule: Int  # which word of `Rules`
    kind: Int  # of missile
    label: Int  # of the first missile


@struct
class PointPusher(Struct):
    sector: Int
    magnitude: Int  # whole units; it reaches twice as far
    thing: Int  # the mobj that must be seen
    x: Int  # where that thing began
    y: Int


@struct
class Bucket(Struct):
    """Mobjs that can be bumped into, from the blocks that share a hash, laid out for SIMD."""

    x: Row16  # the low 32 bits
    y: Row16
    radius: Row16
    mobj: Row16
    taken: Int  # a bit for each seat
    next: Int
    padding: Annotated[int, ctypes.c_byte * 56]  # so that every row is one cache line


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
class Progress(Struct):
    """The counters of a world."""

    tic: Int
    turn: Int  # mobjs before this one have had their turn in this tic
    mobj_count: Int
    map_mobj_count: Int  # those that were there from the start
    awake_count: Int
    next_cue: Int  # the next tic with an event or a change of input
    next_event_tic: Int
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
    clearance: Box
    cell: Box
    no_progress: Progress  # always zero
    lines: Table[Int]  # that a box touches
    sectors: Table[Int]  # that a box touches
    nodes: Table[Int]  # waiting in a walk of the BSP
    finesine: Table[Int]
    finepolar: Table[Int]
    tantoangle: Table[Int]


@struct
class Setup(Constant):
    """The settings of a world that are not rules."""

    tics: Int
    seed: Long
    pinned_random: Int  # what every random call gives, or NONE
    touched_share: Int  # how many tracked sectors one mobj can touch
    bucket_mask: Int
    has_friction: Flag  # in any sector
    has_pushers: Flag  # conveyors included
    has_triggers: Flag  # lines that would move things
    needs_view: Flag  # some wind blows over deep water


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
    buckets: Table[Bucket]  # empty in a world of one mobj
    touched: Table[Int]  # each mobj's tracked sectors, the front of its list last
    awake: Table[Int]  # a bit for each mobj
    labelled: Table[Int]  # the mobj that has each label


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
    push_x: Row32
    push_y: Row32
    lowest: Row32  # z
    highest: Row32
    gravity: Row32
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
class Rows(Struct):
    """Where states and outcomes are written, in map units, degrees and tics. Absent values are negative."""

    count: Long  # written so far
    world: Table[Int]
    label: Table[Int]
    tic: Table[Int]
    x: Table[Real]
    y: Table[Real]
    z: Table[Real]
    momx: Table[Real]
    momy: Table[Real]
    momz: Table[Real]
    angle: Table[Real]
    health: Table[Int]
    distance: Table[Real]
    coast_distance: Table[Real]
    top_speed: Table[Real]
    top_z: Table[Real]
    highest_ledge: Table[Real]
    air_distance: Table[Real]
    stop_tic: Table[Int]
    coast_tics: Table[Int]
    air_tics: Table[Int]
    wall_hits: Table[Int]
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
