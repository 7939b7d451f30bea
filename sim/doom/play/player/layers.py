"""The two layers of the player's weapon, and how weapons are raised, fired and lowered: Doom's p_pspr.c."""

from ....jit.compiler import forward, inlined, kernel
from ....jit.primitives import fixed_mul
from ...fixed import FRACUNIT
from ...info.doom import state_number
from ...state.game import GameWorld
from ...state.game_info import (
    AM_CELL,
    AM_CLIP,
    AM_MISL,
    AM_NOAMMO,
    AM_SHELL,
    NUMAMMO,
    WP_BFG,
    WP_CHAINGUN,
    WP_CHAINSAW,
    WP_FIST,
    WP_MISSILE,
    WP_NOCHANGE,
    WP_PISTOL,
    WP_PLASMA,
    WP_SHOTGUN,
    WP_SUPERSHOTGUN,
    WPF_NOAUTOFIRE,
    WPF_SILENT,
    WeaponInfo,
)
from ...state.info import FOR_EVER, S_NULL, Action
from ...state.player import BT_ATTACK, PS_FLASH, PS_WEAPON, Player
from ..monsters.waking import noise_alert
from ..patch_limits import can_act, note_runaway
from ..states import LONGEST_CHAIN, enter_action, set_mobj_state
from .items import owns

WEAPONTOP, WEAPONBOTTOM, WEAPON_SPEED = 32 * FRACUNIT, 128 * FRACUNIT, 6 * FRACUNIT
S_PLAY, S_PLAY_RUN1 = state_number("PLAY"), state_number("PLAY_RUN1")
S_PLAY_ATK1, S_PLAY_ATK2 = state_number("PLAY_ATK1"), state_number("PLAY_ATK2")

# When Doom runs out of ammunition it takes the first of these weapons that has more than this much.
PREFERENCES = (WP_PLASMA, WP_SUPERSHOTGUN, WP_CHAINGUN, WP_SHOTGUN, WP_PISTOL, WP_CHAINSAW, WP_MISSILE, WP_BFG)
PREFERRED_AMMO = (AM_CELL, AM_SHELL, AM_CLIP, AM_SHELL, AM_CLIP, AM_NOAMMO, AM_MISL, AM_CELL)
PREFERRED_ABOVE = (0, 2, 0, 0, 0, 0, 0, 40)


@forward
def call_weapon_action(world: GameWorld, player: Player, layer: int, action: int) -> None:
    """Runs a state's action, which may put a layer in another state, and so come back here. See `weapon_actions`."""
    ...


@kernel
def set_psprite(world: GameWorld, player: Player, layer: int, number: int) -> None:
    """Doom's P_SetPsprite."""
    for _ in range(LONGEST_CHAIN):
        player.layer_state[layer] = number
        if number == S_NULL:
            return
        state = world.states[number]
        player.layer_tics[layer] = state.tics
        if state.misc1 != 0:
            player.layer_y[layer] = state.misc2 << 16
        if state.action != Action.NULL and enter_action(world):
            call_weapon_action(world, player, layer, state.action)
            world.scratch.action_depth -= 1
        if player.layer_state[layer] == S_NULL or player.layer_tics[layer] != 0 or not can_act(world):
            return
        number = world.states[player.layer_state[layer]].nextstate
    note_runaway(world)


@kernel
def move_psprites(world: GameWorld, player: Player) -> None:
    """Doom's P_MovePsprites."""
    for layer in PS_WEAPON, PS_FLASH:
        if player.layer_state[layer] != S_NULL and player.layer_tics[layer] != FOR_EVER:
            player.layer_tics[layer] -= 1
            if player.layer_tics[layer] == 0:
                set_psprite(world, player, layer, world.states[player.layer_state[layer]].nextstate)
    player.layer_y[PS_FLASH] = player.layer_y[PS_WEAPON]


@inlined
def ready_weapon(world: GameWorld, player: Player) -> WeaponInfo:
    return world.weapons[player.readyweapon]


@kernel
def bring_up_weapon(world: GameWorld, player: Player) -> None:
    """Doom's P_BringUpWeapon, for the ready weapon. MBF starts it two units lower."""
    player.pendingweapon = WP_NOCHANGE
    player.layer_y[PS_WEAPON] = WEAPONBOTTOM + (2 * FRACUNIT if world.rules.has_friends else 0)
    set_psprite(world, player, PS_WEAPON, ready_weapon(world, player).upstate)


@kernel
def drop_weapon(world: GameWorld, player: Player) -> None:
    """Doom's P_DropWeapon."""
    set_psprite(world, player, PS_WEAPON, ready_weapon(world, player).downstate)


@inlined
def exists_in_game(world: GameWorld, weapon: int) -> bool:
    return not (world.game.is_shareware and (weapon == WP_PLASMA or weapon == WP_BFG))


@inlined
def _best_weapon(world: GameWorld, player: Player) -> int:
    for rank in range(len(PREFERENCES)):
        weapon, ammo = PREFERENCES[rank], PREFERRED_AMMO[rank]
        is_loaded = ammo == AM_NOAMMO or player.ammo[ammo] > PREFERRED_ABOVE[rank]
        is_at_hand = (owns(player, weapon) or weapon == WP_PISTOL) and exists_in_game(world, weapon)
        if is_loaded and is_at_hand and (weapon != WP_SUPERSHOTGUN or world.game.is_commercial):
            return weapon
    return WP_FIST


@kernel
def check_ammo(world: GameWorld, player: Player) -> bool:
    """Doom's P_CheckAmmo. From Boom on, the choice of another weapon comes in the player's commands."""
    weapon = ready_weapon(world, player)
    usual = world.game.bfg_cells if player.readyweapon == WP_BFG else 2 if player.readyweapon == WP_SUPERSHOTGUN else 1
    if weapon.ammo >= NUMAMMO or player.ammo[weapon.ammo] >= (
        weapon.ammopershot if world.rules.has_mbf21_weapons else usual
    ):
        return True
    if world.rules.engine_picks_weapons:
        player.pendingweapon = _best_weapon(world, player)
        drop_weapon(world, player)
    return False


@kernel
def fire_weapon(world: GameWorld, player: Player) -> None:
    """Doom's P_FireWeapon."""
    if check_ammo(world, player):
        mobj = world.mobjs[player.mobj]
        set_mobj_state(world, mobj, S_PLAY_ATK1)
        set_psprite(world, player, PS_WEAPON, ready_weapon(world, player).atkstate)
        if not ready_weapon(world, player).flags & WPF_SILENT:
            noise_alert(world, mobj, mobj)


@inlined
def a_weapon_ready(world: GameWorld, player: Player, layer: int) -> None:
    mobj = world.mobjs[player.mobj]
    if mobj.state == S_PLAY_ATK1 or mobj.state == S_PLAY_ATK2:
        set_mobj_state(world, mobj, S_PLAY)
    if player.pendingweapon != WP_NOCHANGE or player.health == 0:
        drop_weapon(world, player)
        return
    was_down, player.attackdown = player.attackdown, player.buttons & BT_ATTACK != 0
    if player.attackdown and not (was_down and ready_weapon(world, player).flags & WPF_NOAUTOFIRE):
        fire_weapon(world, player)
    else:
        player.layer_y[layer] = WEAPONTOP + fixed_mul(player.bob, world.constants.finesine[128 * world.tic & 4095])


@inlined
def a_lower(world: GameWorld, player: Player, layer: int) -> None:
    """PrBoom is left with no weapon if none is pending."""
    player.layer_y[layer] += WEAPON_SPEED
    if player.layer_y[layer] < WEAPONBOTTOM:
        return
    if player.is_dead:
        player.layer_y[layer] = WEAPONBOTTOM
    elif player.health == 0:
        set_psprite(world, player, PS_WEAPON, S_NULL)
    else:
        if player.pendingweapon != WP_NOCHANGE or not world.rules.has_mbf21_weapons:
            player.readyweapon = player.pendingweapon
        bring_up_weapon(world, player)


@inlined
def a_raise(world: GameWorld, player: Player, layer: int) -> None:
    player.layer_y[layer] = max(player.layer_y[layer] - WEAPON_SPEED, WEAPONTOP)
    if player.layer_y[layer] == WEAPONTOP:
        set_psprite(world, player, PS_WEAPON, ready_weapon(world, player).readystate)


@inlined
def a_refire(world: GameWorld, player: Player) -> None:
    if player.buttons & BT_ATTACK and player.pendingweapon == WP_NOCHANGE and player.health != 0:
        player.refire += 1
        fire_weapon(world, player)
    else:
        player.refire = 0
        check_ammo(world, player)
