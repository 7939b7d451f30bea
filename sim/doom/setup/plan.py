"""The worlds of a blueprint, to be run."""

from dataclasses import dataclass

from ...batch.plan import BasePlan
from ...jit import loader
from .group import FleetMemory, bytes_per_world, program_of
from .stepping import SteppedWorlds
from .template import WorldTemplate


@dataclass(frozen=True)
class DoomEnginePlan(BasePlan):
    blueprint: WorldTemplate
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

    def bytes_per_world(self) -> int:
        return bytes_per_world(self.blueprint)

    def _new_fleet(self, size: int, *, vector: bool) -> FleetMemory:
        return FleetMemory(self.blueprint, size, vector=vector)

    def worlds(self, *, vector: bool) -> SteppedWorlds:
        return SteppedWorlds(self._new_fleet(self.count, vector=vector), self.blueprint.player_names)
