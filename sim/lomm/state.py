"""The records that kernels work on. Lengths are in metres, speeds in metres a second, and angles in degrees."""

import enum
from typing import Annotated

from ..batch.row_record import CommonRows
from ..jit.structs import Constant, Flag, Int, Long, Real, Ref, Struct, Table, struct

SKIN = 1e-6  # The body is this much thinner than its radius, and rests this far from a wall.
ROUNDING = 1e-9  # Lengths that differ by less than this are equal.
MOST_FENCES = 11
CACHE_SIDE, CACHED_IN_A_SQUARE = 64, 8  # The cache of clearances wraps round after this many metres.
UNFINISHED = -2  # An entry point gives this when it has paused, and must be called again.


class Shape(enum.IntEnum):
    CYLINDER = 0
    BOXES = 1
    CAPSULE = 2


@struct
class Bounds(Constant):
    west: Real
    east: Real
    south: Real
    north: Real
    low: Real
    high: Real


@struct
class Edge(Constant):
    """Seen from above, a square at x and y reaches its inner side if `east * x + north * y + offset` and the square's
    half-width come to 0 or more."""

    east: Real
    north: Real
    offset: Real


@struct
class Face(Bounds):
    """A triangle, which is solid from both sides."""

    bearing: Real  # This is `normal_z`, or 0 for the underside of a solid, which is never ground.
    origin_z: Real  # This is the height of its plane at x = y = 0.
    slope_x: Real  # The plane rises this much for each metre to the east. A vertical face has 0.
    slope_y: Real
    first_edge: Edge
    second_edge: Edge
    third_edge: Edge
    low_x: Real  # Its corners are named by height: low, middle and high.
    low_y: Real
    middle_x: Real
    middle_y: Real
    middle: Real
    high_x: Real
    high_y: Real
    normal_x: Real  # The normal is that of the side which faces up.
    normal_y: Real
    normal_z: Real
    normal_xy: Real  # This is the length of the normal's horizontal part.
    facing: Int  # This is 1 if its outside faces up, -1 if down, and 0 if it is vertical.
    is_of_solid: Flag


@struct
class Entry(Constant):
    high: Real  # The face is no higher than this within reach of the cell.
    face: Long


@struct
class Grid(Constant):
    """Each cell lists the faces that a player whose feet are in it can reach, highest first. The grid wraps round."""

    faces: Table[Face]
    entries: Table[Entry]  # They are listed cell by cell.
    starts: Table[Int]  # These say where each cell's entries begin, and where the last cell's end.
    per_metre: Real  # There are this many cells in a metre across.
    per_metre_up: Real
    cell_width: Real
    cell_height: Real
    columns: Long  # Each of these three is a power of two.
    rows: Long
    storeys: Long


@struct
class Level(Bounds):
    """Its bounds are those of its faces."""

    floor: Real  # This is the height of the endless floor, or minus infinity.
    grids: Table[Grid]


@struct
class Rules(Constant):
    """The options as they are for one player, with its class and armour applied."""

    frame_rate: Real
    frame_time: Real
    gravity: Real
    early_gravity: Real  # This share of a tic's gravity acts before its move.
    terminal_speed: Real
    run_speed: Real
    walk_speed: Real
    backpedal_speed: Real
    side_factor: Real
    jump_speed: Real
    air_control: Real
    creep_speed: Real
    slide_friction: Real
    least_bearing: Real  # Ground whose `bearing` is less than this is too steep to walk.
    most_lean: Real  # A slope may push the body this far aside, for each metre up or down.
    stride: Real  # This is the longest move that is taken in one piece.
    radius: Real
    height: Real
    crouch_height: Real
    step_height: Real
    ground_half_width: Real
    ground_height: Real
    safe_fall: Real
    plateau_fall: Real
    fatal_fall: Real
    plateau_damage: Real
    damage_exponent: Real
    coyote_tics: Long
    shape: Int
    is_ground_round: Flag
    normalises_diagonals: Flag
    keeps_surface_speed: Flag
    judges_falls_by_speed: Flag
    players_collide: Flag


@struct
class BodyPart(Constant):
    multiplier: Real
    odds: Real  # This is the chance that this part or an earlier one is drawn.


@struct
class Setup(Bounds):
    """How one player or crowd starts, and how long it runs. Its bounds are those of the goal."""

    tics: Long
    seed: Long
    pinned_random: Long
    label: Long  # This is that of its first member.
    count: Long
    columns: Long  # A crowd stands in a grid of this many columns, or is scattered if this is 0.
    spacing: Real
    width: Real  # These two give the area that it is scattered in.
    depth: Real
    x: Real
    y: Real
    z: Real  # Minus infinity asks for the lowest place that has room.
    momx: Real
    momy: Real
    momz: Real
    angle: Real
    cosine: Real
    sine: Real
    health: Real
    first_step: Long
    end_step: Long


@struct
class Command(Struct):
    forward: Real
    side: Real
    turn: Real
    turn_cosine: Real
    turn_sine: Real
    walk: Flag
    crouch: Flag
    jump: Flag


@struct
class InputStep(Command):
    tics: Long


@struct
class Presence(Struct):
    """Where a player was when it last finished a tic, as the others see it."""

    x: Real
    y: Real
    low: Real
    high: Real
    bucket: Int  # This is NONE until the player is placed.
    previous: Int  # These two lead through the bucket's list.
    next: Int


@struct
class Player(Struct):
    """Unless players collide, each is stepped by itself."""

    rules: Ref[Rules]
    setup: Ref[Setup]
    level: Ref[Level]
    steps: Table[InputStep]
    body_parts: Table[BodyPart]
    presences: Table[Presence]  # These two belong to its world, and are empty if no player needs to see another.
    buckets: Table[Int]

    label: Long
    tic: Long
    command: Command
    next_step: Long
    next_step_tic: Long

    x: Real
    y: Real
    z: Real
    momx: Real
    momy: Real
    momz: Real
    angle: Real
    cosine: Real
    sine: Real
    health: Real
    slope_x: Real  # The slopes are those of the ground under it.
    slope_y: Real
    last_jump_tic: Long  # This is the last tic in which it may jump.
    is_on_ground: Flag
    is_sliding: Flag
    is_crouched: Flag
    is_placed: Flag
    meets_players: Flag  # It is off while the player is being placed.

    # These describe the current tic.
    is_held_by_wall: Flag
    is_held_by_player: Flag
    was_on_ground: Flag
    old_x: Real
    old_y: Real
    old_z: Real
    strides_left: Long
    stride_time: Real

    # These describe its present stay in the air.
    take_off_z: Real
    peak_z: Real
    fall_energy: Real  # This is the energy of its height and vertical speed before this tic, for each kilogram.

    # These are the outcomes so far.
    distance: Real
    top_speed: Real
    top_z: Real
    air_distance: Real
    longest_fall: Real
    fall_damage: Real
    coast_start: Real  # This is what `distance` was when it last held a key.
    coast_tic: Long
    rest_tic: Long
    air_tics: Long
    slide_tics: Long
    wall_hits: Long
    thing_hits: Long
    goal_tic: Long
    hard_landings: Long
    body_part: Long


@struct
class Fence(Struct):
    """A point is inside this half-plane if `east * x + north * y + offset` is 0 or more."""

    east: Real
    north: Real
    offset: Real


@struct
class Clearance(Struct):
    """A box, cut by fences, in which a player's feet may go without meeting anything. See `fast/clearance`."""

    owner: Long  # This is 1 if it is cached for standing players, 2 for crouched ones, and otherwise 0.
    west: Real
    east: Real
    south: Real
    north: Real
    low: Real
    high: Real
    fence_count: Long
    origin_z: Real  # This and the slopes give the plane of the ground.
    slope_x: Real
    slope_y: Real
    uphill_x: Real  # This is the offset from the feet to where the ground test touches the plane.
    uphill_y: Real
    fences: Annotated[Table[Fence], Fence * MOST_FENCES]


@struct
class Rows(CommonRows):
    health: Table[Real]
    thing_hits: Table[Int]
    slide_tics: Table[Int]
    fall_damage: Table[Real]
    body_part: Table[Int]


@struct
class World(Struct):
    players: Table[Player]
    turn: Long  # If players collide, this one moves next.


@struct
class Group(Struct):
    """The worlds that run together. This is the argument of every entry point."""

    worlds: Table[World]
    rows: Ref[Rows]
    strides_in_a_call: Long  # A call pauses after about this much work, so that Ctrl-C is heard.
    has_short_cuts: Flag
    # Clearances are cached by the square metre that each was found in. The cache is empty if the worlds' levels differ.
    cache: Table[Clearance]
    surveyed: Clearance  # This is the latest that was found.
    nowhere: Clearance  # This one contains no point, and stands for none.
