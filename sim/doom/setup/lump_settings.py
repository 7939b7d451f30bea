"""The port and options that a map's files ask for, in their COMPLVL and OPTIONS lumps."""

import re
from typing import Any

from ...errors import SettingError, listing
from ...model import Files
from ...schema import validated
from ..formats.lumps import Contents
from ..ports.port import Port
from ..ports.registry import BY_ALIAS, COMPLEVELS
from .maps import Map, contents_of

_COMPLEVEL_OF_WORD = {b"vanilla": 2, b"boom": 9, b"mbf": 11, b"mbf21": 21}
_ULTIMATE = 3  # For maps named ExMy, `vanilla` means this complevel, The Ultimate Doom's.
_SETTING = re.compile(rb"^[ \t]*+(\w++)[ \t]++([-+]?\d{1,9})", re.M)


def _complevel(contents: Contents, map_name: str | None, notes: list[str]) -> int | None:
    for file, text in contents.texts("COMPLVL")[-1:]:
        word = text.lower()
        if word not in _COMPLEVEL_OF_WORD:
            words = listing((word.decode() for word in _COMPLEVEL_OF_WORD), "or")
            found = f"{file} has the COMPLVL {text[:20].decode('latin-1')!r}"
            raise SettingError("port", f"it is missing. {found}, but only exactly {words} gives a port.")
        is_episode = word == b"vanilla" and re.fullmatch(r"E\dM\d+", contents.map_name(map_name))
        level = _ULTIMATE if is_episode else _COMPLEVEL_OF_WORD[word]
        notes.append(f"{file}: COMPLVL gives port {COMPLEVELS[level].name}, as complevel {level}.")
        return level
    return None


def _options(contents: Contents, port: Port, given: dict[str, Any], notes: list[str]) -> dict[str, bool]:
    """Reads the last OPTIONS lump. Its options are all switches, and engines take any positive value as on."""
    for file, text in contents.texts("OPTIONS")[-1:]:
        found = {key.decode(): int(value) > 0 for key, value in _SETTING.findall(text)}
        options = {key: on for key, on in found.items() if key in port.loading.reader.lump_options}
        options = {key: on for key, on in options.items() if key in port.options and key not in given}
        if acting := [f"{key} = {str(on).lower()}" for key, on in options.items() if port.options[key].has_effect]:
            notes.append(f"{file}: OPTIONS sets {listing(acting)}.")
        return options
    return {}


def with_lump_settings(settings: dict[str, Any], files: Files, notes: list[str]) -> dict[str, Any]:
    """Fills in the port and the options that a scenario leaves open. The settings are not yet validated."""
    table, given = settings.get("map"), settings.get("options", {})
    if not (isinstance(table, dict) and "wad" in table and isinstance(given, dict)):
        return settings
    chosen = validated(Map, table, ("map",))
    contents = contents_of(chosen, files)
    if "port" not in settings and (level := _complevel(contents, chosen.name, notes)):
        settings = settings | {"port": level}
    port = BY_ALIAS.get(str(settings.get("port")).lower())
    return settings | {"options": _options(contents, port, given, notes) | given} if port else settings
