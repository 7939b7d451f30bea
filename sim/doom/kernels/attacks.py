"""What deals damage: hits and slams."""

from ...jit.compiler import inlined, kernel
from ..state import Mobj, World
from .chasing import walk_on
from .collision import move_in_the_open, try_move
from .wounds import end_charge, hit_damage, wound


@kernel
def damage(world: World, victim: Mobj, amount: int, inflictor: int, source: int) -> None:
    if wound(world, victim, amount, inflictor, source):
        walk_on(world, victim)


@kernel
def finish_charge(world: World, mobj: Mobj) -> None:
    end_charge(world, mobj)
    walk_on(world, mobj)


@kernel
def strike(world: World, mover: Mobj) -> None:
    probe = world.scratch.probe
    is_slam = mover.is_charging
    source = mover.index if is_slam else mover.target
    damage(world, world.mobjs[probe.blocker], hit_damage(world, mover), mover.index, source)
    if is_slam:
        # The engine ends the charge of whatever it last tested, which the damage may have changed.
        finish_charge(world, world.mobjs[probe.mover])


@inlined
def move_or_strike(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    """A move by momentum, in which a missile or a charge hurts what it meets."""
    if move_in_the_open(world, mobj, dx, dy) or try_move(world, mobj, dx, dy, False):
        return True
    if world.scratch.probe.is_struck:
        strike(world, mobj)
    return False
