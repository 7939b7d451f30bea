"""Reads the keys that MAPINFO, ZMAPINFO and Eternity's EMAPINFO give to one map. Their meaning is the port's."""

import io
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ...errors import InputError, brief
from .lumps import Contents

MOST_INCLUDES = 200

_TOKEN = re.compile(
    r'(?://|;)[^\n]*+|/\*.*?(?:\*/|\Z)|(?P<word>"(?:[^"\\]++|\\.)*+"?|[{}=,\n]|(?:[^\s\0{}=,";/]|/(?![/*]))++)', re.S
)
_DEFINITIONS = ("map", "defaultmap", "adddefaultmap", "gamedefaults")
# In the old syntax, which has no braces, a definition ends at the next of these words.
_SECTIONS = (*_DEFINITIONS, "include", "clusterdef", "episode", "clearepisodes", "skill", "clearskills")
_EMAPINFO_LINE = re.compile(r'^[ \t]*+(?:\[([^\]\n]*+)\]|([\w-]++)[ \t]*+=?[ \t]*+"?([^\s";#/]*+))', re.M)


class Setting(NamedTuple):
    """One key of a map's definition, in lower case. `value` is its first, and is empty for a flag."""

    key: str
    value: str
    where: str


def _text(content: bytes) -> str:
    return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", "replace").read().lower()


class _Words:
    """The words of one lump. Strings keep their quotes, so that none is taken for a key."""

    def __init__(self, where: str, content: bytes) -> None:
        self.where, self.ahead, self.starts_line = where, "", True
        tokens = _TOKEN.finditer(_text(content))
        self._words = (token["word"] for token in tokens if token["word"])
        self.take()

    def take(self) -> str:
        taken, self.starts_line = self.ahead, False
        while (word := next(self._words, "")) == "\n":
            self.starts_line = True
        self.ahead = word
        return taken

    def skip_block(self) -> None:
        depth = 0
        while word := self.take():
            depth += (word == "{") - (word == "}")
            if depth == 0:
                return
        raise InputError(f"{self.where}: it is cut off: its last block is not closed.")


def _in_braces(words: _Words) -> Iterator[Setting]:
    words.take()
    while words.ahead != "}":
        if words.ahead in ("{", ""):
            words.skip_block()
            continue
        key, values = words.take(), []
        while words.ahead in ("=", ","):
            words.take()
            values.append(words.take().strip('"'))
        yield Setting(key, "".join(values[:1]), words.where)
    words.take()


def _without_braces(words: _Words, known: Collection[str]) -> Iterator[Setting]:
    """A key's values run to the end of its line, or to the next key that is known."""
    while words.ahead and words.ahead not in _SECTIONS:
        key, values = words.take(), []
        while words.ahead and not (words.starts_line or words.ahead in known or words.ahead in _SECTIONS):
            values.append(words.take().strip('"'))
        yield Setting(key, "".join(values[:1]), words.where)


def _changed(settings: dict[str, Setting], changes: Iterator[Setting]) -> None:
    """A key that is given again moves to the end, since flags such as `nojump` and `allowjump` undo each other."""
    for setting in changes:
        settings.pop(setting.key, None)
        settings[setting.key] = setting


@dataclass
class _Reading:
    """G_ParseMapInfo, for one map. A later definition of the map replaces an earlier one."""

    contents: Contents
    name: str
    known: Collection[str]
    of_map: dict[str, Setting] | None = None
    of_game: dict[str, Setting] = field(default_factory=dict)
    defaults: dict[str, Setting] = field(default_factory=dict)
    includes: int = 0

    def _include(self, words: _Words) -> None:
        path = words.take().strip('"').upper()
        self.includes += 1
        if self.includes > MOST_INCLUDES:
            raise InputError(f"{words.where}: it includes itself, or more than {MOST_INCLUDES} files.")
        if not (found := self.contents.texts(path) or self.contents.texts(path.partition(".")[0][:8])):
            raise InputError(f"{words.where}: it includes {brief(path.lower())}, which is in none of the files.")
        self.read(found[-1][0], found[-1][1])

    def _define(self, keyword: str, words: _Words) -> None:
        name, is_numbered = "", False
        if keyword == "map":
            is_numbered, name = words.ahead.isdigit(), words.take().strip('"')
            name = f"map{name:0>2}" if is_numbered else name
            if words.ahead != "{" and words.take() == "lookup":
                words.take()
        settings = _in_braces(words) if words.ahead == "{" else _without_braces(words, self.known)
        if keyword == "map":
            found = dict(self.defaults) if name.upper() == self.name else {}
            if is_numbered:  # ZDoom takes the lump for Hexen's, whose falls hurt.
                _changed(found, iter([Setting("fallingdamage", "", words.where)]))
            _changed(found, settings)
            self.of_map = found if name.upper() == self.name else self.of_map
        elif keyword == "gamedefaults":
            self.of_game = {}
            _changed(self.of_game, settings)
            self.defaults = dict(self.of_game)
        else:
            self.defaults = dict(self.of_game) if keyword == "defaultmap" else self.defaults
            _changed(self.defaults, settings)

    def read(self, where: str, content: bytes) -> None:
        words, self.defaults = _Words(where, content), dict(self.of_game)
        while words.ahead:
            if words.ahead == "{":
                words.skip_block()
            elif (keyword := words.take()) == "include":
                self._include(words)
            elif keyword in _DEFINITIONS:
                self._define(keyword, words)


def read_mapinfo(contents: Contents, name: str, known: Collection[str], *, reads_zmapinfo: bool) -> list[Setting]:
    """Gives the map's keys, in the order in which they act. A file that has a ZMAPINFO has its MAPINFO skipped."""
    reading = _Reading(contents, name, known)
    names = ("MAPINFO", "ZMAPINFO") if reads_zmapinfo else ("MAPINFO",)
    texts = {lump: iter(contents.texts(lump)) for lump in names}
    lumps = [lump for lump in contents.lumps if lump.name in names]
    with_zmapinfo = {lump.container for lump in lumps if lump.name == "ZMAPINFO"}
    for lump in lumps:
        file, content = next(texts[lump.name])
        if lump.name == "ZMAPINFO" or lump.container not in with_zmapinfo:
            reading.read(f"{file}: lump {lump.name}", content)
    return list((reading.of_map or {}).values())


def read_emapinfo(contents: Contents, name: str) -> list[Setting]:
    """Gives the keys of the last section that is headed `[NAME]`."""
    settings: list[Setting] = []
    for file, content in contents.texts("EMAPINFO"):
        is_ours = False
        for heading, key, value in _EMAPINFO_LINE.findall(_text(content)):
            if not key:
                is_ours = heading.strip().upper() == name
                settings = [] if is_ours else settings
            elif is_ours:
                settings.append(Setting(key, value, f"{file}: lump EMAPINFO"))
    return settings
