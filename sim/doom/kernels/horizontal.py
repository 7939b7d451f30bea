"""Horizontal movement by momentum [P_XYMovement]."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import quotient
from ..fixed import FRACUNIT
from ..state import Mobj, World
from .arithmetic import has_horizontal_momentum
from .attacks import finish_charge, move_or_strike
from .friction import apply_friction
from .missiles import Impact, end_missile
from .sliding import deflect, is_on_ice, slide

TOP_SPEED = 30 * FRACUNIT
SPLIT_SPEED = 15 * FRACUNIT


@kernel
def rebound(world: World, mobj: Mobj) -> bool:
    """Says whether the mobj was turned aside, and not stopped."""
    line = world.scratch.probe.blocking_line
    if mobj.is_missile:
        end_missile(world, mobj, Impact.WALL)
        return False
    if mobj.player == NONE and line != NONE and world.rules.monsters_bounce_on_ice and is_on_ice(world, mobj):
        deflect(mobj, world.level.lines[line])
    elif mobj.slides:
        slide(world, mobj, mobj.momx, mobj.momy, 1)
    else:
        mobj.momx = mobj.momy = 0
        return False
    return True


@part
def meet_obstacle(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    """Follows a refused piece. Says whether the rest of the move is still to be tried."""
    rebound(world, mobj)
    return not mobj.is_removed


@part
def begin_move(world: World, mobj: Mobj) -> None:
    """Comes before the cap, for a mobj with momentum."""


@inlined
def _move_piece(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    return move_or_strike(world, mobj, dx, dy) or meet_obstacle(world, mobj, dx, dy)


@inlined
def cap_momentum(mobj: Mobj) -> tuple[int, int]:
    mobj.momx = min(max(mobj.momx, -TOP_SPEED), TOP_SPEED)
    mobj.momy = min(max(mobj.momy, -TOP_SPEED), TOP_SPEED)
    return mobj.momx, mobj.momy


@part
def move_horizontally(world: World, mobj: Mobj) -> None:
    if not has_horizontal_momentum(mobj):
        if mobj.is_charging:
            finish_charge(world, mobj)
        return
    begin_move(world, mobj)
    dx, dy = cap_momentum(mobj)
    x, y = mobj.x, mobj.y
    if max(dx, dy) > SPLIT_SPEED or (min(dx, dy) < -SPLIT_SPEED and world.rules.splits_negative_moves):
        if not _move_piece(world, mobj, quotient(dx, 2), quotient(dy, 2)):
            return
        dx, dy = dx >> 1, dy >> 1  # tried even after a slide, a stop or an explosion
    _move_piece(world, mobj, dx, dy)
    apply_friction(world, mobj, mobj.x != x or mobj.y != y)
    mobj.is_scrolled = False
