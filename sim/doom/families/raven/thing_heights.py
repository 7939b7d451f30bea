"""Heretic's and Hexen's things with height. A mobj with MF2_PASSMOBJ goes over and under others, and rests on them."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32
from ...fixed import ANGLE_45
from ...observe.tallies import note_push
from ...play.combat.damage import FATAL_DAMAGE
from ...play.fixed_math import angle_to, polar
from ...play.hooks import disturb
from ...play.map.check_things import check_thing_at_any_height
from ...play.movement.xy_movement import rebound
from ...play.movement.z_movement import apply_momz, float_towards_target, z_movement
from ...play.random import Pr, p_random
from ...play.spawn import info_of, step_height
from ...state.flags import (
    MF_MISSILE,
    MF_SKULLFLY,
    MF_SOLID,
    MIF_FLY,
    MIF_ONMOBJ,
    MIF_PASSMOBJ,
    MIF_REFLECTIVE,
    MIF_REMOVED,
)
from ...state.mobj import Mobj
from ...state.world import World
from ..shared.falling_damage import FATAL_SPEED, hexen_falling_damage
from ..shared.touched_things import FIRST_RANK, next_touched, slide_along_thing

SHIELD_ARC = 45  # A centaur's shield covers so many 256ths of a turn on either side.


@inlined
def _is_clear_of(mover: Mobj, other: Mobj) -> bool:
    return mover.z > other.z + other.height or mover.z + mover.height < other.z


@kernel
def check_thing_unless_passed(world: World, mover: Mobj, other: Mobj) -> bool:
    """Raven's PIT_CheckThing."""
    if mover.intflags & MIF_PASSMOBJ:
        if info_of(world, mover).is_aloof and info_of(world, other).is_aloof:
            return False
        if _is_clear_of(mover, other) or (mover.z == other.z + other.height and world.rules.passers_clear_level_tops):
            return True
    if info_of(world, other).is_pushable and not mover.flags & (MF_MISSILE | MF_SKULLFLY):
        disturb(world, other)
        other.momx += mover.momx >> 2
        other.momy += mover.momy >> 2
        note_push(world, other)
    return check_thing_at_any_height(world, mover, other)


@inlined
def steps_on_to_thing(world: World, mobj: Mobj) -> bool:
    """Hexen's P_TryMove lets a player through a thing that is low enough to step on to."""
    probe = world.scratch.probe
    if not world.rules.players_climb_things or mobj.player == NONE or probe.blocker == NONE:
        return False
    thing = world.mobjs[probe.blocker]
    top, ceiling = thing.z + thing.height, min(world.sectors[thing.sector].ceiling, probe.ceilingz)
    return thing.player == NONE and top - mobj.z <= step_height(world, mobj) and ceiling - top >= mobj.height


@kernel
def _is_reflected(world: World, missile: Mobj, bearer: Mobj) -> bool:
    angle = angle_to(world, bearer, missile)
    if abs(i32(angle - bearer.angle)) >> 24 > SHIELD_ARC:
        return False
    missile.angle = angle + (ANGLE_45 if p_random(world, missile, Pr.reflect) < 128 else -ANGLE_45)
    missile.momx, missile.momy = polar(world, info_of(world, missile).speed >> 1, missile.angle)
    missile.target = bearer.index
    return True


@inlined
def glance_off_things(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    """In Hexen's P_XYMovement, a shield turns a missile aside, and any thing turns a slide."""
    blocker = world.scratch.probe.blocker
    if blocker != NONE and info_of(world, mobj).slides and world.rules.players_climb_things:
        slide_along_thing(world, mobj, dx, dy)
        return True
    if blocker != NONE and mobj.flags & MF_MISSILE and world.mobjs[blocker].intflags & MIF_REFLECTIVE:
        if _is_reflected(world, mobj, world.mobjs[blocker]):
            return False
    rebound(world, mobj)
    return not mobj.intflags & MIF_REMOVED


@kernel
def _check_onmobj(world: World, mobj: Mobj) -> int:
    """Raven's P_CheckOnmobj. Gives the first solid thing that the mobj would touch after its vertical movement."""
    z = mobj.z
    apply_momz(world, mobj)
    mobj.z = min(max(mobj.z + float_towards_target(world, mobj), mobj.floorz), mobj.ceilingz - mobj.height)
    index, rank = next_touched(world, mobj, mobj.x, mobj.y, mobj.radius, FIRST_RANK)
    while index != NONE and (not world.mobjs[index].flags & MF_SOLID or _is_clear_of(mobj, world.mobjs[index])):
        index, rank = next_touched(world, mobj, mobj.x, mobj.y, mobj.radius, rank)
    mobj.z = z
    return index


@inlined
def _hover_over(world: World, mobj: Mobj, thing: Mobj) -> None:
    """Heretic stops a player's fall above the thing, and never clears the flag that this sets."""
    if mobj.momz < 0:
        mobj.momz = 0
        mobj.intflags |= MIF_ONMOBJ
    if thing.player != NONE or info_of(world, thing).carries_players:
        mobj.momx, mobj.momy = thing.momx, thing.momy
        if thing.z < thing.floorz:
            disturb(world, thing)
            mobj.z += thing.floorz - thing.z
            thing.z = thing.floorz


@inlined
def _stand_on(world: World, mobj: Mobj, thing: Mobj) -> None:
    """Hexen puts a player on top of the thing."""
    hexen_falling_damage(world, mobj, FATAL_SPEED, FATAL_DAMAGE)
    if thing.z + thing.height - mobj.z <= step_height(world, mobj):
        mobj.z = thing.z + thing.height
        mobj.intflags |= MIF_ONMOBJ
    mobj.momz = 0


@inlined
def move_vertically_unless_blocked(world: World, mobj: Mobj) -> None:
    """In Raven's P_MobjThinker, a blocked mobj makes no vertical movement at all, and feels no gravity."""
    climbs, is_passer = world.rules.players_climb_things, mobj.intflags & MIF_PASSMOBJ != 0
    if mobj.z == mobj.floorz and mobj.momz == 0 and not (climbs and world.scratch.probe.blocker != NONE):
        return
    obstacle = _check_onmobj(world, mobj) if is_passer else NONE
    if obstacle == NONE:
        if climbs and is_passer:
            mobj.intflags &= ~MIF_ONMOBJ
        z_movement(world, mobj)
    elif mobj.player != NONE and climbs:
        _stand_on(world, mobj, world.mobjs[obstacle])
    elif mobj.player != NONE:
        _hover_over(world, mobj, world.mobjs[obstacle])


@inlined
def become_corpse_and_stop_passing(world: World, corpse: Mobj, source: int) -> None:
    """Raven's P_KillMobj."""
    corpse.height >>= 2
    corpse.intflags &= ~(MIF_PASSMOBJ | MIF_FLY)
    if info_of(world, corpse).blames_killer and source != NONE and world.mobjs[source].type != corpse.type:
        corpse.target = source
