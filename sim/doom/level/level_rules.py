"""The rules that a map's definition in MAPINFO sets, as G_InitLevelLocals does. A scenario's options come first."""

import math
import re
from dataclasses import dataclass, field

import numpy as np

from ...batch.values import Value
from ...errors import InputError, brief, listing
from ..formats.lumps import Contents, MapLumps
from ..formats.mapinfo import Setting, read_emapinfo, read_mapinfo
from ..formats.things import PLAYER_START
from ..ports.mapinfo_keys import KNOWN, MOVING, Key, MapInfoKeys

_USES_MAPINFO = re.compile(rb"^[ \t]*+use_mapinfo(?![ \t]++0)", re.M | re.I)
_CHOOSING_A_START = {"filterstarts", "randomplayerstarts"}
_TRUTHS = {"": 1, "true": 1, "false": 0}


@dataclass
class LevelRules:
    rules: dict[str, Value] = field(default_factory=dict)
    unsimulated: list[str] = field(default_factory=list)  # These keys could change movement anywhere.
    changes_monsters: bool = False
    changes_blasts: bool = False
    air_supply: int | None = None  # in seconds


def _settings(contents: Contents, name: str, keys: MapInfoKeys) -> list[Setting]:
    if keys.needs_preference and not any(_USES_MAPINFO.search(text) for _, text in contents.texts("DSDAPREF")[-1:]):
        return []
    if "EMAPINFO" in keys.lumps and (settings := read_emapinfo(contents, name)):
        return settings
    if "MAPINFO" not in keys.lumps:
        return []
    settings = read_mapinfo(contents, name, KNOWN, reads_zmapinfo="ZMAPINFO" in keys.lumps)
    # Of MAPINFO's keys that move things, Eternity reads only this one.
    return [one for one in settings if one.key == "nojump"] if "EMAPINFO" in keys.lumps else settings


def _number(setting: Setting, key: Key) -> float:
    try:
        number = _TRUTHS[setting.value] if setting.value in _TRUTHS else float(setting.value)
    except ValueError:
        number = math.nan
    if not key.low <= number <= key.high or (key.high > 1 and setting.value in _TRUTHS):
        wanted = f"a number from {key.low:g} to {key.high:g}"
        raise InputError(f"{setting.where}: {setting.key} should be {wanted}, not {brief(setting.value)}.")
    return number


def _meant_for_others(contents: Contents, name: str) -> set[str]:
    """Gives the keys that would move things in an engine that read every such lump. A damaged lump gives none."""
    try:
        settings = [*read_mapinfo(contents, name, KNOWN, reads_zmapinfo=True), *read_emapinfo(contents, name)]
    except InputError:
        return set()
    return {setting.key for setting in settings if setting.key in MOVING}


def read_level_rules(contents: Contents, lumps: MapLumps, things: np.ndarray, keys: MapInfoKeys) -> LevelRules:
    found, settings = LevelRules(), _settings(contents, lumps.name, keys)
    acting = [setting for setting in settings if setting.key in keys.simulated]
    implied = [Setting(*keys.implied[one.key], one.where) for one in acting if one.key in keys.implied]
    for setting in implied + acting:
        found.rules |= keys.simulated[setting.key].rules(_number(setting, keys.simulated[setting.key]))
    given = {setting.key for setting in settings}
    if (things["type"] == PLAYER_START).sum() < 2:
        given -= _CHOOSING_A_START
    found.unsimulated = sorted(given & keys.unsimulated)
    found.changes_monsters, found.changes_blasts = bool(given & keys.for_monsters), bool(given & keys.for_blasts)
    for setting in (one for one in acting if one.key == "airsupply"):
        found.air_supply = max(int(_number(setting, keys.simulated[setting.key])), 0)
    ignored = _meant_for_others(contents, lumps.name) - {
        *keys.unsimulated,
        *keys.for_monsters,
        *keys.for_blasts,
        *(setting.key for setting in acting),
    }
    remarks = {
        "takes {} from its definition in MAPINFO.": [f"{one.key} {one.value}".strip() for one in acting],
        "has {} in MAPINFO, which is not simulated, so a run ends at once.": found.unsimulated,
        "has {} in MAPINFO, which is not simulated, so a run with monsters ends at once.": sorted(
            given & keys.for_monsters
        ),
        "has {} in MAPINFO, which is not simulated, so a run that could have a blast ends at once.": sorted(
            given & keys.for_blasts
        ),
        "has {} in MAPINFO, which this port's engine ignores.": sorted(ignored),
        "has {} in MAPINFO, which no known engine reads.": [brief(key) for key in sorted(given - KNOWN)],
    }
    for remark, names in remarks.items():
        if names:
            lumps.note(remark.format(listing(names)))
    return found
