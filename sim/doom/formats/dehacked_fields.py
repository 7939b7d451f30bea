"""How dsda-doom reads the keys and numbers of a DeHackEd patch (deh_GetData, M_StrToInt and C's scanf)."""

import re

LONGEST_KEY = 32

_VALUES = (
    (re.compile(rb"\s*+0x\s*+([-+]?[\da-f]+)", re.I), 16),
    (re.compile(rb"\s*+0\s*+([-+]?[0-7]+)"), 8),
    (re.compile(rb"\s*+([-+]?\d+)"), 10),
)
_HEADING_NUMBER = re.compile(rb"\s*+([-+]?)(?:0x([\da-f]+)|(0[0-7]*)|(\d+))")


def _as_int(number: int) -> int:
    """C limits a number to 64 bits, and then keeps the low 32."""
    return (min(max(number, -(2**63)), 2**63 - 1) + 2**31) % 2**32 - 2**31


def field_of(line: bytes) -> tuple[str, bytes] | None:
    """Splits `key = value`. The character before the sign is dropped, whether or not it is a space."""
    sign = line.find(b"=", 0, LONGEST_KEY + 1)
    return (line[: sign - 1].lstrip().decode("latin-1"), line[sign + 1 :]) if sign > 0 else None


def whole_number(text: bytes) -> int | None:
    """Reads the number that a value starts with, if it starts with one. After a leading 0 it is octal."""
    for pattern, base in _VALUES:
        if found := pattern.match(text):
            return _as_int(int(found[1], base))
    return None


def heading_numbers(rest: list[bytes], most: int) -> list[int]:
    """Reads up to so many numbers from what follows a block's name, if anything does, as scanf's %i would."""
    text, numbers, offset = b"".join(rest), [], 0
    while len(numbers) < most and (found := _HEADING_NUMBER.match(text, offset)):
        sign, hexadecimal, octal, decimal = found.groups()
        base = 16 if hexadecimal else 8 if octal else 10
        numbers.append(_as_int(int(sign + (hexadecimal or octal or decimal), base)))
        offset = found.end()
    return numbers
