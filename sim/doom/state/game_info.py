"""The settings and tables of the game that never change in play. Worlds on still maps have none of them."""

import ctypes
from typing import Annotated

from ...jit.structs import Constant, Flag, Int, Long, Table, struct

# These are the engine's weapontype_t and ammotype_t.
WP_FIST, WP_PISTOL, WP_SHOTGUN, WP_CHAINGUN, WP_MISSILE, WP_PLASMA, WP_BFG, WP_CHAINSAW, WP_SUPERSHOTGUN = range(9)
NUMWEAPONS = 9
WP_NOCHANGE = 10  # This has a row of `World.weapons`, with no states, because PrBoom can be left holding it.
AM_CLIP, AM_SHELL, AM_CELL, AM_MISL = range(4)
NUMAMMO, AM_NOAMMO = 4, 5

# These are MBF21's flags of a weapon.
WPF_NOTHRUST, WPF_SILENT, WPF_NOAUTOFIRE, WPF_FLEEMELEE, WPF_AUTOSWITCHFROM, WPF_NOAUTOSWITCHTO = 1, 2, 4, 8, 16, 32

ForEachAmmo = Annotated[Table[Int], ctypes.c_int32 * NUMAMMO]


@struct
class WeaponInfo(Constant):
    """The engine's weaponinfo_t."""

    ammo: Int
    ammopershot: Int
    upstate: Int
    downstate: Int
    readystate: Int
    atkstate: Int
    flashstate: Int
    flags: Int
    recoil: Int
    has_own_ammopershot: Flag  # A patch has set `ammopershot`, so in MBF21 the actions use that much.


@struct
class GameInfo(Constant):
    skill: Int  # This is from 1 to 5.
    episode: Int  # This is 0 in a commercial game, which has maps named MAPnn.
    map: Int
    is_commercial: Flag
    is_shareware: Flag
    has_boss_actions: Flag  # UMAPINFO has replaced what the deaths of bosses do, perhaps by nothing.

    # A level may begin where another ended.
    continues: Flag  # If so, `World.random_seeds` is filled in already.
    first_random_calls: Long
    first_demo_clock: Int

    # DeHackEd can change all of these.
    max_health: Int  # Medikits and berserk heal up to this.
    max_bonus_health: Int
    max_armor: Int
    green_armor_class: Int
    blue_armor_class: Int
    max_soulsphere: Int
    soulsphere_health: Int
    megasphere_health: Int
    bfg_cells: Int
    helper_type: Int  # This kind jumps as MBF's dog does.
    interrupts_tests: Flag  # Some thing may be touchy or a ripper.
    species_infight: Flag  # Missiles hurt their shooter's own group.
    clipammo: ForEachAmmo  # This is the size of one load.
