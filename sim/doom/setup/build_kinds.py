"""A plan's kinds and frames: the port's own, with a scenario's changes, and only those that it uses."""

from dataclasses import fields, replace

import numpy as np

from ...batch.swept_table import SweptTable
from ...batch.values import NONE
from ...errors import SettingError, nearest, unknown
from ...jit.structs import fields_of, packed
from ..fixed import fixed
from ..info.kinds import Cycle, KindFacts, Timeline, body, falls
from ..ports.port import Port
from ..ports.rules import Action, Frame, Kind
from .port_features import PortFeatures
from .settings import KindChanges, Settings

PLAIN_BLOCK = body(None, 20, 56, death=falls(0))
ROLES = ("light-monster", "heavy-monster", "floater", "charger")
STAND_IN = "floater"  # for a role that a port lacks
_COPIED = [fact.name for fact in fields(KindFacts) if fact.name in fields_of(Kind)]


def _changed(name: str, changes: KindChanges, port: Port) -> KindFacts:
    if changes.like and changes.like not in port.kinds:
        raise SettingError(f"kinds.{name}.like", unknown("kind", changes.like, port.kinds))
    base = replace(port.kinds[changes.like], number=None) if changes.like else port.kinds.get(name, PLAIN_BLOCK)
    return replace(base, **{key: value for key, value in vars(changes).items() if value is not None and key != "like"})


def cast_roles(settings: Settings, abilities: PortFeatures) -> None:
    """Replaces each role's name in the settings by the port's own kind."""

    def cast(key: str, name: str) -> str:
        if name not in ROLES:
            return name
        has_role = abilities.has(key, name, lambda port: name in port.roles)
        return abilities.port.roles[name if has_role else STAND_IN]

    for name, entry in settings.mobjs.items():
        entry.kind = cast(f"mobjs.{name}.kind", entry.kind)
    for name, changes in settings.kinds.items():
        changes.like = changes.like and cast(f"kinds.{name}.like", changes.like)
    settings.kinds = {cast(f"kinds.{name}", name): changes for name, changes in settings.kinds.items()}


class KindBuilder:
    def __init__(self, port: Port, changes: dict[str, KindChanges]) -> None:
        self.facts = {**port.kinds, **{name: _changed(name, change, port) for name, change in changes.items()}}
        self.names: list[str] = []  # of the kinds in use, in the order of their table
        self._own_names = [name for name, change in changes.items() if name not in port.kinds and not change.number]
        self._port = port
        self._frames: list[tuple[int, int, int]] = []

    def use(self, key: str, name: str) -> int:
        if name not in self.facts:
            raise SettingError(key, unknown("kind", name, [*self.facts, *ROLES]))
        if name not in self.names:
            self.names.append(name)
            if drop := self.facts[name].drop:
                self.use(key, drop)
        return self.names.index(name)

    def by_number(self) -> dict[int, str]:
        return {facts.number: name for name, facts in self.facts.items() if facts.number is not None}

    def _add_frames(self, frames: list[tuple[Action, int]], *, then: int) -> int:
        """Adds frames that follow one another, and gives the first."""
        first = len(self._frames)
        for position, (action, tics) in enumerate(frames, 1):
            self._frames.append((action, tics, first + position if position < len(frames) else then))
        return first if frames else then

    def _add_cycle(self, cycle: Cycle, lead_in: int = 0) -> int:
        """Its first `lead_in` frames are not repeated."""
        return self._add_frames(list(cycle), then=len(self._frames) + lead_in if cycle else NONE)

    def _add_timeline(self, timeline: Timeline | None, end: int | None = None, *, then: int = NONE) -> int:
        """Without an `end`, its last frame lasts for ever."""
        if not (timeline or end):
            return then
        timeline = timeline if timeline and timeline[0][0] == 0 else ((0, Action.NOTHING), *(timeline or ()))
        ends = [*(tic for tic, _ in timeline[1:]), end or timeline[-1][0]]
        frames = [(action, until - tic) for (tic, action), until in zip(timeline, ends, strict=True)]
        return self._add_frames(frames, then=then)

    def _animate(self, facts: KindFacts) -> dict[str, int]:
        cycle = self._add_cycle(facts.walk)
        return {
            "walk_frame": self._add_timeline((), facts.alert, then=cycle),
            "pain_frame": self._add_timeline(facts.in_pain, facts.pain, then=cycle),
            "bleed_frame": self._add_cycle(facts.bleeding, lead_in=1),
            "death_frame": self._add_timeline(facts.death),
            "gib_frame": self._add_timeline(facts.gibbing),
            "first_idle_tics": facts.idle[0] if facts.idle else 1,
            "idle_tics": sum(facts.idle) or 1,
        }

    def tables(self) -> tuple[SweptTable, np.ndarray]:
        """The kinds in use, and their frames."""
        for name in self._own_names:
            if name not in self.names:  # most likely a misspelling of the kind that was to be changed
                raise SettingError(f"kinds.{name}", f"no mobj has this kind. {nearest(name, self._port.kinds)}".strip())
        kinds, all_names = SweptTable(Kind, len(self.names)), list(self.facts)
        for index, name in enumerate(self.names):
            facts = self.facts[name]
            converted = {
                "radius": fixed(facts.radius),
                "height": fixed(facts.height),
                "step_height": fixed(facts.step_height),
                "gib_health": self._port.gib_health(facts.health),
                "species": all_names.index(facts.species or name),
                "drop": self.names.index(facts.drop) if facts.drop else NONE,
            }
            kinds.put(index, **{fact: getattr(facts, fact) for fact in _COPIED} | converted, **self._animate(facts))
        action, tics, following = np.array(self._frames, np.int64).reshape(-1, 3).T
        return kinds, packed(Frame, action=action, tics=tics, next=following)
