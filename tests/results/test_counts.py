"""Every mean says how many values it has, every figure says what it leaves out, and rounding is not a change."""

from pathlib import Path

import duckdb
import numpy as np
import pytest
from commands import answer, command
from mobjsim.results import open_results
from mobjsim.results.figures.choosing import gallery
from mobjsim.results.measures import change_of, is_rounding
from mobjsim.runners import run
from mobjsim.runners.cli.figures import planner
from mobjsim.scenarios import load
from support import RUNNER, scenario

SWITCH = "options.variable_friction"


@pytest.fixture(scope="module")
def race(tmp_path_factory):
    """Mud keeps some of the runners from the goal."""
    sweep = {SWITCH: [False, True], "mobjs.runner.x": [0, 200, 400, 590], "floor.length": [20, 60, 160], "repeats": 2}
    settings = scenario(tics=60, goal={"west": 600}, sweep=sweep)
    return run(settings, tmp_path_factory.mktemp("race") / "out")


def arrivals(race):
    """Gives goal_tic without mud and with it, for each pair."""
    tics = race.outcomes()["goal_tic"].to_pylist()
    before, after = tics[:24], tics[24:]
    assert None not in before and 0 < after.count(None) < 24
    return before, after


def chart(results, by, outcomes):
    with gallery(results, None, None, outcomes, []) as figures:
        return figures.first(figures.by(by))


def test_show_counts_the_values_of_a_mean(race):
    before, after = arrivals(race)
    arrived = [tic for tic in after if tic is not None]
    line = f"show '{race.path}' --by {SWITCH} --columns goal_tic"
    shown = answer(line)
    assert shown[0].pop("caveats") == race.caveats
    assert shown == [
        {SWITCH: False, "rows": 24, "goal_tic": pytest.approx(np.mean(before)), "goal_tic_count": 24},
        {SWITCH: True, "rows": 24, "goal_tic": pytest.approx(np.mean(arrived)), "goal_tic_count": len(arrived)},
    ]
    header, _, _, last = command(line).stdout.strip().splitlines()[:4]
    assert (header.split()[-1], last.split()[-1]) == ("goal_tic_count", str(len(arrived)))


def test_compare_counts_the_values_gained_and_lost(race):
    before, after = arrivals(race)
    gaps = [late - early for early, late in zip(before, after, strict=True) if late is not None]
    lost = after.count(None)
    for baseline, wanted in (False, (0, lost, np.mean(gaps))), (True, (lost, 0, -np.mean(gaps))):
        comparison = race.compare(SWITCH, baseline=baseline)
        (row,) = (row for row in comparison.changes.to_pylist() if row["outcome"] == "goal_tic")
        assert (row["gained"], row["lost"], row["mean"], row["both"]) == pytest.approx((*wanted, len(gaps)))
        assert comparison.ranking["lost"][0].as_py() == sum(comparison.changes["lost"].to_pylist())
    lines = [line.split() for line in command(f"compare '{race.path}' --by {SWITCH}").stdout.splitlines()]
    shown = dict(
        zip(
            next(line for line in lines if "outcome" in line),
            next(line for line in lines if "goal_tic" in line),
            strict=False,
        )
    )
    assert (shown["gained"], shown["lost"], shown["both"]) == ("0", str(lost), str(len(gaps)))
    assert {"gained", "lost"} <= set(
        command(f"compare '{race.path}'").stdout.partition("\nkey ")[2].splitlines()[0].split()
    )


def test_figures_count_the_values_of_their_means(race):
    lost = arrivals(race)[1].count(None)
    title = chart(race, [SWITCH], ["goal_tic"]).figure.axes[0].get_title()
    assert title.endswith(f"0 gained a value, {lost} lost one, {24 - lost} have both")

    (strip,) = chart(race, ["seed"], ["goal_tic"]).figure.axes[0].child_axes
    counts = race.select(by=[SWITCH, "mobjs.runner.x", "seed"], columns="goal_tic")["goal_tic_count"].to_pylist()
    assert [count for line in strip.lines for count in line.get_ydata()] == counts
    assert f"{lost} of 48 rows have no value" in strip.get_title()

    assert chart(race, ["mobjs.runner.x"], ["x"]).figure.axes[0].get_title() == "means of 2 values"


def test_a_heat_map_has_its_counts_beside_it(race):
    where = f"not ({SWITCH} and seed = (select min(seed) from results) and floor.length = 20)"
    with gallery(race, None, where, ["x"], []) as figures:
        drawn = figures.first(figures.by(["floor.length", "mobjs.runner.x"]))
    assert drawn.figure.axes[3].collections[0].get_array().tolist() == [[1, 2, 2]] * 4
    assert f"Only the rows where {where} are shown." in drawn.omissions


def test_angles_are_averaged_as_directions():
    results = run(scenario(tics=1, sweep={"mobjs.runner.angle": [315, 45]}), "out")
    assert results.select(by="mobj", columns="angle")["angle"].to_pylist() == [0]
    assert [row["mean"] for row in results.compare().changes.to_pylist() if row["outcome"] == "angle"] == [90]


@pytest.mark.parametrize(
    ("before", "after", "is_change"),
    [
        (7.3, 7.3 + 5.6e-14, False),
        (0.0, -0.0, False),
        (0, 2**-16, True),
        (1e9, 1e9 + 2**-16, True),
        (1, 1.000001, True),
    ],
)
def test_rounding_is_less_than_any_step_of_fixed_point(before, after, is_change):
    (change,) = duckdb.execute(f"SELECT {change_of('x', '$1', '$2')}", [before, after]).fetchone()
    assert (change != 0, not is_rounding(before, after)) == (is_change, is_change)


def test_rounding_of_doubles_is_not_a_change():
    results = run(load("lomm-corners"), "out")
    cylinders, boxes = np.split(results.outcomes()["top_speed"].to_numpy(), 2)
    gaps = np.abs(boxes - cylinders)
    changed = int((gaps > 1e-9).sum())
    assert changed < (gaps > 0).sum()
    (row,) = (row for row in results.compare("options.body").changes.to_pylist() if row["outcome"] == "top_speed")
    assert row["changed"] == changed
    with gallery(results, None, None, ["top_speed"], []) as figures:
        assert next(figures.sections()["Pairs"]).figure.axes[0].get_title() == f"{changed} of 20 pairs changed"


def paths_of(where=None, mobjs=()):
    with gallery(open_results("out"), planner(Path("out")), where, [], mobjs) as figures:
        drawn = figures.first(figures.paths())
    return drawn, [text.get_text() for text in drawn.figure.legends[0].texts]


def test_paths_keep_named_mobjs_and_say_what_is_left_out():
    crowds = {"imps": {"kind": "imp", "y": 900, "count": 900}, "few": {"kind": "imp", "y": -900, "count": 2}}
    run(scenario(tics=2, mobjs=crowds | {"runner": RUNNER | {"x": -3000}}), "out", trace=True)
    drawn, labels = paths_of()
    assert labels == ["runner", "few", "imps"]
    assert drawn.omissions == ["It shows 400 of 903 paths. Choose others with --where or --mobj."]
    assert answer("plot out --paths --out a.svg")["omissions"] == drawn.omissions
    assert "400 of 903 paths" in Path("a.svg").read_text("utf-8")
    assert paths_of(mobjs=["imps", "imps[77]"])[1] == ["imps[77]", "imps"]

    drawn, labels = paths_of(where="mobj = 'imps[5]'")
    assert np.isnan(drawn.figure.axes[0].lines[0].get_xdata()).sum() == 1  # Each path ends in one gap.


@pytest.mark.parametrize(("runs", "omissions"), [(3, []), (13, ["It shows 12 of 13 paths, from 12 of 13 runs"])])
def test_paths_have_a_panel_for_each_map(runs, omissions):
    wall = {"shape": "box", "x": 5, "length": 1, "width": 1, "height": 1}
    sweep = {"solids.wall.width": list(range(1, runs + 1))}
    run(scenario(port="lomm", tics=2, solids={"wall": wall}, sweep=sweep), "out", trace=True)
    drawn, _ = paths_of()
    assert len(drawn.figure.axes) == min(runs, 12)
    assert [sentence.partition(".")[0] for sentence in drawn.omissions] == omissions


def test_the_footer_and_the_legend_cover_nothing(race):
    figure = chart(race, ["mobjs.runner.x"], ["x"]).figure
    figure.draw_without_rendering()
    footer, legend = figure.texts[-1].get_window_extent(), figure.legends[0].get_window_extent()
    assert 0 <= footer.y0 < footer.y1 <= legend.y0 < legend.y1 <= figure.axes[0].get_tightbbox().y0


def test_a_missile_that_is_fired_in_one_run_gains_or_loses_every_outcome():
    shot = {"op": "missile", "tic": 5, "mobj": "ball", "kind": "fireball", "from": "imp", "target": "runner"}
    mobjs = {"runner": {"kind": "player"}, "imp": {"kind": "imp", "x": 900}}
    results = run(scenario(mobjs=mobjs, events=[shot], sweep={"tics": [2, 9, 3], "repeats": 2}), "out")
    for baseline, wanted in (2, {"9": (2, 2, 0, 0)}), (9, {"2": (2, 0, 2, 0), "3": (2, 0, 2, 0)}):
        rows = results.compare("tics", baseline=baseline).changes.to_pylist()
        of_ball = [row for row in rows if (row["kind"], row["outcome"]) == ("fireball", "x")]
        assert {row["value"]: (row["changed"], row["gained"], row["lost"], row["both"]) for row in of_ball} == wanted
    (ranked,) = results.compare("tics").ranking.to_pylist()
    assert (ranked["pairs"], ranked["mean_shift_count"]) == (10, 8)
