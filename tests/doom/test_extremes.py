"""Speeds, heights and crowds at the edge of what the engine's numbers and the map can hold."""

import numpy as np
import pytest
from mobjsim.runners import Batch, simulate
from mobjsim.runners.engines.maps import Strip
from mobjsim.sim import InputError
from mobjsim.sim.doom.setup.group import UNFINISHED, WorldGroup
from support import DATA, GAMES, LATER_PORTS, PORTS, RUNNER, by_name, rows, scenario, write_map

EVERY_PORT = [*PORTS, *GAMES, *LATER_PORTS, "doomsday"]


@pytest.mark.parametrize("vector", [True, False])
@pytest.mark.parametrize("port", EVERY_PORT)
def test_a_goal_that_is_crossed_within_one_tic_is_reached(port, vector):
    places = simulate(scenario(port=port), trace=True)["x"].to_numpy()
    line = (places[40] + places[41]) / 2
    assert places[41] - places[40] > 2
    assert simulate(scenario(port=port, goal={"west": line, "east": line}), vector=vector)["goal_tic"][0].as_py() == 41


@pytest.mark.parametrize(("south", "tic"), [(4, 1), (8, None)])
def test_a_diagonal_move_reaches_a_goal_only_if_it_passes_through(south, tic):
    goal = {"west": 2, "east": 5, "south": south, "north": 9}
    assert rows(tics=1, goal=goal, mobjs={"it": {"kind": "barrel", "momx": 10, "momy": 10}})[0]["goal_tic"] == tic


def test_top_speed_does_not_wrap():
    settings = {"port": "zdoom", "tics": 1000, "floor": {"friction": 1.01}, "mobjs": {"me": RUNNER | {"angle": 45}}}
    trace = simulate(scenario(**settings), trace=True)
    fastest = np.hypot(np.diff(trace["x"]), np.diff(trace["y"])).max()
    assert rows(**settings)[0]["top_speed"] == pytest.approx(fastest, rel=1e-6) and fastest > 32768


def test_a_crowd_that_does_not_fit_in_the_map_is_refused(tmp_path):
    level = {"wad": write_map(tmp_path, [Strip(400), Strip(400)], depth=800)}
    assert not any(row["starts_in_void"] for row in rows(map=level, mobjs={"imps": {"kind": "imp", "count": 100}}))
    with pytest.raises(InputError, match=r"imps\.count: 44 of the 144 would start outside the map"):
        rows(map=level, mobjs={"imps": {"kind": "imp", "count": 144}})


def test_one_mobj_may_start_in_the_void_and_the_result_says_so(tmp_path):
    level = {"wad": write_map(tmp_path, [Strip(400), Strip(400)], depth=800)}
    settings = {"map": level, "mobjs": {"inside": {"kind": "imp"}, "outside": {"kind": "imp", "x": 600}}}
    assert {name: row["starts_in_void"] for name, row in by_name(**settings).items()} == {
        "inside": False,
        "outside": True,
    }
    assert any("start outside the map" in caveat for caveat in Batch(scenario(**settings)).caveats)


def test_doomsday_writes_no_negative_zero():
    mobjs = {"runner": RUNNER, "imp": {"kind": "imp", "y": 900, "momx": -3, "momy": -0.0}}
    settings = scenario(port="doomsday", tics=300, mobjs=mobjs, sweep={"mobjs.runner.angle": [0, 90, 180, 270]})
    for trace in False, True:
        quick, exact = (simulate(settings, trace=trace, vector=vector) for vector in (True, False))
        for name in "x", "y", "z", "momx", "momy", "momz":
            values = quick[name].to_numpy()
            assert values.tobytes() == exact[name].to_numpy().tobytes()
            assert not np.signbit(values[values == 0]).any()
        assert 0 in quick["momy"].to_pylist()


@pytest.mark.parametrize("vector", [True, False])
def test_a_floor_at_the_lowest_height_has_no_friction(vector):
    """The player's z wraps, so the engine takes it to be in the air."""
    runner = {"kind": "player", "input": [{"tics": 15, "move": "run"}]}
    settings = scenario(port="doom", map={"wad": str(DATA / "lowest-floor.wad")}, mobjs={"me": runner})
    assert simulate(settings, vector=vector)["x"][0].as_py() == pytest.approx(2057.48, abs=0.005)


def test_a_call_of_the_kernels_ends_after_few_tics_if_each_takes_thousands_of_steps():
    """Python hears Ctrl-C only between calls. ZDoom cuts a move of 32,767 units into steps of 15."""
    mobjs = {"me": RUNNER | {"momx": 32767}}
    plan = scenario(port="zdoom", tics=1_000_000, floor={"friction": 1}, mobjs=mobjs)._study.first_part().plan
    group = WorldGroup(plan.template, 1, vector=False)
    group.start(0, 1)
    assert group.call("advance", 1_000_000) == UNFINISHED
    assert 0 < group.worlds["tic"][0] < 10_000
