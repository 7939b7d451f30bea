"""Legacy's P_XYMovement, whose pieces add up to the whole momentum."""

from ....jit.compiler import inlined, usual
from ...play.combat.damage import end_charge
from ...play.combat.missiles import Impact, vanishes_into_sky
from ...play.fixed_math import has_xy_momentum
from ...play.map.try_move import try_momentum_move
from ...play.movement.friction import apply_friction
from ...play.movement.xy_movement import SPLIT_SPEED, cap_momentum, rebound
from ...play.spawn import info_of
from ...state.flags import MF_MISSILE, MF_SKULLFLY, MIF_SCROLLING
from ...state.mobj import Mobj
from ...state.world import World
from .water import mobj_check_water

vanishes_as_in_boom = usual(vanishes_into_sky)


@inlined
def move_in_pieces_that_add_up(world: World, mobj: Mobj) -> None:
    """The first piece has what the others lose by rounding. A missile that could skip a wall has twice as many."""
    mobj_check_water(world, mobj)
    if not has_xy_momentum(mobj):
        if mobj.flags & MF_SKULLFLY:
            end_charge(world, mobj)
        return
    momx, momy = cap_momentum(mobj)
    info = info_of(world, mobj)
    is_small_and_fast = info.flags & MF_MISSILE != 0 and info.speed > 2 * mobj.radius
    halvings = int(max(abs(momx), abs(momy)) > SPLIT_SPEED) + int(is_small_and_fast)
    others = (1 << halvings) - 1
    x, y, dx, dy = mobj.x, mobj.y, momx - others * (momx >> halvings), momy - others * (momy >> halvings)
    for _ in range(others + 1):
        if not (try_momentum_move(world, mobj, dx, dy) or rebound(world, mobj)):
            break
        dx, dy = momx >> halvings, momy >> halvings
    apply_friction(world, mobj, mobj.x != x or mobj.y != y)
    mobj.intflags &= ~MIF_SCROLLING


@inlined
def vanishes_under_open_sky(world: World, missile: Mobj, impact: Impact) -> bool:
    """A missile vanishes only where no neighbouring ceiling is lower, and at a wall only between two skies."""
    sector = world.sectors[missile.sector]
    if sector.ceiling != missile.ceilingz:
        return False
    if impact == Impact.CEILING:
        return sector.has_sky
    line = world.scratch.probe.ceilingline
    return vanishes_as_in_boom(world, missile, impact) and world.sectors[world.level.lines[line].front].has_sky
