"""Reading a TOML file, and saying how to mend one that is not valid."""

import re
import tomllib
from pathlib import Path
from typing import Any

from ..sim import limits
from ..sim.errors import InputError

WINDOWS_PATH_CURE = "Write a Windows path in 'single quotes', or with forward slashes."
_ENCODING = "it is not UTF-8 text, as TOML must be. Save it as UTF-8."
_CURES = {  # by what the offending line looks like
    r'"[^"]*\\': WINDOWS_PATH_CURE,
    "[\u2018\u2019\u201c\u201d\u201e]": "Use straight quotes, not a word processor's curly ones.",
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
    """`source` names it in messages."""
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
