"""Landings that hurt."""

from ...jit.compiler import inlined, kernel
from ...jit.primitives import quotient
from ...units import FRACUNIT, NONE
from ...worlds.records import Mobj, World
from ..arithmetic import mul
from ..attacks import damage
from ..frames import set_frame
from ..view import sink_after_landing
from ..wounds import FATAL_DAMAGE

HURTING_SPEED, SURVIVABLE_SPEED, FATAL_SPEED = 23 * FRACUNIT, 39 * FRACUNIT, 63 * FRACUNIT
SPEED_SCALE = 45590  # 16 / 23
LANDING_DELAY = 7  # tics until the next jump

JARRING_SPEED = 20 * FRACUNIT
SPEED_FOR_EACH_POINT = 25000


@kernel
def hurt_by_square_of_speed(world: World, mobj: Mobj) -> None:
    """A player's fall. A moderate one leaves the last point of health."""
    speed = -mobj.momz
    if speed <= HURTING_SPEED or mobj.is_flying:
        return
    scaled = mul(speed, SPEED_SCALE)
    amount = FATAL_DAMAGE if speed >= FATAL_SPEED else (quotient(mul(scaled, scaled), 10) >> 16) - 24
    if speed < SURVIVABLE_SPEED and amount > mobj.health and mobj.health != 1:
        amount = mobj.health - 1
    damage(world, mobj, amount, NONE, NONE)


@inlined
def land_and_break(world: World, mobj: Mobj) -> None:
    kind = world.kinds[mobj.kind]
    if mobj.is_corpse and kind.gibs_hover:
        set_frame(world, mobj, NONE)  # so it never gets gravity back
    if mobj.momz >= 0 or not world.rules.hard_landings_hurt:
        return
    if mobj.player != NONE:
        world.players[mobj.player].jump_tic = world.tic + LANDING_DELAY
        hurt_by_square_of_speed(world, mobj)
    elif kind.fragility > 0:
        damage(world, mobj, kind.fragility, NONE, NONE)
    elif kind.is_monster and -mobj.momz > HURTING_SPEED:
        damage(world, mobj, FATAL_DAMAGE, NONE, NONE)


@inlined
def land_with_a_jolt(world: World, mobj: Mobj) -> None:
    """Only a player is hurt, in proportion to its speed."""
    if mobj.player != NONE:
        sink_after_landing(world, world.players[mobj.player], mobj)
        if -mobj.momz > JARRING_SPEED:
            damage(world, mobj, quotient(-mobj.momz, SPEED_FOR_EACH_POINT), NONE, mobj.index)
