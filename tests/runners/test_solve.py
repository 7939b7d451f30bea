from pathlib import Path

import numpy as np
import pytest
from commands import answer, command, write_scenario
from mobjsim.runners import simulate
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from mobjsim.scenarios import load
from mobjsim.sim import InputError


def spans(found, key):
    return [one["spans"][key] for one in found["answers"]]


def test_every_range_that_fits_is_given():
    found = answer("solve ice-and-mud --set port=boom --want top_speed=3:8")
    rows = simulate(load("ice-and-mud", {"port": "boom"})).to_pylist()
    fitting = [row["floor.length"] for row in rows if row["mobj"] == "runner" and 3 <= row["top_speed"] <= 8]
    ranges = spans(found, "floor.length")
    assert len(ranges) > 2
    assert [length for low, high in ranges for length in range(low, high + 1)] == fitting


def test_the_nearest_is_given_on_each_side_of_a_peak_and_at_a_jump():
    found = answer("solve ice-and-mud --set port=mbf --want top_speed=2")
    assert {one["verdict"] for one in found["answers"]} == {"nearest"}
    assert spans(found, "floor.length")[0] == [57, 57]
    assert spans(found, "floor.length")[1][0] > 190


def test_other_swept_keys_are_cases_and_the_run_can_be_run_again():
    found = answer("solve ice-and-mud --most coast_distance --mobj imp")
    assert [one["case"]["port"] for one in found["answers"]] == ["doom", "boom", "mbf"]
    assert spans(found, "floor.length")[:2] == [[1, 255], [1, 255]]  # no floor matters to an imp there
    best = found["answers"][2]
    assert command(f"run ice-and-mud --run {best['run']} --trace --out best").exit_code == 0
    assert answer("show best --where \"mobj = 'imp'\"")[0]["coast_distance"] == best["spans"]["coast_distance"][0]
    assert len(answer("show best --trace")) == 4 * 701


def test_a_search_finds_the_same_ends_as_trying_every_value():
    write_scenario()
    line = "solve my.toml --vary mobjs.runner.angle=0.0:360.0 --want x=500:600"
    searched, whole = answer(f"{line} --runs 2000"), answer(line)
    assert searched["tried"] < 5000 < whole["tried"] == whole["runs"]
    assert len(whole["answers"]) == 2
    assert spans(searched, "mobjs.runner.angle") == spans(whole, "mobjs.runner.angle")


def test_a_search_of_many_settings_reaches_a_spot():
    steps = ", ".join(['{ tics = 4, move = "run" }'] * 5)
    write_scenario(tics=20, runner=f'mobjs.runner = {{ kind = "player", input = [{steps}] }}')
    turns = " ".join(f"--vary mobjs.runner.input.{step}.turn=-8192:8192:256" for step in range(5))
    found = answer(f"solve my.toml {turns} --want x=100:100.25 --want y=50:50.25 --runs 100000 --demo spot.lmp")
    assert found["runs"] == 65**5
    Path("again.toml").write_text('map.wad = "spot-map.wad"\nmobjs.me = { kind = "player", input = "spot.lmp" }')
    (row,) = simulate("again.toml").to_pylist()
    assert 100 <= row["x"] <= 100.25 and 50 <= row["y"] <= 50.25


def test_another_movement_model():
    found = answer("solve lomm-slopes --mobj climber --want 'top_z>1'")
    assert spans(found, "solids.hill.slope")[0][1] == 55


def test_nulls_and_switches():
    never = answer("solve ice-and-mud --set port=mbf --set floor.length=180:200 --want stop_tic=null")
    assert spans(never, "floor.length")[0][1] == 200
    assert [one["verdict"] for one in answer("solve knock-off --want fell --mobj player")["answers"]] == ["none"]


@pytest.mark.parametrize(("drop", "width"), [(0, 181), (128, 415)])
def test_the_bundled_gap_is_as_wide_as_a_real_one(drop, width):
    line = "solve gap --set mobjs.jumper.input.0.move=sr40 --set mobjs.jumper.angle=38.671875"
    best = answer(
        f"{line} --set goal.low={-drop} --vary goal.west=32:500 --vary mobjs.jumper.x --want goal_tic --most goal.west"
    )
    assert spans(best, "goal.west") == [[width, width]]
    for gap in width, width + 1:
        strips = [Strip(4096, 24), Strip(gap, -1000), Strip(4064 - gap, 24 - drop)]
        Path("real.wad").write_bytes(wad_of(strip_map(strips, 1024, [(0, 0, 1)])))
        real = {"map.wad": "real.wad", "mobjs.jumper.input.0.move": "sr40", "mobjs.jumper.angle": 38.671875}
        heights = simulate(load("gap", real | {"goal.west": 0}))["z"].to_numpy()
        assert np.any(heights == 24 - drop) == (gap == width)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "say what to find"),
        ("--want coast=3", "unknown numeric outcome 'coast'"),
        ("--want 'x=>3'", "it should be such as"),
        ("--want x=nan", "it should be such as"),
        ("--most x --vary floor.lenth", "Did you mean 'floor.length'"),
        ("--most x --mobj runer", "Did you mean 'runner'"),
        ("--most x --vary port --set seed=1:1000", "cases, and the limit"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(InputError, match=message):
        command(f"solve ice-and-mud {options}")


def verdicts(found):
    return [(one["verdict"], one["at_end"]) for one in found["answers"]]


def test_an_answer_at_the_end_of_its_range_is_not_called_best():
    line = "solve gap --want goal_tic --most goal.west --set goal.low=-128 --vary mobjs.jumper.x --vary goal.west"
    found = answer(f"{line}=320:400")
    assert verdicts(found) == [("best", []), ("end-of-range", ["goal.west"]), ("end-of-range", ["goal.west"])]
    assert "range of goal.west" in found["caveats"][0]
    found = answer(f"{line}=320:470")
    assert (verdicts(found), spans(found, "goal.west")) == ([("best", [])] * 3, [[331, 331], [415, 415], [456, 456]])


@pytest.mark.parametrize(
    ("options", "at_end"),
    [
        ("--vary mobjs.runner.input.0.forward=0:50 --most X", ["mobjs.runner.input.0.forward"]),
        ("--vary mobjs.runner.x=-1.0:1.0:0.25 --least x", ["mobjs.runner.x"]),
        ("--vary goal.west=10,20 --want goal_tic --most goal.west", ["goal.west"]),
        ("--vary mobjs.runner.x=0:9 --vary mobjs.runner.y=0:9 --most y --mobj Runner", ["mobjs.runner.y"]),
        ("--vary mobjs.runner.input.0.forward=0:127 --most x", []),  # No command is faster.
        ("--vary mobjs.runner.angle=0:315:45 --most x", []),  # The circle is whole.
        ("--vary mobjs.runner.input.0.forward=25,50 --most x", []),  # These are choices.
    ],
)
def test_which_ends_could_hide_a_better_answer(options, at_end):
    write_scenario(tics=20)
    assert verdicts(answer(f"solve my.toml {options}")) == [("end-of-range" if at_end else "best", at_end)]
