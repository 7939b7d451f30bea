"""What a wall does to momentum: the player's slide [P_SlideMove], and bounces on ice."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import half, i32, mul, quotient
from ..fixed import ANGLE_45, ANGLE_180, ANGLE_MASK, FRACUNIT, NORMAL_FRICTION
from ..level.records import Line
from ..state import Mobj, World
from .arithmetic import approx, bearing, cosine, polar
from .collision import try_move
from .sides import is_behind_line
from .surfaces import floors_vary, look_up_friction, stores_friction
from .traces import trace_for_obstacle
from .view import has_view, limit_view_to_slide

SLIDE_ROUNDS = 2
BACK_OFF = 0x800  # the fraction of the move by which a slide stops short of the wall
SKEW = 10
LEAST_BOUNCING_SPEED = 4 * FRACUNIT


@inlined
def _find_obstacle(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    world.scratch.obstacle, world.scratch.obstacle_fraction = NONE, FRACUNIT + 1
    if world.level.is_endless:
        return False
    lead_x = mobj.radius if dx > 0 else -mobj.radius
    lead_y = mobj.radius if dy > 0 else -mobj.radius
    x, y = int(mobj.x), int(mobj.y)
    trace_for_obstacle(world, mobj, x + lead_x, y + lead_y, dx, dy)
    trace_for_obstacle(world, mobj, x - lead_x, y + lead_y, dx, dy)
    trace_for_obstacle(world, mobj, x + lead_x, y - lead_y, dx, dy)
    return world.scratch.obstacle != NONE


@kernel
def is_on_ice(world: World, mobj: Mobj) -> bool:
    return mobj.z <= mobj.floorz and look_up_friction(world, mobj) > NORMAL_FRICTION


@inlined
def is_fast_on_ice(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    return approx(dx, dy) > LEAST_BOUNCING_SPEED and is_on_ice(world, mobj)


@part
def slide_is_icy(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    if stores_friction(world, mobj):
        was_grounded = world.players[mobj.player].was_grounded
        return mobj.stored_friction > NORMAL_FRICTION and was_grounded and floors_vary(world)
    return mobj.touched_count > 0 and is_fast_on_ice(world, mobj, dx, dy)


@inlined
def _wall_and_incidence(world: World, mobj: Mobj, line: Line, dx: int, dy: int) -> tuple[int, int]:
    wall = bearing(world, line.dx, line.dy) + (ANGLE_180 if is_behind_line(world, line, mobj.x, mobj.y) else 0)
    return wall, (bearing(world, dx, dy) + (SKEW if world.rules.slides_are_skewed else 0) - wall) & ANGLE_MASK


@part
def along_oblique_wall(world: World, mobj: Mobj, line: Line, dx: int, dy: int) -> tuple[int, int]:
    wall, incidence = _wall_and_incidence(world, mobj, line, dx, dy)
    if incidence > ANGLE_180:
        incidence += ANGLE_180
    return polar(world, mul(approx(dx, dy), cosine(world, incidence)), wall)


@inlined
def _turned_along(world: World, mobj: Mobj, line: Line, dx: int, dy: int) -> tuple[int, int]:
    """The rest of a move, turned along a wall. On ice, one that meets it at over 45° rebounds at half speed."""
    is_icy = slide_is_icy(world, mobj, dx, dy)
    if line.dx == 0:
        return (quotient(-dx, 2), quotient(dy, 2)) if is_icy and abs(dx) > abs(dy) else (0, dy)
    if line.dy == 0:
        return (quotient(dx, 2), quotient(-dy, 2)) if is_icy and abs(dy) > abs(dx) else (dx, 0)
    if is_icy:
        wall, incidence = _wall_and_incidence(world, mobj, line, dx, dy)
        if ANGLE_45 < incidence < 3 * ANGLE_45:
            return polar(world, half(approx(dx, dy)), wall - incidence)
    return along_oblique_wall(world, mobj, line, dx, dy)


@kernel
def slide(world: World, mobj: Mobj, dx: int, dy: int, shares: int) -> None:
    """Slides by one of so many shares of the momentum. Doom takes it whole for each piece, and so has wallrunning."""
    for _ in range(SLIDE_ROUNDS):
        if not _find_obstacle(world, mobj, int(dx), int(dy)):
            break
        line, fraction = world.level.lines[world.scratch.obstacle], world.scratch.obstacle_fraction
        approach = fraction - BACK_OFF
        if approach > 0 and not try_move(world, mobj, mul(dx, approach), mul(dy, approach), False):
            break
        if fraction == FRACUNIT:
            return
        dx, dy = mul(dx, FRACUNIT - fraction), mul(dy, FRACUNIT - fraction)
        along_x, along_y = _turned_along(world, mobj, line, dx, dy)
        mobj.momx, mobj.momy = along_x * shares, along_y * shares
        if has_view(world, mobj):
            limit_view_to_slide(world.players[mobj.player], mobj)
        if try_move(world, mobj, along_x, along_y, False):
            return
        if not world.rules.slides_retry_unturned:
            dx, dy = along_x, along_y
    has_stair_stepped = try_move(world, mobj, 0, dy, False) or try_move(world, mobj, dx, 0, False)
    if not has_stair_stepped and world.rules.wedged_players_stop:
        mobj.momx = mobj.momy = 0


@kernel
def deflect(mobj: Mobj, line: Line) -> None:
    """Keeps the momentum along a wall, and reverses and halves the rest. On long walls the product overflows."""
    dx, dy = line.dx >> 16, line.dy >> 16
    along = quotient(i32(dx * mobj.momx + dy * mobj.momy), i32(dx * dx + dy * dy))
    mobj.momx = quotient(i32(3 * mul(along, line.dx) - mobj.momx), 2)
    mobj.momy = quotient(i32(3 * mul(along, line.dy) - mobj.momy), 2)
