"""Damage, knock-back and death [P_DamageMobj, P_KillMobj]."""

from ...batch.values import NEVER, NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import i32, quotient
from ..fixed import ANGLE_180, FRACUNIT
from ..ports.rules import Action
from ..state import Mobj, World
from .arithmetic import bearing_to, thrust
from .chance import Purpose, roll
from .frames import go_idle, is_in_first_idle_frame, set_dying_frame, set_frame
from .lifetime import create, is_living, place, remove
from .neighbours import is_tangible, unseat
from .tally import note_push
from .waking import stir

FATAL_DAMAGE = 10000  # no shield stops it
BLEEDING_HEALTH = 6
LONG_DROP = 64 * FRACUNIT
LIGHT_WOUND = 40
GRUDGE = 100  # actions for which an attacker stays the target
TOP_GEAR = 22


@inlined
def is_picked_off(world: World, victim: Mobj, inflictor: Mobj, amount: int) -> bool:
    """Whether one that is killed from far below falls forwards."""
    is_high_up = victim.health < amount < LIGHT_WOUND and victim.z - inflictor.z > LONG_DROP
    return is_high_up and roll(world, victim, Purpose.FORWARD_FALL) & 1 == 1


@inlined
def blow(world: World, victim: Mobj, inflictor: Mobj, amount: int) -> tuple[int, int]:
    """The size and angle of a knock-back."""
    size = quotient(i32(amount * world.rules.knock_back), world.kinds[victim.kind].mass)
    angle = bearing_to(world, inflictor, victim)
    return (i32(4 * size), angle + ANGLE_180) if is_picked_off(world, victim, inflictor, amount) else (size, angle)


@part
def knock_back(world: World, victim: Mobj, inflictor: Mobj, source: int, amount: int) -> None:
    size, angle = blow(world, victim, inflictor, amount)
    thrust(world, victim, size, angle)


@kernel
def shove(world: World, victim: Mobj, amount: int, inflictor: int, source: int) -> None:
    is_by_player = source != NONE and world.mobjs[source].player != NONE
    if inflictor != NONE and (world.rules.players_knock_back or not is_by_player):
        knock_back(world, victim, world.mobjs[inflictor], source, amount)
        note_push(world, victim)
        if victim.is_falling and victim.gear >= TOP_GEAR:
            victim.gear = 0


@part
def fall(world: World, corpse: Mobj) -> None:
    corpse.is_solid = False
    if not is_tangible(corpse):
        unseat(world, corpse)


@part
def collapse(world: World, corpse: Mobj, source: int) -> None:
    corpse.height >>= 2


@part
def after_armour(world: World, victim: Mobj, amount: int) -> int:
    return amount


@kernel
def kill(world: World, mobj: Mobj, source: int) -> None:
    kind = world.kinds[mobj.kind]
    mobj.is_shootable = mobj.floats = mobj.is_charging = False
    mobj.is_corpse = mobj.drops_off = True
    is_gibbed = mobj.health < kind.gib_health and kind.gib_frame != NONE
    mobj.is_weightless = (mobj.is_weightless and kind.stays_weightless) or (is_gibbed and kind.gibs_hover)
    collapse(world, mobj, source)
    set_dying_frame(world, mobj, kind.gib_frame if is_gibbed else kind.death_frame, world.rules.hasty_deaths)
    if mobj.frame != NONE and world.frames[mobj.frame].action == Action.FALL:
        fall(world, mobj)
    elif mobj.frame != NONE and world.frames[mobj.frame].action == Action.VANISH:
        remove(world, mobj)
    if kind.drop != NONE:
        item = create(world, kind.drop, NONE)
        place(world, item, mobj.x, mobj.y)
        if world.rules.drops_hijack_slams:
            world.scratch.probe.mover = item.index


@inlined
def _takes_offence(world: World, victim: Mobj, source: Mobj) -> bool:
    if world.kinds[source.kind].is_never_blamed or world.kinds[victim.kind].never_retaliates:
        return False
    if source.index == victim.index and not world.rules.monsters_blame_themselves:
        return False
    if world.rules.repeat_attacks_renew_grudges and (victim.target == source.index or not source.is_shootable):
        return victim.target == source.index
    is_free = victim.threshold == 0 or world.kinds[victim.kind].is_never_blamed
    return is_free and (world.rules.monsters_infight or (source.player == NONE) != (victim.player == NONE))


@inlined
def _keeps_last_enemy(world: World, victim: Mobj, source: Mobj) -> bool:
    if not is_living(world, victim.last_enemy):
        return False
    is_repeat = world.rules.repeat_attackers_keep_last_enemy and victim.target == source.index
    return is_repeat or world.mobjs[victim.last_enemy].player != NONE


@part
def wound_corpse(world: World, corpse: Mobj, amount: int, inflictor: int, source: int) -> None:
    """Only some ports have corpses that can be shot."""


@inlined
def _hurt_player(world: World, victim: Mobj, harm: int, source: int) -> None:
    """What hurts a voodoo doll hurts the player's own body too."""
    player = world.players[victim.player]
    player.attacker, body = source, world.mobjs[player.mobj]
    if world.tic < player.thaw_tic:  # one who dies frozen never thaws
        player.thaw_tic = 0 if victim.health > 0 else NEVER
    if victim.is_doll and not body.is_corpse:
        body.health -= harm
        if body.health <= 0:
            kill(world, body, source)


@kernel
def wound(world: World, victim: Mobj, amount: int, inflictor: int, source: int) -> bool:
    """The push comes from the inflictor and the source is blamed; either may be NONE.

    Says whether the victim has woken, and is owed its first action.
    """
    if not victim.is_shootable or (victim.is_shielded and amount < FATAL_DAMAGE):
        return False
    if victim.health <= 0:
        wound_corpse(world, victim, amount, inflictor, source)
        return False
    stir(world, victim)
    if victim.is_charging:
        victim.momx = victim.momy = victim.momz = 0
    shove(world, victim, amount, inflictor, source)
    harm = after_armour(world, victim, amount)
    victim.health -= harm
    if victim.player != NONE:
        _hurt_player(world, victim, harm, source)
    if victim.health <= 0:
        kill(world, victim, source)
        return False

    kind = world.kinds[victim.kind]
    if kind.bleed_frame != NONE and victim.health <= BLEEDING_HEALTH:
        set_frame(world, victim, kind.bleed_frame)
        return False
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
    return (roll(world, mover, Purpose.HIT_DAMAGE) % world.rules.hit_dice + 1) * world.kinds[mover.kind].damage


@kernel
def end_charge(world: World, mobj: Mobj) -> None:
    mobj.is_charging = False
    mobj.momx = mobj.momy = mobj.momz = 0
    if world.rules.charges_end_in_walking:
        set_frame(world, mobj, world.kinds[mobj.kind].walk_frame)
    else:
        go_idle(world, mobj)
