"""Running all the worlds of a blueprint, a cache-sized fleet at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..jit import loader
from ..model import Rows
from .blueprint import Blueprint
from .columns import OUTCOME_COLUMNS, TRACE_COLUMNS, RowBuffer
from .fleet import FleetMemory, bytes_per_world, program_of
from .stepping import SteppedWorlds

LARGEST_FLEET = 512  # worlds
FLEET_BYTES = 1 << 20


@dataclass(frozen=True)
class DoomEnginePlan:
    blueprint: Blueprint
    count: int

    @property
    def port(self) -> str:
        return self.blueprint.port.name

    @property
    def ignored(self) -> list[str]:
        return self.blueprint.ignored

    @property
    def notes(self) -> list[str]:
        return self.blueprint.notes

    @property
    def placeholders(self) -> list[str]:
        return []

    @property
    def rows_per_world(self) -> int:
        return len(self.blueprint.labels.names)

    @property
    def tics(self) -> int:
        return self.blueprint.setup("tics")

    def prepare(self) -> None:
        loader.entry(program_of(self.blueprint.port.family), "start")

    def _fleet(self, most_worlds: int, *, vector: bool) -> FleetMemory:
        size = min(self.count, most_worlds, LARGEST_FLEET, FLEET_BYTES // bytes_per_world(self.blueprint))
        return FleetMemory(self.blueprint, max(size, 1), vector=vector)

    def outcomes(self, *, vector: bool) -> Rows:
        fleet, tics = self._fleet(self.count, vector=vector), self.tics
        buffer = RowBuffer(OUTCOME_COLUMNS, self.blueprint.labels, self.count * self.rows_per_world)
        fleet.write_to(buffer.record)
        for first in range(0, self.count, fleet.size):
            fleet.start(first, min(fleet.size, self.count - first))
            fleet.advance(0, tics)
            fleet.call("write_outcomes", first)
        return buffer.rows()

    def trace(self, most_rows: int, *, vector: bool) -> Iterator[Rows]:
        """Several worlds go together only if their whole traces fit in one piece."""
        fleet = self._fleet(most_rows // (self.rows_per_world * (self.tics + 1)), vector=vector)
        rows_per_tic = fleet.size * self.rows_per_world
        tics_in_a_piece = max(most_rows // rows_per_tic, 1)
        for first in range(0, self.count, fleet.size):
            fleet.start(first, min(fleet.size, self.count - first))
            for first_tic in range(0, self.tics + 1, tics_in_a_piece):
                tics = range(first_tic, min(first_tic + tics_in_a_piece, self.tics + 1))
                buffer = RowBuffer(TRACE_COLUMNS, self.blueprint.labels, len(tics) * rows_per_tic)
                fleet.write_to(buffer.record)
                for tic in tics:
                    fleet.call("advance", tic)
                    fleet.call("write_states", tic)
                rows = buffer.rows()
                order = np.argsort(rows.worlds, kind="stable")
                yield Rows(rows.worlds[order] + first, {name: one.take(order) for name, one in rows.columns.items()})

    def worlds(self, *, vector: bool) -> SteppedWorlds:
        return SteppedWorlds(FleetMemory(self.blueprint, self.count, vector=vector))
