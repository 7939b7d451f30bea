"""Finds which things DECORATE, ZScript and Eternity's EDF define or change. What they make of them is not read."""

import io
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ... import limits
from .actor_names import ACTOR_TYPES
from .lumps import Contents, Lump

MOST_FILES = 5000  # Definitions that include more could change anything.
ANY_RADIUS = 1 << 15  # This stands for a radius that is not a plain number.
ZDOOM_LUMPS, EDF_LUMPS = ("DECORATE", "ZSCRIPT"), ("EDFROOT", "ETERRAIN")

_COMMENT = re.compile(r'("(?:[^"\\\n]|\\.)*+")|//[^\n]*+|/\*.*?(?:\*/|\Z)', re.S)
_EDF_COMMENT = re.compile(r'@".*?(?:"@|\Z)|("(?:[^"\\\n]|\\.)*+")|(?://|#)[^\n]*+|/\*.*?(?:\*/|\Z)', re.S)
_INCLUDE = re.compile(r'(?:#include|\b(?:lump)?include[ \t]*+\()[ \t]*+"?([^"\s)]++)')
_BRACE = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[{}]')
_WORD = re.compile(r"[\w.-]++|:")
_RADIUS = re.compile(r"(?<![\w.])radius(?:[ \t]*+=[ \t]*+|[ \t]++)(?:(\d{1,9}(?:\.\d{1,9})?)|[a-z_(])")
_NUMBER = re.compile(r"\bdoomednum[\s=]++(\d{1,9})")
_NAME = re.compile(r'\bname[\s=]++"?(\w++)')
_NUMBERED_CLASS = re.compile(r'(\d{1,9})\s*+=\s*+"?(\w++)')
_REPLACED_BY_SKILL = re.compile(r'\breplaceactor[\s=]++"?(\w++)')
_GLOBAL_KEYS = re.compile(r"\b(?:(?:add)?playerclass(?:es)?|(?:add)?eventhandlers)\b")
_GLOBAL_PARENTS = ("levelpostprocessor", "levelcompatibility")  # ZScript's heirs of these change maps as they load.
_EDF_STATEMENTS = re.compile(r"\b(?:bexinclude|bexoverride|userinclude|includeifenabled|boss_spawner_\w++)\b")
# Of EDF's other sections, these change only what is seen and heard, or what takes the whole game.
_HARMLESS_SECTIONS = """
    animation font fontdelta menu string switch sound sounddelta ambience soundsequence enviromanager reverb splash
    splashdelta castinfo castorder spritenames skin lockdef weaponinfo weapondelta pufftype puffdelta damagetype
"""
_HARMLESS_EDF = frozenset(_HARMLESS_SECTIONS.split())
_MOVING_EDF = frozenset(("terrain", "terraindelta", "floor", "frame", "framedelta", "frameblock", "thinggroup"))


@dataclass
class Redefinitions:
    """What the files make of things. None of it is simulated."""

    numbers: dict[int, int] = field(default_factory=dict)  # These types of map thing are defined, each with a radius.
    replaced: dict[int, int] = field(default_factory=dict)  # So are these rows of Doom's mobjinfo[].
    changes_everything: bool = False  # They change the player or the rules, or cannot be followed.

    def __bool__(self) -> bool:
        return bool(self.numbers or self.replaced or self.changes_everything)


def _text(lump: Lump, comment: re.Pattern[str]) -> str:
    limits.check_size(f"{lump.file}: lump {lump.name}", lump.size, limits.TEXT_BYTES)
    return comment.sub(r" \1", io.TextIOWrapper(io.BytesIO(lump.read()), "utf-8-sig", "replace").read().lower())


def _texts(contents: Contents, names: tuple[str, ...], comment: re.Pattern[str]) -> list[str] | None:
    """Gives these lumps and all that they include, without comments, or None if something is missing."""
    waiting, texts, size = [lump for lump in contents.lumps if lump.name in names][::-1], [], 0
    by_name, included = {lump.name: lump for lump in contents.lumps} if waiting else {}, set()
    while waiting:
        size += waiting[-1].size
        if size > limits.TEXT_BYTES or len(included) > MOST_FILES:
            return None
        texts.append(_text(waiting.pop(), comment))
        for path in map(str.upper, _INCLUDE.findall(texts[-1])):
            if not (lump := by_name.get(path) or by_name.get(path.partition(".")[0][:8])):
                return None
            waiting += [lump] * (lump.name not in included)
            included.add(lump.name)
    return texts


def _blocks(text: str) -> Iterator[tuple[list[str], str]]:
    """Yields the words before each outermost pair of braces, and the text between them."""
    depth = start = 0
    head: list[str] = []
    for brace in _BRACE.finditer(text):
        if brace[0] == "{" and (depth := depth + 1) == 1:
            head, start = _WORD.findall(text, start, brace.start()), brace.start()
        elif brace[0] == "}" and depth > 0 and (depth := depth - 1) == 0:
            yield head, text[start : brace.end()]
            start = brace.end()


def _after(head: list[str], *words: str) -> str:
    """Gives the word that follows the last of some words, or an empty one."""
    return next((head[place] for place in range(len(head) - 1, 0, -1) if head[place - 1] in words), "")


def _radius(body: str, inherited: int) -> int:
    return max((math.ceil(float(one)) if one else ANY_RADIUS for one in _RADIUS.findall(body)), default=inherited)


def _read_actors(texts: list[str], radii: dict[str, int], found: Redefinitions) -> None:
    for head, body in (block for text in texts for block in _blocks(text)):
        name, parent, replaced = _after(head, "actor", "class"), _after(head, ":"), _after(head, "replaces")
        radius = radii[name] = _radius(body, radii.get(parent, 0))
        numbers = [word for word in head[-2:] if word.isdecimal() and len(word) < 10] if "actor" in head else []
        found.numbers |= dict.fromkeys(map(int, numbers + _NUMBER.findall(body)), radius)
        found.replaced |= {ACTOR_TYPES[replaced]: radius} if replaced in ACTOR_TYPES else {}
        found.changes_everything |= parent in _GLOBAL_PARENTS


def read_zdoom_definitions(contents: Contents, radii: dict[str, int]) -> Redefinitions:
    """A class cannot be changed, but another can replace it, or take its number, here or in MAPINFO.

    `radii` has the radius of each class that may be inherited from, and gains the new ones.
    """
    found, texts = Redefinitions(), _texts(contents, ZDOOM_LUMPS, _COMMENT)
    _read_actors(texts or [], radii, found)
    for text in (_text(lump, _COMMENT) for lump in contents.lumps if lump.name in ("MAPINFO", "ZMAPINFO", "KEYCONF")):
        for body in (body for head, body in _blocks(text) if head[-1:] == ["doomednums"]):
            found.numbers |= {int(number): radii.get(name, 0) for number, name in _NUMBERED_CLASS.findall(body)}
        found.replaced |= {ACTOR_TYPES[name]: 0 for name in _REPLACED_BY_SKILL.findall(text) if name in ACTOR_TYPES}
        found.changes_everything |= bool(texts and _GLOBAL_KEYS.search(text))
    found.changes_everything |= texts is None
    return found


def _read_edf_thing(head: list[str], body: str, radii: dict[str, int], found: Redefinitions) -> None:
    """Eternity has its own names for many kinds, so a change to a type that is not known could be to any."""
    is_delta = "thingtype" not in head
    name = "".join(_NAME.findall(body)[:1]) if is_delta else _after(head, "thingtype")
    numbers = [word for word in head[head.index(":") + 2 :][:1] if word.isdecimal()] if ":" in head else []
    numbers = [int(number) for number in numbers + _NUMBER.findall(body) if len(number) < 10]
    found.changes_everything |= name not in radii and (is_delta or not (numbers or ":" in head))
    radii[name] = _radius(body, radii.get(name if is_delta else _after(head, ":"), 0))
    found.numbers |= dict.fromkeys(numbers, radii[name])
    found.replaced |= {ACTOR_TYPES[name]: radii[name]} if name in ACTOR_TYPES else {}


def read_edf_definitions(contents: Contents, radii: dict[str, int]) -> Redefinitions:
    found, texts = Redefinitions(), _texts(contents, EDF_LUMPS, _EDF_COMMENT)
    found.changes_everything = texts is None or any(map(_EDF_STATEMENTS.search, texts))
    for head, body in (block for text in texts or () for block in _blocks(text)):
        if "thingtype" in head or head[-1:] == ["thingdelta"]:
            _read_edf_thing(head, body, radii, found)
        elif _HARMLESS_EDF.isdisjoint(head[-2:]) or not _MOVING_EDF.isdisjoint(head[-2:]):
            found.changes_everything = True
    return found
