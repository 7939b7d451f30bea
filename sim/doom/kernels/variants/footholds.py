"""Things with height, where a player steps up on to low ones, and a step needs room above it."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import i32
from ...level.records import Line
from ...state import Mobj, World
from ..arithmetic import approx, wrapped
from ..bumping import stops_whatever_height
from ..collision import Verdict, is_at_wrong_height, is_barred_by, passes_line, refuse_unless_stuck
from ..sides import is_behind_line
from ..traces import is_obstacle
from ..walking import take_step
from .touching import FIRST, next_touched

is_usual_obstacle = usual(is_obstacle)
passes_line_as_usual, take_usual_step = usual(passes_line), usual(take_step)


@kernel
def occupier(world: World, mobj: Mobj, z: int) -> int:
    """The thing that the mobj would meet at this height, where it stands [P_TestMobjZ]."""
    found, highest = NONE, 0
    index, rank = next_touched(world, mobj, mobj.x, mobj.y, mobj.radius, FIRST)
    while index != NONE:
        other = world.mobjs[index]
        top = other.z + other.height
        if other.is_solid and not other.is_corpse and z <= top and z + mobj.height > other.z:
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
    moves_away = approx(wrapped(world, x - other.x), wrapped(world, y - other.y)) > approx(dx, dy)
    return (x == mover.x and y == mover.y) or (overlaps and moves_away)


@inlined
def _stops_unless_clear(world: World, mover: Mobj, other: Mobj) -> bool:
    """A player minds what is a step above its head, which it might yet rise into."""
    if mover.is_passer and world.rules.things_have_height:
        if world.kinds[mover.kind].is_aloof and world.kinds[other.kind].is_aloof and other.is_solid:
            return True
        top = mover.z + mover.height + (0 if mover.player == NONE else mover.step_height)
        if mover.z >= other.z + other.height or top <= other.z:
            return False
    return stops_whatever_height(world, mover, other)


@inlined
def _is_low(world: World, mover: Mobj, other: Mobj) -> bool:
    can_climb = world.rules.players_climb_things and not (mover.is_missile or mover.floats or mover.is_charging)
    return can_climb and other.player == NONE and other.z + other.height - mover.z <= mover.step_height


@kernel
def blocker_or_foothold(world: World, mover: Mobj, x: int, y: int, is_step: bool) -> int:
    """A foothold does not end the search. The probe keeps the highest."""
    probe = world.scratch.probe
    probe.foothold, probe.is_walled = NONE, False
    may_leave = world.rules.overlaps_can_be_left and (is_step or mover.player != NONE) and not mover.is_charging
    index, rank = next_touched(world, mover, x, y, mover.radius, FIRST)
    while index != NONE:
        other = world.mobjs[index]
        if _stops_unless_clear(world, mover, other) and not (may_leave and _is_leaving(world, mover, other, x, y)):
            if not world.rules.things_have_height:
                return index
            if _is_low(world, mover, other):
                if probe.foothold == NONE or other.z > world.mobjs[probe.foothold].z:
                    probe.foothold = index
            elif mover.player == NONE or other.z < mover.z + mover.height or probe.foothold != NONE:
                return index
        index, rank = next_touched(world, mover, x, y, mover.radius, rank)
    return NONE


@inlined
def scan_past_walls(world: World, mobj: Mobj, index: int, x: int, y: int) -> bool:
    world.scratch.probe.is_walled |= not passes_line_as_usual(world, mobj, index, x, y)
    return True


@inlined
def _can_mount(world: World, mobj: Mobj, thing: Mobj) -> bool:
    ceiling = min(world.scratch.probe.ceiling, world.sectors[thing.sector].ceiling)
    is_firm = not thing.is_corpse or world.rules.overlaps_can_be_left
    return mobj.player != NONE and is_firm and ceiling - (thing.z + thing.height) >= mobj.height


@inlined
def _lacks_room_to_step(world: World, mobj: Mobj, floor: int) -> bool:
    return world.rules.steps_need_room and mobj.z < floor and occupier(world, mobj, floor) != NONE


@inlined
def judge_among_things(world: World, mobj: Mobj) -> Verdict:
    probe = world.scratch.probe
    fits = i32(probe.ceiling - probe.floor) >= mobj.height
    if probe.is_walled or (world.rules.things_have_height and not fits):
        return Verdict.REFUSED
    if probe.foothold != NONE:
        probe.blocker = probe.foothold
        if not _can_mount(world, mobj, world.mobjs[probe.foothold]):
            mobj.is_held_by_thing = True
            return Verdict.REFUSED
    probe.fits = fits
    if fits and is_at_wrong_height(world, mobj):
        return Verdict.REFUSED if mobj.is_flying else refuse_unless_stuck(world, mobj)
    if not fits or i32(probe.floor - mobj.z) > mobj.step_height:
        return refuse_unless_stuck(world, mobj)
    return Verdict.REFUSED if _lacks_room_to_step(world, mobj, probe.floor) else Verdict.ALLOWED


@inlined
def is_obstacle_or_crowded(world: World, mobj: Mobj, line: Line) -> bool:
    if line.back == NONE or not line.is_two_sided:
        return not is_behind_line(world, line, mobj.x, mobj.y)
    is_barred = world.rules.barred_lines_are_obstacles and is_barred_by(world, mobj, line)
    if is_barred or is_usual_obstacle(world, mobj, line):
        return True
    return _lacks_room_to_step(world, mobj, max(world.sectors[line.front].floor, world.sectors[line.back].floor))


@inlined
def adjust_unless_occupied(world: World, floater: Mobj, z: int) -> bool:
    if world.rules.steps_need_room and occupier(world, floater, z) != NONE:
        return False
    floater.z = z
    return True


@inlined
def step_from_near_floor(world: World, mobj: Mobj, direction: int) -> bool:
    if world.rules.things_have_height and mobj.z > mobj.floorz and not (mobj.floats or mobj.is_on_thing):
        if mobj.z > mobj.floorz + mobj.step_height:
            return False
        mobj.z = mobj.floorz
    return take_usual_step(world, mobj, direction)
