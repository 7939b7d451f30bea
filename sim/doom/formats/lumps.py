"""The lumps and maps that files hold, whatever sort of file they came from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ... import limits
from ...errors import InputError, choices, unknown

INEXACT = "Where a map is not loaded as its engine would load it, the run may not be bit-exact."


def lump_name(stored: bytes) -> str:
    """Decodes a name into capitals. It ends at its first NUL, because junk often follows that."""
    return stored.partition(b"\0")[0].upper().decode("latin-1")


def layout(**fields: str) -> np.dtype:
    """Makes the type of a packed little-endian record, from numpy's code for each field."""
    return np.dtype([(name, f"<{code}") for name, code in fields.items()])


class Lump(NamedTuple):
    """A lump whose content is read only when it is needed."""

    file: str
    name: str
    size: int
    read: Callable[[], bytes]
    archive: str = ""  # If it is a member of an archive, this is the archive's name.

    @property
    def container(self) -> str:
        return self.archive or self.file


class MapError(InputError):
    """One of a map's lumps is damaged."""


@dataclass(frozen=True)
class MapLumps:
    """One map's lumps, by name, and what the user should be told about them."""

    file: str
    name: str
    lumps: dict[str, bytes]
    notes: list[str] = field(default_factory=list)
    header: bytes = b""  # This is what its marker holds, which is nothing unless it has FraggleScript.

    def where(self, lump: str) -> str:
        return f"{self.file}: {self.name}, lump {lump}"

    def error(self, lump: str, problem: str) -> MapError:
        return MapError(f"{self.where(lump)}: {problem}")

    def note(self, remark: str) -> None:
        self.notes.append(f"{self.file}: {self.name} {remark}")

    def note_inexact(self, remark: str) -> None:
        """Notes why a run may not be bit-exact. The warning itself is given once, however many reasons it has."""
        self.note(remark)
        self.notes[:] = [*(note for note in self.notes if note != INEXACT), INEXACT]

    def records(self, lump: str, record: np.dtype, start: int = 0) -> np.ndarray:
        """Gives the whole records of a lump. Engines ignore a partial record at its end."""
        if lump not in self.lumps:
            raise self.error(lump, "it is missing.")
        content = self.lumps[lump][start:]
        limits.check_count(self.where(lump), "entries", len(content) // record.itemsize, limits.RECORDS)
        return np.frombuffer(content, record, len(content) // record.itemsize)

    def check_indices(self, lump: str, indices: np.ndarray, what: str, count: int) -> None:
        if len(wrong := np.flatnonzero((indices < 0) | (indices >= count))):
            raise self.error(lump, f"entry {wrong[0]} names {what} {indices[wrong[0]]}, but there are only {count}.")


@dataclass(eq=False)
class Contents:
    """The maps and lumps that some files hold. Nothing is read until it is asked for."""

    files: str = ""  # Messages name the files by this.
    maps: dict[str, Callable[[], MapLumps]] = field(default_factory=dict)
    lumps: list[Lump] = field(default_factory=list)  # These belong to no map, and are in load order.

    def load(self, later: "Contents") -> None:
        self.maps |= later.maps
        self.lumps += later.lumps

    def map_name(self, name: str | None) -> str:
        """Checks a map's name. The name may be left out if the files hold only one map."""
        if not self.maps:
            raise InputError(f"{self.files}: there is no map here.")
        if name is None and len(self.maps) > 1:
            raise InputError(f"{self.files}: there are several maps, so give map.name. {choices(self.maps)}")
        found = next(iter(self.maps)) if name is None else name.upper()
        if found not in self.maps:
            raise InputError(f"{self.files}: {unknown('map', name, self.maps)}")
        return found

    def map(self, name: str | None) -> MapLumps:
        return self.maps[self.map_name(name)]()

    def texts(self, name: str) -> list[tuple[str, bytes]]:
        """Gives the file and content of every lump of this name, in load order."""
        found = [lump for lump in self.lumps if lump.name == name]
        limits.check_size(f"{self.files}: lump {name}", sum(lump.size for lump in found), limits.TEXT_BYTES)
        return [(lump.file, lump.read()) for lump in found]
