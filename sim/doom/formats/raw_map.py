"""A map as its editor saved it, alike for every format, before any index has been checked."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..ports.readers import MapFormat, Reader

ARGUMENTS = 5
LINEDEF = np.dtype(
    [
        *((name, np.int32) for name in ("start", "end", "flags", "special", "tag", "front", "back")),
        ("arguments", np.int32, ARGUMENTS),
    ]
)


@dataclass(frozen=True)
class RawMap:
    numbering: MapFormat  # of its specials, sector types and line flags
    vertices: np.ndarray  # a row of 16.16 x and y for each
    linedefs: np.ndarray  # of `LINEDEF`
    side_sectors: np.ndarray
    sectors: np.ndarray  # of `Sector`
    floor_flats: np.ndarray
    ceiling_flats: np.ndarray
    things: np.ndarray  # of `THING`
    blocks: dict[str, list[dict[str, Any]]] = field(default_factory=dict)  # all of a UDMF map's, by kind


@dataclass(frozen=True)
class Dialect:
    """What an engine must understand to read a map: a binary format, or a UDMF namespace."""

    map_format: MapFormat | None = None
    namespace: str = ""
    switches: frozenset[str] = frozenset()  # the keys outside blocks that are true

    def __str__(self) -> str:
        return self.map_format.value if self.map_format else f"UDMF, with the namespace {self.namespace!r}"

    def numbering(self, reader: Reader) -> MapFormat | None:
        """How this engine takes the map's specials to be numbered, if it can read the map."""
        if self.map_format:
            return self.map_format if reader.reads_both_formats or self.map_format is reader.map_format else None
        if self.namespace in reader.namespaces:
            return reader.namespaces[self.namespace]
        if reader.namespace_waiver in self.switches:
            return MapFormat.HEXEN
        return reader.map_format if reader.reads_any_namespace else None


class WrongFormat(Exception):
    def __init__(self, where: str, dialect: Dialect) -> None:
        super().__init__(f"{where} is in {dialect}")
        self.dialect = dialect
