"""The worlds of a template, to be run."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...batch.plan import BasePlan
from ...batch.stepping import stepped_tables
from ...jit import loader
from ...jit.structs import allocate
from ...model import Rows, Scene
from ..search.world import DoomSearchWorld, with_spare_records
from ..state.tally import TriggerRow
from ..watching import DoomWatcher
from .group import WorldGroup, bytes_per_world, program_of
from .shared_scenery import with_shared_scenery
from .stepping import SteppedWorlds
from .template import WorldTemplate
from .trigger_log import read_triggers, trigger_rows

FEWEST_LATER_MOBJS = 8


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
    def rows_per_tic(self) -> int:
        """In a game, some of the mobjs will have a missile in flight, or blood or a puff beside them."""
        later_mobjs = FEWEST_LATER_MOBJS + int(self.template.tables["spawns"].template["count"].sum()) // 4
        return self.rows_per_world + later_mobjs * self.template.setup("plays_game")

    @property
    def tics(self) -> int:
        return self.template.setup("tics")

    @property
    def program(self) -> loader.Program:
        return program_of(self.template.port.family)

    @property
    def is_slow(self) -> bool:
        return bool(self.template.setup("plays_game")) or not self.template.level.record["is_endless"][0]

    def bytes_per_world(self) -> int:
        return bytes_per_world(self.template)

    def _new_group(self, size: int, *, vector: bool) -> WorldGroup:
        return WorldGroup(self._sharing if vector else self.template, size, vector=vector)

    def _bytes_in_group(self, *, vector: bool) -> int:
        return bytes_per_world(self._sharing if vector else self.template)

    @functools.cached_property
    def _sharing(self) -> WorldTemplate:
        return with_shared_scenery(self.template)

    def triggers(self, *, vector: bool) -> Iterator[Rows]:
        yield trigger_rows(self.template, np.zeros(0, np.int64), allocate(TriggerRow, 0))
        if len(self.template.tables["line_states"].template):
            group = self._new_group(self._group_size(self.count, vector=vector), vector=vector)
            for first in range(0, self.count, group.size):
                yield from read_triggers(group, first, min(group.size, self.count - first), self.tics)

    def worlds(self, *, vector: bool, seeds: np.ndarray | None = None) -> SteppedWorlds:
        template = replace(self.template, tables=stepped_tables(self.template.tables, self.count, seeds))
        group = replace(self, template=template)._new_group(self.count, vector=vector)
        return SteppedWorlds(group, template.player_names)

    def scene(self) -> Scene:
        return self.watcher().scene()

    def watcher(self) -> DoomWatcher:
        return DoomWatcher(self.template)

    def search_world(self, first_tic: int, *, is_guided: bool) -> DoomSearchWorld:
        """A guided search keeps states as their differences from one world, which copies of scenery would swell."""
        return DoomSearchWorld(with_spare_records(self.template) if is_guided else self._sharing, first_tic)
