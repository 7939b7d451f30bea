"""ZDoom's P_Move. A monster steps only from a footing, and by a true diagonal."""

from ....batch.values import NONE
from ....jit.compiler import inlined
from ....jit.primitives import fixed_mul
from ...fixed import FRACUNIT, ORIG_FRICTION, ORIG_FRICTION_FACTOR
from ...observe.tallies import note_drive
from ...play.map.position import set_thing_position
from ...play.map.try_move import try_move
from ...play.monsters.move import gain_momentum_on_ice, meet_refusal, speed_in_mud, unit_steps
from ...play.movement.floors import get_friction, with_mud_boost
from ...play.spawn import info_of, step_height
from ...state.flags import MF_INFLOAT, MF_NOGRAVITY, MIF_ONMOBJ
from ...state.mobj import Mobj
from ...state.world import World
from ..shared.jumping import has_footing
from ..shared.thing_heights import thing_at_height

TRUE_XSPEED, TRUE_YSPEED = unit_steps(diagonal=46341)


@inlined
def _slip_back(world: World, mobj: Mobj, dx: int, dy: int, move_factor: int) -> None:
    """On ice the step becomes momentum, and the walker's heights become those of the sector at its centre."""
    gain_momentum_on_ice(mobj, dx, dy, move_factor)
    set_thing_position(world, mobj, mobj.x - dx, mobj.y - dy)
    sector = world.sectors[mobj.sector]
    mobj.floorz, mobj.dropoffz, mobj.ceilingz = sector.floor, sector.floor, sector.ceiling


@inlined
def step_from_footing(world: World, mobj: Mobj, direction: int) -> bool:
    if not (mobj.flags & MF_NOGRAVITY or has_footing(mobj)):
        return False
    friction, move_factor, speed = ORIG_FRICTION, ORIG_FRICTION_FACTOR, info_of(world, mobj).speed * FRACUNIT
    if world.rules.walkers_feel_friction:
        friction, move_factor = get_friction(world, mobj)
        move_factor = with_mud_boost(world, mobj, friction, move_factor)
    if friction < ORIG_FRICTION:
        speed = speed_in_mud(speed, move_factor)
    dx, dy = fixed_mul(speed, TRUE_XSPEED[direction]), fixed_mul(speed, TRUE_YSPEED[direction])
    if not try_move(world, mobj, dx, dy, True):
        return meet_refusal(world, mobj)
    if friction > ORIG_FRICTION:
        _slip_back(world, mobj, dx, dy, move_factor)
    is_just_above = mobj.floorz < mobj.z <= mobj.floorz + step_height(world, mobj)
    if is_just_above and not (mobj.flags & MF_NOGRAVITY or mobj.intflags & MIF_ONMOBJ):
        if thing_at_height(world, mobj, mobj.floorz) == NONE:
            mobj.z = mobj.floorz
    mobj.flags &= ~MF_INFLOAT
    note_drive(world, mobj)
    return True
