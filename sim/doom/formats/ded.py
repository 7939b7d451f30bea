"""Reads Doomsday's definition (DED) files. Only the labels and values of blocks are read here, as text."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from ...errors import InputError

MOST_FILES = 1000
_TOKEN = re.compile(r'#>.*?(?:<#|\Z)|#[^\r\n]*|"((?:[^"\\]|\\.)*+)"|([{}=;|*"]|[^\s{}=;|*"#]+)', re.DOTALL)
_XG_KINDS = ("sector", "line")


@dataclass(frozen=True)
class Definition:
    """One block of a DED file."""

    kind: str  # This is the block's first word, in lower case.
    place: str  # Messages name the block by this file and line.
    # Only a sector type or a line type has values. Labels are in lower case, with underscores for spaces.
    values: dict[str, str]
    words: frozenset[str] = frozenset()  # A block of any other kind keeps only its words, in lower case.
    is_copy: bool = False  # The block starts from the values of the last block of its kind.


@dataclass
class _Tokens:
    file: str
    text: str
    found: list[re.Match[str]]
    position: int = 0
    _counted: tuple[int, int] = field(default=(0, 1))  # Lines are counted up to this offset, on this line.

    @property
    def place(self) -> str:
        offset, line = self._counted
        start = self.found[min(self.position, len(self.found)) - 1].start()
        self._counted = start, line + self.text.count("\n", offset, start)
        return f"{self.file}: line {self._counted[1]}"

    def peek(self) -> str | None:
        """Gives the next token without taking it, or None if it is a quoted string or the file has ended."""
        return self.found[self.position][2] if self.position < len(self.found) else None

    def skip(self, token: str) -> bool:
        """Takes the next token if it is this one, and says whether it was."""
        is_there = self.peek() == token
        self.position += is_there
        return is_there

    def take(self) -> str:
        if self.position == len(self.found):
            raise InputError(f"{self.place}: the file ends in the middle of a definition.")
        token, self.position = self.found[self.position], self.position + 1
        if token[2] == '"':
            raise InputError(f"{self.place}: a string has no closing quote.")
        return token[2] or token[1]

    def take_value(self) -> str:
        """Takes one value. Names joined by bars count as one value, and so do adjacent strings."""
        if self.peek() in ("{", "}", "=", ";"):
            found = self.take()
            raise InputError(f"{self.place}: a value should come before {found!r}.")
        is_string, value = self.peek() is None, self.take()
        while is_string and self.position < len(self.found) and self.peek() is None:
            value += self.take()
        while self.skip("|"):
            value += f" {self.take()}"
        return value


def _values(tokens: _Tokens) -> dict[str, str]:
    values = {}
    while not tokens.skip("}"):
        words = []
        while not tokens.skip("="):
            words.append(tokens.take())
            if words[-1] in ("{", "}", ";"):
                raise InputError(f"{tokens.place}: = should follow the label {' '.join(words[:-1])!r}.")
        values["_".join(words).lower()] = tokens.take_value()
        tokens.skip(";")
    return values


def _other_words(tokens: _Tokens) -> frozenset[str]:
    words, depth = set(), 1
    while depth:
        depth += (tokens.peek() == "{") - (tokens.peek() == "}")
        words.add(tokens.take().lower())
    return frozenset(words)


def _statements(file: str, content: bytes) -> Iterator[Definition | str]:
    """Yields each definition, and the path of each file to include."""
    text = content.decode("utf-8-sig", "replace")
    if "\0" in text:
        raise InputError(f"{file}: it is not plain text. Save it as UTF-8.")
    tokens = _Tokens(file, text, [token for token in _TOKEN.finditer(text) if token.lastindex])
    while tokens.position < len(tokens.found):
        kind = tokens.take().lower()
        is_copy = kind in ("copy", "*")
        kind = tokens.take().lower() if is_copy else kind
        if kind == "include":
            yield tokens.take().replace("\\", "/")
        elif kind in ("includeif", "skipif", "modelpath"):  # These depend on the game and the command line.
            tokens.position += (tokens.peek() or "").lower() == "not"
            for _ in range(2 if kind == "includeif" else 1):
                tokens.take()
            yield Definition(kind, tokens.place, {})
        elif kind != ";":
            place = tokens.place
            while not tokens.skip("{"):
                tokens.take()
            if kind in _XG_KINDS:
                yield Definition(kind, place, _values(tokens), is_copy=is_copy)
            else:
                yield Definition(kind, place, {}, _other_words(tokens))


def definitions_in(texts: Iterable[tuple[str, bytes]], read: Callable[[str], bytes]) -> list[Definition]:
    """Reads files, given as names and contents in load order. `read` fetches each included file, only once."""
    found, latest, included = [], {}, set()
    reading = [(file, _statements(file, content)) for file, content in texts][::-1]
    while reading:
        file, statements = reading[-1]
        statement = next(statements, None)
        if statement is None:
            reading.pop()
        elif isinstance(statement, Definition):
            latest[statement.kind] = (latest.get(statement.kind, {}) if statement.is_copy else {}) | statement.values
            found.append(replace(statement, values=latest[statement.kind]))
        elif (path := posixpath.normpath(posixpath.join(posixpath.dirname(file), statement))) not in included:
            included.add(path)
            if len(included) > MOST_FILES:
                raise InputError(f"{file}: more than {MOST_FILES:,} files are included, which is the limit.")
            try:
                reading.append((path, _statements(path, read(path))))
            except OSError as error:
                raise InputError(f"{file}: Include: {error}") from None
    return found
