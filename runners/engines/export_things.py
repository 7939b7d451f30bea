"""Which of a run's mobjs a real engine is given, as the things of a map. Monsters never are, since they would wake."""

from typing import Any

import numpy as np

from ...sim.doom.formats.things import PLAYER_START, SKILL_BITS, THING
from ...sim.doom.setup.settings import Settings
from ...sim.doom.setup.template import WorldTemplate
from .engine_limits import Omissions

STARTING_STATE = ("z", "momx", "momy", "momz", "health")

Row = dict[str, Any]  # of a trace


def _scenery_number(blueprint: WorldTemplate, kind: str) -> int | None:
    facts = blueprint.port.kinds.get(kind)
    return None if not facts or facts.is_monster or facts.is_missile or facts.is_player else facts.number


def scenario_things(
    blueprint: WorldTemplate, settings: Settings, starts: list[Row], player: str, omissions: Omissions
) -> np.ndarray:
    """The player's start, and then the scenery of `[mobjs]`. `starts` is the trace's tic 0."""
    placed = [(row, PLAYER_START) for row in starts if row["mobj"] == player]
    for row in (row for row in starts if row["group"] in settings.mobjs and row["mobj"] != player):
        if number := _scenery_number(blueprint, row["kind"]):
            placed.append((row, number))
        else:
            omissions.add(f"mobjs.{row['group']}", "it holds only scenery and one player")
    things = np.zeros(len(placed), THING)
    for index, (row, number) in enumerate(placed):
        things[["x", "y", "type"]][index] = round(row["x"]), round(row["y"]), number
        for axis in "xy":
            omissions.add(f"mobjs.{row['group']}.{axis}", "things start at whole units", when=row[axis] % 1)
        for key in STARTING_STATE:
            is_given = getattr(settings.mobjs.get(row["group"]), key, None) is not None
            omissions.add(f"mobjs.{row['group']}.{key}", "things start as their kind does", when=is_given)
    return things


def map_things(
    blueprint: WorldTemplate, settings: Settings, skill: int, starts: list[Row], omissions: Omissions
) -> np.ndarray:
    """Those that the run spawns. Point pushers have no rows unless the others do."""
    things, kinds = blueprint.level.things, blueprint.port.kinds
    sources = [facts.number for facts in kinds.values() if facts.point_push and facts.number]
    is_kept = np.isin(things["type"], sources) & (things["skills"] & SKILL_BITS[skill] != 0)
    for row in (row for row in starts if row["group"] == "thing" and "thing" not in settings.mobjs):
        number = int(row["mobj"].removeprefix("thing[").removesuffix("]"))
        is_kept[number] = row["kind"] in kinds and not kinds[row["kind"]].is_monster
        omissions.add("map.things", "its monsters would wake", when=not is_kept[number])
    return things[is_kept]
