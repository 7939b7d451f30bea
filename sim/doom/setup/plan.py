"""The worlds of a template, to be run."""

import functools
from dataclasses import dataclass

from ...batch.plan import BasePlan
from ...jit import loader
from .group import WorldGroup, bytes_per_world, program_of
from .shared_scenery import with_shared_scenery
from .stepping import SteppedWorlds
from .template import WorldTemplate


@dataclass(frozen=True)
class DoomEnginePlan(BasePlan):
    template: WorldTemplate
    count: int

    @property
    def port(self) -> str:
        return self.template.port.name

    @property
    def ignored(self) -> list[str]:
        return self.template.ignored

    @property
    def notes(self) -> list[str]:
        return self.template.notes

    @property
    def placeholders(self) -> list[str]:
        return []

    @property
    def rows_per_world(self) -> int:
        return len(self.template.labels.names)

    @property
    def tics(self) -> int:
        return self.template.setup("tics")

    def prepare(self) -> None:
        loader.entry(program_of(self.template.port.family), "start")

    def bytes_per_world(self) -> int:
        return bytes_per_world(self.template)

    def _new_group(self, size: int, *, vector: bool) -> WorldGroup:
        return WorldGroup(self._sharing if vector else self.template, size, vector=vector)

    def _bytes_in_group(self, *, vector: bool) -> int:
        return bytes_per_world(self._sharing if vector else self.template)

    @functools.cached_property
    def _sharing(self) -> WorldTemplate:
        return with_shared_scenery(self.template)

    def worlds(self, *, vector: bool) -> SteppedWorlds:
        return SteppedWorlds(self._new_group(self.count, vector=vector), self.template.player_names)
