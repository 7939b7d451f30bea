"""What can be said to a real engine, and a player's options, start and input as far as they can be said."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...sim.doom.api import COMMAND, DemoInput, Step
from ...sim.doom.ports.port import Port
from ...sim.doom.setup.settings import Settings
from ...sim.errors import listing

TURN_UNITS = 65536  # to a whole turn
START_DEGREES = 45  # a player's start faces a multiple of this


@dataclass
class Omissions:
    """The keys of a scenario that an engine is not given, by the reason."""

    by_reason: dict[str, list[str]] = field(default_factory=dict)

    def add(self, key: str, reason: str, *, when: Any = True) -> None:
        if np.any(when) and key not in self.by_reason.setdefault(reason, []):
            self.by_reason[reason].append(key)

    @property
    def keys(self) -> list[str]:
        return [key for keys in self.by_reason.values() for key in keys]

    def __str__(self) -> str:
        return "; ".join(f"{listing(keys)} ({reason})" for reason, keys in self.by_reason.items())


@dataclass(frozen=True)
class EngineLimits:
    name: str  # such as "a demo for boom"
    options: Collection[str]
    turn_step: int
    fastest_move: int = 127  # a demo takes -128 for its end
    has_fly: bool = True
    turns_at_once: bool = True  # so the first tic's turn can make up the starting angle

    def options_of(self, settings: Settings, usual: dict[str, Any], omissions: Omissions) -> dict[str, Any]:
        """Those given that both it and the port have. `usual` are the port's defaults."""
        values = {name: value for name, value in settings.options.items() if name in usual}
        for name in (name for name in values if name not in self.options):
            omissions.add(f"options.{name}", "it has no such option", when=values[name] != usual[name])
        return {name: value for name, value in values.items() if name in self.options}

    def start_of(self, angle: float, key: str, omissions: Omissions) -> tuple[int, int]:
        """The degrees of a player's start, and the turn that the first tic must add to them."""
        degrees = round(angle / START_DEGREES) * START_DEGREES
        step = self.turn_step if self.turns_at_once else TURN_UNITS * START_DEGREES // 360
        turn = (angle - degrees) / 360 * TURN_UNITS
        omissions.add(key, f"it starts at multiples of {360 * step / TURN_UNITS:.15g} degrees", when=turn % step)
        return degrees % 360, round(turn / step) * step

    def fitted(self, commands: np.ndarray, key: str, omissions: Omissions) -> np.ndarray:
        fitted, most = commands.copy(), self.fastest_move
        fitted["turn"] -= commands["turn"] % self.turn_step
        fitted["fly"] *= self.has_fly
        reasons = {"turn": f"its turns are multiples of {self.turn_step}", "fly": "it has no fly"}
        for name in "forward", "side":
            fitted[name], reasons[name] = np.clip(commands[name], -most, most), f"its moves are from -{most} to {most}"
        for name, reason in reasons.items():
            omissions.add(key, reason, when=fitted[name] != commands[name])
        return fitted


def commands_of(steps: list[Step] | DemoInput, settings: Settings, port: Port) -> np.ndarray:
    """One for each tic, without the keys that the port ignores."""
    commands, tic = np.zeros(settings.tics, COMMAND), 0
    if isinstance(steps, DemoInput):
        recorded = steps.demo.commands[: settings.tics]
        for name in {"forward", "side", "turn"} | ({"jump", "fly"} & port.abilities):
            commands[name][: len(recorded)] = recorded[name]
        return commands
    moves = port.moves[port.class_in(settings.options)]
    for step in steps:
        forward, side = moves[step.move] if step.move else (0, 0)
        commands[tic : tic + step.tics] = (
            forward if step.forward is None else step.forward,
            side if step.side is None else step.side,
            step.turn,
            step.jump * ("jump" in port.abilities),
            step.fly * ("fly" in port.abilities),
            0,
        )
        tic += step.tics
    return commands
