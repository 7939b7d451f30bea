"""The one exception for bad input, and the wording that its messages share."""

import difflib
import reprlib
from collections.abc import Iterable, Sequence

LONGEST_LINE = 1000  # characters of a message
LONGEST_WORD = 100
LONGEST_LISTING = 40
LISTED_CHOICES = 20
MOST_NAMED = 8

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = LONGEST_WORD
_BRIEF.maxlevel = 2


def brief(value: object) -> str:
    """Gives the `repr` of a user's value, with long text, lists and tables cut short."""
    return _BRIEF.repr(value)


def _shortened(message: str) -> str:
    """Cuts the middle out of each very long line, since its start names the place and its end gives the advice."""
    half = LONGEST_LINE // 2
    lines = message.split("\n")
    return "\n".join(line if len(line) <= LONGEST_LINE else f"{line[:half]} ... {line[-half:]}" for line in lines)


class InputError(Exception):
    """A scenario, map, folder or argument cannot be used. The message says which, and why."""

    def __str__(self) -> str:
        return _shortened(super().__str__())


class SettingError(InputError):
    """One setting is wrong. The caller that knows which file it is in puts that file's name in front."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(key, problem)
        self.key, self.problem = key, problem

    def __str__(self) -> str:
        return _shortened(f"{self.key}: {self.problem}" if self.key else self.problem)


def listing(words: Iterable[object], conjunction: str = "and") -> str:
    """Joins words as a sentence would. Past `LONGEST_LISTING`, it says how many more there are."""
    *others, last = map(str, words)
    if len(others) > LONGEST_LISTING:
        others, last = others[:LONGEST_LISTING], f"{len(others) + 1 - LONGEST_LISTING:,} more"
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def some_of(items: Sequence[object]) -> str:
    """Lists a few of the items, and counts the rest."""
    left_out = len(items) - MOST_NAMED + 1
    return listing(items if left_out <= 1 else [*items[:-left_out], f"{left_out:,} more"])


def numbered(what: str, numbers: Sequence[int]) -> str:
    """Gives a phrase such as "sectors 1, 4 and 7"."""
    return f"{what}{'s' * (len(numbers) > 1)} {some_of(numbers)}"


def nearest(word: object, known: Iterable[str]) -> str:
    """Offers the known word that is most like this one, if any is."""
    spellings = {choice.lower(): choice for choice in known}
    found = difflib.get_close_matches(str(word)[:LONGEST_WORD].lower(), spellings, n=1)
    return f"Did you mean {spellings[found[0]]!r}?" if found else ""


def choices(known: Iterable[str]) -> str:
    words = list(known)
    if len(words) > LISTED_CHOICES:
        return f"Some known ones are {listing(words[:LISTED_CHOICES])}."
    return f"Use {listing(words, 'or')}." if words else "There are none."


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    """Says that a word is not one of `known`, and what might be meant."""
    words = list(known)
    return f"unknown {what} {brief(word)}. {nearest(word, words) or choices(words)}"
