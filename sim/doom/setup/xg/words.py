"""The words of XG definitions that are understood, without their prefixes."""

import numpy as np

from ...families.doomsday.xg_records import LineClass, Reference, Who
from .settings import CHAINS

_WHO = {"player": Who.PLAYER, "other": Who.OTHER, "monster": Who.MONSTER, "missile": Who.MISSILE, "any": Who.ANY}
_WINDS = {f"wind{name}": who for name, who in _WHO.items()}
_SECTOR_FLAGS = {*_WINDS, "gravity", "friction", "tagwind", "floorwind", "ceilingwind", "crush", "tagtexmove"}
_CHAIN_FLAGS = {f"{who}_{way}" for who in (*_WHO, "ticker") for way in "ad"}
_LINE_FLAGS = {"active", "no_other_use_secret"} | {
    f"{trigger}{way}"
    for trigger in ("ticker", *(f"{who}_{event}" for who in _WHO for event in ("cross", "hit", "use", "shoot")))
    for way in ("", "_a", "_d")
}
SKILLS = {1: "easy", 2: "easy", 3: "med", 4: "hard", 5: "hard"}
_LINE_FLAGS2 = {
    *("when_act", "when_deact", "2sided", "any", "any_mode", "any_skill", "singleplayer", "cooperative", "deathmatch"),
    *("global_a_msg", "global_d_msg", "global_msg", "override_any", *SKILLS.values()),
}
_TIMINGS = {"timed_off", "timed_on", "flip", "flip_timed_off", "flip_timed_on"}
CLASSES = {one.name.lower(): one for one in LineClass if one is not LineClass.NOTHING}
HARMLESS_CLASSES = {
    *("none", "sector_light", "music", "sound", "key"),
    *("wall_texture", "wall_material", "plane_texture", "plane_material"),
}
REFERENCES = {
    f"{one.name.lower()}{plane}": one
    for one in Reference
    for plane in ("", "_floor", "_floors", "_ceiling", "_ceilings")
}
NUMBERED_TARGETS = {str(one.value): one for one in Reference}

KNOWN_IN_SECTORS = {"flags": _SECTOR_FLAGS} | {f"{chain}_chain_flags": _CHAIN_FLAGS for chain in CHAINS}
KNOWN_IN_LINES = {
    "class": {*CLASSES, *HARMLESS_CLASSES},
    "type": _TIMINGS,
    "flags": _LINE_FLAGS,
    "flags2": _LINE_FLAGS2,
    "target_ref": {*REFERENCES, *NUMBERED_TARGETS},
    "mimic_ref": set(REFERENCES),
    "chain_flags": {"loop", "done_d", "1", "2", "3"},
}


def who_of(flags: list[str], *endings: str) -> int:
    """Gives the bits of `Who` for the mobjs that are named by flags with these endings."""
    named = (who for name, who in _WHO.items() for end in endings if name + end in flags)
    return int(np.bitwise_or.reduce([0, *named]))
