"""All of Doom's tables that a DeHackEd patch can change, as one value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ...jit.structs import allocate
from ..state.game_info import (
    AM_CELL,
    AM_CLIP,
    AM_MISL,
    AM_NOAMMO,
    AM_SHELL,
    WP_NOCHANGE,
    WPF_AUTOSWITCHFROM,
    WPF_FLEEMELEE,
    WPF_NOAUTOFIRE,
    WPF_NOAUTOSWITCHTO,
    WPF_NOTHRUST,
    WeaponInfo,
)
from .doom import DOOM_STATES, ENGINE_KINDS, FAST_STATES, state_number
from .kinds import KindFacts

# The columns are the type of ammunition, the amount for a shot, the prefix of the states' names, flags and recoil.
_WEAPONS = {
    "fist": (AM_NOAMMO, 1, "PUNCH", WPF_FLEEMELEE | WPF_AUTOSWITCHFROM | WPF_NOAUTOSWITCHTO, 10),
    "pistol": (AM_CLIP, 1, "PISTOL", WPF_AUTOSWITCHFROM, 10),
    "shotgun": (AM_SHELL, 1, "SGUN", 0, 30),
    "chaingun": (AM_CLIP, 1, "CHAIN", 0, 10),
    "rocket_launcher": (AM_MISL, 1, "MISSILE", WPF_NOAUTOFIRE, 100),
    "plasma_rifle": (AM_CELL, 1, "PLASMA", 0, 20),
    "bfg": (AM_CELL, 40, "BFG", WPF_NOAUTOFIRE, 100),
    "chainsaw": (AM_NOAMMO, 1, "SAW", WPF_NOTHRUST | WPF_FLEEMELEE | WPF_NOAUTOSWITCHTO, 0),
    "super_shotgun": (AM_SHELL, 2, "DSGUN", 0, 80),
}
_FLASHES = (
    "NULL",
    "PISTOLFLASH",
    "SGUNFLASH1",
    "CHAINFLASH1",
    "MISSILEFLASH1",
    "PLASMAFLASH1",
    "BFGFLASH1",
    "NULL",
    "DSGUNFLASH1",
)
WEAPON_NAMES = tuple(_WEAPONS)


def _weapons() -> np.ndarray:
    weapons = allocate(WeaponInfo, WP_NOCHANGE + 1)
    for weapon, (ammo, amount, prefix, flags, recoil), flash in zip(weapons, _WEAPONS.values(), _FLASHES, strict=False):
        weapon["ammo"], weapon["ammopershot"], weapon["flags"], weapon["recoil"] = ammo, amount, flags, recoil
        for state, suffix in ("upstate", "UP"), ("downstate", "DOWN"), ("readystate", ""), ("atkstate", "1"):
            weapon[state] = state_number(prefix + suffix)
        weapon["flashstate"] = state_number(flash)
    return weapons


@dataclass(frozen=True, eq=False)
class GameTables:
    """Nothing may write to the arrays, since the default ones are shared."""

    states: np.ndarray = field(default_factory=lambda: DOOM_STATES)  # These are `State` records.
    fast_states: Sequence[int] = tuple(FAST_STATES)
    kinds: Mapping[str, KindFacts] = field(default_factory=lambda: ENGINE_KINDS)  # These are in the order of `MT`.
    weapons: np.ndarray = field(default_factory=_weapons)  # These are `WeaponInfo` records.
    maxammo: tuple[int, ...] = (200, 50, 300, 50)
    clipammo: tuple[int, ...] = (10, 4, 20, 1)

    # These are DeHackEd's miscellaneous values.
    initial_health: int = 100
    initial_bullets: int = 50
    max_health: int | None = None  # What this limits depends on the option comp_maxhealth.
    max_armor: int = 200
    green_armor_class: int = 1
    blue_armor_class: int = 2
    max_soulsphere: int = 200
    soulsphere_health: int = 100
    megasphere_health: int = 200
    bfg_cells: int = 40
    species_infight: bool = False
    helper: str = "dog"  # This kind is spawned as MBF's helper.

    par_times: Mapping[str, int] = field(default_factory=dict)  # A patch gave these seconds to maps, by name.
    text_lengths: Mapping[str, int] = field(default_factory=dict)  # A patch gave these to texts, such as C1TEXT.
    notes: tuple[str, ...] = ()  # The user is told each of these once.
    problems: tuple[str, ...] = ()  # The whole game cannot be played, for these reasons. Movement alone can.


UNPATCHED = GameTables()
