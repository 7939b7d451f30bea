"""What Doom's weapons do when they fire."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import fixed_mul
from ...fixed import ANGLE_45, ANGLE_90, ANGLE_180, ANGLE_MASK, FULL_TURN
from ...info.doom import DOOM_STATES, MT, state_number
from ...observe.tallies import note_push
from ...state.flags import MF_JUSTATTACKED, MF_NOCLIP
from ...state.game import GameWorld
from ...state.game_info import NUMAMMO
from ...state.info import S_NULL, UNDEFINED_STATE
from ...state.mobj import Mobj
from ...state.player import PS_FLASH, PW_STRENGTH, Player
from ..combat.damage import damage_mobj
from ..combat.missiles import MUZZLE_HEIGHT, check_missile_spawn
from ..combat.shots import AUTOAIM_RANGE, MELEERANGE, MISSILERANGE, aim_line_attack, aim_sparing_friends, line_attack
from ..fixed_math import angle_to, polar, thrust
from ..monsters.attacks import roll
from ..patch_limits import note_undefined
from ..random import Pr, p_random, p_sub_random
from ..spawn import info_of, spawn_mobj_at
from ..states import set_mobj_state
from .layers import S_PLAY_ATK2, ready_weapon, set_psprite

AIM_STEP = 1 << 26
SAW_TURN, SAW_LEAD = ANGLE_90 // 20, ANGLE_90 // 21
BFG_RAYS = 40
UNPATCHED_STATES = len(DOOM_STATES)
S_CHAIN1 = state_number("CHAIN1")


@kernel
def _aim_thrice(world: GameWorld, mobj: Mobj, angle: int, is_careful: bool) -> tuple[int, int]:
    """Gives the angle and the slope of the first aim that finds something, or of the last."""
    slope = tried = 0
    for offset in 0, AIM_STEP, -AIM_STEP:
        tried = angle + offset
        slope = aim_line_attack(world, mobj, tried, AUTOAIM_RANGE, is_careful)
        if world.scratch.linetarget != NONE:
            break
    return tried, slope


@kernel
def bullet_slope(world: GameWorld, mobj: Mobj) -> None:
    """Doom's P_BulletSlope. MBF's second round starts from where the first ended."""
    angle, slope = _aim_thrice(world, mobj, mobj.angle, world.rules.has_friends != 0)
    if world.scratch.linetarget == NONE and world.rules.has_friends:
        angle, slope = _aim_thrice(world, mobj, angle, False)
    world.scratch.bulletslope = slope


@kernel
def spawn_player_missile(world: GameWorld, mobj: Mobj, kind: int) -> Mobj:
    """Doom's P_SpawnPlayerMissile."""
    angle, slope = _aim_thrice(world, mobj, mobj.angle, world.rules.has_friends != 0)
    if world.scratch.linetarget == NONE and world.rules.has_friends:
        angle, slope = _aim_thrice(world, mobj, mobj.angle, False)
    missile = spawn_mobj_at(world, kind, mobj.x, mobj.y, mobj.z + MUZZLE_HEIGHT)
    missile.target, missile.angle = mobj.index, mobj.angle if world.scratch.linetarget == NONE else angle
    speed = info_of(world, missile).speed
    missile.momx, missile.momy = polar(world, speed, missile.angle)
    missile.momz = fixed_mul(speed, slope)
    check_missile_spawn(world, missile, missile.momx >> 1, missile.momy >> 1, missile.momz >> 1)
    return missile


@kernel
def subtract_ammo(world: GameWorld, player: Player, amount: int) -> None:
    """MBF21's P_SubtractAmmo. Before that, a weapon with no type of ammunition uses up the limit on shells."""
    weapon = ready_weapon(world, player)
    if not world.rules.has_mbf21_weapons:
        if weapon.ammo < NUMAMMO:
            player.ammo[weapon.ammo] -= amount
        else:
            player.maxammo[weapon.ammo - NUMAMMO] -= amount
    elif weapon.ammo < NUMAMMO:
        amount = weapon.ammopershot if weapon.has_own_ammopershot else amount
        player.ammo[weapon.ammo] = max(player.ammo[weapon.ammo] - amount, 0)


@inlined
def recoil(world: GameWorld, mobj: Mobj, size: int) -> None:
    if world.rules.weapon_recoil and not world.rules.recoil_is_suspended and not mobj.flags & MF_NOCLIP:
        thrust(world, mobj, size, mobj.angle + ANGLE_180)
        note_push(world, mobj)


@kernel
def _row_of_state(world: GameWorld, number: int) -> int:
    """A state that a patch has skipped has no row. It is blank, so for a flash it is as good as none."""
    for row in range(min(number, UNPATCHED_STATES), len(world.states) if number >= 0 else number):
        found = world.states[row].number
        if number <= found < UNDEFINED_STATE:
            return row if found == number else S_NULL
    note_undefined(world)
    return S_NULL


@kernel
def flash(world: GameWorld, player: Player, later: int) -> None:
    """Boom's A_FireSomething."""
    first = ready_weapon(world, player).flashstate
    set_psprite(
        world, player, PS_FLASH, first if later == 0 else _row_of_state(world, world.states[first].number + later)
    )
    recoil(world, world.mobjs[player.mobj], 2048 * ready_weapon(world, player).recoil)


@kernel
def _begin_shot(world: GameWorld, player: Player, ammo: int, later: int) -> None:
    set_mobj_state(world, world.mobjs[player.mobj], S_PLAY_ATK2)
    subtract_ammo(world, player, ammo)
    flash(world, player, later)
    bullet_slope(world, world.mobjs[player.mobj])


@kernel
def fire_gun(world: GameWorld, player: Player, bullets: int, later: int) -> None:
    """A_FirePistol, A_FireCGun and A_FireShotgun, with P_GunShot."""
    mobj = world.mobjs[player.mobj]
    _begin_shot(world, player, 1, later)
    for _ in range(bullets):
        damage, angle = 5 * roll(world, mobj, Pr.gunshot, 3), mobj.angle
        if bullets > 1 or player.refire != 0:
            angle += p_sub_random(world, mobj, Pr.misfire) << 18
        line_attack(world, mobj, angle, MISSILERANGE, world.scratch.bulletslope, damage)


@inlined
def a_fire_cgun(world: GameWorld, player: Player, layer: int) -> None:
    ammo = ready_weapon(world, player).ammo
    if (player.ammo[ammo] if ammo < NUMAMMO else player.maxammo[ammo - NUMAMMO]) != 0:
        fire_gun(world, player, 1, world.states[player.layer_state[layer]].number - S_CHAIN1)


@inlined
def a_fire_shotgun2(world: GameWorld, player: Player, mobj: Mobj) -> None:
    _begin_shot(world, player, 2, 0)
    for _ in range(20):
        damage = 5 * roll(world, mobj, Pr.shotgun, 3)
        angle = mobj.angle + (p_sub_random(world, mobj, Pr.shotgun) << 19)
        slope = world.scratch.bulletslope + (p_sub_random(world, mobj, Pr.shotgun) << 5)
        line_attack(world, mobj, angle, MISSILERANGE, slope, damage)


@kernel
def swing(world: GameWorld, mobj: Mobj, angle: int, reach: int, damage: int) -> bool:
    """Says whether the aim found a mobj, whatever the blow then hit."""
    line_attack(world, mobj, angle, reach, aim_sparing_friends(world, mobj, angle, reach), damage)
    return world.scratch.linetarget != NONE


@inlined
def _arms_length(world: GameWorld, mobj: Mobj) -> int:
    return info_of(world, mobj).meleerange if world.rules.has_mbf21_weapons else MELEERANGE


@inlined
def a_punch(world: GameWorld, player: Player, mobj: Mobj) -> None:
    damage = roll(world, mobj, Pr.punch, 10) * (20 if player.powers[PW_STRENGTH] else 2)
    angle = mobj.angle + (p_sub_random(world, mobj, Pr.punchangle) << 18)
    if swing(world, mobj, angle, _arms_length(world, mobj), damage):
        mobj.angle = angle_to(world, mobj, world.mobjs[world.scratch.linetarget])


@inlined
def a_saw(world: GameWorld, mobj: Mobj) -> None:
    damage = 2 * roll(world, mobj, Pr.saw, 10)
    angle = mobj.angle + (p_sub_random(world, mobj, Pr.saw) << 18)
    if swing(world, mobj, angle, _arms_length(world, mobj) + 1, damage):
        bearing = angle_to(world, mobj, world.mobjs[world.scratch.linetarget])
        gap = (bearing - mobj.angle) & ANGLE_MASK
        if gap <= ANGLE_180:
            mobj.angle = mobj.angle + SAW_TURN if gap <= SAW_TURN else bearing - SAW_LEAD
        else:
            mobj.angle = bearing + SAW_LEAD if gap < FULL_TURN - SAW_TURN else mobj.angle - SAW_TURN
        mobj.flags |= MF_JUSTATTACKED


@kernel
def a_bfg_spray(world: GameWorld, ball: Mobj) -> None:
    """The rays start from where the shooter now stands."""
    for ray in range(BFG_RAYS):
        if ball.target == NONE:
            return
        shooter = world.mobjs[ball.target]
        aim_sparing_friends(world, shooter, ball.angle - ANGLE_45 + ANGLE_90 // BFG_RAYS * ray, AUTOAIM_RANGE)
        if world.scratch.linetarget != NONE:
            victim, damage = world.mobjs[world.scratch.linetarget], 0
            spawn_mobj_at(world, MT.EXTRABFG.value, victim.x, victim.y, victim.z + (victim.height >> 2))
            for _ in range(15):
                damage += (p_random(world, ball, Pr.bfg) & 7) + 1
            damage_mobj(world, victim, shooter.index, shooter.index, damage)
