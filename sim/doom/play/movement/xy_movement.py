"""Horizontal movement by momentum: Doom's P_XYMovement."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.primitives import quotient
from ...fixed import FRACUNIT
from ...state.flags import MF_MISSILE, MF_SKULLFLY, MIF_REMOVED, MIF_SCROLLING
from ...state.mobj import Mobj
from ...state.world import World
from ..combat.damage import end_charge
from ..combat.missiles import Impact, end_missile
from ..fixed_math import has_xy_momentum
from ..map.slide import bounce_off_line, is_on_ice, slide_move
from ..map.try_move import try_momentum_move
from ..spawn import info_of
from .friction import apply_friction

MAXMOVE = 30 * FRACUNIT
SPLIT_SPEED = MAXMOVE // 2  # A faster move is made in two pieces.


@kernel
def rebound(world: World, mobj: Mobj) -> bool:
    """Follows a refused piece. Says whether the mobj was turned aside, and not stopped."""
    line = world.scratch.probe.blockline
    if mobj.flags & MF_MISSILE:
        end_missile(world, mobj, Impact.WALL)
        return False
    if mobj.player == NONE and line != NONE and world.rules.monsters_bounce_on_ice and is_on_ice(world, mobj):
        bounce_off_line(mobj, world.level.lines[line])
    elif info_of(world, mobj).slides:
        slide_move(world, mobj, mobj.momx, mobj.momy, 1)
    else:
        mobj.momx = mobj.momy = 0
        return False
    return True


@part
def meet_obstacle(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    """Follows a refused piece. Says whether the rest of the move is still to be tried."""
    rebound(world, mobj)
    return not mobj.intflags & MIF_REMOVED


@part
def begin_move(world: World, mobj: Mobj) -> None:
    """This comes before the cap on speed, for a mobj that has momentum."""


@inlined
def _move_piece(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    return try_momentum_move(world, mobj, dx, dy) or meet_obstacle(world, mobj, dx, dy)


@inlined
def cap_momentum(mobj: Mobj) -> tuple[int, int]:
    mobj.momx = min(max(mobj.momx, -MAXMOVE), MAXMOVE)
    mobj.momy = min(max(mobj.momy, -MAXMOVE), MAXMOVE)
    return mobj.momx, mobj.momy


@inlined
def is_split(world: World, dx: int, dy: int) -> bool:
    """Before MBF, only speed to the north or the east causes a split."""
    return max(dx, dy) > SPLIT_SPEED or (min(dx, dy) < -SPLIT_SPEED and world.rules.splits_negative_moves)


@part
def xy_movement(world: World, mobj: Mobj) -> None:
    if not has_xy_momentum(mobj):
        if mobj.flags & MF_SKULLFLY:
            end_charge(world, mobj)
        return
    begin_move(world, mobj)
    dx, dy = cap_momentum(mobj)
    x, y = mobj.x, mobj.y
    if is_split(world, dx, dy):
        if not _move_piece(world, mobj, quotient(dx, 2), quotient(dy, 2)):
            return
        dx, dy = dx >> 1, dy >> 1  # The second piece is tried even after a slide, a stop or an explosion.
    _move_piece(world, mobj, dx, dy)
    apply_friction(world, mobj, mobj.x != x or mobj.y != y)
    mobj.intflags &= ~MIF_SCROLLING
