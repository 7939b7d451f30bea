"""The usual mistakes in a map's control lines and sector bits."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ...errors import listing, numbered
from ..fixed import ORIG_FRICTION
from ..level.control_lines import (
    ACCELERATIVE_CONVEYORS,
    FRICTION_BIT,
    PUSHER_BIT,
    ControlLine,
    control_lines,
    driven_conveyor_lines,
    has_bit,
)
from ..level.outlines import is_inside, rim_of
from ..ports.control_lines import Control
from ..ports.readers import MapFormat
from .port_sectors import PortSectors

BITS = {Control.FRICTION: FRICTION_BIT} | dict.fromkeys(
    (Control.WIND, Control.CURRENT, Control.POINT_PUSHER), PUSHER_BIT
)
UNLISTED = (Control.DEEP_WATER, Control.SWIMMING_WATER, Control.GRAVITY, Control.DAMAGE, Control.CONVEYOR_COPY)


@dataclass(frozen=True)
class Flag:
    flag: str
    message: str
    sectors: list[int] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)


def word_for(control: Control) -> str:
    return control.name.lower().replace("_", " ")


class ControlLines:
    """A map's control lines, as one port reads them."""

    def __init__(self, reading: PortSectors) -> None:
        self._reading, self._geometry, self._loading = reading, reading.geometry, reading.loading
        lines = control_lines(self._geometry, self._loading, *(one for one in Control if one not in UNLISTED))
        # A conveyor with no vector scrolls only a picture.
        self.lines = [one for one in lines if one.dx or one.dy or one.control is not Control.CONVEYOR]
        self._driving = defaultdict(list)  # For each sector, these lines make a conveyor that another sector drives.
        if self._loading.has_control_lines and self._geometry.numbering is MapFormat.DOOM:
            for line, sector in driven_conveyor_lines(self._geometry).T.tolist():
                self._driving[sector].append(line)

    @property
    def aimed_at(self) -> list[int]:
        """These are the sectors that some control line names by a tag other than 0."""
        aimed = [one for line in self.lines if self._geometry.line_tags[line.index] for one in line.tagged.tolist()]
        return aimed + [sector for sector in self._driving if self._geometry.sectors["tag"][sector]]

    def descriptions(self, sector: int) -> dict[str, str]:
        """Describes each control line that acts on a sector, and gives the word for its sort."""
        found = {}
        for line in (line for line in self.lines if sector in line.tagged):
            is_vector = line.control not in (Control.FRICTION, Control.POINT_PUSHER)
            size = f"({line.dx}, {line.dy})" if is_vector else f"of length {line.length}"
            found[f"{word_for(line.control)} line {line.index} {size}"] = word_for(line.control)
        for index in self._driving.get(sector, ()):
            special, dx, dy, control = self._geometry.lines[["special", "dx", "dy", "front"]][index].item()
            sort = "accelerative" if special in ACCELERATIVE_CONVEYORS else "displacement"
            found[f"{sort} conveyor line {index} ({dx >> 16}, {dy >> 16}) that waits for sector {control} to move"] = (
                sort
            )
        return found

    def source_in(self, sector: int) -> tuple[float, float] | None:
        """Gives the place of the sector's push or pull thing, if it has one."""
        things, rim = self._geometry.things, rim_of(self._geometry.lines, sector)
        numbers = [facts.number for facts in self._reading.port.kinds.values() if facts.point_push and facts.number]
        places = things[np.isin(things["type"], numbers)][["x", "y"]].tolist()
        return next((place for place in reversed(places) if is_inside(rim, *place)), None)

    def _type_of(self, line: ControlLine) -> int:
        return int(self._geometry.lines["special"][line.index])

    def _name_of(self, line: ControlLine) -> str:
        return f"{word_for(line.control)} line {line.index} (type {self._type_of(line)})"

    def _bit_name(self, bit: int) -> str:
        stored = bit << (self._loading.sector_bits.shift if self._loading.sector_bits else 0)
        return f"the {'friction' if bit == FRICTION_BIT else 'pusher'} bit, {stored:#x} ({stored})"

    def _misses(self, line: ControlLine) -> Iterator[Flag]:
        name, tag, bit = self._name_of(line), self._geometry.line_tags[line.index], BITS.get(line.control)
        sectors = self._reading.sectors[line.tagged]
        if not len(sectors):
            yield Flag("tag-matches-nothing", f"no sector has the tag {tag} of {name}", lines=[line.index])
        elif tag == 0:
            yield Flag("no-tag", f"{name} has no tag, so it is aimed at every sector that has none", lines=[line.index])
        if not bit:
            return
        is_ready = sectors["has_friction"] if bit == FRICTION_BIT else has_bit(sectors, bit, self._loading)
        if lacking := line.tagged[~is_ready].tolist():
            message = (
                f"{name} has the tag {tag} of {numbered('sector', lacking)}, whose type lacks {self._bit_name(bit)}"
            )
            yield Flag("line-without-bit", message, lacking, [line.index])
        pushing = line.tagged[is_ready].tolist() if line.control is Control.POINT_PUSHER else []
        if empty := [sector for sector in pushing if not self.source_in(sector)]:
            message = f"{name} has no push or pull thing in {numbered('sector', empty)}"
            yield Flag("pusher-without-thing", message, empty, [line.index])

    def _idle_bits(self, bit: int) -> Iterator[Flag]:
        sectors = self._reading.sectors
        is_idle = has_bit(sectors, bit, self._loading)
        if bit == FRICTION_BIT:
            is_idle &= sectors["friction"] == ORIG_FRICTION  # Some sector types have a friction of their own.
        for line in (line for line in self.lines if BITS.get(line.control) == bit):
            is_idle[line.tagged] = False
        for tag in np.unique(sectors["tag"][is_idle]).tolist():
            idle = np.flatnonzero(is_idle & (sectors["tag"] == tag)).tolist()
            message = (
                f"{numbered('sector', idle)}: the type has {self._bit_name(bit)}, but no such line has the tag {tag}"
            )
            yield Flag("bit-without-line", message, idle)

    def _reversals(self, readings: list[PortSectors]) -> Iterator[Flag]:
        able = [one for one in readings if one.loading.has_control_lines]
        for line in (line for line in self.lines if line.control is Control.FRICTION):
            if names := [one.port.name for one in able if one.loading.line_surface(line.length)["move_factor"] < 0]:
                message = (
                    f"{self._name_of(line)} is {line.length} long, which reverses the controls in {listing(names)}"
                )
                yield Flag("reversed-controls", message, line.tagged.tolist(), [line.index])

    def _unknown_lines(self, readings: list[PortSectors]) -> Iterator[Flag]:
        by_ports = defaultdict(list)
        for line in self.lines:
            own = self._loading.control_lines[self._type_of(line)]
            lacking = (one for one in readings if one.loading.control_lines.get(self._type_of(line)) is not own)
            if names := tuple(one.port.name for one in lacking):
                by_ports[names].append(line)
        for names, lines in by_ports.items():
            types = numbered("line type", sorted(set(map(self._type_of, lines))))
            yield Flag("port-lacks-line", f"{types}: no effect in {listing(names)}", lines=[one.index for one in lines])

    def flags(self, readings: list[PortSectors]) -> Iterator[Flag]:
        for line in self.lines:
            yield from self._misses(line)
        for bit in FRICTION_BIT, PUSHER_BIT:
            yield from self._idle_bits(bit)
        yield from self._reversals(readings)
        yield from self._unknown_lines(readings)
