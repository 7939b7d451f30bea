"""What a wall does to momentum: Doom's P_SlideMove, and Boom's and MBF's bounces on ice."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.primitives import fixed_mul, half, i32, quotient
from ...fixed import ANGLE_45, ANGLE_180, ANGLE_MASK, FRACUNIT, ORIG_FRICTION
from ...level.records import Line
from ...state.flags import MF_NOGRAVITY
from ...state.mobj import Mobj
from ...state.world import World
from ..fixed_math import approx_distance, cosine, point_to_angle, polar
from ..movement.floors import floors_vary, get_friction, has_stored_friction
from ..player.view import has_view, limit_bob_to_slide
from .sides import point_on_line_side
from .slide_trace import trace_for_obstacle
from .try_move import try_move

SLIDE_ROUNDS = 2
BACK_OFF = 0x800  # A slide stops short of the wall by this fraction of the move.
SKEW = 10  # Boom adds so many raw units to the angle of a slide.
LEAST_BOUNCING_SPEED = 4 * FRACUNIT


@inlined
def _find_obstacle(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    world.scratch.bestslideline, world.scratch.bestslidefrac = NONE, FRACUNIT + 1
    if world.level.is_endless:
        return False
    lead_x = mobj.radius if dx > 0 else -mobj.radius
    lead_y = mobj.radius if dy > 0 else -mobj.radius
    x, y = int(mobj.x), int(mobj.y)
    trace_for_obstacle(world, mobj, x + lead_x, y + lead_y, dx, dy)
    trace_for_obstacle(world, mobj, x - lead_x, y + lead_y, dx, dy)
    trace_for_obstacle(world, mobj, x + lead_x, y - lead_y, dx, dy)
    return world.scratch.bestslideline != NONE


@kernel
def is_on_ice(world: World, mobj: Mobj) -> bool:
    return mobj.z <= mobj.floorz and get_friction(world, mobj)[0] > ORIG_FRICTION


@inlined
def is_fast_on_ice(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    return approx_distance(dx, dy) > LEAST_BOUNCING_SPEED and is_on_ice(world, mobj)


@part
def slide_is_icy(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    """Boom goes by the friction that it stored for the player. MBF looks it up, and needs some speed."""
    if has_stored_friction(world, mobj):
        return mobj.friction > ORIG_FRICTION and world.players[mobj.player].onground and floors_vary(world)
    return mobj.touching != NONE and is_fast_on_ice(world, mobj, dx, dy)


@inlined
def _wall_and_incidence(world: World, mobj: Mobj, line: Line, dx: int, dy: int) -> tuple[int, int]:
    wall = point_to_angle(world, line.dx, line.dy)
    if point_on_line_side(world, line, mobj.x, mobj.y):
        wall += ANGLE_180
    return wall, (point_to_angle(world, dx, dy) + (SKEW if world.rules.slides_are_skewed else 0) - wall) & ANGLE_MASK


@part
def along_oblique_wall(world: World, mobj: Mobj, line: Line, dx: int, dy: int) -> tuple[int, int]:
    wall, incidence = _wall_and_incidence(world, mobj, line, dx, dy)
    if incidence > ANGLE_180:
        incidence += ANGLE_180
    return polar(world, fixed_mul(approx_distance(dx, dy), cosine(world, incidence)), wall)


@inlined
def _hit_slide_line(world: World, mobj: Mobj, line: Line, dx: int, dy: int) -> tuple[int, int]:
    """P_HitSlideLine turns the rest of a move along a wall. On ice, a move at over 45° rebounds at half speed."""
    is_icy = slide_is_icy(world, mobj, dx, dy)
    if line.dx == 0:
        return (quotient(-dx, 2), quotient(dy, 2)) if is_icy and abs(dx) > abs(dy) else (0, dy)
    if line.dy == 0:
        return (quotient(dx, 2), quotient(-dy, 2)) if is_icy and abs(dy) > abs(dx) else (dx, 0)
    if is_icy:
        wall, incidence = _wall_and_incidence(world, mobj, line, dx, dy)
        if ANGLE_45 < incidence < 3 * ANGLE_45:
            return polar(world, half(approx_distance(dx, dy)), wall - incidence)
    return along_oblique_wall(world, mobj, line, dx, dy)


@kernel
def slide_move(world: World, mobj: Mobj, dx: int, dy: int, steps: int) -> None:
    """P_SlideMove, for one of the `steps` into which ZDoom divides the momentum.

    Doom slides by the whole momentum for each piece of a split move, which is the cause of wallrunning.
    """
    for _ in range(SLIDE_ROUNDS):
        if not _find_obstacle(world, mobj, int(dx), int(dy)):
            break
        line, fraction = world.level.lines[world.scratch.bestslideline], world.scratch.bestslidefrac
        approach, momx, momy = fraction - BACK_OFF, mobj.momx, mobj.momy
        if approach > 0 and not try_move(world, mobj, fixed_mul(dx, approach), fixed_mul(dy, approach), False):
            break
        if fraction == FRACUNIT:
            return
        if mobj.momx != momx or mobj.momy != momy:  # The approach has crossed a teleporter, or has set off a mine.
            dx, dy = mobj.momx, mobj.momy
        dx, dy = fixed_mul(dx, FRACUNIT - fraction), fixed_mul(dy, FRACUNIT - fraction)
        along_x, along_y = _hit_slide_line(world, mobj, line, dx, dy)
        mobj.momx, mobj.momy = along_x * steps, along_y * steps
        if has_view(world, mobj):
            limit_bob_to_slide(world.players[mobj.player], mobj)
        if try_move(world, mobj, along_x, along_y, False):
            return
        if not world.rules.slides_retry_unturned:
            dx, dy = along_x, along_y
    has_stair_stepped = try_move(world, mobj, 0, dy, False) or try_move(world, mobj, dx, 0, False)
    if not has_stair_stepped and world.rules.wedged_players_stop:
        mobj.momx = mobj.momy = 0


@kernel
def bounce_off_line(mobj: Mobj, line: Line) -> None:
    """MBF keeps the momentum along a wall, and reverses and halves the rest. On long walls its product overflows."""
    dx, dy = line.dx >> 16, line.dy >> 16
    along = quotient(i32(dx * mobj.momx + dy * mobj.momy), i32(dx * dx + dy * dy))
    along_x, along_y = fixed_mul(along, line.dx), fixed_mul(along, line.dy)
    if mobj.flags & MF_NOGRAVITY:  # Only a bouncing thing can be weightless here, and it loses no speed.
        mobj.momx, mobj.momy = 2 * along_x - mobj.momx, 2 * along_y - mobj.momy
    else:
        mobj.momx, mobj.momy = quotient(i32(3 * along_x - mobj.momx), 2), quotient(i32(3 * along_y - mobj.momy), 2)
