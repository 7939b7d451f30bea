"""The player, apart from its mobj."""

import ctypes
from typing import Annotated

from ...jit.structs import Flag, Int, Table, struct
from .game_info import ForEachAmmo
from .script import Command

BT_ATTACK, BT_USE, BT_CHANGE, BT_SPECIAL = 1, 2, 4, 128
BT_WEAPONSHIFT = 3

# These are the bits of `Player.cards`, and the places in `Player.powers`.
IT_BLUECARD, IT_YELLOWCARD, IT_REDCARD, IT_BLUESKULL, IT_YELLOWSKULL, IT_REDSKULL = 1, 2, 4, 8, 16, 32
PW_INVULNERABILITY, PW_STRENGTH, PW_INVISIBILITY, PW_IRONFEET, PW_ALLMAP = range(5)

PS_WEAPON, PS_FLASH = 0, 1  # These are the two layers of a weapon, which the engine calls psprites.
ForEachLayer = Annotated[Table[Int], ctypes.c_int32 * 2]
ForEachPower = Annotated[Table[Int], ctypes.c_int32 * 5]


@struct
class Player(Command):
    """The engine's player_t. It starts with its present command."""

    mobj: Int
    next_step: Int  # These two are rows of `World.steps`.
    end_step: Int
    next_step_tic: Int
    attacker: Int  # This is the source of its last damage.
    viewz: Int  # The view's fields are kept only if `Setup.needs_view`.
    viewheight: Int
    deltaviewheight: Int
    bob_momx: Int  # From MBF on, the view bobs by a momentum of its own.
    bob_momy: Int
    flyheight: Int  # This is its momz in the next tic of flight, in whole units.
    jump_tic: Int  # It may jump again from this tic.
    thaw_tic: Int  # It obeys its command from this tic.
    is_dead: Flag
    onground: Flag  # It was on the ground when its command was read.
    usedown: Flag
    has_wings: Flag
    owes_stop: Flag  # Its next command clears the momz of its flight.
    is_jumping: Flag  # It has not landed since it jumped, or has not let go of the key where that is needed.
    had_footing: Flag  # It is jumping, and stood on something at its previous command.

    # The rest is for the families in which a player has an inventory.
    is_god: Flag
    backpack: Flag
    attackdown: Flag
    is_pulled: Flag  # The chainsaw has replaced this tic's command, which is kept in `held_command`.
    held_command: Command
    health: Int  # Its voodoo dolls share this, but each mobj has its own too. It is never negative.
    armorpoints: Int
    armortype: Int
    cards: Int
    powers: ForEachPower
    weaponowned: Int  # This has a bit for each weapon.
    readyweapon: Int
    pendingweapon: Int
    ammo: ForEachAmmo
    maxammo: ForEachAmmo
    refire: Int
    bob: Int
    layer_state: ForEachLayer
    layer_tics: ForEachLayer
    layer_y: ForEachLayer  # The weapon is this far down the screen, which decides how long a change takes.
    killcount: Int
    itemcount: Int
    secretcount: Int
    damage_taken: Int
