"""The table of the code pointers that weapons have. Those that only make a sound or a light do nothing here."""

from ....jit.compiler import kernel
from ...info.doom import MT
from ...state.game import GameWorld
from ...state.info import Action
from ...state.player import Player
from ..random import Pr, p_random
from ..states import set_mobj_state
from .firing import a_fire_cgun, a_fire_shotgun2, a_punch, a_saw, fire_gun, flash, spawn_player_missile, subtract_ammo
from .layers import S_PLAY_ATK2, a_lower, a_raise, a_refire, a_weapon_ready, check_ammo, drop_weapon
from .mbf21_weapon_actions import run_patch_weapon_action


@kernel
def _run_firing_action(world: GameWorld, player: Player, layer: int, action: int) -> None:
    mobj = world.mobjs[player.mobj]
    if action == Action.Punch:
        a_punch(world, player, mobj)
    elif action == Action.Saw:
        a_saw(world, mobj)
    elif action == Action.FirePistol or action == Action.FireShotgun:
        fire_gun(world, player, 1 if action == Action.FirePistol else 7, 0)
    elif action == Action.FireCGun:
        a_fire_cgun(world, player, layer)
    elif action == Action.FireShotgun2:
        a_fire_shotgun2(world, player, mobj)
    elif action == Action.FireMissile:
        subtract_ammo(world, player, 1)
        spawn_player_missile(world, mobj, MT.ROCKET.value)
    elif action == Action.FirePlasma:
        subtract_ammo(world, player, 1)
        flash(world, player, p_random(world, mobj, Pr.plasma) & 1)
        spawn_player_missile(world, mobj, MT.PLASMA.value)
    elif action == Action.FireBFG:
        subtract_ammo(world, player, world.game.bfg_cells)
        spawn_player_missile(world, mobj, MT.BFG.value)
    elif not Action.WeaponReady <= action <= Action.FireBFG:
        run_patch_weapon_action(world, player, layer, action)


@kernel
def run_weapon_action(world: GameWorld, player: Player, layer: int, action: int) -> None:
    """The game's family binds `call_weapon_action` to this."""
    if action == Action.WeaponReady:
        a_weapon_ready(world, player, layer)
    elif action == Action.Lower:
        a_lower(world, player, layer)
    elif action == Action.Raise:
        a_raise(world, player, layer)
    elif action == Action.ReFire or action == Action.CloseShotgun2:
        a_refire(world, player)
    elif action == Action.CheckReload:
        if not check_ammo(world, player) and world.rules.empty_reload_lowers_weapon:
            drop_weapon(world, player)
    elif action == Action.GunFlash:
        set_mobj_state(world, world.mobjs[player.mobj], S_PLAY_ATK2)
        flash(world, player, 0)
    else:
        _run_firing_action(world, player, layer, action)
