"""Mobjs, players, and the index of where they are."""

import ctypes
from typing import Annotated

from ...jit.structs import Angle, Flag, Int, Long, Row16, Struct, struct
from ..ports.rules import Body
from .script import Command

SEATS_IN_A_BUCKET = 16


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
    is_doll: Flag  # a player's body, but not the one that it steers
    is_leaving_ledge: Flag
    is_wading: Flag
    is_underwater: Flag
    is_in_surface: Flag  # of water
    has_fallen: Flag  # where death comes in two stages, the second has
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
    next_doll: Int  # of the same player
    stored_friction: Int
    stored_move_factor: Int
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
    take_off_z: Int
    longest_fall: Int  # before `air_since`
    goal_tic: Int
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
class Player(Command):
    mobj: Int
    next_step: Int  # of `World.steps`
    end_step: Int
    next_step_tic: Int
    attacker: Int  # the source of its last damage
    eye_z: Int  # the view's fields are kept only if `World.needs_view`
    view_height: Int
    view_speed: Int
    view_momx: Int
    view_momy: Int
    lift: Int  # its momz in the next tic of flight, in whole units
    jump_tic: Int  # the first at which it may jump again
    thaw_tic: Int  # the first at which it obeys its command
    has_wings: Flag
    owes_stop: Flag  # its flight's momz is cleared by its next command
    is_jumping: Flag  # it has neither landed since, nor let go of the key where that is needed
    had_footing: Flag  # at its previous command
    was_grounded: Flag  # when its command was read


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
