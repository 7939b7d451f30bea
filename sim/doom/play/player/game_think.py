"""What the whole game adds to the player's part of a tic: weapons, the states of its mobj, and rebirth."""

from ....jit.compiler import inlined
from ....jit.primitives import copy
from ...state.flags import MF_JUSTATTACKED
from ...state.game import GameWorld
from ...state.game_info import WP_CHAINSAW, WP_FIST, WP_SHOTGUN, WP_SUPERSHOTGUN
from ...state.mobj import Mobj
from ...state.player import BT_CHANGE, BT_SPECIAL, BT_USE, BT_WEAPONSHIFT, PW_STRENGTH, Player
from ...state.world import Ending
from ..states import set_mobj_state
from .items import count_down_powers, owns
from .layers import S_PLAY, S_PLAY_RUN1, exists_in_game, move_psprites
from .think import death_think, living_think

SAW_PULL = 100
RUNNING_STATES = 4


@inlined
def _substituted(world: GameWorld, player: Player, weapon: int) -> int:
    """In Doom, one key stands for the fist and the chainsaw, and one for both shotguns."""
    keeps_fist = player.readyweapon == WP_CHAINSAW and player.powers[PW_STRENGTH] != 0
    if weapon == WP_FIST and owns(player, WP_CHAINSAW) and not keeps_fist:
        return WP_CHAINSAW
    has_better = world.game.is_commercial and owns(player, WP_SUPERSHOTGUN) and player.readyweapon != WP_SUPERSHOTGUN
    return WP_SUPERSHOTGUN if weapon == WP_SHOTGUN and has_better else weapon


@inlined
def note_change_of_weapon(world: GameWorld, player: Player) -> None:
    if player.buttons & BT_CHANGE:
        weapon = player.buttons >> BT_WEAPONSHIFT & 15
        if world.rules.engine_picks_weapons:
            weapon = _substituted(world, player, weapon & 7)
        if owns(player, weapon) and weapon != player.readyweapon and exists_in_game(world, weapon):
            player.pendingweapon = weapon


@inlined
def start_running(world: GameWorld, player: Player, mobj: Mobj) -> None:
    """This is the end of P_MovePlayer."""
    if mobj.state == S_PLAY and (player.forward | player.side or world.rules.players_always_run):
        set_mobj_state(world, mobj, S_PLAY_RUN1)


@inlined
def stop_running(world: GameWorld, mobj: Mobj) -> None:
    """This follows the stop rule. From MBF on, a voodoo doll that stops has this effect on the real mobj too."""
    body = world.mobjs[world.players[mobj.player].mobj]
    if 0 <= body.state - S_PLAY_RUN1 < RUNNING_STATES and (body.index == mobj.index or world.rules.has_friends):
        set_mobj_state(world, body, S_PLAY)


@inlined
def run_weapon_and_powers(world: GameWorld, player: Player) -> None:
    move_psprites(world, player)
    count_down_powers(world, player)


@inlined
def think_with_weapons(world: GameWorld, player: Player) -> None:
    """Doom's P_PlayerThink."""
    mobj = world.mobjs[player.mobj]
    if player.buttons & BT_SPECIAL:
        player.buttons = 0
    player.is_pulled = mobj.flags & MF_JUSTATTACKED != 0
    if player.is_pulled:
        mobj.flags &= ~MF_JUSTATTACKED
        copy(player.held_command, player)
        player.forward, player.side, player.turn = SAW_PULL, 0, 0
    if player.is_dead:
        move_psprites(world, player)
        death_think(world, player, mobj)
        world.game_state.wants_rebirth |= player.buttons & BT_USE
    else:
        living_think(world, player, mobj)


@inlined
def finish_players_tic(world: GameWorld) -> None:
    """The chainsaw's pull replaces a command for one tic only. A wish to be reborn overrides an exit."""
    for player in world.players:
        if player.is_pulled:
            copy(player, player.held_command)
    if world.game_state.wants_rebirth:
        world.ending = Ending.RESTART.value
