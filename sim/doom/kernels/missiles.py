"""Launching missiles and charges, and how a missile ends."""

import enum

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import half, quotient
from ..fixed import FRACUNIT
from ..state import Mobj, World
from .actions import act
from .arithmetic import bearing_to, distance_to, polar, wrapped
from .attacks import move_or_strike
from .frames import set_dying_frame, set_frame
from .lifetime import create, place, remove
from .tally import mark_position, note_push

MUZZLE_HEIGHT = 32 * FRACUNIT
WADING_DEPTH = 10 * FRACUNIT


class Impact(enum.IntEnum):
    LAUNCH = 0
    WALL = 1  # or a thing
    FLOOR = 2
    CEILING = 3


@inlined
def sky_beyond(world: World) -> int:
    """The back sector of the line that last lowered the ceiling, if it has a sky."""
    index = world.scratch.probe.ceiling_line
    beyond = NONE if index == NONE else world.level.lines[index].back
    return beyond if beyond != NONE and world.sectors[beyond].has_sky else NONE


@part
def sky_swallows(world: World, missile: Mobj, impact: Impact) -> bool:
    if impact == Impact.CEILING:
        return world.rules.sky_ceilings_swallow_missiles and world.sectors[missile.sector].has_sky
    beyond = sky_beyond(world) if impact == Impact.WALL else NONE
    return beyond != NONE and (missile.z > world.sectors[beyond].ceiling or not world.rules.sky_spares_low_missiles)


@kernel
def end_missile(world: World, missile: Mobj, impact: Impact) -> None:
    """It explodes, or is gone into the sky."""
    if sky_swallows(world, missile, impact):
        remove(world, missile)
        return
    missile.momx = missile.momy = missile.momz = 0
    missile.is_missile, missile.step_height = False, world.kinds[missile.kind].step_height
    set_dying_frame(world, missile, world.kinds[missile.kind].death_frame, world.rules.hasty_explosions)
    act(world, missile)


@inlined
def _fly_at(world: World, mobj: Mobj, target: Mobj, speed: int, climb: int) -> None:
    mobj.angle = bearing_to(world, mobj, target)
    mobj.momx, mobj.momy = polar(world, speed, mobj.angle)
    mobj.momz = quotient(climb, max(quotient(distance_to(world, mobj, target), speed), 1))


@part
def aim_missile(world: World, missile: Mobj, shooter: Mobj, target: Mobj) -> tuple[int, int, int]:
    """Sets its angle and momentum, and gives half a tic's flight."""
    _fly_at(world, missile, target, world.kinds[missile.kind].speed * FRACUNIT, target.z - shooter.z)
    return half(missile.momx), half(missile.momy), half(missile.momz)


@kernel
def launch(world: World, shooter: Mobj, target: Mobj, kind: int, label: int) -> None:
    """The missile starts half a tic's flight from its shooter, and explodes there if that place is not free."""
    missile = create(world, kind, label)
    place(world, missile, shooter.x, shooter.y)
    missile.target = shooter.index
    dx, dy, dz = aim_missile(world, missile, shooter, target)
    missile.x, missile.y = wrapped(world, missile.x + dx), wrapped(world, missile.y + dy)
    missile.z = shooter.z + MUZZLE_HEIGHT - (WADING_DEPTH if shooter.is_wading else 0) + dz
    mark_position(missile)
    if not move_or_strike(world, missile, 0, 0):
        end_missile(world, missile, Impact.LAUNCH)


@part
def charge_at(world: World, mobj: Mobj, target: Mobj) -> None:
    mobj.target, mobj.is_charging = target.index, True
    climb = target.z + (target.height >> 1) - mobj.z
    _fly_at(world, mobj, target, world.kinds[mobj.kind].charge_speed * FRACUNIT, climb)
    set_frame(world, mobj, NONE)
    note_push(world, mobj)
