"""Dotted paths into a scenario, such as `floor.length` or `mobjs.runner.input.0.turn`."""

import re
from typing import Any

import numpy as np
from pydantic import BaseModel

from ..sim.errors import SettingError, unknown
from ..sim.model import Key


def split(path: str) -> Key:
    """`events[0].tic` is another way to write `events.0.tic`."""
    dotted = re.sub(r"\[(\d+)\]", r".\1", path) if "[" in path else path
    return tuple(dotted.strip().split("."))


def normal(path: str) -> str:
    return ".".join(split(path))


def _position(items: list[Any], key: Key, depth: int) -> int:
    if not (key[depth].isdecimal() and int(key[depth]) < len(items)):
        problem = f"{'.'.join(key[:depth])} is a list of {len(items)}, numbered from 0, and has no {key[depth]!r}."
        raise SettingError(".".join(key), problem)
    return int(key[depth])


def with_value(tree: Any, key: Key, value: Any, depth: int = 0) -> Any:
    """Gives a copy of nested tables and lists with one value set. Only those on the key's path are copied."""
    if depth == len(key):
        return value
    if isinstance(tree, list):
        position = _position(tree, key, depth)
        return [*tree[:position], with_value(tree[position], key, value, depth + 1), *tree[position + 1 :]]
    if not isinstance(tree, dict):
        raise SettingError(".".join(key), f"{'.'.join(key[:depth])} is a single value, with nothing inside it.")
    if key[:depth] == ("mobjs",) and key[depth] not in tree and key[depth + 1 :] not in ((), ("kind",)):
        raise SettingError(".".join(key[:2]), unknown("mobj", key[depth], tree))
    is_list = key[depth] in ("events", "input") and depth != 1
    return tree | {key[depth]: with_value(tree.get(key[depth], [] if is_list else {}), key, value, depth + 1)}


def value_at(tree: Any, key: Key) -> Any:
    """Gives None if the key leads to nothing."""
    for part in key:
        if isinstance(tree, list) and part.isdecimal() and int(part) < len(tree):
            tree = tree[int(part)]
        elif isinstance(tree, dict):
            tree = tree.get(part)
        else:
            return None
    return tree


def _child(parent: Any, part: str) -> tuple[Any, Any]:
    """Gives a dict or list through which `parent` can be changed, and the index that `part` has in it."""
    if isinstance(parent, BaseModel):
        name = next(name for name, field in type(parent).model_fields.items() if part == (field.alias or name))
        return vars(parent), name
    if isinstance(parent, list):
        return parent, int(part)
    return parent, part if part in parent else part.lower()


def spread(settings: BaseModel, key: Key, numbers: np.ndarray) -> None:
    """Replaces one number in validated settings by an array, of the type that validation gave it.

    Truth values stay as they are: an option may take `true` and 1 to mean different things.
    """
    container, index = _child(settings, key[0])
    for part in key[1:]:
        container, index = _child(container[index], part)
    dtype = np.int64 if isinstance(container[index], int) else np.float64
    container[index] = numbers if numbers.dtype == bool else numbers.astype(dtype)
