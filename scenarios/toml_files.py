"""Reading a TOML file, and saying how to fix one that is not valid."""

import re
import tomllib
from pathlib import Path
from typing import Any

from ..sim import limits
from ..sim.errors import InputError

WINDOWS_PATH_CURE = "Write a Windows path in 'single quotes', or with forward slashes."
_ENCODING = "it is not UTF-8 text, as TOML must be. Save it as UTF-8."
_AS_A_MAP = 'it is a map file, not a scenario. Name it in a scenario as map.wad = "{}", or see mobjsim inspect.'
_OTHER_FILES = {  # By its ending, this says what a file is that is not TOML, and how to use it.
    ".lmp": "it is a demo, not a scenario. Follow it with mobjsim play. To use it as input, write a scenario with "
    'mobjs.me = {{ kind = "player", input = "{}" }} and with its map as map.wad.',
    **dict.fromkeys((".wad", ".pk3", ".zip"), _AS_A_MAP),
}
_CURES = {  # A pattern for the offending line gives the advice.
    r'"[^"]*\\': WINDOWS_PATH_CURE,
    "[\u2018\u2019\u201c\u201d\u201e]": "Use straight quotes, not a word processor's curly ones.",
    "^```": "Remove the lines of backticks, which belong to the page that it was copied from.",
    "\u00a0": "Replace its no-break spaces by ordinary ones.",
    r"=\s*[-+]?\d+,\d": "Write a number with a decimal point, and no commas.",
    r"=\s*[-+]?(\.\d|\d+\.(?!\d))": "A decimal point needs a digit on each side.",
    r"=\s*(?!true|false)(?i:true|false)\b": "Write true and false in lower case.",
    r"=\s*\[?\s*(?!true|false)[A-Za-z]": 'Put text in "quotes".',
}


def _cure(text: str, error: Exception) -> str:
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1 if place else -1][:500]
    return next((cure for pattern, cure in _CURES.items() if re.search(pattern, line)), "")


def read_toml(source: str, path: Path) -> dict[str, Any]:
    """`source` is the file's name in messages."""
    try:
        return _read(source, path)
    except InputError:
        if advice := _OTHER_FILES.get(path.suffix.lower()):
            raise InputError(f"{source}: {advice.format(path.name)}") from None
        raise


def _read(source: str, path: Path) -> dict[str, Any]:
    try:
        limits.check_size(source, path.stat().st_size, limits.TEXT_BYTES)
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{source}: {_ENCODING}") from None
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{source}: its tables and lists are nested too deeply.") from None
    except ValueError as error:
        problem = _ENCODING if "\0" in text else f"it is not valid TOML: {error}. {_cure(text, error)}"
        raise InputError(f"{source}: {problem.strip()}") from None
