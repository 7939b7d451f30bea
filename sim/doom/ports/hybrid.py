"""Lists the differences between two ports, and makes hybrids of them, to find which difference matters."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from ...model import Difference, Key
from .port import Port

# A hybrid can take these fields from the other port. The rest would need that port's family of kernels.
_SWITCHABLE = ("rules", "options", "loading", "kinds", "roles", "gib_health", "moves")
_DEEPEST = {"options": 2, "loading": 2}  # Below this depth, the fields of a value make sense only together.
_ONLY_SHARED = ("kinds", "roles")  # A scenario for both ports can use only the names that they share.


def _children_of(value: Any) -> Mapping[Any, Any] | None:
    """Gives the fields of a dataclass or the items of a mapping, and None for anything else."""
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return value if isinstance(value, Mapping) else None


def _differing_leaves(first: Any, second: Any, key: Key) -> Iterator[tuple[Key, Any, Any]]:
    """Walks two ports as trees, and yields the path and both values wherever they differ."""
    if first is second:
        return
    mine, theirs = _children_of(first), _children_of(second)
    if mine is None or theirs is None or (key and len(key) == _DEEPEST.get(key[0])):
        if key[0] == "rules":  # A rule that a port does not set is 0.
            first, second = first or 0, second or 0
        if first != second:
            yield key, first, second
        return
    for name in {**mine, **theirs}:
        is_shared = name in mine and name in theirs
        if (key or name in _SWITCHABLE) and (is_shared or key[0] not in _ONLY_SHARED):
            yield from _differing_leaves(mine.get(name), theirs.get(name), (*key, name))


def _replaced(tree: Any, key: Key, value: Any) -> Any:
    """Copies a tree with the value at one path replaced. None removes an item of a mapping."""
    if not key:
        return value
    changed = _replaced((_children_of(tree) or {}).get(key[0]), key[1:], value)
    if isinstance(tree, Mapping):
        return {name: part for name, part in {**tree, key[0]: changed}.items() if part is not None}
    return replace(tree, **{key[0]: changed})


def _shown(value: Any, other: Any) -> Any:
    """Gives a value as a report shows it. A table is too long to show, so it becomes "its own"."""
    if isinstance(value, int) and isinstance(other, bool):
        return bool(value)
    return value if value is None or isinstance(value, int | float | str) else "its own"


def differences(first: Port, second: Port) -> list[Difference]:
    """Lists every difference, with the options that can change it."""
    found = []
    for key, mine, theirs in _differing_leaves(first, second, ()):
        bindings = {**first.options, **second.options}.items() if key[0] == "rules" else ()
        options = [f"options.{name}" for name, one in bindings if key[1] in one.rules(0)]
        found.append(Difference(".".join(key), _shown(mine, theirs), _shown(theirs, mine), ", ".join(options)))
    return found


def blend(first: Port, second: Port, switched: Collection[str]) -> Port:
    """Makes a port that is the first, except in the named differences, where it is the second."""
    port = replace(first, kinds={**second.kinds, **first.kinds})  # A switched kind may name another.
    for key, _, theirs in _differing_leaves(first, second, ()):
        if ".".join(key) in switched:
            port = _replaced(port, key, theirs)
    return port
