"""A family of ports: those that share their algorithms, and so one compiled program."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Family:
    name: str
    parts: Mapping[Callable[..., Any], Callable[..., Any]]  # what it uses in place of each part that it replaces
    records: Mapping[type, type] = field(default_factory=dict)  # the same, for the records in tables


# The family being compiled, or being run uncompiled.
ACTIVE: ContextVar[Family] = ContextVar("family")


def own_version(item: Any) -> Any:
    """Of a table's item, in the active family."""
    family = ACTIVE.get(None)
    return family.records.get(item, item) if family else item
