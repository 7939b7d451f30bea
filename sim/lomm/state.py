"""What the kernels work on. Lengths are in metres, speeds in metres a second, and angles in degrees."""

import enum
from typing import Annotated

from ..batch.row_record import CommonRows
from ..jit.structs import Constant, Flag, Int, Long, Real, Ref, Struct, Table, struct

SKIN = 1e-6  # the body is this much thinner than its radius, and rests this far from a wall
ROUNDING = 1e-9  # lengths that differ by less are equal
MOST_FENCES = 11
KEPT_ACROSS, KEPT_IN_A_SQUARE = 64, 8  # clearances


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

    bearing: Real  # `normal_z`, or 0 for the underside of a solid, which is never ground
    origin_z: Real  # its plane: the height at x = y = 0,
    slope_x: Real  # its rise for each metre to the east; 0 if it is vertical
    slope_y: Real
    first_edge: Edge
    second_edge: Edge
    third_edge: Edge
    low_x: Real  # its corners, by height
    low_y: Real
    middle_x: Real
    middle_y: Real
    middle: Real
    high_x: Real
    high_y: Real
    normal_x: Real  # of the side that faces up
    normal_y: Real
    normal_z: Real
    normal_xy: Real  # the horizontal part's length
    facing: Int  # 1 if its outside faces up, -1 if down, and 0 if it is vertical
    is_of_solid: Flag


@struct
class Entry(Constant):
    high: Real  # the face is no higher within reach of this cell
    face: Long


@struct
class Grid(Constant):
    """For each cell, the faces that a player whose feet are in it can reach, highest first. It wraps round."""

    faces: Table[Face]
    entries: Table[Entry]  # cell by cell
    starts: Table[Int]  # where each cell's entries begin, and where the last cell's end
    per_metre: Real  # cells, across
    per_metre_up: Real
    cell_width: Real
    cell_height: Real
    columns: Long  # each a power of two
    rows: Long
    storeys: Long


@struct
class Level(Bounds):
    """Its bounds are those of its faces."""

    floor: Real  # the height of the endless floor, or minus infinity
    grids: Table[Grid]


@struct
class Rules(Constant):
    """For one player, with its class and armour applied."""

    frame_rate: Real
    frame_time: Real
    gravity: Real
    early_gravity: Real  # the share of a tic's gravity that acts before its move
    terminal_speed: Real
    run_speed: Real
    walk_speed: Real
    backpedal_speed: Real
    side_factor: Real
    jump_speed: Real
    air_control: Real
    creep_speed: Real
    slide_friction: Real
    least_bearing: Real  # of ground that can be walked
    most_lean: Real  # the furthest that a slope may push the body aside, for each metre up or down
    stride: Real  # the longest move that is taken in one piece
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


@struct
class BodyPart(Constant):
    multiplier: Real
    odds: Real  # that this part or an earlier one is drawn


@struct
class Setup(Bounds):
    """How one player starts, and how long it runs. Its bounds are those of the goal."""

    tics: Long
    seed: Long
    pinned_random: Long
    label: Long
    x: Real
    y: Real
    z: Real  # minus infinity for the lowest place that has room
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
class Player(Struct):
    """Players do not meet, so each is stepped by itself."""

    rules: Ref[Rules]
    setup: Ref[Setup]
    level: Ref[Level]
    steps: Table[InputStep]
    body_parts: Table[BodyPart]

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
    slope_x: Real  # of the ground under it
    slope_y: Real
    last_jump_tic: Long  # the last in which it may jump
    is_on_ground: Flag
    is_sliding: Flag
    is_crouched: Flag
    is_held_by_wall: Flag  # in this tic

    # Of its present stay in the air
    take_off_z: Real
    peak_z: Real
    fall_energy: Real  # for each kilogram, kinetic and potential, as its vertical motion had it before this tic

    # Outcomes
    distance: Real
    top_speed: Real
    top_z: Real
    air_distance: Real
    longest_fall: Real
    fall_damage: Real
    coast_start: Real  # `distance` at its last key
    coast_tic: Long
    rest_tic: Long
    air_tics: Long
    slide_tics: Long
    wall_hits: Long
    goal_tic: Long
    hard_landings: Long
    body_part: Long


@struct
class Fence(Struct):
    """As an `Edge`, for a point."""

    east: Real
    north: Real
    offset: Real


@struct
class Clearance(Struct):
    """Where a player's feet may go: a box, cut by fences."""

    owner: Long  # 1 if it is kept for standing players, 2 for crouched ones, and otherwise 0
    west: Real
    east: Real
    south: Real
    north: Real
    low: Real
    high: Real
    fence_count: Long
    origin_z: Real  # the plane of the ground
    slope_x: Real
    slope_y: Real
    uphill_x: Real  # from the feet to where the ground test touches it
    uphill_y: Real
    fences: Annotated[Table[Fence], Fence * MOST_FENCES]


@struct
class Rows(CommonRows):
    health: Table[Real]
    slide_tics: Table[Int]
    fall_damage: Table[Real]
    body_part: Table[Int]


@struct
class World(Struct):
    players: Table[Player]


@struct
class Fleet(Struct):
    """The argument of every entry point."""

    worlds: Table[World]
    rows: Ref[Rows]
    kept: Table[Clearance]  # by the square metre that each was found in, wrapping round; none if the worlds differ
    surveyed: Clearance  # the latest
    nowhere: Clearance  # it holds no place
    may_cruise: Flag
