"""Parses a TEXTMAP lump, whose UDMF syntax has assignments and blocks of assignments."""

import functools
import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from ... import limits
from .lumps import MapLumps

KINDS = ("vertex", "linedef", "sidedef", "sector", "thing")

# An unclosed string or comment matches to the end, so that no text is scanned twice.
_STRING = r'"(?:[^"\\]++|\\.)*+'
_COMMENT_OR_STRING = re.compile(rf'({_STRING}"?)|//[^\r\n]*+|/\*.*?(?:\*/|\Z)', re.DOTALL)
_STATEMENT = re.compile(
    rf'(?P<name>\w++)\s*+(?:=\s*+(?P<value>{_STRING}"|[^\s{{}}();"\']++)\s*+;|\{{)|(?P<close>\}})|[^\s\0]',
    re.DOTALL | re.ASCII,
)
_INTEGERS = {16: r"[+-]?0x[0-9a-f]{1,16}", 8: r"[+-]?0[0-7]{1,22}", 10: r"[+-]?[0-9]{1,20}"}
_REAL = r"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[+-]?[0-9]++)?"


@dataclass(frozen=True)
class Textmap:
    """The assignments outside blocks, and the blocks of each kind. Keys and kinds are in lower case."""

    assignments: dict[str, Any] = field(default_factory=dict)
    blocks: dict[str, list[dict[str, Any]]] = field(default_factory=lambda: defaultdict(list))


def _value(text: str) -> Any:
    if text[0] == '"':
        return re.sub(r"\\(.)", r"\1", text[1:-1], flags=re.DOTALL)
    word = text.lower()
    for base, pattern in _INTEGERS.items():
        if re.fullmatch(pattern, word):
            return int(word, base)
    return float(word) if re.fullmatch(_REAL, word) else {"true": True, "false": False}.get(word, text)


def _without_comment(found: re.Match[str]) -> str:
    return found[1] or " " + "\n" * found[0].count("\n")


def _checked_text(lumps: MapLumps) -> str:
    """Gives the text without its comments, once its size and its numbers of blocks are known to be within limits."""
    content, where = lumps.lumps["TEXTMAP"], lumps.where("TEXTMAP")
    limits.check_size(where, len(content), limits.LUMP_BYTES)
    text = _COMMENT_OR_STRING.sub(_without_comment, content.decode("utf-8-sig", "replace"))
    for kind in KINDS if text.count("{") > limits.RECORDS else ():
        limits.check_count(where, f"{kind} blocks", len(re.findall(rf"{kind}\s*+(\{{)", text.lower())), limits.RECORDS)
    return text


def parse_textmap(lumps: MapLumps) -> Textmap:
    value_of, key_of = functools.lru_cache(4096)(_value), functools.lru_cache(256)(str.lower)
    text, textmap = _checked_text(lumps), Textmap()
    scope = outermost = textmap.assignments
    for statement in _STATEMENT.finditer(text):
        name, value, close = statement.groups()
        if value:
            scope[key_of(name)] = value_of(value)
        elif name and scope is outermost:
            scope, kind = {}, key_of(name)
            if kind in KINDS:
                textmap.blocks[kind].append(scope)
        elif close and scope is not outermost:
            scope = outermost
        else:
            start = statement.start()
            line, found = text.count("\n", 0, start) + 1, text[start : start + 40].splitlines()[0]
            raise lumps.error("TEXTMAP", f"line {line} should be like `key = value;`, not {found!r}.")
    if scope is not outermost:
        raise lumps.error("TEXTMAP", "it is cut off: its last block is not closed.")
    return textmap
