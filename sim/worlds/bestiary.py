"""A plan's kinds and frames: the port's own, with a scenario's changes, and only those that it uses."""

from dataclasses import fields, replace

import numpy as np

from ..errors import SettingError, nearest, unknown
from ..jit.structs import fields_of, packed
from ..rules.kinds import KindFacts, Timeline, falls
from ..rules.ports import Port
from ..rules.records import Action, Frame, Kind
from ..units import NONE, fixed
from .settings import KindChanges
from .sheet import Sheet

PLAIN_BLOCK = KindFacts(None, 20, 56, is_solid=True, is_shootable=True, death=falls(0))
_COPIED = [fact.name for fact in fields(KindFacts) if fact.name in fields_of(Kind)]


def _changed(name: str, changes: KindChanges, port: Port) -> KindFacts:
    if changes.like and changes.like not in port.kinds:
        raise SettingError(f"kinds.{name}.like", unknown("kind", changes.like, port.kinds))
    base = replace(port.kinds[changes.like], number=None) if changes.like else port.kinds.get(name, PLAIN_BLOCK)
    return replace(base, **{key: value for key, value in vars(changes).items() if value is not None and key != "like"})


class Bestiary:
    def __init__(self, port: Port, changes: dict[str, KindChanges]) -> None:
        self.facts = {**port.kinds, **{name: _changed(name, change, port) for name, change in changes.items()}}
        self.names: list[str] = []  # of the kinds in use, in the order of their table
        self._own_names = [name for name, change in changes.items() if name not in port.kinds and not change.number]
        self._known = port.kinds
        self._frames: list[tuple[int, int, int]] = []

    def use(self, key: str, name: str) -> int:
        if name not in self.facts:
            raise SettingError(key, unknown("kind", name, self.facts))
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

    def _add_timeline(self, timeline: Timeline | None) -> int:
        if not timeline:
            return NONE
        timeline = timeline if timeline[0][0] == 0 else ((0, Action.NOTHING), *timeline)
        ends = [*(tic for tic, _ in timeline[1:]), timeline[-1][0]]
        return self._add_frames(
            [(action, end - tic) for (tic, action), end in zip(timeline, ends, strict=True)], then=NONE
        )

    def _animate(self, facts: KindFacts) -> dict[str, int]:
        cycle = len(self._frames) if facts.steps else NONE
        self._add_frames([(Action.CHASE, tics) for tics in facts.steps], then=cycle)
        return {
            "walk_frame": self._add_frames([(Action.NOTHING, facts.alert)] if facts.alert else [], then=cycle),
            "pain_frame": self._add_frames([(Action.NOTHING, facts.pain)] if facts.pain else [], then=cycle),
            "death_frame": self._add_timeline(facts.death),
            "gib_frame": self._add_timeline(facts.gibbing),
            "first_idle_tics": facts.idle[0] if facts.idle else 1,
            "idle_tics": sum(facts.idle) or 1,
        }

    def tables(self) -> tuple[Sheet, np.ndarray]:
        """The kinds in use, and their frames."""
        for name in self._own_names:
            if name not in self.names:  # most likely a misspelling of the kind that was to be changed
                raise SettingError(f"kinds.{name}", f"no mobj has this kind. {nearest(name, self._known)}".strip())
        kinds, all_names = Sheet(Kind, len(self.names)), list(self.facts)
        for index, name in enumerate(self.names):
            facts = self.facts[name]
            converted = {
                "radius": fixed(facts.radius),
                "height": fixed(facts.height),
                "species": all_names.index(facts.species or name),
                "drop": self.names.index(facts.drop) if facts.drop else NONE,
            }
            kinds.put(index, **{fact: getattr(facts, fact) for fact in _COPIED} | converted, **self._animate(facts))
        action, tics, following = np.array(self._frames, np.int64).reshape(-1, 3).T
        return kinds, packed(Frame, action=action, tics=tics, next=following)
