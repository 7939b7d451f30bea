"""Horizontal movement whose pieces add up to the whole momentum."""

from ....jit.compiler import inlined
from ....jit.lanes import Lanes
from ...fixed import FRACUNIT
from ...state import Mobj, Tile, World
from ..arithmetic import has_horizontal_momentum
from ..attacks import finish_charge, move_or_strike
from ..friction import apply_friction
from ..horizontal import SPLIT_SPEED, cap_momentum, rebound
from .wading import check_water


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
