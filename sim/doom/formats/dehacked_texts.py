"""The text screens that a DeHackEd patch can replace. All that matters is the length, which times the screen."""

import zlib

# A `Text` block names a screen by quoting its text. These are the length and the CRC-32 of each, in lower case.
_SCREEN_OF_TEXT = {
    (440, 0x3996B79B): "E1TEXT",
    (466, 0xE95D8D18): "E2TEXT",
    (492, 0x32B771C5): "E3TEXT",
    (503, 0xAB6225FB): "E4TEXT",
    (405, 0xB92993B8): "C1TEXT",
    (617, 0x6753B75E): "C2TEXT",
    (312, 0xB1F9D3A3): "C3TEXT",
    (494, 0x23929291): "C4TEXT",
    (164, 0xEF53C052): "C5TEXT",
    (92, 0x93E444EA): "C6TEXT",
    (433, 0x4EF45449): "P1TEXT",
    (193, 0xEDD76DF7): "P2TEXT",
    (328, 0x4ACCE4D6): "P3TEXT",
    (460, 0xEB21A87C): "P4TEXT",
    (159, 0xCD9B1D47): "P5TEXT",
    (106, 0xECBAB0D5): "P6TEXT",
    (389, 0xF316D2D1): "T1TEXT",
    (310, 0x820C1ECC): "T2TEXT",
    (309, 0x2A92EB46): "T3TEXT",
    (385, 0x7702B691): "T4TEXT",
    (173, 0x6058FEB6): "T5TEXT",
    (353, 0x69F94DF6): "T6TEXT",
}
TEXT_LENGTHS = {name: length for (length, _), name in _SCREEN_OF_TEXT.items()}
SCREEN_OF_NAME = {name.lower(): name for name in _SCREEN_OF_TEXT.values()}


def screen_of_text(text: bytes) -> str | None:
    return _SCREEN_OF_TEXT.get((len(text), zlib.crc32(text.lower())))


def text_length(text: bytes) -> int:
    """A backslash and an n stand for one character."""
    return len(text) - text.lower().count(b"\\n")
