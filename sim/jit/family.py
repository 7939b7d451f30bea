"""A family of ports: those that share their algorithms, and so one compiled program."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Family:
    name: str
    parts: Mapping[Callable[..., Any], Callable[..., Any]]  # what it uses in place of each part that it replaces


# The family being compiled, or being run uncompiled.
ACTIVE: ContextVar[Family] = ContextVar("family")
