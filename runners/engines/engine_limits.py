"""What a real engine can be given, and a player's options, start and input cut down to that."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...sim.doom.api import COMMAND, DemoInput, Port, Settings, Step, buttons_of_step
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

    def described(self, but: Collection[str] = ()) -> list[str]:
        """Gives a phrase for each reason, with its keys."""
        groups = {reason: [key for key in keys if key not in but] for reason, keys in self.by_reason.items()}
        return [f"{listing(keys)} ({reason})" for reason, keys in groups.items() if keys]


@dataclass(frozen=True)
class EngineLimits:
    name: str  # such as "a demo for boom"
    options: Collection[str]
    turn_step: int
    fastest_move: int = 127  # In a demo, -128 is the end marker.
    has_fly: bool = True
    turns_at_once: bool = True  # The first tic's turn can then make up the starting angle.
    takes_demos: bool = True  # Otherwise it takes commands, without their buttons.

    def options_of(self, given: dict[str, Any], usual: dict[str, Any], omissions: Omissions) -> dict[str, Any]:
        """Keeps the options that both the engine and the port have. `usual` are the port's defaults."""
        values = {name: value for name, value in given.items() if name in usual}
        for name in (name for name in values if name not in self.options):
            omissions.add(f"options.{name}", "it has no such option", when=values[name] != usual[name])
        return {name: value for name, value in values.items() if name in self.options}

    def start_of(self, angle: float, own: int | None, key: str, omissions: Omissions) -> tuple[int, int]:
        """Gives the degrees of a player's start, and the turn that the first tic must add to them.

        `own` is the angle of the map's own start. It is kept if a turn can make up the difference.
        """
        degrees = round(angle / START_DEGREES) * START_DEGREES % 360
        degrees = own if own is not None and own % START_DEGREES == 0 and self.turns_at_once else degrees
        step = self.turn_step if self.turns_at_once else TURN_UNITS * START_DEGREES // 360
        turn = ((angle - degrees + 180) % 360 - 180) / 360 * TURN_UNITS
        fitted = round(turn / step) * step
        least, nearest = 360 * step / TURN_UNITS, (degrees + 360 * fitted / TURN_UNITS) % 360
        omissions.add(key, f"it starts at multiples of {least:.15g} degrees, such as {nearest:.17g}", when=turn % step)
        return degrees, fitted

    def fitted(self, commands: np.ndarray, key: str, omissions: Omissions) -> np.ndarray:
        fitted, most = commands.copy(), self.fastest_move
        fitted["turn"] -= commands["turn"] % self.turn_step
        fitted["fly"] *= self.has_fly
        fitted["buttons"] *= self.takes_demos
        reasons = {"turn": f"its turns are multiples of {self.turn_step}", "fly": "it has no fly"}
        reasons["buttons"] = "it takes no firing or using"
        for name in "forward", "side":
            fitted[name], reasons[name] = np.clip(commands[name], -most, most), f"its moves are from -{most} to {most}"
        for name, reason in reasons.items():
            omissions.add(key, reason, when=fitted[name] != commands[name])
        return fitted


def commands_of(steps: list[Step] | DemoInput, settings: Settings, port: Port) -> np.ndarray:
    """Gives a command for each tic, without the keys that the port ignores."""
    commands, tic = np.zeros(settings.tics, COMMAND), 0
    if isinstance(steps, DemoInput):
        recorded = steps.demo.commands[: settings.tics]
        for name in {"forward", "side", "turn", "buttons"} | ({"jump", "fly"} & port.abilities):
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
            buttons_of_step(step, port),
        )
        tic += step.tics
    return commands
