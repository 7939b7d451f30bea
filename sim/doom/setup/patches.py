"""The DeHackEd patches of a scenario: finding them, in the engine's order, and giving a port their kinds."""

import functools
from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import PurePosixPath

from ... import limits
from ...errors import SettingError
from ...model import Files
from ..formats.dehacked import Include, read_patch
from ..formats.umapinfo import MapInfo, read_umapinfo
from ..info.kinds import KindFacts
from ..info.patching import apply_patches
from ..info.tables import UNPATCHED, GameTables
from ..ports.port import Port
from .maps import Map, contents_of, is_patch
from .port_features import PortFeatures

NamedBytes = tuple[str, bytes]


class _HasInclude(Exception):
    """A patch includes another file, so its own content does not settle what it does."""


def _include(files: Files, file: str, name: str) -> NamedBytes:
    """An included file is looked for beside the patch that names it."""
    path = str(PurePosixPath(file.replace("\\", "/")).parent / name.replace("\\", "/"))
    return path, files.read(path)


def _patched(texts: tuple[NamedBytes, ...], loose: frozenset[str], include: Include) -> GameTables:
    """`loose` names the patches that are files of their own. The others are lumps, or members of archives."""
    return apply_patches([read_patch(file, text, include if file in loose else None) for file, text in texts])


def _include_nothing(file: str, name: str) -> NamedBytes:
    raise _HasInclude


@functools.lru_cache(maxsize=32)
def _patched_alone(texts: tuple[NamedBytes, ...], loose: frozenset[str]) -> GameTables:
    return _patched(texts, loose, _include_nothing)


def _texts(chosen: Map, files: Files, port: Port | None) -> tuple[NamedBytes, ...]:
    """The engine reads the WADs' lumps, then its -deh files, and then the patches among its other files."""
    found = contents_of(chosen, files, port).texts("DEHACKED")
    try:
        given = [(path, files.read(path)) for path in chosen.patches]
    except OSError as error:
        raise SettingError("map.deh", str(error)) from None
    for path, content in given:
        if content.startswith((b"PWAD", b"IWAD", b"PK\x03\x04")):
            raise SettingError("map.deh", f"{path} is a WAD or an archive. List it in map.wad, which reads its patch.")
    limits.check_size("the DeHackEd patches", sum(len(text) for _, text in found + given), limits.TEXT_BYTES)
    return *(one for one in found if not is_patch(one[0])), *given, *(one for one in found if is_patch(one[0]))


def game_tables(chosen: Map | None, files: Files, port: Port | None = None) -> GameTables:
    """Gives Doom's tables as the patches of a map's files leave them."""
    if chosen is None:
        return UNPATCHED
    texts, loose = _texts(chosen, files, port), frozenset([*chosen.patches, *filter(is_patch, chosen.wads)])
    try:
        return _patched_alone(texts, loose)
    except _HasInclude:
        return _patched(texts, loose, functools.partial(_include, files))


@functools.lru_cache(maxsize=32)
def _map_infos(texts: tuple[NamedBytes, ...]) -> Mapping[str, MapInfo]:
    return read_umapinfo(texts)


def map_infos(chosen: Map | None, files: Files) -> Mapping[str, MapInfo]:
    """Gives UMAPINFO's entry for each map that has one."""
    return _map_infos(tuple(contents_of(chosen, files).texts("UMAPINFO"))) if chosen else {}


def plays_doom(port: Port) -> bool:
    """Only Doom's kinds have the engine's own states, and only those can be patched."""
    return "zombieman" in port.kinds


def _changes(name: str, facts: KindFacts) -> dict[str, object]:
    old = UNPATCHED.kinds[name]
    return {one.name: value for one in fields(facts) if (value := getattr(facts, one.name)) != getattr(old, one.name)}


def patch_port(chosen: Map | None, features: PortFeatures, files: Files, notes: list[str]) -> GameTables:
    """Gives the patched tables, and puts their kinds into `features.port`."""
    if not plays_doom(features.port):
        if chosen and chosen.deh:
            features.has("map.deh", "DeHackEd", plays_doom)
        if chosen and any(lump.name == "DEHACKED" for lump in contents_of(chosen, files).lumps):
            notes.append(f"Port {features.port.name} does not play Doom, so it reads no DeHackEd patch.")
        return UNPATCHED
    game = game_tables(chosen, files, features.port)
    notes += game.notes
    features.port = with_patched_kinds(features.port, game)
    return game


def with_patched_kinds(port: Port, game: GameTables) -> Port:
    """Patches the port's kinds, and keeps its own changes to them. A scenario can name any patched kind."""
    changed = {name: facts for name, facts in game.kinds.items() if facts is not UNPATCHED.kinds.get(name)}
    if not changed:
        return port
    wanted = {*port.kinds, *changed, *(facts.drop for facts in changed.values())}
    kinds = {name: port.kinds.get(name, facts) for name, facts in game.kinds.items() if name in wanted}
    for name in changed.keys() & port.kinds.keys():
        changes = _changes(name, changed[name])
        kinds[name] = replace(kinds[name], **changes | ({"doom_height": 0} if "height" in changes else {}))
    return replace(port, kinds=kinds)
