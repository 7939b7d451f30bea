"""Puts a scenario in one standard form, so that the case of a name, or writing 160 as 160.0, changes nothing."""

import unicodedata
from collections.abc import Iterable
from typing import Any

from ..sim.errors import SettingError
from ..sim.model import Key
from . import keys
from .axes import is_number, is_range

DEEPEST = 16
_WORDS = ("port", "kind", "like", "surface", "move", "op", "direction", "name", "method", "flags")
_REFERENCES = ("mobj", "from", "target")
_PATHS = (("together",), ("sample", "keys"))


def folded(name: str) -> str:
    """Gives a form that is the same for names that differ only in case, or in how their accents are encoded."""
    return unicodedata.normalize("NFD", name).casefold()


class Normaliser:
    """Keys become lower case. A mobj keeps the name that it was given, and others may refer to it in any case."""

    def __init__(self, document: dict[str, Any]) -> None:
        mobjs, events = (_entry(document, name) for name in ("mobjs", "events"))
        missiles = [event for event in _items(events) if str(_entry(event, "op")).lower() == "missile"]
        self._names = {*(mobjs if isinstance(mobjs, dict) else ()), *(str(_entry(one, "mobj")) for one in missiles)}
        self._by_folded = {folded(name): name for name in sorted(self._names)}

    def _mobj(self, given: str) -> str:
        name, bracket, member = given.partition("[")
        return given if name in self._names else self._by_folded.get(folded(name), name) + bracket + member

    def _extended(self, key: Key, parts: Iterable[str]) -> Key:
        for part in parts:
            key += (self._mobj(part) if key in (("mobjs",), ("sweep", "mobjs")) else part.lower(),)
        return key

    def _text(self, text: str, key: Key) -> str:
        if key in _PATHS:
            return ".".join(self._extended((), keys.split(text)))
        if key == ("map", "name"):
            return text.upper()
        if key[0] == "events" and key[-1] in _REFERENCES:
            return self._mobj(text)
        return text.lower() if key[-1] in _WORDS or key[0] == "options" else text

    def _table(self, table: dict[str, Any], key: Key, depth: int) -> dict[str, Any]:
        lowered = {name.lower(): value for name, value in table.items()}
        if depth and key[:1] == ("sweep",) and is_range(lowered):
            return lowered  # A range keeps its decimal points, since they let a sample fall between whole numbers.
        spelt = {}
        for name, value in table.items():
            inner = self._extended(key, keys.split(name) if key[:1] == ("sweep",) else [name])
            if (clean := ".".join(inner[len(key) :])) in spelt:
                raise SettingError(".".join(inner), "it is given twice, spelt in two ways.")
            spelt[clean] = self.normalised(value, inner, depth + 1)
        return spelt

    def normalised(self, value: Any, key: Key = (), depth: int = 0) -> Any:
        if depth > DEEPEST:
            raise SettingError(key[0], "its tables and lists are nested too deeply.")
        if isinstance(value, dict):
            return self._table(value, key, depth)
        if isinstance(value, list):
            return [self.normalised(item, key, depth + 1) for item in value]
        if isinstance(value, str):
            return self._text(value, tuple(part for part in key if part != "sweep") or key)
        return int(value) if isinstance(value, float) and is_number(value) and value.is_integer() else value


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _entry(table: Any, name: str) -> Any:
    entries = table.items() if isinstance(table, dict) else ()
    return next((value for key, value in entries if key.lower() == name), None)
