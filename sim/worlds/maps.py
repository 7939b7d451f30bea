"""`[map]`: which files hold it, and loading it for a port."""

from typing import Annotated

from pydantic import Field

from ..errors import InputError, SettingError, listing
from ..levels.drafts import WrongFormat
from ..levels.level import LoadedLevel, load_level
from ..model import Files
from ..rules.port import Port
from ..rules.ports import PORTS
from ..schema import Section

MAP_LIMIT = 32767
LineLength = Annotated[int, Field(ge=0, le=MAP_LIMIT)]


class Map(Section):
    wad: str
    name: str | None = None
    things: bool = False
    skill: Annotated[int, Field(ge=1, le=5)] = 3
    lengths: dict[str, LineLength] = Field(default_factory=dict)


def load_map(chosen: Map, files: Files, port: Port) -> LoadedLevel:
    try:
        return load_level(chosen.wad, files.read(chosen.wad), chosen.name, port.loading)
    except OSError as error:
        raise SettingError("map.wad", str(error)) from None
    except WrongFormat as error:
        readers = [name for name, other in PORTS.items() if error.dialect.numbering(other.loading.reader)]
        advice = f"It is for {listing(readers)}." if readers else "Nor can any other."
        raise InputError(f"{error}, which port {port.name} cannot read. {advice}") from None
