"""Statistics and findings agree with numpy and scipy on the same rows, and the figures with the trace."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from commands import answer, command, write_scenario
from mobjsim.results import open_results
from mobjsim.results.figures.choosing import gallery
from mobjsim.results.findings import findings
from mobjsim.runners import run, simulate
from mobjsim.runners.cli.figures import planner
from mobjsim.scenarios import load
from mobjsim.sim import InputError
from scipy import stats
from support import scenario

SWITCH, SEEDS, IMPS = "options.monster_friction", 5, 60


@pytest.fixture(scope="module")
def chase(tmp_path_factory):
    """Mud slows the imps on their way to the player."""
    imps = {"kind": "imp", "count": IMPS, "scatter": {"width": 1500, "depth": 1500}}
    settings = scenario(
        tics=150,
        floor={"surface": "mud"},
        mobjs={"me": {"kind": "player", "x": 3000}, "imps": imps},
        events=[{"op": "chase", "mobj": "imps", "target": "me"}],
        goal={"west": 300},
        sweep={SWITCH: [False, True], "repeats": SEEDS},
    )
    return run(settings, tmp_path_factory.mktemp("chase") / "out")


def values(chase, name):
    """By side, seed and imp, with NaN for null."""
    return np.array(chase.select(mobj="imps")[name].to_pylist(), float).reshape(2, SEEDS, IMPS)


def student(of_seeds):
    return stats.t.interval(0.95, SEEDS - 1, np.mean(of_seeds), stats.sem(of_seeds))


def chart(folder, draw, *by, columns=(), mobjs=()):
    results = open_results(folder)
    with gallery(results, planner(results.path), None, columns, mobjs, is_by_tic="tic" in by) as figures:
        return next(getattr(figures, draw)(by)).figure


def test_counts_shares_and_percentiles(chase):
    table = chase.select(mobj="imps", by=SWITCH, columns="goal_tic", statistic="count,share,median,p2.5,P100")
    for row, tics in zip(table.to_pylist(), values(chase, "goal_tic"), strict=True):
        arrived = tics[~np.isnan(tics)]
        assert (row["goal_tic_count"], row["goal_tic_share"]) == pytest.approx((arrived.size, arrived.size / tics.size))
        found = [row[f"goal_tic_{name}"] for name in ("median", "p2.5", "p100")]
        assert found == pytest.approx(np.percentile(arrived, [50, 2.5, 100]))
    assert chase.select(columns=["fell", "kind"], statistic="count").to_pylist() == [
        {"rows": 610, "fell": 0, "kind": 610}
    ]


@pytest.mark.parametrize(
    ("statistic", "scale"), [("mean", 1), ("sum", SEEDS * IMPS), ("share", 1), ("count", SEEDS * IMPS)]
)
def test_an_interval_is_students_over_the_seeds(chase, statistic, scale):
    name = "x" if statistic in ("mean", "sum") else "goal_tic"
    rows = chase.select(mobj="imps", by=SWITCH, columns=name, statistic=statistic, intervals=True).to_pylist()
    for row, own in zip(rows, values(chase, name), strict=True):
        of_seeds = (own if name == "x" else ~np.isnan(own)).mean(axis=1) * scale
        assert (row[f"{name}_low"], row[f"{name}_high"]) == pytest.approx(student(of_seeds))


def test_the_interval_of_a_median_is_that_of_the_share_below_it(chase):
    row, own = (
        chase.select(mobj="imps", by=SWITCH, columns="x", statistic="median", intervals=True).to_pylist()[0],
        values(chase, "x")[0],
    )
    shares = [(own <= row[end]).mean() for end in ("x_low", "x_high")]
    assert shares == pytest.approx(student((own <= np.median(own)).mean(axis=1)), abs=2 / own.size)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--statistic p101", "unknown statistic"),
        ("--statistic median --columns kind", "is text, so it has no median"),
        ("--by seed --intervals", "needs several seeds"),
    ],
)
def test_bad_statistics(chase, options, message):
    with pytest.raises(InputError, match=message):
        command(f"show '{chase.path}' {options}")


def test_findings_say_how_many_more_arrived_and_how_much_sooner(chase):
    before, after = values(chase, "goal_tic")
    fewer = (~np.isnan(before)).sum(axis=1) - (~np.isnan(after)).sum(axis=1)
    share, time, distance = chase.compare().findings.to_pylist()
    assert [one["outcome"] for one in (share, time, distance)] == ["goal_tic", "goal_tic", "distance"]
    assert (share["before"], share["after"]) == pytest.approx([np.mean(~np.isnan(one)) for one in (before, after)])
    assert (share["low"], share["high"]) == pytest.approx(student(-fewer / IMPS))
    assert (
        f"of 60 imps reached the goal in a run, against {share['before'] * IMPS:.3g}: {fewer.mean():.3g} fewer ("
        in share["sentence"]
    )
    assert (time["change"], time["pairs"]) == pytest.approx(
        (np.nanmean(after - before), np.isfinite(after - before).sum())
    )
    assert "tics later" in time["sentence"] and "more (" in chase.compare(baseline=True).findings["sentence"][0].as_py()
    assert command(f"compare '{chase.path}'").stdout.splitlines()[1].strip() == share["sentence"]


def test_columns_narrow_a_comparison_and_change_no_figure(chase):
    whole, some = chase.compare().changes.to_pylist(), chase.compare(columns=["HEALTH", "top_speed"])
    assert sorted(some.changes.to_pylist(), key=str) == sorted(
        (row for row in whole if row["outcome"] in ("health", "top_speed")), key=str
    )
    assert some.findings["outcome"].to_pylist() == ["top_speed"]
    constant = {row["outcome"]: (row["both"], row["mean"]) for row in whole if row["kind"] == "imp"}
    assert (constant["health"], constant["death_tic"], constant["ending"]) == ((300, 0), (0, None), (300, None))


def test_one_command_runs_and_compares_a_scenario():
    hit = 'events = [{ op = "damage", mobj = "runner", amount = 50 }]'
    write_scenario(hit, tics=5)
    found = answer("compare my --set events.0.amount=50,150 --out a.png")
    assert found["findings"][0]["sentence"] == "runner died only with 150."
    assert sorted(path.name for path in Path().iterdir()) == ["a.png", "my.toml"]


def test_the_share_reached_against_time(chase):
    (axes,) = chart(chase.path, "by", "tic", columns=["goal_tic"]).axes
    for line, tics in zip(axes.lines, values(chase, "goal_tic"), strict=True):
        assert line.get_xdata()[-1] == 150
        assert line.get_ydata()[1:] == pytest.approx([(tics <= tic).mean() for tic in line.get_xdata()[1:]])


def test_a_density_map_holds_the_whole_crowd(chase):
    first, second, _ = chart(chase.path, "density").axes
    assert [axes.collections[-1].get_array().sum() for axes in (first, second)] == pytest.approx([IMPS, IMPS])


def test_a_report_leads_with_findings_and_has_pictures_without_a_trace(chase):
    titles = answer(f"report '{chase.path}' --out a.html --columns goal_tic")["figures"]
    assert titles[:3] == ["The share that has reached the goal, by tic", "Where imps ended", "Paths in 10 runs"]
    html = Path("a.html").read_text("utf-8")
    assert html.index("imps reached the goal in a run") < html.index("<svg") < html.index("<details><summary>Manifest")


@pytest.mark.parametrize("trace", [False, True])
def test_curves_against_time_and_side_views_are_the_trace(trace):
    study = load("lomm-diagonal-wall", {"solids.wall.yaw": 45})
    run(study, "out", trace=trace)
    heights = simulate(study, trace=True)["z"].to_numpy().reshape(2, -1, 2)[:, :, 1]
    by_tic, side = chart("out", "by", "tic", columns=["z"], mobjs=["jumper"]), chart("out", "side_views")
    for lines in by_tic.axes[0].lines, side.axes[0].lines[::3]:
        assert [line.get_ydata()[:-1].tolist() for line in lines] == heights.tolist()
        assert [line.get_color() for line in lines] == ["C0", "C1"]
    assert side.axes[0].get_xlabel() == "along 45\N{DEGREE SIGN} (metres)"


def test_many_courses_against_time_become_their_mean(chase):
    axes = chart(chase.path, "by", "tic", columns=["health"], mobjs=["imps"]).axes[0]
    assert [set(line.get_ydata()) for line in axes.lines] == [{60}, {60}]


def test_opposite_effects_are_not_pooled():
    def distances(surfaces):
        sweep = {"options.variable_friction": [False, True], "floor.length": surfaces}
        found = run(scenario(sweep=sweep), "out", overwrite=True).compare("options.*", columns="distance").findings
        return [(row["where"], row["change"] > 0) for row in found.to_pylist()]

    assert distances([70, 160]) == [("floor.length = 70", False), ("floor.length = 160", True)]
    assert distances([70, 80]) == [(None, False)]


def test_a_dolls_script_is_drawn_and_listed():
    run(load("doll-script"), "out")
    axes = chart("out", "paths").axes[0]
    assert [text.get_text() for text in axes.texts][1:] == ["tic 155: line 6 (type 2)", "tic 391: line 7 (type 52)"]
    assert axes.get_xlim()[1] > 344  # The doll ends there, though it has no row.
    answer("report out --out a.html")
    html = Path("a.html").read_text("utf-8")
    assert "The level ended at tic 391." in html and "<td>6</td><td>2</td><td>155</td><td>3 of 3</td>" in html


def test_curves_by_an_outcome():
    run(load("lomm-drops", {"mobjs.faller.z": [15.0, 16.0]}), "out")
    figure = chart("out", "by", "mobjs.faller.z", "body_part", columns=["fall_damage"])
    labels = [text.get_text().removeprefix("body_part = ") for text in figure.legends[0].texts]
    damages = dict(zip(labels, (line.get_ydata()[0] for line in figure.axes[0].lines), strict=True))
    assert damages == pytest.approx({"head": 75, "torso": 60, "arm": 48, "leg": 51})
    assert sorted(
        chart("out", "by", "body_part", columns=["fall_damage"]).axes[0].lines[0].get_ydata()
    ) == pytest.approx([48, 51, 60, 75])


def test_a_share_cannot_change_by_more_than_the_whole():
    """Two of three seeds die only at the second value. Student's interval alone would reach from -77 to 210 points."""
    same = {"value": "b", "who": "me", "kind": "player", "runs": 1, "pairs": 1, "both0": 0, "lost0": 0}
    seeds = [same | {"gained0": died, "changed0": died, "before0": None, "total0": None} for died in (1, 1, 0)]
    schema = pa.schema({"death_tic": pa.int64()})
    (row,) = findings(seeds, {"key": "k", "baseline": "a"}, {"death_tic": 0}, schema, ["death_tic"])
    assert (row["low"], row["high"]) == (pytest.approx(-0.7676, abs=1e-4), 1)
