"""Reads the friction that ZDoom's TERRAIN lumps give to flats (P_InitTerrainTypes). The rest of them is ignored."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...errors import InputError

_TOKEN = re.compile(r'//[^\r\n]*|;[^\r\n]*|/\*.*?(?:\*/|\Z)|"([^"]*)"|([{}]|(?:[^\s{}";/]|/(?![/*]))+)', re.DOTALL)
_OTHER_GAMES = ("IFHERETIC", "IFHEXEN", "IFSTRIFE", "IFCHEX")


@dataclass
class Terrains:
    """The terrains of all TERRAIN lumps. Names are in capitals."""

    frictions: dict[str, float] = field(default_factory=dict)  # Only terrains that set a friction are here.
    floors: dict[str, str] = field(default_factory=dict)  # This gives each flat's terrain.
    default: str = ""

    def friction_of(self, flat: str, override: object = None) -> float | None:
        """Gives a floor's friction, if it has one. `override` is a UDMF sector's `floorterrain`."""
        return self.frictions.get(str(override).upper() if override else self.floors.get(flat, self.default))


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


def _friction(text: str) -> float:
    try:
        if math.isfinite(friction := float(text)):
            return friction
    except ValueError:
        pass
    raise ValueError(f"friction should be followed by a number, not {text!r}")


def _read_definition(keyword: str, words: Iterator[str], terrains: Terrains) -> None:
    if keyword == "TERRAIN":
        name, modifies, body = _block(words)
        if not modifies:
            terrains.frictions.pop(name, None)
        for key, value in zip(body, [*body[1:], "}"], strict=False):
            if key == "FRICTION":
                terrains.frictions[name] = _friction(value)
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
