"""What a port is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..info.kinds import KindFacts
from .loading import Loading
from .options import OPTIONS, Binding

Moves = Mapping[str, tuple[int, int]]  # forward and side, by name


def moves(walk: int, run: int, strafe: int) -> Moves:
    """From the bytes that the keyboard gives. SR50 strafes as fast as it runs."""
    return {"walk": (walk, 0), "run": (run, 0), "sr40": (run, strafe), "sr50": (run, run)}


@dataclass(frozen=True)
class Port:
    name: str
    engine: str  # the version that it reproduces
    rules: Mapping[str, int]  # fields of `records.Rules`
    options: Mapping[str, Binding]
    loading: Loading
    kinds: Mapping[str, KindFacts]
    roles: Mapping[str, str]  # a kind for each name that means the same in every game
    gib_health: Callable[[Any], Any]  # below which a mobj that starts with this health is gibbed
    moves: tuple[Moves, ...]  # for each class
    abilities: frozenset[str]  # of "charge", "fly", "jump", "sector_friction" and "xg"
    family: str  # whose kernels it runs
    has_real_lengths: bool = False  # doubles, and not 16.16

    def defaults(self) -> dict[str, Any]:
        """Gives the default of each option, as a scenario would write it."""
        return {name: OPTIONS[name].from_rule(binding.default(self.rules)) for name, binding in self.options.items()}

    def class_in(self, options: Mapping[str, Any]) -> int:
        """The class of player that a scenario's options choose."""
        return options.get("class", 0) if "class" in self.options else 0

    def child(
        self,
        name: str,
        engine: str,
        rules: Mapping[str, int],
        options: Mapping[str, Binding | None] | None = None,
        loading: Mapping[str, Any] | None = None,
        **others: Any,
    ) -> "Port":
        """A port that differs from this one as given. An option given as None is withdrawn."""
        bindings = {**self.options, **(options or {})}
        return replace(
            self,
            name=name,
            engine=engine,
            rules={**self.rules, **rules},
            options={option: binding for option, binding in bindings.items() if binding},
            loading=replace(self.loading, **(loading or {})),
            **others,
        )
