"""Landings that hurt."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import mul, quotient
from ...fixed import FRACUNIT
from ...ports.rules import FallDamage
from ...state import Mobj, World
from ..attacks import damage
from ..frames import set_frame
from ..view import HARD_LANDING, has_view, sink_after_landing
from ..wounds import FATAL_DAMAGE

HURTING_SPEED, SURVIVABLE_SPEED, FATAL_SPEED = 23 * FRACUNIT, 39 * FRACUNIT, 63 * FRACUNIT
SPEED_SCALE = 45590  # 16 / 23
LANDING_DELAY = 7  # tics until the next jump

JARRING_SPEED = 20 * FRACUNIT
SPEED_FOR_EACH_POINT = 25000

STAGGER = 10  # tics until the next jump
BRUISING_SPEED, CRUSHING_SPEED, CRUSHING_DAMAGE = 19 * FRACUNIT, 84 * FRACUNIT, 1_000_000


@inlined
def _by_square_of_speed(mobj: Mobj, speed: int) -> int:
    """A moderate fall leaves the last point of health."""
    scaled = mul(speed, SPEED_SCALE)
    amount = (quotient(mul(scaled, scaled), 10) >> 16) - 24
    return mobj.health - 1 if speed < SURVIVABLE_SPEED and amount > mobj.health and mobj.health != 1 else amount


@kernel
def hurt_by_square_of_speed(world: World, mobj: Mobj, fatal_speed: int, fatal_damage: int) -> None:
    speed = -mobj.momz
    if speed > HURTING_SPEED and not mobj.is_flying:
        damage(world, mobj, fatal_damage if speed >= fatal_speed else _by_square_of_speed(mobj, speed), NONE, NONE)


@inlined
def land_and_break(world: World, mobj: Mobj) -> None:
    kind = world.kinds[mobj.kind]
    if mobj.is_corpse and kind.gibs_hover:
        set_frame(world, mobj, NONE)  # so it never gets gravity back
    if mobj.momz >= 0 or not world.rules.hard_landings_hurt:
        return
    if mobj.player != NONE:
        world.players[mobj.player].jump_tic = world.tic + LANDING_DELAY
        hurt_by_square_of_speed(world, mobj, FATAL_SPEED, FATAL_DAMAGE)
    elif kind.fragility > 0:
        damage(world, mobj, kind.fragility, NONE, NONE)
    elif kind.is_monster and -mobj.momz > HURTING_SPEED:
        damage(world, mobj, FATAL_DAMAGE, NONE, NONE)


@inlined
def land_with_a_jolt(world: World, mobj: Mobj) -> None:
    """Only a player is hurt, in proportion to its speed."""
    if mobj.player != NONE:
        sink_after_landing(world.players[mobj.player], mobj, world.rules.gravity)
        if -mobj.momz > JARRING_SPEED:
            damage(world, mobj, quotient(-mobj.momz, SPEED_FOR_EACH_POINT), NONE, mobj.index)


@kernel
def land_and_stagger(world: World, mobj: Mobj) -> None:
    """A hard landing, on a floor or on a thing, puts off a player's next jump."""
    if mobj.player == NONE or mobj.is_flying or mobj.momz >= -HARD_LANDING * world.rules.gravity:
        return
    player = world.players[mobj.player]
    player.jump_tic = world.tic + STAGGER
    sink_after_landing(player, mobj, world.rules.gravity)
    if world.rules.hard_landings_hurt:
        hurt_by_square_of_speed(world, mobj, FATAL_SPEED + 1, FATAL_DAMAGE)


@kernel
def land_hard(world: World, mobj: Mobj) -> None:
    """The eye sinks, and the player is hurt by the chosen formula."""
    speed, formula = -mobj.momz, world.rules.fall_damage
    if mobj.player == NONE or mobj.is_flying:
        return
    if has_view(world, mobj):
        sink_after_landing(world.players[mobj.player], mobj, FRACUNIT)
    if formula == FallDamage.BY_SQUARE_OF_SPEED:
        hurt_by_square_of_speed(world, mobj, FATAL_SPEED, CRUSHING_DAMAGE)
    elif formula == FallDamage.BY_SPEED and speed > JARRING_SPEED:
        damage(world, mobj, quotient(speed, SPEED_FOR_EACH_POINT), NONE, NONE)
    elif formula == FallDamage.BY_ENERGY and speed > BRUISING_SPEED:
        amount = max(quotient((11 * speed * speed >> 39) - 30, 2), 1)
        damage(world, mobj, amount if speed < CRUSHING_SPEED else CRUSHING_DAMAGE, NONE, NONE)


@inlined
def land_and_end_jump(world: World, mobj: Mobj) -> None:
    if mobj.player == NONE or mobj.momz >= 0:
        return
    player = world.players[mobj.player]
    if player.is_jumping or mobj.momz < -HARD_LANDING * FRACUNIT:
        player.is_jumping, player.jump_tic = False, world.tic + LANDING_DELAY
    land_hard(world, mobj)
