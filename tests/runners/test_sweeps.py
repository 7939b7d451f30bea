import itertools

import numpy as np
import pytest
from mobjsim.runners import estimate, simulate
from mobjsim.runners.execution.blocks import Job, outcomes_of
from mobjsim.scenarios import load
from mobjsim.scenarios.overrides import parse_assignments
from mobjsim.scenarios.sampling import sobol_fractions
from scipy.stats import qmc
from support import RUNNER, rows, scenario

LENGTH, GRAVITY, ANGLE = "floor.length", "options.gravity", "mobjs.runner.angle"


def swept(sweep, *keys, **settings):
    return [tuple(row[key] for key in keys) for row in rows(tics=1, sweep=sweep, **settings)]


def test_a_grid_has_every_combination_and_the_last_key_varies_fastest():
    sweep = {LENGTH: {"from": 10, "to": 30, "step": 10}, "port": ["mbf", "boom"], "seed": [5, 6]}
    assert swept(sweep, LENGTH, "port", "seed") == list(itertools.product([10, 20, 30], ["mbf", "boom"], [5, 6]))
    assert swept({}, "run") == [(0,)]


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ({"from": 0, "to": 0.5, "step": 0.1}, [0, 0.1, 0.2, 0.3, 0.4, 0.5]),
        ({"from": 3, "to": 0, "step": -2}, [3, 1]),
        ({"from": 0, "to": 1, "count": 5}, [0, 0.25, 0.5, 0.75, 1]),
        ([1, 0.5], [1, 0.5]),
        (2, [2]),
    ],
)
def test_axes(given, wanted):
    assert swept({GRAVITY: given}, GRAVITY) == [(value,) for value in wanted]


def test_unquoted_dotted_keys_and_whole_reals_are_the_same_sweep():
    assert rows(sweep={"floor": {"length": [150.0, 160.0]}}) == rows(sweep={LENGTH: [150, 160]})


def test_axes_move_together():
    sweep = {LENGTH: [10, 20], "seed": [1, 2], "port": ["boom", "mbf"], "together": [LENGTH, "port"]}
    assert swept(sweep, LENGTH, "port", "seed") == [(10, "boom", 1), (10, "boom", 2), (20, "mbf", 1), (20, "mbf", 2)]


def test_a_union_fills_in_what_a_grid_leaves_out():
    union = [{"seed": [1, 2]}, {"floor.surface": ["ice"], GRAVITY: [0.5]}, {GRAVITY: [2]}]
    assert swept(union, "run", "seed", "floor.surface", GRAVITY, seed=9) == [
        (0, 1, None, None),
        (1, 2, None, None),
        (2, 9, "ice", 0.5),
        (3, 9, None, 2),
    ]


@pytest.mark.parametrize("method", ["random", "sobol"])
def test_a_sample_covers_its_keys_and_is_crossed_with_the_others(method):
    sample = {"method": method, "runs": 512, "keys": [LENGTH, ANGLE]}
    sweep = {LENGTH: {"from": 1, "to": 4}, ANGLE: {"from": 0.0, "to": 360.0}, "port": ["boom", "mbf"], "sample": sample}
    found = swept(sweep, LENGTH, ANGLE)
    assert found[::2] == found[1::2]
    lengths, angles = np.array(found[::2]).T
    counts = np.histogram2d(lengths, angles, [[1, 2, 3, 4, 5], 4], [[1, 5], [0, 360]])[0]
    assert (counts == 32).all() if method == "sobol" else 15 < counts.min() < counts.max() < 55
    assert len(set(angles)) == 512
    assert swept(sweep | {"sample": sample | {"seed": 1}}, LENGTH, ANGLE) != found


def test_late_sobol_points_are_those_of_the_first_release():
    points = np.array([2**20 + 5, 2**31 + 12345, 2**32 - 1])
    found = [(sobol_fractions(points, dimension, 7) * 2**32).tolist() for dimension in (0, 1, 6, 99)]
    assert found == [
        [1488247447, 480297620, 3098854038],
        [3219707009, 2726427092, 3625407358],
        [1535033675, 298153306, 2977008956],
        [493785293, 2908511862, 3861803952],
    ]


def test_sobol_points_are_scipys_under_a_shift():
    for dimension, column in enumerate(qmc.Sobol(5, scramble=False, bits=32).random(1024).T):
        ours = (sobol_fractions(np.arange(1024), dimension, seed=3) * 2**32).astype(np.int64)
        assert (ours ^ ours[0]).tolist() == (column * 2**32).tolist()


def test_repeats_count_up_from_the_seed():
    assert swept({"repeats": 3}, "seed", seed=10) == [(10,), (11,), (12,)]


def test_flags():
    flags = [f"options.{name}" for name in ("variable_friction", "allow_pushers", "compatibility")]
    everything = scenario(port="boom", sweep={"flags": "all"})
    assert everything.swept_keys[:3] == flags
    assert everything.runs == 2 ** len(everything.swept_keys)
    each = swept({"flags": "each"}, *flags, port="boom", options={"allow_pushers": False})
    assert each[:4] == [(True, False, False), (False, False, False), (True, True, False), (True, False, True)]


def test_any_setting_is_an_axis():
    mobjs = {"runner": RUNNER, "imp": {"kind": "imp", "y": 500, "health": 900}}
    events = [{"op": "damage", "mobj": "imp", "from": "runner", "amount": 0}]
    sweep = {"events.0.amount": [8, 16], "mobjs.runner.input[0].forward": [16, 32], "mobjs.imp.kind": ["imp", "demon"]}
    speeds = [round(row["top_speed"], 2) for row in rows(tics=1, mobjs=mobjs, events=events, sweep=sweep)]
    assert speeds[::2] == [0.5, 0.5, 1, 1] * 2
    assert speeds[1::2] == [1, 0.25, 1, 0.25, 2, 0.5, 2, 0.5]


def test_whole_tables_can_be_swept():
    found = rows(sweep={"floor": [{"surface": "ice"}, {"length": 189}]})
    assert [row["floor"] for row in found] == ['{"surface": "ice"}', '{"length": 189}']
    assert found[0]["x"] == found[1]["x"]


def test_swept_event_times_keep_each_worlds_own_order():
    events = [{"tic": 5, "op": "health", "mobj": "runner", "value": value} for value in (1, 2)]
    assert [row["health"] for row in rows(events=events, sweep={"events.0.tic": [4, 5, 6]})] == [2, 2, 1]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("160", 160),
        ("0xf900", 0xF900),
        ("true", True),
        ("ice", "ice"),
        ("1,2.5", [1, 2.5]),
        ("[boom, mbf]", ["boom", "mbf"]),
        ('["boom", "mbf"]', ["boom", "mbf"]),
        ("1:255", {"from": 1, "to": 255}),
        ("-1..1:0.5", {"from": -1, "to": 1, "step": 0.5}),
        ("10:20:30", {"from": 10, "to": 20, "step": 30}),
        ("{ from = 1, to = 3 }", {"from": 1, "to": 3}),
        (r"C:\wads\my.wad", r"C:\wads\my.wad"),
    ],
)
def test_set_values(text, wanted):
    assert parse_assignments([f"key={text}"]) == {"key": wanted}


def test_an_override_fixes_or_sweeps_a_key():
    assert load("ice-and-mud", {LENGTH: 160}).swept_keys == ["port"]
    assert load("ice-and-mud", {LENGTH: np.arange(3), "seed": range(5), "sweep.repeats": None}).runs == 3 * 3 * 5
    assert load("compat-flags", {"sweep.flags": "each", "sweep.repeats": 1}).runs < 20


def test_any_block_of_a_trillion_runs_is_at_hand():
    huge = scenario(tics=1, sweep={"seed": {"from": 0, "to": 10**10 - 1}, LENGTH: {"from": 1, "to": 100}})
    last = outcomes_of(Job(huge._study), range(10**12 - 1, 10**12)).to_pylist()[0]
    assert (huge.runs, last["seed"], last[LENGTH]) == (10**12, 10**10 - 1, 100)


def test_the_estimate_of_disk_is_close():
    found, table = estimate("ice-and-mud"), simulate("ice-and-mud")
    assert (found.runs, found.rows) == (765, table.num_rows)
    assert found.disk_bytes == pytest.approx(table.nbytes, rel=0.15)
    assert estimate("crowd").seconds > 0
