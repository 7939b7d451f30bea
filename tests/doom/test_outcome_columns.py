"""What the columns of a row count and measure."""

import pytest
from mobjsim.runners import simulate
from mobjsim.runners.engines.maps import Strip
from support import RUNNER, by_name, rows, scenario, write_map

IMP = {"kind": "imp", "x": 200, "health": 5000}


def test_what_has_not_happened_is_null():
    (gliding,) = rows(floor={"length": 220})
    (running,) = rows(tics=70)
    for row in gliding, running:
        assert (row["stop_tic"], row["coast_distance"], row["coast_tics"]) == (None, None, None)


def test_walls_and_falls_are_counted(tmp_path):
    (runner,) = rows(map={"wad": write_map(tmp_path, [Strip(600), Strip(400, floor=-100)])})
    assert 480 < runner["x"] <= 484
    assert runner["air_tics"] == 13
    assert runner["wall_hits"] > 20


@pytest.mark.parametrize(
    ("beyond", "wanted"),
    [
        (Strip(4000, threshold=52), "line type 52"),
        (Strip(4000, threshold=0x4001), "line type 16385"),
        (Strip(4000, special=11), "sector type 11"),
        (Strip(4000, threshold=35, special=9), None),  # a light and a secret
    ],
)
def test_every_row_names_the_special_that_ended_the_run(tmp_path, beyond, wanted):
    found = by_name(
        port="zdoom",
        map={"wad": write_map(tmp_path, [Strip(4200), beyond])},
        mobjs={"runner": RUNNER, "imp": IMP | {"x": -200}},
    )
    assert (found["runner"]["unsimulated"], found["imp"]["unsimulated"]) == (wanted, wanted)


@pytest.mark.parametrize("goal", [{"west": 300}, {"west": 100, "east": 130, "north": 1}, {"low": 30}, {"east": -1}])
def test_the_goal_is_timed_as_the_trace_shows(goal):
    mobjs = {"runner": {"kind": "player", "input": [{"tics": 40, "move": "run"}, {"tics": 1, "jump": True}]}}
    box = {"west": -1e9, "east": 1e9, "north": 1e9, "low": 0} | goal
    inside = (
        row["tic"]
        for row in simulate(scenario(port="hexen", mobjs=mobjs), trace=True).to_pylist()
        if box["west"] <= row["x"] <= box["east"] and row["y"] <= box["north"] and row["z"] >= box["low"]
    )
    assert rows(port="hexen", mobjs=mobjs, goal=goal)[0]["goal_tic"] == next(inside, None)


@pytest.mark.parametrize(("drop", "fell"), [(0, False), (24, False), (25, True)])
def test_a_fall_is_measured_from_the_take_off(tmp_path, drop, fell):
    wad = write_map(tmp_path, [Strip(4096), Strip(4096, floor=-drop)])
    (row,) = rows(map={"wad": wad}, mobjs={"runner": {"kind": "player", "x": -100, "momx": 20, "momz": 3}})
    assert (row["longest_fall"], row["fell"]) == (drop, fell)
