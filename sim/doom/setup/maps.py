"""`[map]`: which files hold it, and loading it for a port."""

from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field

from ...batch.values import Value
from ...errors import InputError, SettingError, brief, listing
from ...model import Files
from ...schema import Section
from ..formats.load_order import read_files
from ..formats.lumps import Contents
from ..formats.raw_map import WrongFormat
from ..level.loading import LoadedLevel, load_level
from ..level.outlines import rim_of
from ..ports.port import Port
from ..ports.registry import PORTS

MAP_LIMIT = 32767
USUAL_SKILL = 3
LineLength = Annotated[int, Field(ge=0, le=MAP_LIMIT)]
WholeLength = Annotated[int, Field(ge=-MAP_LIMIT, le=MAP_LIMIT)]


def _paths(given: Any) -> Any:
    paths = given if isinstance(given, list) else [given]
    if not (paths and all(isinstance(path, str) for path in paths)):
        raise ValueError(f"it should be a path, or a list of paths in load order, not {brief(given)}.")
    return given


class Vector(Section):
    """The vector from a control line's start to its end, in whole units."""

    x: WholeLength = 0
    y: WholeLength = 0


class Map(Section):
    wad: Annotated[str | list[str], BeforeValidator(_paths)]
    deh: Annotated[str | list[str], BeforeValidator(_paths)] | None = None
    name: str | None = None
    things: bool | None = None
    monsters: bool | None = None
    specials: bool = True
    skill: Annotated[int, Field(ge=1, le=5)] = USUAL_SKILL
    lengths: dict[str, LineLength] = Field(default_factory=dict)
    conveyors: dict[str, Vector] = Field(default_factory=dict)

    @property
    def wads(self) -> list[str]:
        return [self.wad] if isinstance(self.wad, str) else self.wad

    @property
    def patches(self) -> list[str]:
        return [self.deh] if isinstance(self.deh, str) else self.deh or []

    def as_one_list(self) -> list[str]:
        """Gives a `wad` that loads the patches too, as far as their names show what they are."""
        return [one for one in self.wads if not is_patch(one)] + list(filter(is_patch, self.patches + self.wads))


def check_index(key: str, what: str, index: Value, count: int) -> None:
    """Refuses the index of a line or a sector that the level does not have, in any world."""
    if (largest := np.max(index)) >= count:
        known = f"The map's go from 0 to {count - 1}" if count else "The endless floor has none"
        raise SettingError(key, f"there is no {what} {largest}. {known}.")


def is_patch(path: str) -> bool:
    return path.lower().endswith((".deh", ".bex"))


def sector_outline(key: str, level: LoadedLevel, sector: int) -> np.ndarray:
    check_index(key, "sector", sector, len(level.sectors) * bool(level.count("lines")))
    if not len(rim := rim_of(level.tables["lines"], sector)):
        raise SettingError(key, f"no lines enclose sector {sector}.")
    return rim


def contents_of(chosen: Map, files: Files, port: Port | None = None) -> Contents:
    filters = port.loading.reader.archive_filters if port else None
    try:
        return read_files(*((path, files.read(path)) for path in chosen.wads), filters=filters)
    except OSError as error:
        raise SettingError("map.wad", str(error)) from None


def load_map(chosen: Map, files: Files, port: Port) -> LoadedLevel:
    try:
        return load_level(contents_of(chosen, files, port), chosen.name, port.loading)
    except WrongFormat as error:
        readers = [name for name, other in PORTS.items() if error.dialect.numbering(other.loading.reader)]
        advice = f"It is for {listing(readers)}." if readers else "Nor can any other."
        raise InputError(f"{error}, which port {port.name} cannot read. {advice}") from None
