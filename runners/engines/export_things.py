"""Which of a run's mobjs a real engine is given, as the things of a map, and whether the others could matter.

Outside the game the scenario's monsters are not given, since nothing in an engine can keep them passive.
"""

from typing import Any

import numpy as np

from ...scenarios.checked_scenario import CheckedScenario
from ...sim.doom.api import MAP_THING, PLAYER_START, Settings, ThingNumbers
from ..common.traces import trace_of_study
from .engine_limits import START_DEGREES, Omissions

PLACING_KEYS = {"kind", "x", "y", "angle", "input", "count", "spacing", "columns", "scatter"}
OTHER_STARTS = (2, 3, 4, 11)  # for co-operative play and deathmatch
REACH = 192  # A blast's 128 units, a player's radius and one tic's move come to less than this, on either axis.

Row = dict[str, Any]  # of a trace


def scenario_things(
    settings: Settings, numbers: ThingNumbers, starts: list[Row], player: Row, omissions: Omissions
) -> np.ndarray:
    """Gives the player's start and the other things of `[mobjs]`, in their order. `starts` is the trace's tic 0."""
    placed, placeable = [], numbers.scenery | (numbers.monsters if settings.game else {})
    for row in (row for row in starts if row["group"] in settings.mobjs or row is player):
        if row is player or row["kind"] in placeable:
            placed.append((row, PLAYER_START if row is player else placeable[row["kind"]]))
        else:
            sorts = "a map's things" if settings.game else "scenery"
            omissions.add(f"mobjs.{row['group']}", f"it holds only {sorts} and one player")
    things = np.zeros(len(placed), MAP_THING)
    for index, (row, number) in enumerate(placed):
        things[["x", "y", "type"]][index] = round(row["x"]), round(row["y"]), number
        given = settings.mobjs[row["group"]].model_fields_set if row["group"] in settings.mobjs else set()
        for axis in "xy":
            is_between = row[axis] % 1 and given & {"x", "y", "count"}
            omissions.add(f"mobjs.{row['group']}.{axis}", "things start at whole units", when=bool(is_between))
        if settings.game and row is not player:
            things["angle"][index] = round(row["angle"] / START_DEGREES) * START_DEGREES % 360
            reason = f"things face multiples of {START_DEGREES} degrees"
            omissions.add(f"mobjs.{row['group']}.angle", reason, when=row["angle"] % START_DEGREES)
        for key in sorted(given - PLACING_KEYS):
            omissions.add(f"mobjs.{row['group']}.{key}", "things start as their kind does")
    return things


def simulated_things(things: np.ndarray, numbers: ThingNumbers, settings: Settings) -> np.ndarray:
    """Marks the map's things that a run has."""
    if settings.map and settings.map.things is not False:
        return np.ones(len(things), bool) if settings.has_monsters else ~is_monster(things, numbers)
    is_kept = np.isin(things["type"], [*numbers.point_pushers.values(), *OTHER_STARTS])
    is_kept[np.flatnonzero(things["type"] == PLAYER_START)[-1:]] = True
    return is_kept


def is_monster(things: np.ndarray, numbers: ThingNumbers) -> np.ndarray:
    return np.isin(things["type"], list(numbers.monsters.values()))


def _groups_within_reach(study: CheckedScenario, player: str, path: np.ndarray) -> set[str]:
    groups = set()
    for piece in trace_of_study(study):
        tics = np.minimum(piece["tic"].to_numpy(), len(path) - 1)
        gaps = np.column_stack([piece["x"].to_numpy(), piece["y"].to_numpy()]) - path[tics, :2]
        is_near = (np.abs(gaps).max(axis=1) < REACH) & (piece["mobj"].to_numpy() != player)
        groups.update(piece["group"].filter(is_near).unique().to_pylist())
    return groups


def harmless_keys(
    study: CheckedScenario, settings: Settings, numbers: ThingNumbers, starts: list[Row], player: Row, path: np.ndarray
) -> set[str]:
    """Gives the keys that cannot matter to a player on an empty floor, whatever the engine's physics.

    They are those of mobjs that never come within reach, and of the events and kinds that concern only such mobjs.
    A monster that no event directs is not among them, since in an engine it would wake and come after the player.
    """
    near = _groups_within_reach(study, player["mobj"], path)
    directed = {(event.mobj or player["group"]).partition("[")[0].lower() for event in settings.events}
    monsters = {row["group"] for row in starts if row["kind"] in numbers.monsters.keys() | settings.kinds.keys()}
    awake = {group for group in monsters if group.lower() not in directed}
    keys = {f"mobjs.{group}" for group in settings.mobjs.keys() - near - awake}
    if not near and player["group"].lower() not in directed:
        keys.add("events")
    if not near and player["kind"] not in settings.kinds:
        keys.add("kinds")
    return keys
