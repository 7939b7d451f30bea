"""Damage, knock-back and death: Doom's P_DamageMobj and P_KillMobj."""

from ....batch.values import NEVER, NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.primitives import i32, quotient
from ...fixed import ANGLE_180, FRACUNIT
from ...observe.tallies import note_killing, note_push
from ...observe.unknowns import end_run, has_unknowns
from ...state.flags import (
    MF2_DMGIGNORED,
    MF2_NOTHRESHOLD,
    MF_BOUNCES,
    MF_CORPSE,
    MF_DROPOFF,
    MF_DROPPED,
    MF_FLOAT,
    MF_JUSTHIT,
    MF_NOCLIP,
    MF_NOGRAVITY,
    MF_SHOOTABLE,
    MF_SKULLFLY,
    MF_SOLID,
    MIF_DOLL,
    MIF_FALLING,
    MIF_REFLECTIVE,
)
from ...state.info import S_NULL
from ...state.mobj import Mobj
from ...state.world import World
from ..fixed_math import angle_to, thrust
from ..hooks import disturb
from ..patch_limits import note_undefined
from ..random import Pr, p_random
from ..spawn import are_friends, info_of, is_friend, is_living, spawn_mobj
from ..states import set_mobj_state, shorten_tics

FATAL_DAMAGE = 10000  # No shield stops this much.
BLEEDING_HEALTH = 6
LONG_DROP = 64 * FRACUNIT
LIGHT_WOUND = 40
BASETHRESHOLD = 100  # An attacker stays the target for so many actions.
MAXGEAR = 22


@inlined
def falls_forwards(world: World, victim: Mobj, inflictor: Mobj, damage: int) -> bool:
    """A victim that a light wound kills from far below may fall towards its killer."""
    is_high_up = victim.health < damage < LIGHT_WOUND and victim.z - inflictor.z > LONG_DROP
    return is_high_up and p_random(world, victim, Pr.damagemobj) & 1 == 1


@inlined
def size_and_angle_of_blow(world: World, victim: Mobj, inflictor: Mobj, damage: int) -> tuple[int, int]:
    size = quotient(i32(damage * world.rules.knock_back), info_of(world, victim).mass)
    angle = angle_to(world, inflictor, victim)
    return (i32(4 * size), angle + ANGLE_180) if falls_forwards(world, victim, inflictor, damage) else (size, angle)


@part
def knock_back(world: World, victim: Mobj, inflictor: Mobj, source: int, damage: int) -> None:
    size, angle = size_and_angle_of_blow(world, victim, inflictor, damage)
    thrust(world, victim, size, angle)


@part
def player_pushes(world: World, source: Mobj) -> bool:
    """Says whether the damage that this player's mobj is to blame for knocks its victims back."""
    return world.rules.players_knock_back != 0


@kernel
def shove(world: World, victim: Mobj, inflictor: int, source: int, damage: int) -> None:
    """Knocks the victim back, if this damage does so."""
    is_by_player = source != NONE and world.mobjs[source].player != NONE
    if (
        inflictor != NONE
        and not victim.flags & MF_NOCLIP
        and (not is_by_player or player_pushes(world, world.mobjs[source]))
    ):
        if info_of(world, victim).mass == 0:
            note_undefined(world)
        knock_back(world, victim, world.mobjs[inflictor], source, damage)
        note_push(world, victim)
        if victim.intflags & MIF_FALLING and victim.gear >= MAXGEAR:
            victim.gear = 0


@part
def a_fall(world: World, corpse: Mobj) -> None:
    """Doom's A_Fall, which is Raven's A_NoBlocking."""
    corpse.flags &= ~MF_SOLID


@part
def become_corpse(world: World, corpse: Mobj, source: int) -> None:
    """This is what P_KillMobj does to the body in one game and not in another."""
    corpse.height >>= 2
    if corpse.player != NONE:
        corpse.flags &= ~MF_SOLID


@part
def note_death(world: World, victim: Mobj, source: int) -> None:
    """This comes just before the death state, in a family that counts kills."""


@kernel
def kill_mobj(world: World, mobj: Mobj, source: int) -> None:
    """Doom's P_KillMobj."""
    info = info_of(world, mobj)
    disturb(world, mobj)
    note_killing(world, mobj)
    if has_unknowns(world) and mobj.spawnpoint != NONE:
        end_run(world, world.spawns[mobj.spawnpoint].death_sets_off)
    mobj.flags = mobj.flags & ~(MF_SHOOTABLE | MF_FLOAT | MF_SKULLFLY) | MF_CORPSE | MF_DROPOFF
    is_gibbed = mobj.health < info.gibhealth and info.xdeathstate != S_NULL
    if is_gibbed and info.gibs_hover:
        mobj.flags |= MF_NOGRAVITY
    elif not info.stays_weightless:
        mobj.flags &= ~MF_NOGRAVITY
    become_corpse(world, mobj, source)
    if mobj.player != NONE:
        world.players[mobj.player].is_dead = True
    note_death(world, mobj, source)
    set_mobj_state(world, mobj, info.xdeathstate if is_gibbed else info.deathstate)
    if world.rules.hasty_deaths:
        shorten_tics(world, mobj, Pr.killtics)
    if info.droppeditem != NONE:
        spawn_mobj(world, info.droppeditem, mobj.x, mobj.y).flags |= MF_DROPPED


@inlined
def _turns_on(world: World, victim: Mobj, source: Mobj) -> bool:
    if source.flags2 & MF2_DMGIGNORED or info_of(world, victim).never_retaliates:
        return False
    if source.index == victim.index and not world.rules.monsters_blame_themselves:
        return False
    if world.rules.repeat_attacks_renew_grudges and (victim.target == source.index or not source.flags & MF_SHOOTABLE):
        return victim.target == source.index
    group = info_of(world, victim).infighting_group
    if group != 0 and group == info_of(world, source).infighting_group:
        return False
    is_free = victim.threshold == 0 or victim.flags2 & MF2_NOTHRESHOLD != 0
    return is_free and (world.rules.monsters_infight or is_friend(source) != is_friend(victim))


@inlined
def _keeps_last_enemy(world: World, victim: Mobj, source: Mobj) -> bool:
    if not is_living(world, victim.lastenemy):
        return False
    is_repeat = world.rules.repeat_attackers_keep_last_enemy and victim.target == source.index
    return is_repeat or is_friend(world.mobjs[victim.lastenemy]) != is_friend(victim)


@inlined
def _turn_on(world: World, victim: Mobj, source: Mobj) -> None:
    info = info_of(world, victim)
    if not _keeps_last_enemy(world, victim, source):
        victim.lastenemy = victim.target
    victim.target, victim.threshold = source.index, BASETHRESHOLD
    if victim.state == info.spawnstate and info.seestate != S_NULL:
        set_mobj_state(world, victim, info.seestate)


@part
def note_bad_wound(world: World, victim: Mobj) -> None:
    """The victim has less than half its health, in a family that keeps MBF's lists."""


@inlined
def _react_to_damage(world: World, victim: Mobj, source: int) -> None:
    """From MBF on, a friend is not marked as just hit unless it will strike back at someone who deserves it."""
    info, has_friends = info_of(world, victim), world.rules.has_friends
    if info.woundstate != S_NULL and victim.health <= BLEEDING_HEALTH:
        set_mobj_state(world, victim, info.woundstate)
        return
    if has_friends and victim.player != NONE:
        victim.target = source
    if has_friends and 2 * victim.health < info.spawnhealth:
        note_bad_wound(world, victim)
    is_in_pain = p_random(world, victim, Pr.painchance) < info.painchance and not victim.flags & MF_SKULLFLY
    if is_in_pain:
        victim.flags |= 0 if has_friends else MF_JUSTHIT
        set_mobj_state(world, victim, info.painstate)
    victim.reactiontime = 0
    if source != NONE and _turns_on(world, victim, world.mobjs[source]):
        _turn_on(world, victim, world.mobjs[source])
    if is_in_pain and has_friends:
        if victim.target == source or victim.target == NONE or not are_friends(victim, world.mobjs[victim.target]):
            victim.flags |= MF_JUSTHIT


@part
def damage_corpse(world: World, corpse: Mobj, inflictor: int, source: int, damage: int) -> None:
    """Only some ports have corpses that can be shot."""


@part
def after_armor(world: World, victim: Mobj, damage: int) -> int:
    """Gives what is left of some damage to a player's mobj."""
    return damage


@part
def damage_on_skill(world: World, damage: int) -> int:
    """Gives what the skill makes of some damage to a player's mobj."""
    return damage


@part
def hurt_player(world: World, victim: Mobj, source: int, damage: int) -> bool:
    """Takes damage from a player's mobj, and says whether it was felt. Here a doll's goes to the real mobj too."""
    player, damage = world.players[victim.player], after_armor(world, victim, damage)
    body = world.mobjs[player.mobj]
    disturb(world, body)
    victim.health -= damage
    player.attacker = source
    player.damage_taken += damage
    if world.tic < player.thaw_tic:  # Damage ends ZDoom's freeze, but a player who dies frozen never thaws.
        player.thaw_tic = 0 if victim.health > 0 else NEVER
    if victim.intflags & MIF_DOLL and not body.flags & MF_CORPSE:
        body.health -= damage
        if body.health <= 0:
            kill_mobj(world, body, source)
    player.health = max(body.health, 0)
    return True


@kernel
def damage_mobj(world: World, victim: Mobj, inflictor: int, source: int, damage: int) -> None:
    """Doom's P_DamageMobj. The push comes from the inflictor, and the source is blamed. Either may be NONE."""
    if not victim.flags & (MF_SHOOTABLE | MF_BOUNCES) or (victim.intflags & MIF_REFLECTIVE and damage < FATAL_DAMAGE):
        return
    disturb(world, victim)
    if victim.health <= 0:
        damage_corpse(world, victim, inflictor, source, damage)
        return
    if victim.flags & MF_SKULLFLY:
        victim.momx = victim.momy = victim.momz = 0
    if victim.player != NONE:
        damage = damage_on_skill(world, damage)
    shove(world, victim, inflictor, source, damage)
    if victim.player == NONE:
        victim.health -= damage
    elif not hurt_player(world, victim, source, damage):
        return
    if victim.health <= 0:
        kill_mobj(world, victim, source)
    else:
        _react_to_damage(world, victim, source)


@kernel
def end_charge(world: World, mobj: Mobj) -> None:
    """A lost soul goes back to its spawn state after a charge. Heretic's gargoyle, and all in ZDoom, walk on."""
    disturb(world, mobj)
    mobj.flags &= ~MF_SKULLFLY
    mobj.momx = mobj.momy = mobj.momz = 0
    info = info_of(world, mobj)
    set_mobj_state(world, mobj, info.seestate if world.rules.charges_end_in_walking else info.spawnstate)
