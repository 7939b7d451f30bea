"""Launching missiles and charges, and how a missile ends."""

import enum

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.primitives import half, quotient
from ...fixed import FRACUNIT
from ...observe.tallies import mark_position, note_push
from ...state.flags import MF_DROPOFF, MF_MISSILE, MF_SKULLFLY, MIF_FEETCLIPPED
from ...state.mobj import Mobj
from ...state.world import World
from ..fixed_math import angle_to, distance_to, polar, wrapped
from ..map.position import displace_thing
from ..map.try_move import try_move
from ..patch_limits import note_undefined
from ..random import Pr
from ..spawn import create_mobj, info_of, place_mobj, remove_mobj
from ..states import set_mobj_state, shorten_tics

MUZZLE_HEIGHT = 32 * FRACUNIT
FOOTCLIPSIZE = 10 * FRACUNIT


class Impact(enum.IntEnum):
    LAUNCH = 0
    WALL = 1  # A thing counts as a wall.
    FLOOR = 2
    CEILING = 3


@inlined
def sky_beyond(world: World) -> int:
    """Gives the back sector of the line that last lowered the ceiling, if it has a sky."""
    index = world.scratch.probe.ceilingline
    beyond = NONE if index == NONE else world.level.lines[index].back
    return beyond if beyond != NONE and world.sectors[beyond].has_sky else NONE


@part
def vanishes_into_sky(world: World, missile: Mobj, impact: Impact) -> bool:
    if impact == Impact.CEILING:
        return world.rules.sky_ceilings_swallow_missiles and world.sectors[missile.sector].has_sky
    beyond = sky_beyond(world) if impact == Impact.WALL else NONE
    return beyond != NONE and (missile.z > world.sectors[beyond].ceiling or not world.rules.sky_spares_low_missiles)


@kernel
def end_missile(world: World, missile: Mobj, impact: Impact) -> None:
    """Doom's P_ExplodeMissile, unless the missile is gone into the sky."""
    if vanishes_into_sky(world, missile, impact):
        remove_mobj(world, missile)
        return
    missile.momx = missile.momy = missile.momz = 0
    set_mobj_state(world, missile, info_of(world, missile).deathstate)
    if world.rules.hasty_explosions:
        shorten_tics(world, missile, Pr.explode)
    missile.flags &= ~MF_MISSILE


@inlined
def fly_at(world: World, mobj: Mobj, target: Mobj, speed: int, climb: int) -> None:
    """Sets the momentum along the mobj's angle, so that it has risen by `climb` when it has covered the distance."""
    if speed == 0 and world.setup.plays_game:  # The engine divides by the speed.
        note_undefined(world)
    mobj.momx, mobj.momy = polar(world, speed, mobj.angle)
    mobj.momz = quotient(climb, max(quotient(distance_to(world, mobj, target), speed), 1))


@part
def shadow_spread(world: World, mobj: Mobj, target: Mobj, call: Pr) -> int:
    """Gives a random error in aiming at a spectre or an invisible player. Only the game has that."""
    return 0


@part
def aim_missile(world: World, missile: Mobj, shooter: Mobj, target: Mobj) -> tuple[int, int, int]:
    """Sets the missile's angle and momentum, and gives half a tic's flight."""
    missile.angle = angle_to(world, missile, target) + (shadow_spread(world, missile, target, Pr.shadow) << 20)
    fly_at(world, missile, target, info_of(world, missile).speed, target.z - shooter.z)
    return half(missile.momx), half(missile.momy), half(missile.momz)


@kernel
def check_missile_spawn(world: World, missile: Mobj, dx: int, dy: int, dz: int) -> None:
    """Doom's P_CheckMissileSpawn. The missile starts half a tic's flight away, and explodes if that is not free."""
    shorten_tics(world, missile, Pr.missile)
    displace_thing(world, missile, wrapped(world, missile.x + dx), wrapped(world, missile.y + dy))
    missile.z += dz
    mark_position(world, missile)
    is_tested = missile.flags & MF_MISSILE != 0 or not world.rules.has_friends
    # Ledges hold back a patched missile that lacks MF_DROPOFF, as they do a step.
    if is_tested and not try_move(world, missile, 0, 0, not missile.flags & MF_DROPOFF):
        end_missile(world, missile, Impact.LAUNCH)


@kernel
def spawn_missile(world: World, shooter: Mobj, target: Mobj, kind: int, label: int) -> Mobj:
    """Doom's P_SpawnMissile."""
    missile = create_mobj(world, kind, label)
    place_mobj(world, missile, shooter.x, shooter.y)
    missile.z = shooter.z + MUZZLE_HEIGHT - (FOOTCLIPSIZE if shooter.intflags & MIF_FEETCLIPPED else 0)
    missile.target = shooter.index
    dx, dy, dz = aim_missile(world, missile, shooter, target)
    check_missile_spawn(world, missile, dx, dy, dz)
    return missile


@part
def charge_at(world: World, mobj: Mobj, target: Mobj) -> None:
    """Doom's A_SkullAttack, as an event asks for it."""
    info = info_of(world, mobj)
    mobj.target, mobj.angle = target.index, angle_to(world, mobj, target)
    mobj.flags |= MF_SKULLFLY
    fly_at(world, mobj, target, info.charge_speed * FRACUNIT, target.z + (target.height >> 1) - mobj.z)
    set_mobj_state(world, mobj, info.chargestate)
    note_push(world, mobj)
