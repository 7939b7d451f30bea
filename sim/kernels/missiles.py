"""Launching missiles and charges, and how a missile ends."""

from ..jit.compiler import inlined, kernel
from ..jit.primitives import i32, quotient
from ..units import FRACUNIT, NONE
from ..worlds.records import Mobj, World
from .actions import act
from .arithmetic import bearing_to, distance_to, polar, wrapped
from .attacks import move_or_strike
from .frames import set_dying_frame, set_frame
from .lifetime import create, place, remove
from .tally import mark_position, note_push

MUZZLE_HEIGHT = 32 * FRACUNIT
WADING_DEPTH = 10 * FRACUNIT


@kernel
def explode(world: World, missile: Mobj) -> None:
    missile.momx = missile.momy = missile.momz = 0
    missile.is_missile, missile.step_height = False, world.kinds[missile.kind].step_height
    set_dying_frame(world, missile, world.kinds[missile.kind].death_frame, world.rules.hasty_explosions)
    act(world, missile)


@kernel
def end_at_wall(world: World, missile: Mobj) -> None:
    """A missile that meets the upper wall of a sector with a sky is gone without exploding."""
    index = world.scratch.probe.ceiling_line
    if index != NONE:
        beyond = world.sectors[world.level.lines[index].back]
        if beyond.has_sky and (missile.z > beyond.ceiling or not world.rules.sky_spares_low_missiles):
            remove(world, missile)
            return
    explode(world, missile)


@inlined
def _fly_at(world: World, mobj: Mobj, target: Mobj, speed: int, climb: int) -> None:
    mobj.angle = bearing_to(world, mobj, target)
    mobj.momx, mobj.momy = polar(world, speed, mobj.angle)
    mobj.momz = quotient(i32(climb), max(quotient(distance_to(world, mobj, target), speed), 1))


@kernel
def launch(world: World, shooter: Mobj, target: Mobj, kind: int, label: int) -> None:
    """The missile starts half a tic's flight from its shooter, and explodes there if that place is not free."""
    missile = create(world, kind, label)
    place(world, missile, shooter.x, shooter.y)
    missile.target = shooter.index
    _fly_at(world, missile, target, world.kinds[kind].speed * FRACUNIT, target.z - shooter.z)
    missile.x = wrapped(world, missile.x + (missile.momx >> 1))
    missile.y = wrapped(world, missile.y + (missile.momy >> 1))
    missile.z = shooter.z + MUZZLE_HEIGHT - (WADING_DEPTH if shooter.is_wading else 0) + (missile.momz >> 1)
    mark_position(missile)
    if not move_or_strike(world, missile, 0, 0):
        explode(world, missile)


@kernel
def charge(world: World, mobj: Mobj, target: Mobj) -> None:
    mobj.target, mobj.is_charging = target.index, True
    _fly_at(
        world, mobj, target, world.kinds[mobj.kind].charge_speed * FRACUNIT, target.z + (target.height >> 1) - mobj.z
    )
    set_frame(world, mobj, NONE)
    note_push(world, mobj)
