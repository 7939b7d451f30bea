"""A level as kernels see it. Lengths are 16.16."""

import enum

from ...jit.structs import Angle, Byte, Constant, Flag, Int, Row8, Single, Struct, Table, struct

LINES_IN_A_BUNDLE = 8


class Moved(enum.IntEnum):
    """The bits of dsda-doom's `thrustgroup`, for the classes of mobj that a sector's keys push."""

    SCENERY = 1
    PLAYERS = 2
    MONSTERS = 4
    MISSILES = 8
    WINDBLOWN = 16


class ThrustPlace(enum.IntEnum):
    """The bits of dsda-doom's `thrustlocation`."""

    GROUND = 1
    AIR = 2
    CEILING = 4


@struct
class Ray(Struct):
    """A start and a vector. Its front is on its right."""

    x: Int
    y: Int
    dx: Int
    dy: Int


@struct
class Line(Ray):
    """What never changes in the engine's line_t."""

    left: Int  # These four are its bounding box.
    right: Int
    bottom: Int
    top: Int
    front: Int  # These two are sectors, and the back may be NONE.
    back: Int
    special: Int  # This is its type at load.
    tag: Int
    state: Int  # If it has a type, this is its row of `World.line_states`.
    is_two_sided: Flag  # This is ML_TWOSIDED, which need not agree with `back`.
    is_impassable: Flag
    blocks_monsters: Flag
    blocks_land_monsters: Flag
    blocks_players: Flag
    has_reserved_flag: Flag  # Old editors set this bit, and with it junk in the two above.
    blocks_floaters: Flag
    blocks_missiles: Flag
    blocks_sight: Flag
    is_railing: Flag  # It is impassable, but can be jumped over.


@struct
class LineState(Struct):
    """What can change in a line that has a type."""

    special: Int


@struct
class Sector(Struct):
    """What can change in the engine's sector_t. Worlds share these too, as long as nothing in them can change one."""

    floor: Int
    ceiling: Int
    friction: Int  # Momentum is multiplied by this.
    move_factor: Int  # A command is multiplied by this.
    carry_x: Int  # This is the sum of its conveyors.
    carry_y: Int
    special: Int  # This is its type.
    has_friction: Flag
    has_conveyor: Flag
    has_sky: Flag
    kills_monsters: Flag
    has_friction_bit: Flag  # These three are the marks of its type, which go wherever the type is copied.
    is_secret: Flag
    is_calm: Flag  # It lacks the mark for pushers, so its winds, currents and point pushers do nothing.
    quiet: Byte  # These bits of `Quiet` are for the short cuts.


@struct
class SectorDef(Constant):
    """The rest of a sector, which never changes."""

    wind_x: Int  # This is the sum of its winds.
    wind_y: Int
    wind_z: Int
    half_wind_x: Int  # A player on the ground feels this in its place.
    half_wind_y: Int
    half_wind_z: Int
    current_x: Int  # This is the sum of its currents.
    current_y: Int
    current_z: Int
    ride_x: Int  # This carries the player alone.
    ride_y: Int
    old_ride_x: Int  # This is the same, at the speed of the game that it comes from.
    old_ride_y: Int
    scroll_x: Int  # Its UDMF keys give it this conveyor and this thruster.
    scroll_y: Int
    thrust_x: Int
    thrust_y: Int
    terrain_damage: Int  # Its floor flat does this to a player whenever the tic has none of the mask's bits.
    terrain_damage_mask: Int
    terrain_friction: Int  # Its floor flat gives these two, which count if it has no friction of its own.
    terrain_move_factor: Int
    real_friction: Single  # This is for a port whose friction is not 16.16.
    gravity: Single  # The level's gravity is multiplied by this.
    first_xg_type: Int
    heightsec: Int  # If it has deep water, the surface is at the floor of this sector.
    flat_surface: Int  # Otherwise any water that its floor flat stands for has its surface at this height.
    flow: Int  # This current is a thrust on a living player who is on its floor.
    flow_angle: Angle
    gust: Int  # This wind is a thrust on what is already moving.
    gust_angle: Angle
    pushing_line: Int  # Unless this is NONE, its bearing takes the place of those two angles.
    damage: Int  # A player on its floor takes this at each interval.
    damage_interval: Int
    tag: Int
    scrolled: Byte  # These two are bits of `Moved`.
    thrusted: Byte
    thrust_places: Byte  # These are bits of `ThrustPlace`.
    spares_falls: Flag  # Landing on it does no damage.
    acts_without_type: Flag  # Its type is 0, but it hurts or moves a player on its floor all the same.
    is_tracked: Flag  # Mobjs must know when they touch it.
    has_terrain: Flag
    has_own_gravity: Flag
    is_ridden: Flag
    is_wet: Flag  # Mobjs swim in it.
    has_old_friction: Flag  # Its type is 18 or 19.
    has_wind: Flag
    has_current: Flag
    has_water: Flag  # A control line has given it deep water.
    is_liquid: Flag
    is_scalding: Flag  # It hurts a player who remembers its flat.
    kills_players: Flag
    is_lift: Flag
    is_unsimulated: Flag  # Its type does something to a player on its floor that is not simulated.
    door_tic: Int  # Unless this is 0, its ceiling is a door that starts to move by itself in this tic.


@struct
class MapSector(SectorDef):
    """A whole sector, as loaders fill it in. Kernels see its two halves."""

    __annotations__ = Sector.__annotations__


@struct
class Node(Ray):
    front: Int  # Each of these is a node, or the complement of a subsector.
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
    x: Row8  # Each line starts here.
    y: Row8
    dx: Row8
    dy: Row8
    line: Row8  # An unused lane has NONE.


@struct
class Block(Constant):
    first_bundle: Int
    end_bundle: Int


@struct
class Cell(Struct):
    """A 16-unit square of the blockmap. It is surveyed when first needed, and is all zero until then."""

    known: Int  # This is the complement of its only sector, or else one more than the first node that splits it.
    room: Int  # A box of this radius, centred anywhere in it, touches no line.


@struct
class Fork(Struct):
    """What is known of a cell on each side of the node that splits it."""

    front: Int
    back: Int


@struct
class Level(Constant):
    """What all the worlds of a batch share. Sectors are reached through each world, which may have its own."""

    lines: Table[Line]
    nodes: Table[Node]
    subsectors: Table[Subsector]
    segs: Table[Seg]
    blocks: Table[Block]  # These go row by row.
    bundles: Table[Bundle]
    cells: Table[Cell]  # These go row by row.
    block_sectors: Table[Int]  # This has for each block what `Cell.known` has for a cell.
    forks: Table[Fork]  # There is one for each cell.
    lined_patches: Table[Int]  # This counts the 32-unit patches south-west of each corner that have a line near.
    reject: Table[Byte]  # This may be too short.
    sectors_by_tag: Table[Int]  # These are all sectors, in the order of their tags. UDMF can give one several.
    sorted_tags: Table[Int]  # These are those tags.
    origin_x: Int  # The blockmap starts here.
    origin_y: Int
    columns: Int
    rows: Int
    is_endless: Flag  # It has one sector, no lines, and positions that never wrap.


@struct
class PointPusher(Struct):
    sector: Int
    magnitude: Int  # This is in whole units, and it reaches twice as far.
    thing: Int  # This mobj must be in sight.
    x: Int  # That mobj began here.
    y: Int
