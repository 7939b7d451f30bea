"""A short cut through the turns of a mobj that slides across an open floor, for crowds too large to glide.

Like a lane, a cruising mobj already knows its friction and its push. Whatever stirs it ends the cruise.
"""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import mul
from ..state import Mobj, World
from .bsp import is_open
from .friction import floor_friction, is_exempt
from .horizontal import SPLIT_SPEED
from .neighbours import go_to_head_of_block
from .pushers import sector_push
from .solitude import is_surely_alone, note_travel
from .surfaces import effective_friction
from .tally import note_coast, tally_move


@part
def suits_cruising(world: World, mobj: Mobj) -> bool:
    """Whether its sector does nothing to it but what a cruise does."""
    sector = world.sectors[mobj.sector]
    return not (sector.kills_monsters or sector.is_liquid or sector.is_wet or sector.gust != 0)


@kernel
def offer_cruise(world: World, mobj: Mobj) -> None:
    """Follows a whole turn."""
    is_on_floor = mobj.z == mobj.floorz and mobj.momz == 0 and mobj.z + mobj.height <= mobj.ceilingz
    if not (is_on_floor and mobj.is_in_the_open) or is_exempt(world, mobj) or mobj.is_falling or mobj.gear != 0:
        return
    if mobj.is_on_thing or len(world.point_pushers) > 0 or not suits_cruising(world, mobj):
        return
    if mobj.player == NONE and not (world.rules.floor_flat_is_remembered and mobj.surface != mobj.sector):
        mobj.surface, mobj.is_cruising = mobj.sector, True
        mobj.cruising_friction = effective_friction(world, floor_friction(world, mobj, True))
        mobj.is_carried, mobj.carry_x, mobj.carry_y = sector_push(world, mobj)


@inlined
def cruise(world: World, mobj: Mobj) -> bool:
    """Takes the mobj's turn, if that is only a move in one piece and friction."""
    dx, dy = mobj.momx, mobj.momy
    pace, x, y = max(abs(dx), abs(dy)), mobj.x + dx, mobj.y + dy
    if not (0 < pace <= SPLIT_SPEED and mobj.due != world.tic and is_open(world, mobj, x, y)):
        return False
    if not is_surely_alone(world, mobj, dx, dy):
        return False
    note_travel(world, mobj, dx, dy)
    mobj.x, mobj.y, mobj.is_scrolled = x, y, False
    go_to_head_of_block(world, mobj)
    friction = mobj.cruising_friction if pace >= world.rules.stop_speed else 0
    mobj.momx, mobj.momy = mul(dx, friction), mul(dy, friction)
    tally_move(world, mobj, dx, dy)
    return True


@inlined
def carry(world: World, mobj: Mobj) -> None:
    """Stands in for the pushers."""
    if mobj.is_carried:
        mobj.momx += mobj.carry_x
        mobj.momy += mobj.carry_y
        mobj.is_scrolled = mobj.is_stirred = True
        note_coast(world, mobj)
