"""What a scenario asks of a world."""

import enum

from ...jit.structs import Angle, Bits, Constant, Flag, Int, Long, Struct, struct


@struct
class Command(Struct):
    """The engine's ticcmd_t."""

    forward: Int
    side: Int
    turn: Int
    jump: Int
    fly: Int
    buttons: Int  # This is the byte that a demo holds: BT_ATTACK, BT_USE, BT_CHANGE with a weapon, or BT_SPECIAL.


@struct
class InputStep(Command):
    """A command that is held for some tics."""

    tics: Int
    paused_tics: Int  # A demo was paused for so long just before it, which only the demo clock shows.


class GoalSort(enum.IntEnum):
    BOX = 0
    LINE = 1
    SECTOR = 2


@struct
class ScatterBox(Constant):
    """The bounding box of a sector that a crowd is scattered over, in whole units."""

    area: Long  # This is the area of the crowd's boxes so far, with this one.
    west: Int
    south: Int
    width: Int
    depth: Int
    sector: Int


class Layout(enum.IntEnum):
    GRID = 0
    SCATTER = 1


@struct
class Spawn(Constant):
    """One mobj, or a crowd of one kind, that is there from the start."""

    x: Long  # A crowd has its middle here.
    y: Long
    width: Long  # These two are for a scatter.
    depth: Long
    spacing: Int  # These two are for a grid.
    columns: Int
    count: Int
    layout: Int
    kind: Int
    angle: Angle
    z: Int
    rise: Int  # It starts so far above where it otherwise would.
    momx: Int
    momy: Int
    momz: Int
    health: Int
    gravity: Int  # This is a UDMF thing's own.
    flags: Bits  # It has these beside its kind's: MF_AMBUSH and MF_FRIEND.
    first_step: Int  # A player's input is these rows of `World.steps`.
    end_step: Int
    first_box: Int  # A crowd that is scattered over a tag has these rows of `World.scatter_boxes`.
    end_box: Int
    thing: Int  # A map's thing has this index and this type in the map.
    doomednum: Int
    death_sets_off: Int  # Unless this is 0, it is the code of something that is not simulated.
    label: Int  # This is the label of the first member, or NONE.
    scenery: Int  # If it is shared, this is its row of `World.scenery`.
    is_map_thing: Flag
    is_shared: Flag
    is_doll: Flag
    has_z: Flag
    has_health: Flag
    has_gravity: Flag
    has_momentum: Flag  # Without this, a missile flies at its own speed.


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
    SECTOR_FRICTION = 11
    TRIGGER = 12  # `value` is the line.
    SET_SECTOR = 13  # `z` is the floor and `value` the ceiling. INT_MIN leaves a plane where it is.
    FORGET = 14  # The rows of `World.affected_sectors` from `tag` up to `z` become unknown, with the code `value`.


@struct
class Event(Constant):
    tic: Int  # It first happens before this tic.
    every: Int
    times: Int
    op: Int
    first: Int  # These two give the labels of the mobjs that it acts on, or of the shooters. `first` may be NONE.
    count: Int
    other: Int  # This is the label of its source or its target.
    value: Int
    z: Int
    momx: Int
    momy: Int
    momz: Int
    rule: Int  # An option sets this word of `Rules`.
    tag: Int  # A friction is set in the sectors that have this tag.
    move_factor: Int
    kind: Int  # These two are the kind of a missile, and the label of the first.
    label: Int


@struct
class Setup(Constant):
    """The settings of a world that are not rules."""

    tics: Int
    seed: Long
    pinned_random: Int  # Every random call gives this, unless it is NONE.
    bucket_mask: Int
    late_spawns: Int  # So many of the last spawns take their turns after the pushers.
    west: Long  # These six are the goal.
    east: Long
    south: Long
    north: Long
    low: Long
    high: Long
    goal_sort: Int  # For a line or a sector, the box above encloses it.
    goal_index: Int
    most_later_thinkers: Int  # A world that gains more than so many ends with `Ending.OVERFLOW`.
    unknown_kind: Int  # This kind stands for the map's things of unknown size.
    has_unknown_things: Flag
    has_goal: Flag
    seeks_exit: Flag  # The goal is to end the level.
    plays_game: Flag
    stores_friction: Flag  # Boom's friction thinkers may have work to do.
    has_pushers: Flag  # Conveyors count as pushers here.
    needs_view: Flag  # Some wind blows over deep water, or the bob decides how soon a weapon is lowered.
