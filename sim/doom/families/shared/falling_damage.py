"""Hexen's P_FallingDamage, which Eternity and ZDoom have too, and the figures of Strife's."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import fixed_mul, quotient
from ...fixed import FRACUNIT
from ...play.combat.damage import damage_mobj
from ...state.flags import MIF_FLY
from ...state.mobj import Mobj
from ...state.world import World

HURTING_SPEED, SURVIVABLE_SPEED, FATAL_SPEED = 23 * FRACUNIT, 39 * FRACUNIT, 63 * FRACUNIT
SPEED_SCALE = 45590  # This is 16 / 23.
LANDING_DELAY = 7  # So many tics pass until the next jump.

JARRING_SPEED = 20 * FRACUNIT  # Strife hurts above this speed.
SPEED_FOR_EACH_POINT = 25000


@inlined
def _by_square_of_speed(mobj: Mobj, speed: int) -> int:
    """A moderate fall leaves the last point of health."""
    scaled = fixed_mul(speed, SPEED_SCALE)
    damage = (quotient(fixed_mul(scaled, scaled), 10) >> 16) - 24
    return mobj.health - 1 if speed < SURVIVABLE_SPEED and damage > mobj.health and mobj.health != 1 else damage


@kernel
def hexen_falling_damage(world: World, mobj: Mobj, fatal_speed: int, fatal_damage: int) -> None:
    speed = -mobj.momz
    if speed > HURTING_SPEED and not mobj.intflags & MIF_FLY:
        damage_mobj(world, mobj, NONE, NONE, fatal_damage if speed >= fatal_speed else _by_square_of_speed(mobj, speed))
