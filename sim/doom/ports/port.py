"""The record that describes a port, and the way to write one as changes to its parent."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..info.kinds import KindFacts
from .loading import Loading
from .options import OPTIONS, Binding

Moves = Mapping[str, tuple[int, int]]  # Each named move has a `forwardmove` and a `sidemove`.


def moves(walk: int, run: int, strafe: int) -> Moves:
    """Names the commands that G_BuildTiccmd makes from the keyboard. SR50 strafes as fast as it runs."""
    return {"walk": (walk, 0), "run": (run, 0), "sr40": (run, strafe), "sr50": (run, run)}


@dataclass(frozen=True)
class Port:
    """All that differs between one engine and another, as data."""

    name: str
    engine: str  # This names the engine and version that the port reproduces.
    rules: Mapping[str, int]  # The keys are fields of `Rules`. A field that is left out is 0.
    options: Mapping[str, Binding]
    loading: Loading
    kinds: Mapping[str, KindFacts]
    roles: Mapping[str, str]  # A role, such as "floater", stands for one kind in each game.
    # From a mobj's starting health, this gives the health below which P_KillMobj gibs it.
    gib_health: Callable[[Any], Any]
    moves: tuple[Moves, ...]  # There is one set for each class of player.
    abilities: frozenset[str]  # These are any of "charge", "fly", "jump", "sector_friction" and "xg".
    family: str  # This names the family of kernels that the port runs.
    has_real_lengths: bool = False  # Positions and momenta are doubles in place of 16.16 numbers.

    @property
    def is_game_port(self) -> bool:
        """Says whether its specials, items, weapons and monsters are simulated, on a map with Doom's numbering."""
        return self.family in ("doom", "live", "game")

    def defaults(self) -> dict[str, Any]:
        """Gives the default of each option, as a scenario would write it."""
        return {name: OPTIONS[name].from_rule(binding.default(self.rules)) for name, binding in self.options.items()}

    def class_in(self, options: Mapping[str, Any]) -> int:
        """Gives the class of player that a scenario's options choose."""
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
        """Makes a port that differs from this one as given. An option that is given as None is withdrawn."""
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
