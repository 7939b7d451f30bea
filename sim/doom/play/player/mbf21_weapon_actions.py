"""The code pointers that MBF and MBF21 added for weapons."""

from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32
from ...fixed import ANGLE_90, FRACUNIT
from ...info.doom import MT
from ...state.flags import MF_MISSILE
from ...state.game import GameWorld
from ...state.game_info import NUMAMMO, WP_NOCHANGE, WP_PLASMA
from ...state.info import Action, State
from ...state.mobj import Mobj
from ...state.player import BT_ATTACK, PS_FLASH, PS_WEAPON, PW_STRENGTH, Player
from ..combat.mbf21_math import adjust_missile, angle_to_slope, fire_spread_bullets, port_has_action, roll_damage
from ..combat.missiles import check_missile_spawn
from ..fixed_math import angle_to, cosine, sine
from ..monsters.waking import noise_alert
from ..patch_limits import note_undefined
from ..random import Pr, p_random, p_sub_random
from ..spawn import info_of, spawn_mobj_at
from ..states import set_mobj_state
from .firing import bullet_slope, recoil, spawn_player_missile, subtract_ammo, swing
from .layers import S_PLAY_ATK2, check_ammo, ready_weapon, set_psprite

OLD_BFG_HEIGHT, OLD_BFG_SPEED = 62 * FRACUNIT, 25
OLD_BFG_SPREAD, OLD_BFG_RISE = ANGLE_90 // 768, ANGLE_90 // 640


@inlined
def _fire_old_bfg(world: GameWorld, player: Player, mobj: Mobj) -> None:
    recoil(world, mobj, 512 * world.weapons[WP_PLASMA].recoil)
    subtract_ammo(world, player, 1)
    for kind in MT.PLASMA1.value, MT.PLASMA2.value:
        angle = mobj.angle + ((p_random(world, mobj, Pr.bfg) & 127) - 64) * OLD_BFG_SPREAD
        slope = angle_to_slope(world, (64 - (p_random(world, mobj, Pr.bfg) & 127)) * OLD_BFG_RISE)
        ball = spawn_mobj_at(world, kind, mobj.x, mobj.y, i32(mobj.z + OLD_BFG_HEIGHT - player.layer_y[PS_WEAPON]))
        ball.target, ball.angle, ball.momz = mobj.index, angle, OLD_BFG_SPEED * slope
        ball.momx, ball.momy = OLD_BFG_SPEED * cosine(world, angle), OLD_BFG_SPEED * sine(world, angle)
        check_missile_spawn(world, ball, ball.momx >> 1, ball.momy >> 1, ball.momz >> 1)


@inlined
def _fire_projectile(world: GameWorld, mobj: Mobj, state: State) -> None:
    missile = spawn_player_missile(world, mobj, state.args[0] - 1)
    if missile.flags & MF_MISSILE or not info_of(world, missile).flags & MF_MISSILE:  # It has not exploded at once.
        adjust_missile(world, missile, mobj, state)
        missile.tracer = world.scratch.linetarget


@inlined
def _strike(world: GameWorld, player: Player, mobj: Mobj, state: State) -> None:
    damage = roll_damage(world, mobj, state.args[0], state.args[1])
    if player.powers[PW_STRENGTH]:
        damage = i32(damage * state.args[2]) >> 16
    angle = mobj.angle + (p_sub_random(world, mobj, Pr.mbf21) << 18)
    if swing(world, mobj, angle, info_of(world, mobj).meleerange if state.args[4] == 0 else state.args[4], damage):
        mobj.angle = angle_to(world, mobj, world.mobjs[world.scratch.linetarget])


@inlined
def _should_jump(world: GameWorld, player: Player, action: int, argument: int) -> bool:
    if action == Action.WeaponJump:
        return p_random(world, world.mobjs[player.mobj], Pr.mbf21) < argument
    if action == Action.CheckAmmo:
        weapon = ready_weapon(world, player)
        return weapon.ammo < NUMAMMO and player.ammo[weapon.ammo] < (weapon.ammopershot if argument == 0 else argument)
    is_firing = player.buttons & BT_ATTACK != 0 and player.pendingweapon == WP_NOCHANGE and player.health != 0
    return is_firing and (argument != 0 or check_ammo(world, player))


@kernel
def _run_mbf21_action(world: GameWorld, player: Player, layer: int, action: int) -> None:
    mobj, state, weapon = world.mobjs[player.mobj], world.states[player.layer_state[layer]], ready_weapon(world, player)
    first, second = state.args[0], state.args[1]
    if action == Action.WeaponProjectile and first != 0:
        _fire_projectile(world, mobj, state)
    elif action == Action.WeaponBulletAttack:
        bullet_slope(world, mobj)
        fire_spread_bullets(world, mobj, state, world.scratch.bulletslope)
    elif action == Action.WeaponMeleeAttack:
        _strike(world, player, mobj, state)
    elif action == Action.WeaponAlert:
        noise_alert(world, mobj, mobj)
    elif action == Action.ConsumeAmmo and weapon.ammo < NUMAMMO:
        player.ammo[weapon.ammo] = max(player.ammo[weapon.ammo] - (weapon.ammopershot if first == 0 else first), 0)
    elif action == Action.GunFlashTo:
        if second == 0:
            set_mobj_state(world, mobj, S_PLAY_ATK2)
        set_psprite(world, player, PS_FLASH, first)
    elif action == Action.WeaponJump or action == Action.CheckAmmo or action == Action.RefireTo:
        if _should_jump(world, player, action, second):
            set_psprite(world, player, layer, first)


@kernel
def run_patch_weapon_action(world: GameWorld, player: Player, layer: int, action: int) -> None:
    """Runs the actions that only a patch gives to a weapon. A port that lacks one ignores it."""
    if not port_has_action(world, action):
        return
    if action == Action.FireOldBFG:
        _fire_old_bfg(world, player, world.mobjs[player.mobj])
    elif Action.WeaponProjectile <= action <= Action.GunFlashTo:
        _run_mbf21_action(world, player, layer, action)
    else:
        note_undefined(world)  # It is a mobj's action, and the engine would take the player for a mobj.
