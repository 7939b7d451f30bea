"""One worker's world, as Python sets it up for a search. Each model has a subclass."""

import abc
import ctypes
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..batch.group import BaseGroup
from ..batch.rows import absent_if_negative
from ..jit import loader
from ..jit.structs import allocate, dtype_of, packed, point
from .records import Key, Line, Want

ENTRIES = f"{__package__}.entries:ENTRIES"
STICKS = ("forward", "side", "turn")
LINE_BYTES = ctypes.sizeof(Line)
FIRST_TIC_COLUMNS = ("goal_tic", "exit_tic", "death_tic")
# The future of each of these follows from the world and from the column's own value.
PLAIN_COLUMNS = {
    *("x", "y", "z", "momx", "momy", "momz", "angle", "health", "removed", "starts_in_void", "last_tic"),
    *("distance", "top_speed", "top_z", "wall_hits", "thing_hits", "slide_tics", "fall_damage"),
    *("kills", "items", "secrets", "damage_taken", *FIRST_TIC_COLUMNS),
}


@dataclass(frozen=True)
class Commands:
    """Every combination of one value of each stick, with one of the buttons or none."""

    forward: Sequence[float]
    side: Sequence[float]
    turn: Sequence[float]
    buttons: Sequence[str]

    @property
    def counts(self) -> tuple[int, ...]:
        """This is in the order of the places in a choice."""
        return len(self.forward), len(self.side), len(self.turn), len(self.buttons) + 1


class Wanted(NamedTuple):
    column: str
    low: float
    high: float
    wants_null: bool


class SearchWorld(abc.ABC):
    """A world that has been run to the tic at which the search starts."""

    record: np.ndarray  # This is one of the model's subclass of `Search`.
    program: loader.Program
    group: BaseGroup
    players: Sequence[str]

    def __init__(self, record: type, program: loader.Program, group: BaseGroup, first_tic: int) -> None:
        self.record, self.program, self.group = allocate(record, 1), program, group
        self.fields: Any = self.record[0]
        self.fields["first_tic"] = first_tic
        self._tables: dict[str, np.ndarray] = {}
        self._address = self.record.ctypes.data

    @property
    @abc.abstractmethod
    def ending(self) -> str | None:
        """Says why the world could not be run to the search's first tic, if it could not."""

    @abc.abstractmethod
    def usual_commands(self, *, is_guided: bool, columns: Sequence[str]) -> Commands:
        """Gives what a demo can hold and a player would use: for an exhaustive search, only a few of those."""

    @abc.abstractmethod
    def check(self, inputs: Mapping[str, np.ndarray]) -> None:
        """Refuses values that the port's commands cannot have."""

    @abc.abstractmethod
    def as_step(self, command: Mapping[str, float]) -> dict[str, Any]: ...

    @abc.abstractmethod
    def _set_commands(self, commands: Commands) -> None: ...

    @abc.abstractmethod
    def _set_judged(self, label: int, columns: Sequence[str]) -> None: ...

    @abc.abstractmethod
    def _state(self) -> tuple[np.ndarray, np.ndarray]:
        """Gives the bytes of the world's head and of its lines."""

    def _make_frames(self, count: int) -> None:  # noqa: B027
        """Makes room for `save_player`."""

    def grow(self, overflow: int) -> None:
        """Starts again with larger pools. `make_room` must follow."""
        raise NotImplementedError

    def give(self, field: str, table: np.ndarray) -> np.ndarray:
        """Points a field of the record at a table, and keeps that alive."""
        self._tables[field] = table
        point(self.record, field, table)
        return table

    def load_program(self) -> None:
        """Compiles the kernels if that is needed, so that it does not count as time spent searching."""
        loader.entry(self.program, "cover")

    def call(self, entry: str, number: int = 0) -> int:
        return loader.entry(self.program, entry)(self._address, number)

    def aim(self, label: int, wanted: Sequence[Wanted], cost_sign: int) -> None:
        """Says whose row is judged, and how. If there is a cost, it is the last of the wanted columns."""
        self._rows = self.group.new_buffer(self.group.row_format.outcome_columns, 1)
        wants, columns = self.give("wants", allocate(Want, len(wanted))), [one.column for one in wanted]
        for row, one in enumerate(wanted):
            want, values = wants[row : row + 1], self._rows.table(one.column)
            point(want, {"f": "reals", "i": "integers", "b": "flags"}[values.dtype.kind], values)
            want["low"], want["high"], want["wants_null"] = one.low, one.high, one.wants_null
            want["is_null_if_negative"] = self.group.row_format.decoders.get(one.column) is absent_if_negative
        self.fields["cost_sign"], self.fields["needs_tallies"] = cost_sign, not PLAIN_COLUMNS.issuperset(columns)
        self.fields["is_cost_a_first_tic"] = cost_sign > 0 and columns[-1] in FIRST_TIC_COLUMNS
        self._set_judged(label, columns)

    def set_commands(self, commands: Commands) -> None:
        neutral = [*(np.abs(getattr(commands, name)).argmin() for name in STICKS), 0]
        self.give("keys", packed(Key, count=commands.counts, neutral=neutral))
        self._set_commands(commands)

    @property
    def lines(self) -> np.ndarray:
        return self._state()[1].view(dtype_of(Line))

    @property
    def size_in_lines(self) -> int:
        head, lines = self._state()
        return -(-len(head) // LINE_BYTES) + len(lines) // LINE_BYTES

    def make_room(self, copies: int) -> None:
        """Makes the world as it stands the first of so many saved ones."""
        head, lines = self._state()
        self.give("head", head)
        self.give("lines", self.lines)
        self.fields["head_size"] = len(head)
        first = self.give("saved", allocate(Line, copies * self.size_in_lines))[: self.size_in_lines].view(np.uint8)
        first[: len(head)], first[len(first) - len(lines) :] = head, lines
        self._make_frames(copies)
