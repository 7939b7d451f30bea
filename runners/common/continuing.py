"""A scenario whose player goes on with other input from some tic."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from ...scenarios.checked_scenario import CheckedScenario
from ...sim.doom import api as doom
from ...sim.errors import InputError
from ...sim.registry import completed
from ..engines.engine_limits import commands_of

Steps = list[dict[str, Any]]  # These are as a scenario writes them.


def joined(steps: Iterable[dict[str, Any]]) -> Steps:
    """Joins neighbours that have the same command, and drops steps of no tics."""
    whole: Steps = []
    for step in (step for step in steps if step["tics"]):
        if whole and whole[-1] | {"tics": 0} == step | {"tics": 0}:
            whole[-1] = step | {"tics": whole[-1]["tics"] + step["tics"]}
        else:
            whole.append(step)
    return whole


def length_of(steps: Steps) -> int:
    return sum(step["tics"] for step in steps)


def _cut(steps: Steps, tics: int) -> Steps:
    """Gives exactly so many tics. After its input, a player presses nothing."""
    kept = []
    for step in [*steps, {"tics": tics}]:
        kept.append(step | {"tics": min(int(step["tics"]), tics)})
        tics -= kept[-1]["tics"]
    return joined(kept)


def _settings_and_entry(study: CheckedScenario, player: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The settings include what a demo's header supplies. A map's own player is given an entry."""
    settings = completed({key: value for key, value in study.document.items() if key != "sweep"}, study.files, [])
    crowd, is_member, _ = player.partition("[")
    if is_member and crowd in settings.get("mobjs", {}):
        raise InputError(f"{study.source}: {player} shares its input with the rest of {crowd}. Give it its own entry.")
    return settings, settings.get("mobjs", {}).get(player, {"kind": "player"})


def first_steps(study: CheckedScenario, player: str, tics: int) -> Steps:
    """Gives what the player does in the first tics of a study that has one run."""
    given = _settings_and_entry(study, player)[1].get("input", [])
    return _cut(doom.steps_of(given.demo.commands[:tics]) if isinstance(given, doom.DemoInput) else given, tics)


def _longer_demo(study: CheckedScenario, given: doom.DemoInput, tics: int, steps: Steps) -> doom.DemoInput:
    """It stays a demo, with its header and its pauses, since random numbers can depend on both."""
    demo, settings = given.demo, study.settings()
    played = demo.played_tics[:tics]
    later = [doom.Step(**step) for step in [{"tics": tics - len(played)}, *steps]]
    whole = settings.model_copy(update={"tics": sum(step.tics for step in later)})
    commands = commands_of(later, whole, doom.port_named(str(settings.port)))
    records = np.concatenate([demo.records[: played.max(initial=-1) + 1], commands])
    return doom.DemoInput(given.path, replace(demo, records=records))


def continued(study: CheckedScenario, player: str, tics: int, steps: Steps) -> CheckedScenario:
    """Gives the run in which the player follows its own input for so many tics, and which ends after the steps."""
    settings, entry = _settings_and_entry(study, player)
    given = entry.get("input", [])
    whole = _longer_demo(study, given, tics, steps) if isinstance(given, doom.DemoInput) else _cut(given, tics) + steps
    mobjs = settings.get("mobjs", {}) | {player: entry | {"input": whole}}
    document = settings | {"tics": tics + length_of(steps), "mobjs": mobjs}
    return CheckedScenario(document, {}, study.source, study.files, lenient=study.is_lenient)
