"""Ports that are part one and part another, to find which of their differences matters."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from ...model import Difference, Key
from .port import Port

_SWITCHED = ("rules", "options", "loading", "kinds", "roles", "gib_health", "moves")  # and not what needs its kernels
_DEEPEST = {"options": 2, "loading": 2}  # below these, the parts make sense only together
_ONLY_SHARED = ("kinds", "roles")  # a scenario for both ports can use no others


def _parts(value: Any) -> Mapping[Any, Any] | None:
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return value if isinstance(value, Mapping) else None


def _leaves(first: Any, second: Any, key: Key) -> Iterator[tuple[Key, Any, Any]]:
    if first is second:
        return
    mine, theirs = _parts(first), _parts(second)
    if mine is None or theirs is None or (key and len(key) == _DEEPEST.get(key[0])):
        if key[0] == "rules":  # one that no ancestor sets is off
            first, second = first or 0, second or 0
        if first != second:
            yield key, first, second
        return
    for name in {**mine, **theirs}:
        is_shared = name in mine and name in theirs
        if (key or name in _SWITCHED) and (is_shared or key[0] not in _ONLY_SHARED):
            yield from _leaves(mine.get(name), theirs.get(name), (*key, name))


def _with(tree: Any, key: Key, value: Any) -> Any:
    if not key:
        return value
    changed = _with((_parts(tree) or {}).get(key[0]), key[1:], value)
    if isinstance(tree, Mapping):
        return {name: part for name, part in {**tree, key[0]: changed}.items() if part is not None}
    return replace(tree, **{key[0]: changed})


def _shown(value: Any, other: Any) -> Any:
    """A table's entries would say too much."""
    if isinstance(value, int) and isinstance(other, bool):
        return bool(value)
    return value if value is None or isinstance(value, int | float | str) else "its own"


def differences(first: Port, second: Port) -> list[Difference]:
    found = []
    for key, mine, theirs in _leaves(first, second, ()):
        bindings = {**first.options, **second.options}.items() if key[0] == "rules" else ()
        options = [f"options.{name}" for name, one in bindings if key[1] in one.rules(0)]
        found.append(Difference(".".join(key), _shown(mine, theirs), _shown(theirs, mine), ", ".join(options)))
    return found


def blend(first: Port, second: Port, switched: Collection[str]) -> Port:
    """The first port, but as the second in the differences that are named."""
    port = replace(first, kinds={**second.kinds, **first.kinds})  # one that is switched may name another
    for key, _, theirs in _leaves(first, second, ()):
        if ".".join(key) in switched:
            port = _with(port, key, theirs)
    return port
