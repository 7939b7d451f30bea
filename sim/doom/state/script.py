"""What a scenario asks of a world."""

import enum

from ...jit.structs import Angle, Constant, Flag, Int, Long, Struct, struct


@struct
class Command(Struct):
    """A ticcmd."""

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
    is_doll: Flag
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
    SECTOR_FRICTION = 11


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
    z: Int
    momx: Int
    momy: Int
    momz: Int
    rule: Int  # which word of `Rules`
    dial: Int
    move_factor: Int  # that goes with a friction
    kind: Int  # of missile
    label: Int  # of the first missile


@struct
class Setup(Constant):
    """The settings of a world that are not rules."""

    tics: Int
    seed: Long
    pinned_random: Int  # what every random call gives, or NONE
    touched_share: Int  # how many tracked sectors one mobj can touch
    bucket_mask: Int
    late_mobjs: Int  # how many of the last to spawn take their turns after the pushers
    west: Long  # the goal
    east: Long
    south: Long
    north: Long
    low: Long
    high: Long
    has_goal: Flag
    has_friction: Flag  # in any sector
    has_pushers: Flag  # conveyors included
    has_triggers: Flag  # lines that would move things
    needs_view: Flag  # some wind blows over deep water
