"""A level as kernels see it. Lengths are 16.16."""

from ...jit.structs import Angle, Byte, Constant, Flag, Int, Row8, Single, Struct, Table, struct

LINES_IN_A_BUNDLE = 8


@struct
class Ray(Struct):
    """A start and a vector. Its front is on its right."""

    x: Int
    y: Int
    dx: Int
    dy: Int


@struct
class Line(Ray):
    left: Int  # its bounding box
    right: Int
    bottom: Int
    top: Int
    front: Int  # sector
    back: Int  # sector, or NONE
    special: Int  # its type
    tag: Int
    is_two_sided: Flag  # by its flag, which need not agree with `back`
    is_impassable: Flag
    blocks_monsters: Flag
    blocks_land_monsters: Flag
    blocks_players: Flag
    has_reserved_flag: Flag  # old editors set it along with junk in the last two
    blocks_floaters: Flag
    is_railing: Flag  # impassable, but it can be jumped over
    players_trigger: Flag  # by crossing, a special that would move things
    monsters_trigger: Flag
    monsters_open: Flag  # by walking into it


@struct
class Sector(Constant):
    floor: Int
    ceiling: Int
    friction: Int  # what momentum is multiplied by
    move_factor: Int  # what a command is multiplied by
    carry_x: Int  # the sum of its conveyors
    carry_y: Int
    wind_x: Int  # the sum of its winds
    wind_y: Int
    wind_z: Int
    half_wind_x: Int  # the same, for a player on the ground
    half_wind_y: Int
    half_wind_z: Int
    current_x: Int  # the sum of its currents
    current_y: Int
    current_z: Int
    ride_x: Int  # a carry for the player alone
    ride_y: Int
    old_ride_x: Int  # the same, at the speed of the game that it comes from
    old_ride_y: Int
    terrain_friction: Int  # of its floor flat, for when it has no friction of its own
    terrain_move_factor: Int
    real_friction: Single  # in a port whose friction is not 16.16
    gravity: Single  # times the level's
    first_xg_type: Int
    dial: Int  # which of a world's `dials` can change its friction in play
    surface: Int  # of water
    false_ceiling: Int  # that goes with deep water
    flow: Int  # a current that is a thrust on a living player on its floor
    flow_angle: Angle
    gust: Int  # a wind that is a thrust on what is already moving
    gust_angle: Angle
    pushing_line: Int  # whose bearing takes the place of those two angles, or NONE
    damage: Int  # to a player on its floor
    damage_interval: Int  # tics
    tag: Int
    special: Int  # its type
    is_tracked: Flag  # mobjs must know when they touch it
    has_friction: Flag
    has_friction_bit: Flag
    has_terrain: Flag
    has_own_gravity: Flag
    is_ridden: Flag
    is_wet: Flag  # mobjs swim in it
    has_old_friction: Flag  # type 18 or 19
    has_conveyor: Flag
    has_wind: Flag
    has_current: Flag
    has_water: Flag  # deep water, by a control line
    has_sky: Flag
    is_liquid: Flag
    is_scalding: Flag  # to a player who remembers its flat
    kills_players: Flag
    kills_monsters: Flag
    is_lift: Flag
    is_unsimulated: Flag  # its type would move things


@struct
class Node(Ray):
    front: Int  # a node, or the complement of a subsector
    back: Int


@struct
class Subsector(Constant):
    sector: Int
    first_seg: Int
    end_seg: Int


@struct
class Seg(Constant):
    line: Int
    is_on_back: Flag


@struct
class Bundle(Constant):
    """Consecutive lines of a block's list, laid out for SIMD. Unused lanes overlap and cross nothing."""

    left: Row8
    right: Row8
    bottom: Row8
    top: Row8
    x: Row8  # where it starts
    y: Row8
    dx: Row8
    dy: Row8
    line: Row8  # or NONE


@struct
class Block(Constant):
    first_bundle: Int
    end_bundle: Int


@struct
class Cell(Struct):
    """A 16-unit square of the blockmap. It is surveyed when first needed, and is all zero until then."""

    known: Int  # the complement of its only sector, or else one more than the first node that splits it
    room: Int  # a box of this radius, centred anywhere in it, touches no line


@struct
class Fork(Struct):
    """For a cell that a node splits: what is known of it on each side of that node."""

    front: Int
    back: Int


@struct
class Level(Constant):
    """What all the worlds of a batch share. Sectors are reached through each world, which may have its own."""

    lines: Table[Line]
    nodes: Table[Node]
    subsectors: Table[Subsector]
    segs: Table[Seg]
    blocks: Table[Block]  # row by row
    bundles: Table[Bundle]
    cells: Table[Cell]  # row by row
    forks: Table[Fork]  # one for each cell
    lined_patches: Table[Int]  # how many 32-unit patches south-west of each corner a line's bounding box reaches
    reject: Table[Byte]  # may be short
    origin_x: Int  # of the blockmap
    origin_y: Int
    columns: Int
    rows: Int
    is_endless: Flag  # one sector, no lines, and positions that never wrap


@struct
class PointPusher(Struct):
    sector: Int
    magnitude: Int  # whole units; it reaches twice as far
    thing: Int  # the mobj that must be seen
    x: Int  # where that thing began
    y: Int
