"""Monsters that step only from a footing, and by a true diagonal."""

from ....batch.values import NONE
from ....jit.compiler import inlined
from ....jit.primitives import mul
from ...fixed import FRACUNIT, NORMAL_FRICTION, NORMAL_MOVE_FACTOR
from ...state import Mobj, World
from ..collision import try_move
from ..linking import put_at
from ..solitude import note_travel
from ..surfaces import boosted, look_up_surface
from ..walking import meet_refusal, speed_in_mud, unit_steps
from .footholds import occupier
from .jumping import has_footing

STEP_X, STEP_Y = unit_steps(diagonal=46341)


@inlined
def _slip_back(world: World, mobj: Mobj, dx: int, dy: int, move_factor: int) -> None:
    """The step becomes momentum, and the walker's heights those of the sector at its centre."""
    mobj.momx += mul(dx, 8 * move_factor)
    mobj.momy += mul(dy, 8 * move_factor)
    note_travel(world, mobj, dx, dy)
    put_at(world, mobj, mobj.x - dx, mobj.y - dy)
    sector = world.sectors[mobj.sector]
    mobj.floorz, mobj.dropoffz, mobj.ceilingz = sector.floor, sector.floor, sector.ceiling


@inlined
def step_from_footing(world: World, mobj: Mobj, direction: int) -> bool:
    if not (mobj.is_weightless or has_footing(mobj)):
        return False
    friction, move_factor, speed = NORMAL_FRICTION, NORMAL_MOVE_FACTOR, world.kinds[mobj.kind].speed * FRACUNIT
    if world.rules.walkers_feel_friction:
        friction, move_factor = look_up_surface(world, mobj)
        move_factor = boosted(world, mobj, friction, move_factor)
    if friction < NORMAL_FRICTION:
        speed = speed_in_mud(speed, move_factor)
    dx, dy = mul(speed, STEP_X[direction]), mul(speed, STEP_Y[direction])
    if not try_move(world, mobj, dx, dy, True):
        return meet_refusal(world, mobj)
    if friction > NORMAL_FRICTION:
        _slip_back(world, mobj, dx, dy, move_factor)
    is_just_above = mobj.floorz < mobj.z <= mobj.floorz + mobj.step_height
    if is_just_above and not (mobj.is_weightless or mobj.is_on_thing) and occupier(world, mobj, mobj.floorz) == NONE:
        mobj.z = mobj.floorz
    mobj.is_adjusting, mobj.is_driven = False, True
    return True
