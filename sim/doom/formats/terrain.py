"""Reads the friction and damage that ZDoom's TERRAIN lumps give to flats (P_InitTerrainTypes)."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...errors import InputError

_TOKEN = re.compile(r'//[^\r\n]*|;[^\r\n]*|/\*.*?(?:\*/|\Z)|"([^"]*)"|([{}]|(?:[^\s{}";/]|/(?![/*]))+)', re.DOTALL)
_OTHER_GAMES = ("IFHERETIC", "IFHEXEN", "IFSTRIFE", "IFCHEX")


_NUMBERS = ("FRICTION", "DAMAGEAMOUNT", "DAMAGETIMEMASK")
_LARGEST = 2**31 - 1
# The rest of a terrain's keys give only its splashes and sounds, or matter only to a player with a suit.
_HARMLESS_FLAGS = ("LIQUID", "ALLOWPROTECTION")
_HARMLESS_VALUES = (
    *("SPLASH", "DAMAGETYPE", "FOOTCLIP", "STEPVOLUME", "WALKINGSTEPTIME", "RUNNINGSTEPTIME", "LEFTSTEPSOUNDS"),
    *("RIGHTSTEPSOUNDS", "STEPSOUNDS", "STEPDISTANCE", "STEPDISTANCEMINVEL"),
)


@dataclass
class Terrains:
    """The terrains of all TERRAIN lumps. Names are in capitals."""

    numbers: dict[str, dict[str, float]] = field(default_factory=dict)  # Each terrain has some of `_NUMBERS`.
    floors: dict[str, str] = field(default_factory=dict)  # This gives each flat's terrain.
    default: str = ""
    unknown_keys: set[str] = field(default_factory=set)

    def of(self, flat: str, override: object = None) -> dict[str, float]:
        """Gives the numbers of a floor's terrain. `override` is a UDMF sector's `floorterrain`."""
        is_overridden = str(override).upper() in self.numbers
        return self.numbers.get(str(override).upper() if is_overridden else self.floors.get(flat, self.default), {})


def _word(words: Iterator[str]) -> str:
    if (word := next(words, None)) is None:
        raise ValueError("it ends in the middle of a definition")
    return word


def _block(words: Iterator[str]) -> tuple[str, bool, list[str]]:
    """Reads a block. It gives the name, whether the block modifies an earlier one, and the words inside it."""
    name, opening = _word(words), _word(words)
    if modifies := opening == "MODIFY":
        opening = _word(words)
    if opening != "{":
        raise ValueError(f"{{ should follow {name}, not {opening!r}")
    return name, modifies, list(iter(lambda: _word(words), "}"))


def _number(key: str, text: str) -> float:
    try:
        if math.isfinite(number := float(text)) and (key == "FRICTION" or abs(number) < _LARGEST):
            return number
    except ValueError:
        pass
    raise ValueError(f"{key.lower()} should be followed by a number, not {text!r:.40}")


def _read_terrain(words: Iterator[str], terrains: Terrains) -> None:
    name, modifies, body = _block(words)
    numbers = terrains.numbers[name] = terrains.numbers.get(name, {}) if modifies else {}
    keys = iter(body)
    for key in keys:
        if key in _NUMBERS:
            numbers[key] = _number(key, next(keys, "}"))
        elif key in _HARMLESS_VALUES:
            next(keys, None)
        elif key not in _HARMLESS_FLAGS and key[:1].isalpha():
            terrains.unknown_keys.add(key.lower())


def _read_definition(keyword: str, words: Iterator[str], terrains: Terrains) -> None:
    if keyword == "TERRAIN":
        _read_terrain(words, terrains)
    elif keyword == "SPLASH":
        _block(words)
    elif keyword == "FLOOR":
        flat = _word(words)
        flat = _word(words) if flat == "OPTIONAL" else flat
        terrains.floors[flat] = _word(words)
    elif keyword == "DEFAULTTERRAIN":
        terrains.default = _word(words)
    elif keyword in _OTHER_GAMES:
        while next(words, "ENDIF") != "ENDIF":
            pass
    elif keyword not in ("IFDOOM", "ENDIF"):
        raise ValueError(f"{keyword.lower()!r} is not terrain, splash, floor or defaultterrain")


def read_terrains(lumps: Iterable[tuple[str, bytes]]) -> Terrains:
    """Reads TERRAIN lumps, each given as its file and its content, in load order."""
    terrains = Terrains()
    for file, content in lumps:
        tokens = _TOKEN.finditer(content.decode("utf-8-sig", "replace").upper())
        words = (token[token.lastindex] for token in tokens if token.lastindex)
        try:
            for keyword in words:
                _read_definition(keyword, words, terrains)
        except ValueError as error:
            raise InputError(f"{file}: lump TERRAIN: {error}.") from None
    return terrains
