"""The commands that a batch has been given, kept so that each world's past can be traced through its copies."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

START = -1  # This is the place before the first entry, and the source of a world that is reset.


class Past(NamedTuple):
    start: int  # It began as this world.
    unguided_tics: int  # It followed the scenario's input for so long.
    commands: list[tuple[int, dict[str, float]]]  # Then it held each of these for some tics.


@dataclass(frozen=True)
class _Entry:
    previous: int  # After a snapshot is restored, this is not the entry just before.
    tics: int = 0
    commands: dict[str, np.ndarray] = field(default_factory=dict)  # They are by world and player.
    sources: np.ndarray | None = None
    targets: np.ndarray | None = None


class InputLog:
    def __init__(self, *, is_kept: bool) -> None:
        self.is_kept, self.place, self._entries = is_kept, START, list[_Entry]()

    def _add(self, entry: _Entry) -> None:
        if self.is_kept:
            self._entries.append(entry)
            self.place = len(self._entries) - 1

    def add_step(self, tics: int, commands: dict[str, np.ndarray]) -> None:
        if self.is_kept:
            self._add(_Entry(self.place, int(tics), {name: values.copy() for name, values in commands.items()}))

    def add_copy(self, sources: np.ndarray, targets: np.ndarray) -> None:
        self._add(_Entry(self.place, sources=sources, targets=targets))

    def add_reset(self, targets: np.ndarray) -> None:
        self.add_copy(np.full(len(targets), START), targets)

    def past_of(self, world: int, player: int) -> Past:
        place, tics, commands = self.place, 0, []
        while place != START:
            entry = self._entries[place]
            place, tics = entry.previous, tics + entry.tics
            if entry.commands:
                commands.append((tics, {name: float(one[world, player]) for name, one in entry.commands.items()}))
                tics = 0
            elif entry.sources is not None and len(sources := entry.sources[entry.targets == world]):
                if sources[0] == START:
                    break
                world = int(sources[0])
        return Past(world, tics, commands[::-1])
