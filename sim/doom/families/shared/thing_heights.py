"""ZDoom's things with height, which Eternity took over as P_CheckPosition3D.

A player steps up on to low things, a step needs room above it, and a mobj that would fall into a thing rests on it.
"""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part, usual
from ....jit.primitives import i32
from ...level.records import Line
from ...observe.tallies import note_thing_hit
from ...play.fixed_math import approx_distance, wrapped
from ...play.map.check_lines import is_barred_by
from ...play.map.check_things import check_thing_at_any_height
from ...play.map.sectors import line_opening
from ...play.map.sides import point_on_line_side
from ...play.map.slide_trace import is_obstacle
from ...play.map.try_move import Verdict, is_at_wrong_height, refuse_unless_stuck
from ...play.movement.z_movement import float_towards_target, land, move_vertically, z_movement
from ...play.player.view import VIEWHEIGHT, has_view
from ...play.spawn import info_of, step_height
from ...state.flags import (
    MF_CORPSE,
    MF_FLOAT,
    MF_MISSILE,
    MF_NOGRAVITY,
    MF_SKULLFLY,
    MF_SOLID,
    MIF_FLY,
    MIF_ONMOBJ,
    MIF_PASSMOBJ,
)
from ...state.mobj import Mobj
from ...state.world import World
from .actions import hold_state
from .flight import wobble
from .jumping import has_footing
from .touched_things import FIRST_RANK, next_touched

is_obstacle_in_doom, move_vertically_as_in_doom = usual(is_obstacle), usual(move_vertically)


@kernel
def thing_at_height(world: World, mobj: Mobj, z: int) -> int:
    """ZDoom's P_TestMobjZ. Gives the thing that the mobj would meet at this height, where it stands."""
    found, highest = NONE, 0
    index, rank = next_touched(world, mobj, mobj.x, mobj.y, mobj.radius, FIRST_RANK)
    while index != NONE:
        other = world.mobjs[index]
        top = other.z + other.height
        if other.flags & (MF_SOLID | MF_CORPSE) == MF_SOLID and z <= top and z + mobj.height > other.z:
            if not world.rules.highest_occupier_counts:
                return index
            if found == NONE or top >= highest:
                found, highest = index, top
        index, rank = next_touched(world, mobj, mobj.x, mobj.y, mobj.radius, rank)
    return found


@inlined
def _is_leaving(world: World, mover: Mobj, other: Mobj, x: int, y: int) -> bool:
    dx, dy = wrapped(world, mover.x - other.x), wrapped(world, mover.y - other.y)
    overlaps = max(abs(dx), abs(dy)) < mover.radius + other.radius
    moves_away = approx_distance(wrapped(world, x - other.x), wrapped(world, y - other.y)) > approx_distance(dx, dy)
    return (x == mover.x and y == mover.y) or (overlaps and moves_away)


@inlined
def _passes_thing(world: World, mover: Mobj, other: Mobj) -> bool:
    """A player minds a thing that is a step above its head, since it might yet rise into that."""
    if mover.intflags & MIF_PASSMOBJ and world.rules.things_have_height:
        if info_of(world, mover).is_aloof and info_of(world, other).is_aloof and other.flags & MF_SOLID:
            return False
        top = mover.z + mover.height + (0 if mover.player == NONE else step_height(world, mover))
        if mover.z >= other.z + other.height or top <= other.z:
            return True
    return check_thing_at_any_height(world, mover, other)


@kernel
def check_things_with_height(world: World, mover: Mobj, x: int, y: int, is_step: bool) -> bool:
    """A thing that is low enough to step on does not end the search. The probe keeps the highest."""
    probe, rules = world.scratch.probe, world.rules
    probe.stepthing, probe.is_walled = NONE, False
    may_leave = rules.overlaps_can_be_left and (is_step or mover.player != NONE) and not mover.flags & MF_SKULLFLY
    can_climb = rules.players_climb_things and not mover.flags & (MF_MISSILE | MF_FLOAT | MF_SKULLFLY)
    index, rank = next_touched(world, mover, x, y, mover.radius, FIRST_RANK)
    while index != NONE:
        other, probe.blocker = world.mobjs[index], index
        if not (_passes_thing(world, mover, other) or (may_leave and _is_leaving(world, mover, other, x, y))):
            if not rules.things_have_height:
                return False
            if can_climb and other.player == NONE and other.z + other.height - mover.z <= step_height(world, mover):
                if probe.stepthing == NONE or other.z > world.mobjs[probe.stepthing].z:
                    probe.stepthing = index
            elif mover.player == NONE or other.z < mover.z + mover.height or probe.stepthing != NONE:
                return False
        index, rank = next_touched(world, mover, x, y, mover.radius, rank)
    probe.blocker = NONE
    return True


@inlined
def _can_mount(world: World, mobj: Mobj, thing: Mobj) -> bool:
    ceiling = min(world.scratch.probe.ceilingz, world.sectors[thing.sector].ceiling)
    is_firm = not thing.flags & MF_CORPSE or world.rules.overlaps_can_be_left
    return mobj.player != NONE and is_firm and ceiling - (thing.z + thing.height) >= mobj.height


@inlined
def _lacks_room_to_step(world: World, mobj: Mobj, floor: int) -> bool:
    return world.rules.steps_need_room and mobj.z < floor and thing_at_height(world, mobj, floor) != NONE


@inlined
def judge_heights_among_things(world: World, mobj: Mobj) -> Verdict:
    probe = world.scratch.probe
    fits = i32(probe.ceilingz - probe.floorz) >= mobj.height
    if probe.is_walled or (world.rules.things_have_height and not fits):
        return Verdict.REFUSED
    if probe.stepthing != NONE:
        probe.blocker = probe.stepthing
        if not _can_mount(world, mobj, world.mobjs[probe.stepthing]):
            note_thing_hit(world, mobj)
            return Verdict.REFUSED
    probe.floatok = fits
    if fits and is_at_wrong_height(world, mobj):
        return Verdict.REFUSED if mobj.intflags & MIF_FLY else refuse_unless_stuck(world, mobj)
    if not fits or i32(probe.floorz - mobj.z) > step_height(world, mobj):
        return refuse_unless_stuck(world, mobj)
    return Verdict.REFUSED if _lacks_room_to_step(world, mobj, probe.floorz) else Verdict.ALLOWED


@inlined
def is_obstacle_or_crowded(world: World, mobj: Mobj, line: Line) -> bool:
    """PTR_SlideTraverse also takes a step for a wall if a thing is in the way of the rise."""
    if line.back == NONE or not line.is_two_sided:
        return not point_on_line_side(world, line, mobj.x, mobj.y)
    is_barred = world.rules.barred_lines_are_obstacles and is_barred_by(world, mobj, line)
    if is_barred or is_obstacle_in_doom(world, mobj, line):
        return True
    return _lacks_room_to_step(world, mobj, line_opening(world, line)[0])


@inlined
def adjust_height_unless_occupied(world: World, floater: Mobj, z: int) -> bool:
    if world.rules.steps_need_room and thing_at_height(world, floater, z) != NONE:
        return False
    floater.z = z
    return True


@part
def land_on_thing(world: World, mobj: Mobj) -> None:
    land(world, mobj)


@inlined
def _fake_z_movement(world: World, mobj: Mobj) -> int:
    """P_FakeZMovement. Gives where vertical movement would put the mobj."""
    z = mobj.z
    mobj.z += mobj.momz
    mobj.z += float_towards_target(world, mobj)
    trial, mobj.z = mobj.z + wobble(world, mobj), z
    return min(max(trial, mobj.floorz), mobj.ceilingz - mobj.height)


@kernel
def _move_or_rest_on_thing(world: World, mobj: Mobj) -> None:
    index = thing_at_height(world, mobj, _fake_z_movement(world, mobj))
    if index == NONE:
        z_movement(world, mobj)
        mobj.intflags &= ~MIF_ONMOBJ
        return
    land_on_thing(world, mobj)
    top = world.mobjs[index].z + world.mobjs[index].height
    if top - mobj.z <= step_height(world, mobj):
        if has_view(world, mobj):
            player = world.players[mobj.player]
            player.viewheight -= top - mobj.z
            player.deltaviewheight = max(player.deltaviewheight, (VIEWHEIGHT - player.viewheight) >> 3)
        mobj.z = top
    mobj.momz = 0
    mobj.intflags |= MIF_ONMOBJ


@inlined
def is_hovering_gib(world: World, mobj: Mobj) -> bool:
    return mobj.flags & (MF_CORPSE | MF_NOGRAVITY) == MF_CORPSE | MF_NOGRAVITY and info_of(world, mobj).gibs_hover


@inlined
def move_vertically_among_things(world: World, mobj: Mobj) -> None:
    probe = world.scratch.probe
    was_blocked = probe.blocker != NONE and not probe.is_struck
    if not (world.rules.things_have_height and (was_blocked or mobj.z != mobj.floorz or mobj.momz != 0)):
        move_vertically_as_in_doom(world, mobj)
    elif mobj.intflags & MIF_PASSMOBJ:
        _move_or_rest_on_thing(world, mobj)
    else:
        z_movement(world, mobj)
    if is_hovering_gib(world, mobj) and has_footing(mobj):
        mobj.flags &= ~MF_NOGRAVITY
        hold_state(mobj)
