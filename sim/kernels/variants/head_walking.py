"""Movement where only the player passes over and under things and stands on them, and a split loses nothing."""

from ...jit.compiler import inlined, kernel, usual
from ...jit.lanes import Lanes
from ...jit.primitives import i32
from ...units import FRACUNIT, NONE
from ...worlds.records import Mobj, Tile, World
from ..arithmetic import has_horizontal_momentum
from ..attacks import finish_charge, move_or_strike
from ..bumping import stops_whatever_height
from ..collision import Verdict, is_at_wrong_height, passes_line, refuse_unless_stuck
from ..friction import apply_friction
from ..horizontal import SPLIT_SPEED, cap_momentum, rebound
from ..vertical import move_vertically, vertical_stage
from .touching import FIRST, next_touched
from .wading import brake_in_water, check_water

WADING_STEP = 37 * FRACUNIT

passes_line_as_usual, rise_or_settle = usual(passes_line), usual(vertical_stage)


@inlined
def stops_unless_out_of_reach(world: World, mover: Mobj, other: Mobj) -> bool:
    probe, top = world.scratch.probe, other.z + other.height
    if not (mover.is_solid or mover.is_missile) or other.z > probe.ceiling or top < probe.floor:
        return False
    is_passed = mover.player != NONE and (mover.z >= top or mover.z + mover.height < other.z)
    return not is_passed and stops_whatever_height(world, mover, other)


@inlined
def passes_and_remembers_line(world: World, mobj: Mobj, index: int, x: int, y: int) -> bool:
    """Any line can be bounced off. A missile is stopped in front of a step or a lintel."""
    probe, line = world.scratch.probe, world.level.lines[index]
    drop = probe.drop
    passes = passes_line_as_usual(world, mobj, index, x, y)
    probe.blocking_line = index
    if probe.drop < drop:
        probe.drop_line = index
    if not (passes and mobj.is_missile):
        return passes
    front, back = world.sectors[line.front], world.sectors[line.back]
    return max(front.floor, back.floor) <= mobj.z <= min(front.ceiling, back.ceiling) - mobj.height


@inlined
def judge_with_wading_step(world: World, mobj: Mobj) -> Verdict:
    probe = world.scratch.probe
    tallest = WADING_STEP if mobj.is_in_surface and mobj.is_underwater else mobj.step_height
    probe.fits = i32(probe.ceiling - probe.floor) >= mobj.height
    if probe.fits and not is_at_wrong_height(world, mobj) and i32(probe.floor - mobj.z) <= tallest:
        return Verdict.ALLOWED
    return refuse_unless_stuck(world, mobj)


@inlined
def move_in_pieces_that_add_up(world: World, mobj: Mobj) -> None:
    """The first piece has what the others lose by rounding. A missile that could skip a wall has twice as many."""
    check_water(world, mobj)
    if not has_horizontal_momentum(mobj):
        if mobj.is_charging:
            finish_charge(world, mobj)
        return
    momx, momy = cap_momentum(mobj)
    is_small_and_fast = world.kinds[mobj.kind].is_missile and world.kinds[mobj.kind].speed * FRACUNIT > 2 * mobj.radius
    halvings = int(max(abs(momx), abs(momy)) > SPLIT_SPEED) + int(is_small_and_fast)
    others = (1 << halvings) - 1
    x, y, dx, dy = mobj.x, mobj.y, momx - others * (momx >> halvings), momy - others * (momy >> halvings)
    for _ in range(others + 1):
        if not (move_or_strike(world, mobj, dx, dy) or rebound(world, mobj)):
            break
        dx, dy = momx >> halvings, momy >> halvings
    apply_friction(world, mobj, mobj.x != x or mobj.y != y)
    mobj.is_scrolled = False


@inlined
def whole_momentum(tile: Tile, momx: Lanes, momy: Lanes) -> tuple[Lanes, Lanes]:
    return momx, momy


@kernel
def _thing_underfoot(world: World, mobj: Mobj) -> int:
    z = min(max(mobj.z + mobj.momz, mobj.floorz), mobj.ceilingz - mobj.height)
    index, rank = next_touched(world, mobj, mobj.x, mobj.y, mobj.radius, FIRST)
    while index != NONE:
        other = world.mobjs[index]
        if other.is_solid and z <= other.z + other.height and z + mobj.height >= other.z:
            break
        index, rank = next_touched(world, mobj, mobj.x, mobj.y, mobj.radius, rank)
    return index


@inlined
def rise_unless_on_a_head(world: World, mobj: Mobj) -> None:
    if mobj.z == mobj.floorz and mobj.momz == 0:
        rise_or_settle(world, mobj)
        return
    index = NONE if mobj.player == NONE else _thing_underfoot(world, mobj)
    if index == NONE:
        move_vertically(world, mobj)
        brake_in_water(mobj)
        mobj.is_on_thing = False
        return
    top = world.mobjs[index].z + world.mobjs[index].height
    if top - mobj.z <= mobj.step_height:
        mobj.z, mobj.is_on_thing = top, True
    mobj.momz, mobj.is_stirred = 0, True  # the thing may go
