"""The rows that a patch's states and kinds get. Its numbers can be huge, so only those that it mentions have one."""

from collections.abc import Iterable

from ..state.info import UNDEFINED_STATE
from .doom import DOOM_STATES, ENGINE_KINDS


class StateRows:
    """States keep the order of their numbers, so the engine's own keep their rows."""

    def __init__(self, named: Iterable[int], mentioned: Iterable[int]) -> None:
        """The engine has every state up to the highest that a block has `named`."""
        self.highest = min(max(len(DOOM_STATES) - 1, *named, 0), UNDEFINED_STATE - 1)
        added = {self._existing(number) for number in mentioned}.difference(range(len(DOOM_STATES)))
        self.numbers = [*range(len(DOOM_STATES)), *sorted(added)]
        self._rows = {number: row for row, number in enumerate(self.numbers)}

    def _existing(self, number: int) -> int:
        return number if 0 <= number <= self.highest else UNDEFINED_STATE

    def __getitem__(self, number: int) -> int:
        return self._rows[self._existing(number)]


class KindRows:
    """New kinds come in the order of their first mention, which decides between two with one editor number."""

    def __init__(self) -> None:
        self.names = dict(enumerate(ENGINE_KINDS, 1))  # The keys are DeHackEd's thing numbers.
        self._rows = {thing: thing - 1 for thing in self.names}

    def row(self, thing: int) -> int:
        self.names.setdefault(thing, f"thing_{thing}")
        return self._rows.setdefault(thing, len(self._rows))

    def name(self, thing: int) -> str:
        self.row(thing)
        return self.names[thing]
