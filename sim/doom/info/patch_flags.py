"""The names of the flags that a patch can set. Each list starts from the lowest bit."""

import re

from ..formats.dehacked import Edit

THING_BITS = """
    special solid shootable nosector noblockmap ambush justhit justattacked
    spawnceiling nogravity dropoff pickup noclip slide float teleport
    missile dropped shadow noblood corpse infloat countkill countitem
    skullfly notdmatch translation1 translation2 touchy bounces friend translucent
"""
MBF21_THING_BITS = """
    lograv shortmrange dmgignored noradiusdmg forceradiusdmg highermprob rangehalf nothreshold longmelee boss
    map07boss1 map07boss2 e1m8boss e2m8boss e3m8boss e4m6boss e4m8boss rip fullvolsounds
"""
WEAPON_BITS = "nothrust silent noautofire fleemelee autoswitchfrom noautoswitchto"
FRAME_BITS = "skill5fast"


def known_bits(value: int, names: str) -> int:
    return value & (1 << len(names.split())) - 1


def bits_of(edit: Edit, names: str) -> int:
    """Reads a number, or a list of names in which the unknown ones are ignored."""
    if edit.words is None:
        return known_bits(edit.value, names)
    given = set(re.split(r"[,+| \t\f\r]", edit.words))
    return sum(1 << bit for bit, name in enumerate(names.split()) if name in given)
