"""Some mobjs' states tic by tic, and the levels that they are in. They come from the trace, or from running again."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ...sim.errors import InputError
from ...sim.model import Plan, Scene
from ..reading import Results
from ..shards import TRACE
from ..viewing.film import filmed
from .rows import Row, Rows
from .triggers import Trigger, first_triggers

MOST_RUNS, MOST_MAPS, MOST_PATHS, MOST_POINTS = 60, 12, 400, 100_000
LEAST_OF_CROWDS = 100  # Crowds get this many paths, however many the named mobjs take.
MOST_RERUNS, FEWEST_RERUNS, MOBJ_TICS_IN_RERUNS, FRAMES_IN_RERUNS = 24, 4, 20_000_000, 12_000
STATES = ("x", "y", "z", "angle", "health")

Planner = Callable[[int], Plan | None]  # It gives the plan of one run, or None if the scenario's files have changed.


@dataclass(frozen=True)
class Courses:
    """A course is a row of outcomes, with its run's "scene", and an array for "tic" and for each of `STATES`."""

    levels: list[tuple[Scene | None, list[Row]]]  # These are the different levels, each with its courses.
    omissions: list[str]
    triggers: list[Trigger] = field(default_factory=list)
    runs_for_triggers: int = 0  # So many runs were searched for those.

    @property
    def all(self) -> list[Row]:
        return [course for _, own in self.levels for course in own]


def common_scene(scenes: list[Any]) -> Scene | None:
    """Gives what some scenes with the same lines agree on. A floor that is ice in some and never mud counts as ice."""
    if not (first := scenes[0]):
        return None
    if any((one.goal_box, one.goal_lines) != (first.goal_box, first.goal_lines) for one in scenes):
        first = replace(first, goal_box=None, goal_lines=())
    if not first.sectors:
        return first
    usual, frictions = first.sectors.usual_friction, np.array([one.sectors.frictions for one in scenes])
    low, high = frictions.min(axis=0), frictions.max(axis=0)
    pushes = {}
    for name, own in first.sectors.pushes.items():
        ways = np.sign([one.sectors.pushes[name] for one in scenes])
        pushes[name] = own * (ways == ways[0]).all(axis=(0, 2))[:, np.newaxis]
    frictions = np.select([low >= usual, high <= usual], [high, low], usual)
    return replace(first, sectors=first.sectors._replace(frictions=frictions, pushes=pushes))


def _levels(runs: list[int], plan_of: Planner) -> list[dict[int, Scene | None]]:
    """Gives the first few different levels, each as the scenes of its runs."""
    levels: dict[bytes | None, dict[int, Scene | None]] = {}
    for run in runs:
        scene = plan.scene() if (plan := plan_of(run)) else None
        shape = scene and (scene.faces.corners if scene.faces else scene.lines).tobytes()
        if shape in levels or len(levels) < MOST_MAPS:
            levels.setdefault(shape, {})[run] = scene
    return sorted(levels.values(), key=min)


def _stored(results: Results, chosen: list[Row]) -> tuple[list[Row], int]:
    """Gives each chosen row with its course, and the tics between its points. A course keeps its last point."""
    given = {"runs": [row["run"] for row in chosen], "mobjs": [row["mobj"] for row in chosen]}
    with results._connected(TRACE, runs=sorted(set(given["runs"]))) as (connection, _):
        connection.execute(
            """CREATE TEMPORARY TABLE ends AS SELECT run, mobj, min(tic) AS first, max(tic) AS last
            FROM stored JOIN (SELECT unnest($runs) AS run, unnest($mobjs) AS mobj) USING (run, mobj) GROUP BY ALL""",
            given,
        )
        stride = int(connection.execute("SELECT sum(last - first) FROM ends").fetchall()[0][0] or 0) // MOST_POINTS + 1
        lists = ", ".join(f"list({name} ORDER BY tic) AS {name}" for name in ("tic", *STATES))
        sql = f"""SELECT run, mobj, {lists}
            FROM stored JOIN ends USING (run, mobj) WHERE (tic - first) % {stride} = 0 OR tic = last GROUP BY ALL"""
        found = {
            (course["run"], course["mobj"]): {name: np.array(course[name]) for name in ("tic", *STATES)}
            for course in connection.sql(sql).to_arrow_table().to_pylist()
        }
    return [row | course for row in chosen if (course := found.get((row["run"], row["mobj"])))], stride


def _rerun(results: Results, chosen: list[Row], plan_of: Planner) -> tuple[list[Row], int]:
    lengths, found = {}, {}
    for run in dict.fromkeys(row["run"] for row in chosen):
        if not (plan := plan_of(run)):
            raise InputError(f"{results.path}: it has no trace, and its scenario cannot be run again.")
        lengths[run] = plan, int(plan.outcomes(vector=True).columns["last_tic"].data.max(initial=0))
    points = sum(lengths[row["run"]][1] for row in chosen)
    stride = max(points // MOST_POINTS, sum(last for _, last in lengths.values()) // FRAMES_IN_RERUNS) + 1
    for run, (plan, last) in lengths.items():
        film, wanted = (
            filmed(plan, [*range(0, last, stride), last]),
            {row["mobj"] for row in chosen if row["run"] == run},
        )
        for index, name in enumerate(film.mobjs.names):
            if name in wanted:
                found[run, name] = (course := film.tracks.course(index)) | {"tic": film.tics[course["frame"]]}
    return [row | course for row in chosen if (course := found.get((row["run"], row["mobj"])))], stride


def _affordable_reruns(plan: Plan | None) -> int:
    if not plan:
        return 0
    return min(MOST_RERUNS, max(MOBJ_TICS_IN_RERUNS // max(plan.rows_per_world * plan.tics, 1), FEWEST_RERUNS))


def _dolls(triggers: list[Trigger], drawn: list[Row]) -> list[Row]:
    """Makes a row for each mobj that sets off a line and has no course, since a voodoo doll has no outcomes."""
    known, of_run = {(one["run"], one["mobj"]) for one in drawn}, {one["run"]: one for one in drawn}
    missing = dict.fromkeys((one.run, one.mobj) for one in triggers if one.mobj.startswith("thing["))
    return [
        of_run[run] | {"mobj": mobj, "group": "voodoo doll", "is_named": True}
        for run, mobj in missing
        if run in of_run and (run, mobj) not in known
    ]


def courses_of(results: Results, rows: Rows, plan_of: Planner, *, adds_dolls: bool = True) -> Courses:
    """In each run that it takes, it keeps every mobj that has a name of its own."""
    all_runs, all_paths, named_in_a_run = rows.path_counts()
    most_runs = min(max(MOST_PATHS // max(named_in_a_run, 1), 1), MOST_RUNS)
    has_trace, reruns = results.manifest["trace"], _affordable_reruns(plan_of(rows.some_runs(1)[0]))
    levels = _levels(rows.some_runs(most_runs if has_trace or not reruns else min(most_runs, reruns)), plan_of)
    runs = [run for scenes in levels for run in scenes]
    chosen = rows.some_paths(runs, max(MOST_PATHS - named_in_a_run * len(runs), LEAST_OF_CROWDS))
    drawn, stride = _stored(results, chosen) if has_trace else _rerun(results, chosen, plan_of)
    plans = {run: plan for run in runs[:reruns] if (plan := plan_of(run))}
    triggers = [one for run, plan in plans.items() for one in first_triggers(run, plan)]
    dolls = _rerun(results, _dolls(triggers, drawn), plan_of)[0] if adds_dolls else []
    of_levels = [
        (common_scene(list(scenes.values())), own)
        for scenes in levels
        if (own := [one | {"scene": scenes[one["run"]]} for one in drawn + dolls if one["run"] in scenes])
    ]
    if not of_levels:
        raise InputError(f"{results.path}: its trace has no rows of these mobjs.")
    omissions = []
    if len(drawn) < all_paths:
        count = len({course["run"] for course in drawn})
        of_runs = f", from {count:,} of {all_runs:,} runs" if count < all_runs else ""
        omissions.append(
            f"It shows {len(drawn):,} of {all_paths:,} paths{of_runs}. Choose others with --where or --mobj."
        )
    if stride > 1:
        omissions.append(f"A path has a point for every {stride:,} tics, so it may cut corners.")
    if any(scene is None for scene, _ in of_levels):
        omissions.append("The map is left out, since its file has changed or cannot be read.")
    if triggers and len(plans) < len(runs):
        omissions.append(f"Lines that are set off, and voodoo dolls, are from only {len(plans):,} of these runs.")
    return Courses(of_levels, omissions, triggers, len(plans))
