"""A map as its editor saved it, in one form for every format, before any index has been checked."""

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
    numbering: MapFormat  # The specials, sector types and line flags use this format's numbers.
    vertices: np.ndarray  # Each row has x and y in 16.16.
    linedefs: np.ndarray  # The records are `LINEDEF`.
    side_sectors: np.ndarray
    side_textures: np.ndarray  # Each row has the names of a sidedef's upper, lower and middle textures.
    sectors: np.ndarray  # The records are `MapSector`.
    light_levels: np.ndarray
    floor_flats: np.ndarray
    ceiling_flats: np.ndarray
    things: np.ndarray  # The records are `THING`.
    # A UDMF map keeps all of its blocks here, by kind.
    blocks: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    is_extended: bool = False  # It is in one of the engine's own UDMF namespaces.


@dataclass(frozen=True)
class Dialect:
    """What an engine must understand to read a map: a binary format, or a UDMF namespace."""

    map_format: MapFormat | None = None
    namespace: str = ""
    switches: frozenset[str] = frozenset()  # These keys are set to true outside any block.

    def __str__(self) -> str:
        return self.map_format.value if self.map_format else f"UDMF, with the namespace {self.namespace!r}"

    def is_extended(self, reader: Reader) -> bool:
        is_waived = self.namespace not in reader.namespaces and reader.namespace_waiver in self.switches
        return is_waived or self.namespace in reader.extended_namespaces

    def numbering(self, reader: Reader) -> MapFormat | None:
        """Gives the numbering in which this engine reads the map's specials, or None if it cannot read the map."""
        if self.map_format:
            return self.map_format if reader.reads_both_formats or self.map_format is reader.map_format else None
        if self.namespace in reader.namespaces:
            return reader.namespaces[self.namespace]
        if reader.namespace_waiver in self.switches:
            return MapFormat.HEXEN
        return reader.map_format if reader.reads_any_namespace else None


class WrongFormat(Exception):
    """The port's engine cannot read a map of this format or namespace."""

    def __init__(self, where: str, dialect: Dialect) -> None:
        super().__init__(f"{where} is in {dialect}")
        self.dialect = dialect
