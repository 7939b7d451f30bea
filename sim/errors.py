"""The one exception for bad input, and the wording that its messages share."""

import difflib
from collections.abc import Iterable


class InputError(Exception):
    """A scenario, map, folder or argument cannot be used. The message says which, and why."""


class SettingError(InputError):
    """One setting is wrong. Whoever knows the file puts its name in front."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(key, problem)
        self.key, self.problem = key, problem

    def __str__(self) -> str:
        return f"{self.key}: {self.problem}" if self.key else self.problem


LISTED_CHOICES = 20


def listing(words: Iterable[object], conjunction: str = "and") -> str:
    *others, last = map(str, words)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def nearest(word: object, known: Iterable[str]) -> str:
    """Offers the known word that is most like this one, if any is."""
    spellings = {choice.lower(): choice for choice in known}
    found = difflib.get_close_matches(str(word).lower(), spellings, n=1)
    return f"Did you mean {spellings[found[0]]!r}?" if found else ""


def choices(known: Iterable[str]) -> str:
    words = list(known)
    if len(words) > LISTED_CHOICES:
        return f"Some known ones are {listing(words[:LISTED_CHOICES])}."
    return f"Use {listing(words, 'or')}." if words else "There are none."


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    """Says that a word is not one of `known`, and what might be meant."""
    words = list(known)
    return f"unknown {what} {word!r}. {nearest(word, words) or choices(words)}"
