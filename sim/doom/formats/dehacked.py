"""ProcessDehFile: reads a DeHackEd patch into a list of edits, with dsda-doom's rules for untidy text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ... import limits
from ...errors import InputError, brief
from .dehacked_fields import field_of, heading_numbers, whole_number
from .dehacked_texts import SCREEN_OF_NAME, screen_of_text, text_length

LONGEST_LINE = 1023  # The engine reads the rest of a longer line as another line.
MOST_INCLUDES = 100

_NUMBERED_BLOCKS = (b"thing", b"frame", b"ammo", b"weapon")
_PLAIN_BLOCKS = (b"misc", b"[helper]")
_COSMETIC_BLOCKS = (b"sound", b"sprite", b"cheat", b"[sprites]", b"[sounds]", b"[music]")
_OTHER_BLOCKS = (b"pointer", b"text", b"[strings]", b"[pars]", b"[codeptr]")
_BLOCK = re.compile(b"|".join(map(re.escape, _NUMBERED_BLOCKS + _PLAIN_BLOCKS + _COSMETIC_BLOCKS + _OTHER_BLOCKS)))
_INCLUDE = re.compile(rb"include\s*(notext\s*)?(.*)", re.I | re.S)
_INTEGER = rb"([-+]?+(?:0x[\da-f]++|0[0-7]*+|\d++))"
_POINTER = re.compile(rb"\S++\s*+" + _INTEGER + rb"\s*+\(\s*+\S++\s*+" + _INTEGER)
_CODE_POINTER = re.compile(rb"\s*+frame\s++" + _INTEGER + rb"\s*+=\s*+(\S++)")
_PAR = re.compile(rb"par\s*+" + _INTEGER + rb"\s*+" + _INTEGER + rb"(?:\s*+" + _INTEGER + rb")?")


class Place(NamedTuple):
    """A line of a patch, as a message names it."""

    file: str
    line: int

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.file}: line {self.line}: {problem}")


class Edit(NamedTuple):
    """One `key = value` of a patch. Every word is in lower case."""

    block: str  # This is the word that opens the block, without brackets.
    number: int  # This is the number after that word, or 0 if the block has none.
    key: str  # The edit that stands for the opening line of a block has no key.
    value: int
    words: str | None  # This is the value if it is not a number.
    place: Place


@dataclass
class Patch:
    """What one file or lump says, with what it includes, in the order read."""

    edits: list[Edit] = field(default_factory=list)
    par_times: dict[str, int] = field(default_factory=dict)  # The keys are the names of maps, and the values seconds.
    text_lengths: dict[str, int] = field(default_factory=dict)  # The keys are names such as C1TEXT.
    notes: list[str] = field(default_factory=list)
    includes: int = 0
    size: int = 0


# From the name of a patch and a name that it includes, this gives the included file's name and content.
Include = Callable[[str, str], tuple[str, bytes]]


@dataclass
class _Reader:
    file: str
    content: bytes
    patch: Patch
    include: Include | None
    skips_texts: bool = False
    offset: int = 0
    lines_read: int = 0

    def place(self) -> Place:
        """Names the line that was read last."""
        return Place(self.file, self.lines_read + (self.content[self.offset - 1 : self.offset] != b"\n"))

    def lines(self) -> Iterator[bytes]:
        while self.offset < len(self.content):
            limit = self.offset + LONGEST_LINE
            end = self.content.find(b"\n", self.offset, limit) + 1 or limit
            line, self.offset = self.content[self.offset : end], end
            self.lines_read += line.endswith(b"\n")
            yield line.partition(b"\0")[0].rstrip(b"\r\n")

    def block(self) -> Iterator[bytes]:
        """A block ends before an empty line, or after a line that starts with a space."""
        for line in self.lines():
            if not line:
                return
            yield line.lower()
            if line.startswith(b" "):
                return

    def add(self, block: str, number: int, key: str = "", value: int = 0, words: str | None = None) -> None:
        self.patch.edits.append(Edit(block, number, key, value, words, self.place()))
        limits.check_count(self.file, "fields", len(self.patch.edits), limits.RECORDS)

    def read_fields(self, block: str, number: int) -> None:
        for line in self.block():
            if (found := field_of(line)) and found[0]:
                key, text = found
                value = whole_number(text)
                self.add(block, number, key, value or 0, text.decode("latin-1") if value is None else None)

    def read_numbered(self, block: str, heading: bytes) -> None:
        numbers, place = heading_numbers(heading.split(None, 1)[1:], 1), self.place()
        if numbers:
            self.add(block, numbers[0])
            self.read_fields(block, numbers[0])
        elif any(map(field_of, self.block())):
            raise place.error(f"{brief(heading.decode('latin-1'))} opens a block, but has no number after a space.")

    def read_pointer(self, heading: bytes) -> None:
        if (found := _POINTER.match(heading)) and (number := heading_numbers([found[2]], 1)[0]) >= 0:
            self.add("frame", number)
            self.read_fields("pointer", number)

    def read_code_pointers(self) -> None:
        for line in self.block():
            if not (found := _CODE_POINTER.match(line)) or (number := heading_numbers([found[1]], 1)[0]) < 0:
                return
            self.add("codeptr", number, "action", 0, found[2].decode("latin-1"))

    def read_pars(self) -> None:
        for found in filter(None, map(_PAR.match, self.block())):
            match heading_numbers([b" ".join(found.groups(b""))], 3):
                case [level, seconds] if 1 <= level <= 32:
                    self.patch.par_times[f"MAP{level:02}"] = seconds
                case [episode, level, seconds] if 1 <= episode <= 3 and 1 <= level <= 9:
                    self.patch.par_times[f"E{episode}M{level}"] = seconds

    def characters(self, count: int) -> bytes:
        """Takes so many characters, not counting carriage returns."""
        start, missing = self.offset, count
        while missing > 0 and self.offset < len(self.content):
            piece = self.content[self.offset : self.offset + missing]
            self.offset, missing = self.offset + len(piece), piece.count(b"\r")
        self.lines_read += self.content.count(b"\n", start, self.offset)
        return self.content[start : self.offset].replace(b"\r", b"")

    def read_text(self, heading: bytes) -> None:
        if self.skips_texts:
            next((line for line in self.lines() if line.startswith(b" ")), None)
        elif len(lengths := heading_numbers(heading.split(None, 1)[1:], 2)) == 2:
            both, old_length = self.characters(sum(lengths)), max(lengths[0], 0)
            if screen := screen_of_text(both[:old_length]):
                self.patch.text_lengths[screen] = text_length(both[old_length:])

    def read_strings(self) -> None:
        """A final backslash continues a string. A line that starts with a space does not end this block."""
        key, text = "", bytearray()
        for line in (line for line in self.lines() if not line.startswith(b"#")):
            if text:
                text += line.strip()
            elif found := field_of(line):
                key, text = found[0].lower(), bytearray(found[1].strip())
            while text[-1:].isspace():
                text.pop()
            if text.endswith(b"\\"):
                text.pop()
            elif text:
                if key in SCREEN_OF_NAME:
                    self.patch.text_lengths[SCREEN_OF_NAME[key]] = text_length(bytes(text))
                text = bytearray()
            if not line:
                return

    def read_block(self, name: bytes, heading: bytes) -> None:
        if name in _NUMBERED_BLOCKS:
            self.read_numbered(name.decode(), heading)
        elif name in _PLAIN_BLOCKS:
            self.read_fields(name.decode().strip("[]"), 0)
        elif name == b"pointer":
            self.read_pointer(heading)
        elif name == b"text":
            self.read_text(heading)
        elif name == b"[strings]":
            self.read_strings()
        elif name == b"[pars]":
            self.read_pars()
        elif name == b"[codeptr]":
            self.read_code_pointers()
        else:
            for _ in self.block():
                pass

    def read_included(self, include: Include, skips_texts: bool, name: str) -> None:
        self.patch.includes += 1
        if self.patch.includes > MOST_INCLUDES:
            raise self.place().error(f"more than {MOST_INCLUDES} files are included. Does one include itself?")
        try:
            file, content = include(self.file, name)
        except (OSError, ValueError, InputError) as error:
            raise self.place().error(f"what it includes cannot be read: {error}") from None
        _Reader(file, content, self.patch, include, self.skips_texts or skips_texts).read()

    def read(self) -> None:
        self.patch.size += len(self.content)
        limits.check_size(self.file, self.patch.size, limits.TEXT_BYTES)
        name, end_of_block, is_empty = b"", (0, 0), True
        for line in self.lines():
            if not line or line.startswith((b"#", b" ")):
                continue
            if included := _INCLUDE.match(line):
                if self.include:
                    self.read_included(self.include, bool(included[1]), included[2].decode("utf-8", "replace").strip())
                    name, is_empty = b"", False
                continue
            if opened := _BLOCK.match(line.lower()):
                name, is_empty = opened[0], False
                self.read_block(name, line.lower())
            elif name.startswith(b"["):
                # The engine goes back to where the block ended and opens it again, until it has passed this line.
                end_of_line, (self.offset, self.lines_read) = self.offset, end_of_block
                while self.offset < min(end_of_line, len(self.content)):
                    self.read_block(name, name)
            end_of_block = self.offset, self.lines_read
        if is_empty and self.include and self.content.strip():
            self.patch.notes.append(
                f"{self.file} changes nothing, here as in the engine, since no line of it starts with the name of a "
                "block. A patch must be plain text, not UTF-16, with a line feed at the end of each line."
            )


def read_patch(file: str, content: bytes, include: Include | None = None) -> Patch:
    """Reads a file if `include` is given, and otherwise a lump, which ends at a zero byte and can include nothing."""
    patch = Patch()
    _Reader(file, content if include else content.partition(b"\0")[0], patch, include).read()
    return patch
