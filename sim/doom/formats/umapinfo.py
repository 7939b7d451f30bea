"""ParseUMapInfo: reads what UMAPINFO lumps say of the way from map to map, and of bosses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...errors import InputError, brief, unknown
from .actor_names import ACTOR_TYPES
from .dehacked_fields import heading_numbers

CLEARED = -1  # As the length of a text, this means that the map's usual text screen is left out.

_TOKEN = re.compile(
    rb"(?:[\s\0]++|//[^\r\n]*+|/\*.*?(?:\*/|\Z))*+"
    rb'(?:(?P<text>"(?:[^"\\]++|\\.)*+")|(?P<word>[a-z_$][\w/\\]*+)'
    rb"|(?P<number>[-+]?(?:0x[\da-f]++|[\d.]++(?:e[-+]?\d++)?))|(?P<sign>.)|(?P<end>\Z))",
    re.S,
)
_ESCAPE = re.compile(rb"\\(?:(\n)|x[\da-f]{0,2}|[0-7]{1,3}|.)", re.S)
_MAP_NAME = re.compile(r"MAP(?:0\d|[1-9]\d{1,4})|E(?:0|[1-9]\d{0,2})M(?:0|[1-9]\d{0,2})")
_LONGEST_NUMBER = 40
_LAST_MAPS = ("MAP30", "E1M8", "E2M8", "E3M8", "E4M8")
_EXIT_TYPES = (11, 51, 52, 124)  # A boss action of any other type needs a tag.


class BossAction(NamedTuple):
    """When the last mobj of a kind has died, a line of this type and tag is set off."""

    type: int  # This is DeHackEd's thing number, less one.
    special: int
    tag: int


@dataclass(frozen=True)
class MapInfo:
    """One map's entry. Names of maps are in capitals."""

    next: str | None = None  # Unless the map ends the game, this is the following map if the lump gives none.
    next_secret: str | None = None
    par_seconds: int = 0
    text_length: int | None = None  # This is the length of `intertext`, or CLEARED.
    secret_text_length: int | None = None
    ends_game: bool = False
    names_ending: bool = False  # It says whether the game ends, one way or the other.
    has_intermission: bool = True  # This is obeyed only by a map that ends the game.
    boss_actions: tuple[BossAction, ...] | None = None  # With None, the game's own boss deaths apply.

    def next_map(self, *, is_secret: bool) -> str | None:
        """With None, the game's own order of maps applies."""
        return (self.next_secret if is_secret else None) or self.next


class _Token(NamedTuple):
    kind: str  # This is the name of a group of `_TOKEN`.
    text: bytes
    offset: int


class _Scanner:
    def __init__(self, file: str, content: bytes) -> None:
        self._file, self._content = file, content.lower().removeprefix(b"\xef\xbb\xbf")
        self._tokens = _TOKEN.finditer(self._content)
        self.last = self.ahead = _Token("end", b"", 0)
        self.advance()

    def advance(self) -> _Token:
        self.last = self.ahead
        if (found := next(self._tokens, None)) and found.lastgroup:
            self.ahead = _Token(found.lastgroup, found[found.lastgroup], found.start(found.lastgroup))
        return self.last

    def error(self, problem: str) -> InputError:
        line = self._content.count(b"\n", 0, self.last.offset) + 1
        return InputError(f"{self._file}: lump UMAPINFO: line {line}: {problem}")

    def expected(self, wanted: str) -> InputError:
        found = "the end" if self.last.kind == "end" else brief(self.last.text.decode("latin-1"))
        return self.error(f"there should be {wanted}, not {found}.")

    def skips(self, text: bytes) -> bool:
        return self.ahead.text == text and bool(self.advance())

    def require(self, text: bytes) -> None:
        if self.advance().text != text:
            raise self.expected(repr(text.decode()))

    def take(self, kind: str, wanted: str) -> bytes:
        if self.advance().kind != kind:
            raise self.expected(wanted)
        return self.last.text

    def quoted(self) -> bytes:
        """Each escape becomes one character, and which one does not matter here."""
        return _ESCAPE.sub(lambda found: b"" if found[1] else b"?", self.take("text", "a text in quotes")[1:-1])

    def integer(self) -> int:
        text = self.take("number", "a whole number")
        if b"." in text or len(text) > _LONGEST_NUMBER:
            raise self.expected("a whole number")
        return heading_numbers([text], 1)[0]

    def switch(self) -> bool:
        if self.advance().text not in (b"true", b"false"):
            raise self.expected("true or false")
        return self.last.text == b"true"

    def map_name(self, text: bytes) -> str:
        if not _MAP_NAME.fullmatch(name := text.upper().decode("latin-1")):
            raise self.expected("the name of a map, such as MAP01 or E1M1")
        return name


def _text_length(scanner: _Scanner) -> int:
    if scanner.skips(b"clear"):
        return CLEARED
    lines = [scanner.quoted()]
    while scanner.skips(b","):
        lines.append(scanner.quoted())
    return CLEARED if lines[0].startswith(b"-") else len(b"\n".join(lines))


def _boss_actions(scanner: _Scanner, actions: list[BossAction] | None) -> list[BossAction] | None:
    if scanner.skips(b"clear"):
        return []
    name = scanner.take("word", "the name of a thing").decode("latin-1")
    if name not in ACTOR_TYPES:
        raise scanner.error(unknown("thing", name, ACTOR_TYPES))
    scanner.require(b",")
    special = scanner.integer()
    scanner.require(b",")
    if (tag := scanner.integer()) or special in _EXIT_TYPES:
        actions = [] if actions is None else actions
        actions.append(BossAction(ACTOR_TYPES[name], special, tag))
    return actions


def _skip_values(scanner: _Scanner) -> None:
    while True:
        if scanner.advance().kind in ("sign", "end"):
            raise scanner.expected("a value")
        if not scanner.skips(b","):
            return


def _following_map(name: str) -> str:
    stem = name.rstrip("0123456789")
    return f"{stem}{int(name[len(stem) :]) + 1:0{2 if stem == 'MAP' else 1}}"


def _entry(scanner: _Scanner, name: str) -> MapInfo:
    info, names_ending, actions = MapInfo(), False, None
    scanner.require(b"{")
    while not scanner.skips(b"}"):
        key = scanner.take("word", "a key or '}'")
        scanner.require(b"=")
        match key:
            case b"next":
                info = replace(info, next=scanner.map_name(scanner.quoted()))
            case b"nextsecret":
                info = replace(info, next_secret=scanner.map_name(scanner.quoted()))
            case b"partime":
                info = replace(info, par_seconds=scanner.integer())
            case b"intertext":
                info = replace(info, text_length=_text_length(scanner))
            case b"intertextsecret":
                info = replace(info, secret_text_length=_text_length(scanner))
            case b"endpic":
                picture = scanner.quoted()
                info, names_ending = replace(info, ends_game=picture not in (b"", b"-")), bool(picture)
            case b"endgame" | b"endcast" | b"endbunny":
                info, names_ending = replace(info, ends_game=scanner.switch()), True
            case b"nointermission":
                info = replace(info, has_intermission=not scanner.switch())
            case b"bossaction":
                actions = _boss_actions(scanner, actions)
            case _:
                _skip_values(scanner)
    if not (info.next or names_ending):
        info = replace(info, ends_game=True) if name in _LAST_MAPS else replace(info, next=_following_map(name))
    return replace(info, names_ending=names_ending, boss_actions=None if actions is None else tuple(actions))


def read_umapinfo(lumps: Iterable[tuple[str, bytes]]) -> dict[str, MapInfo]:
    """Reads lumps, each given as its file and its content, in load order. A map's last entry replaces its others."""
    entries = {}
    for file, content in lumps:
        scanner = _Scanner(file, content)
        while scanner.ahead.kind != "end":
            scanner.require(b"map")
            name = scanner.map_name(scanner.advance().text)
            entries[name] = _entry(scanner, name)
    return entries
