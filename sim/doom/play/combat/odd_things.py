"""MBF's touchy and bouncing things, and MBF21's rippers. Only a patch gives a kind these flags."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import fixed_mul, i32
from ...info.doom import MT
from ...state.flags import (
    MF2_RIP,
    MF_BOUNCES,
    MF_DROPOFF,
    MF_FLOAT,
    MF_MISSILE,
    MF_NOBLOOD,
    MF_NOGRAVITY,
    MF_SHOOTABLE,
    MF_SKULLFLY,
    MF_SOLID,
    MF_TOUCHY,
    MIF_ARMED,
    MIF_REMOVED,
)
from ...state.game import GameWorld
from ...state.mobj import Mobj
from ..map.check_things import check_thing_at_any_height, is_immune_to
from ..map.slide import bounce_off_line
from ..movement.xy_movement import rebound
from ..movement.z_movement import fall_or_tip, float_and_fall
from ..player.view import has_view, squat_after_landing
from ..random import Pr, p_random
from ..spawn import info_of, is_sentient, remove_mobj
from .damage import damage_mobj
from .interrupted_tests import begin_interruption, end_interruption
from .missiles import Impact, end_missile
from .shots import spawn_blood

BOUNCE_DECAY, FLOATING_DECAY, DROPPING_DECAY = 29491, 45875, 55705


@inlined
def _is_level_with(mover: Mobj, other: Mobj) -> bool:
    return mover.z <= other.z + other.height and mover.z + mover.height >= other.z


@inlined
def _sets_off(world: GameWorld, mover: Mobj, other: Mobj) -> bool:
    if not (other.flags & MF_TOUCHY and mover.flags & MF_SOLID and other.health > 0 and _is_level_with(mover, other)):
        return False
    if min(mover.type, other.type) == MT.SKULL and max(mover.type, other.type) == MT.PAIN:
        return False
    is_live = other.intflags & MIF_ARMED != 0 or is_sentient(world, other)
    return is_live and (other.type != mover.type or other.type == MT.PLAYER)


@kernel
def _bounces_past(world: GameWorld, mover: Mobj, other: Mobj) -> bool:
    """A bouncing thing that is not solid passes things as a missile does, but does no damage."""
    if not _is_level_with(mover, other) or other.index == mover.target:
        return True
    if is_immune_to(world, other, mover):
        return False
    if other.flags & MF_SOLID:
        shift = 0 if mover.flags & MF_NOGRAVITY else 2
        mover.momx, mover.momy = -mover.momx >> shift, -mover.momy >> shift
    return not other.flags & MF_SOLID


@kernel
def _rip(world: GameWorld, missile: Mobj, other: Mobj) -> None:
    damage = ((p_random(world, missile, Pr.mbf21) & 3) + 2) * info_of(world, missile).damage
    sector = begin_interruption(world)
    if not other.flags & MF_NOBLOOD:
        spawn_blood(world, missile, missile.x, missile.y, missile.z, damage)
    damage_mobj(world, other, missile.index, missile.target, damage)
    end_interruption(world, sector)
    world.scratch.probe.numspechit = 0


@kernel
def check_odd_thing(world: GameWorld, mover: Mobj, other: Mobj) -> bool:
    """MBF21's PIT_CheckThing."""
    if _sets_off(world, mover, other):
        sector = begin_interruption(world)
        damage_mobj(world, other, NONE, NONE, other.health)
        end_interruption(world, sector)
        return True
    if mover.flags & (MF_BOUNCES | MF_SOLID | MF_MISSILE | MF_SKULLFLY) == MF_BOUNCES:
        return _bounces_past(world, mover, other)
    is_ripper = mover.flags2 & MF2_RIP and mover.flags & (MF_MISSILE | MF_SKULLFLY) == MF_MISSILE
    if is_ripper and other.flags & MF_SHOOTABLE and _is_level_with(mover, other) and other.index != mover.target:
        if not is_immune_to(world, other, mover):
            _rip(world, mover, other)
            return True
    return check_thing_at_any_height(world, mover, other)


@inlined
def bounce_or_rebound(world: GameWorld, mobj: Mobj, dx: int, dy: int) -> bool:
    if mobj.flags & (MF_BOUNCES | MF_MISSILE) != MF_BOUNCES or not world.rules.has_friends:
        rebound(world, mobj)
    elif world.scratch.probe.blockline == NONE:
        mobj.momx = mobj.momy = 0
    else:
        bounce_off_line(mobj, world.level.lines[world.scratch.probe.blockline])
    return not mobj.intflags & MIF_REMOVED


@inlined
def land_and_set_off(world: GameWorld, mobj: Mobj) -> None:
    if mobj.momz < 0 and mobj.flags & MF_TOUCHY and mobj.intflags & MIF_ARMED and mobj.health > 0:
        mobj.z = mobj.floorz
        damage_mobj(world, mobj, NONE, NONE, mobj.health)
    elif has_view(world, mobj):
        squat_after_landing(world.players[mobj.player], mobj, world.rules.gravity)


@inlined
def _bounce_off_floor(world: GameWorld, mobj: Mobj) -> None:
    mobj.momz = -mobj.momz
    if not mobj.flags & MF_NOGRAVITY:
        floating = DROPPING_DECAY if mobj.flags & MF_DROPOFF else FLOATING_DECAY
        mobj.momz = fixed_mul(mobj.momz, floating if mobj.flags & MF_FLOAT else BOUNCE_DECAY)
        if abs(mobj.momz) <= i32(info_of(world, mobj).mass * (world.rules.gravity * 4 >> 8)):
            mobj.momz = 0
    if mobj.flags & MF_TOUCHY and mobj.intflags & MIF_ARMED and mobj.health > 0:
        damage_mobj(world, mobj, NONE, NONE, mobj.health)


@inlined
def _bounce_off_ceiling(world: GameWorld, mobj: Mobj) -> None:
    if not world.sectors[mobj.sector].has_sky or mobj.flags & (MF_MISSILE | MF_NOGRAVITY) == MF_NOGRAVITY:
        mobj.momz = -mobj.momz
    elif mobj.flags & MF_MISSILE:
        remove_mobj(world, mobj)


@kernel
def _bounce_vertically(world: GameWorld, mobj: Mobj) -> bool:
    """This is the start of MBF's P_ZMovement. Says whether the usual rest of it follows."""
    mobj.z += mobj.momz
    is_at_floor, is_at_ceiling = mobj.z <= mobj.floorz, mobj.z >= mobj.ceilingz - mobj.height
    if is_at_floor or is_at_ceiling:
        mobj.z = mobj.floorz if is_at_floor else mobj.ceilingz - mobj.height
    if is_at_floor and mobj.momz < 0:
        _bounce_off_floor(world, mobj)
    elif is_at_ceiling and not is_at_floor and mobj.momz > 0:
        _bounce_off_ceiling(world, mobj)
    elif is_at_floor or is_at_ceiling:
        mobj.momz = 0
        if mobj.flags & MF_MISSILE:
            end_missile(world, mobj, Impact.WALL)
    elif not mobj.flags & MF_NOGRAVITY:
        mobj.momz -= i32(info_of(world, mobj).mass * (world.rules.gravity >> 8))
    return mobj.flags & MF_FLOAT != 0 and is_sentient(world, mobj) and not mobj.intflags & MIF_REMOVED


@inlined
def move_or_bounce_vertically(world: GameWorld, mobj: Mobj) -> None:
    if not (mobj.flags & MF_BOUNCES and mobj.momz != 0):
        fall_or_tip(world, mobj)
    elif _bounce_vertically(world, mobj):
        float_and_fall(world, mobj)
