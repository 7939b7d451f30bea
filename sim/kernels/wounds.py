"""Damage, knock-back and death [P_DamageMobj, P_KillMobj]."""

from ..jit.compiler import inlined, kernel
from ..jit.primitives import i32, quotient
from ..rules.records import Action
from ..units import ANGLE_180, FRACUNIT, NONE
from ..worlds.records import Mobj, World
from .arithmetic import bearing_to, thrust
from .chance import Purpose, roll
from .frames import go_idle, is_in_first_idle_frame, set_dying_frame, set_frame
from .lifetime import create, is_living, place
from .neighbours import is_tangible, unseat
from .tally import note_push
from .waking import stir

KNOCK_BACK = 819200  # 12.5 units a tic, for each point of damage on a mass of 1
LONG_DROP = 64 * FRACUNIT
LIGHT_WOUND = 40
GRUDGE = 100  # actions for which an attacker stays the target
TOP_GEAR = 22


@kernel
def _knock_back(world: World, victim: Mobj, inflictor: Mobj, amount: int) -> None:
    size = quotient(i32(amount * KNOCK_BACK), world.kinds[victim.kind].mass)
    angle = bearing_to(world, inflictor, victim)
    is_picked_off = victim.health < amount < LIGHT_WOUND and victim.z - inflictor.z > LONG_DROP
    if is_picked_off and roll(world, victim, Purpose.FORWARD_FALL) & 1:
        size, angle = i32(4 * size), angle + ANGLE_180
    thrust(world, victim, size, angle)
    note_push(world, victim)
    if victim.is_falling and victim.gear >= TOP_GEAR:
        victim.gear = 0


@kernel
def fall(world: World, corpse: Mobj) -> None:
    corpse.is_solid = False
    if not is_tangible(corpse):
        unseat(world, corpse)


@kernel
def _kill(world: World, mobj: Mobj) -> None:
    kind = world.kinds[mobj.kind]
    mobj.is_shootable = mobj.floats = mobj.is_charging = False
    mobj.is_corpse = mobj.drops_off = True
    mobj.is_weightless = mobj.is_weightless and kind.stays_weightless
    mobj.height >>= 2
    is_gibbed = mobj.health < -kind.health and kind.gib_frame != NONE
    set_dying_frame(world, mobj, kind.gib_frame if is_gibbed else kind.death_frame)
    if mobj.frame != NONE and world.frames[mobj.frame].action == Action.FALL:
        fall(world, mobj)
    if kind.drop != NONE:
        item = create(world, kind.drop, NONE)
        place(world, item, mobj.x, mobj.y)
        if world.rules.drops_hijack_slams:
            world.scratch.probe.mover = item.index


@inlined
def _takes_offence(world: World, victim: Mobj, source: Mobj) -> bool:
    if source.index == victim.index or world.kinds[source.kind].is_never_blamed:
        return False
    is_free = victim.threshold == 0 or world.kinds[victim.kind].is_never_blamed
    return is_free and (world.rules.monsters_infight or (source.player == NONE) != (victim.player == NONE))


@inlined
def _keeps_last_enemy(world: World, victim: Mobj, source: Mobj) -> bool:
    if not is_living(world, victim.last_enemy):
        return False
    is_repeat = world.rules.repeat_attackers_keep_last_enemy and victim.target == source.index
    return is_repeat or world.mobjs[victim.last_enemy].player != NONE


@kernel
def wound(world: World, victim: Mobj, amount: int, inflictor: int, source: int) -> bool:
    """The push comes from the inflictor and the source is blamed; either may be NONE.

    Says whether the victim has woken, and is owed its first action.
    """
    if not victim.is_shootable or victim.health <= 0:
        return False
    stir(world, victim)
    if victim.is_charging:
        victim.momx = victim.momy = victim.momz = 0
    if inflictor != NONE:
        _knock_back(world, victim, world.mobjs[inflictor], amount)
    if victim.player != NONE:
        world.players[victim.player].attacker = source
    victim.health -= amount
    if victim.health <= 0:
        _kill(world, victim)
        return False

    kind = world.kinds[victim.kind]
    if roll(world, victim, Purpose.PAIN) < kind.pain_chance and not victim.is_charging:
        set_frame(world, victim, kind.pain_frame)
    if source == NONE or not _takes_offence(world, victim, world.mobjs[source]):
        return False
    if not _keeps_last_enemy(world, victim, world.mobjs[source]):
        victim.last_enemy = victim.target
    victim.target, victim.threshold = source, GRUDGE
    if kind.walk_frame == NONE or not is_in_first_idle_frame(world, victim):
        return False
    set_frame(world, victim, kind.walk_frame)
    return True


@kernel
def hit_damage(world: World, mover: Mobj) -> int:
    return (roll(world, mover, Purpose.HIT_DAMAGE) % 8 + 1) * world.kinds[mover.kind].damage


@kernel
def end_charge(world: World, mobj: Mobj) -> None:
    mobj.is_charging = False
    mobj.momx = mobj.momy = mobj.momz = 0
    go_idle(world, mobj)
