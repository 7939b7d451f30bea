"""The names of a world's mobjs. Each name is a row of the results, and is known to kernels by its number."""

import re
from dataclasses import dataclass

from ..errors import SettingError, unknown
from .values import MOST_MOBJS


@dataclass(frozen=True)
class Group:
    first: int
    count: int
    kinds: frozenset[str]


class Labels:
    def __init__(self) -> None:
        self.names: list[str] = []
        self.group_names: list[str] = []
        self.kinds: list[str] = []
        self._groups: dict[str, Group] = {}
        self._labels: dict[str, int] = {}  # This index of `names` is filled in only when a crowd's member is sought.

    def add(self, key: str, group: str, kinds: list[str], members: list[int] | range | None = None) -> int:
        """Adds one mobj, or a crowd whose members are named `group[number]`, and gives the first label."""
        if group in self._groups:
            raise SettingError(key, f"the name {group!r} is already taken.")
        if not group or re.search(r"[.\[\]]", group):
            raise SettingError(key, f"the name {group!r} should not be empty or contain a dot or brackets.")
        first = len(self.names)
        self.names += [group] if members is None else [f"{group}[{member}]" for member in members]
        self.group_names += [group] * len(kinds)
        self.kinds += kinds
        self._groups[group] = Group(first, len(kinds), frozenset(kinds))
        return first

    def check_room(self, key: str, count: int) -> None:
        if len(self.names) + count > MOST_MOBJS:
            raise SettingError(key, f"this makes {len(self.names) + count:,} mobjs, and the limit is {MOST_MOBJS:,}.")

    def find(self, key: str, name: str) -> Group:
        """`name` is that of a mobj, of a whole crowd, or of one member of a crowd."""
        if name in self._groups:
            return self._groups[name]
        self._labels |= {self.names[label]: label for label in range(len(self._labels), len(self.names))}
        if name not in self._labels:
            raise SettingError(key, unknown("mobj", name, self._groups))
        label = self._labels[name]
        return Group(label, 1, frozenset([self.kinds[label]]))

    def find_one(self, key: str, name: str) -> int:
        group = self.find(key, name)
        if group.count != 1:
            raise SettingError(key, f"{name!r} is a crowd. Name one of it, such as '{name}[0]'.")
        return group.first
