"""`mobjsim fit` recovers hidden settings from noisy recordings, and says what they leave open."""

import json
from pathlib import Path

import numpy as np
import pytest
from commands import answer, command
from mobjsim.runners import simulate
from mobjsim.scenarios import load
from mobjsim.sim import InputError
from pytest import approx

DATA = Path(__file__).absolute().parents[1] / "data" / "verdicts"
LEAP = """
port = "lomm"
tics = 120
solids.kerb = { shape = "box", x = 12, length = 20, width = 9, height = 0.3 }
mobjs.me.kind = "player"
mobjs.me.input = [{ tics = 40, move = "run" }, { tics = 1, move = "run", jump = true }, { tics = 60, move = "run" }]
"""
SLIDE = """
port = "mbf"
tics = 140
mobjs.me = { kind = "player", input = [{ tics = 35, move = "run" }] }
mobjs.imp = { kind = "imp", y = 500 }
"""


def record(text, hidden, *, rate=60, fps=None, noise=0.01, header="frame,x,y,z", stamp=lambda frame: frame):
    Path("scene.toml").write_text(text)
    rows = [row for row in simulate(load("scene.toml", hidden), trace=True).to_pylist() if row["mobj"] == "me"]
    tics = np.arange(0, len(rows) - 1, rate / (fps or rate))
    columns = [np.interp(tics, range(len(rows)), [row[axis] for row in rows]) for axis in "xyz"]
    positions = np.transpose(columns) + np.random.default_rng(1).normal(0, noise, (len(tics), 3))
    table = np.column_stack([stamp(np.arange(len(tics))), positions])
    np.savetxt("seen.csv", table, "%.6f", ",", header=header, comments="")


def invoke(*arguments):
    """Frames are at LOMM's usual 60 a second, unless the arguments give another rate."""
    rate = "--fps 60" * Path("seen.csv").read_text().startswith("frame")
    return command(f"fit scene.toml seen.csv {rate} {' '.join(arguments)}")


def fit(*arguments):
    done = invoke(*arguments, "--json")
    found = json.loads(done.stdout)
    return found | {one["key"]: one for one in found["settings"]} | {"said": done.stderr}


def test_hidden_settings_are_recovered_at_another_frame_rate():
    hidden = {"options.run_speed": 7.3, "options.jump_speed": 5.2, "options.gravity": 13, "solids.kerb.height": 0.38}
    record(LEAP, hidden, fps=25)
    found = fit("--fps", "25", "--vary", *hidden, "options.walk_speed", "options.step_height")
    for key, value in hidden.items():
        low, high = found[key]["interval"].values()
        assert (found[key]["value"], found[key]["determined"]) == (approx(value, rel=0.02), True)
        assert abs(found[key]["value"] - value) < high - low < 0.05 * value
    assert found["options.walk_speed"]["remark"] == "no effect on the recording"
    assert not found["options.step_height"]["determined"]
    assert found["options.step_height"]["interval"]["from"] == approx(0.38, abs=0.03)
    assert found["rms"] == approx(0.01, rel=0.2)
    assert len(found["residuals"]) == 50
    assert "not just noise" not in found["said"]


def test_settings_that_make_up_for_each_other_are_not_determined():
    record(LEAP.replace('move = "run"', "side = 1"), {"options.run_speed": 4})
    found = fit("--vary", "options.run_speed,options.side_factor", "--vary", "options.jump_speed=1:9")
    assert [one["determined"] for one in found["settings"]] == [False, False, True]
    assert found["options.run_speed"]["value"] * found["options.side_factor"]["value"] == approx(4, rel=0.01)


@pytest.mark.parametrize("length", [61, 100, 173])
def test_which_line_length_was_this(length):
    record(SLIDE, {"floor.length": length}, rate=35, fps=30, noise=0.5, header="Time (s),X,Y,Z", stamp=lambda n: n / 30)
    assert fit("--vary", "floor.length")["floor.length"]["interval"] == {"from": length, "to": length}


def test_lengths_that_the_port_cannot_tell_apart():
    record(SLIDE, {"floor.length": 230}, rate=35, noise=0, header="tic,x,y,z")
    found = fit("--vary", "floor.length=1:255")["floor.length"]
    assert (found["determined"], found["interval"]["to"]) == (False, 255)


def test_whole_real_and_listed_settings_together():
    hidden = {"port": "boom", "floor.length": 70, "mobjs.me.angle": 33.3, "mobjs.me.input.0.tics": 50}
    record(SLIDE, hidden, rate=35, noise=0.05, header="tic,x,y,z")
    found = fit("--vary", "port=mbf,boom,doom", "floor.length=1:255", "mobjs.me.angle", "mobjs.me.input.0.tics")
    assert {key: found[key]["value"] for key in hidden} == hidden | {"mobjs.me.angle": approx(33.3, abs=0.05)}
    assert found["port"]["interval"] == ["boom"]


@pytest.mark.parametrize("first", [1, 90_000])
def test_frames_need_not_count_from_zero(first):
    record(LEAP, {"options.run_speed": 5}, stamp=lambda frame: frame + first)
    found = fit("--vary", "Options.Run_Speed")
    assert (found["start"], found["options.run_speed"]["value"]) == (first, approx(5, abs=0.01))


def test_the_time_step_can_be_found():
    record(LEAP, {"options.frame_rate": 45}, rate=45, header="t [ms],x,y,z", stamp=lambda frame: frame * 1000 / 45)
    assert fit("--vary", "options.frame_rate")["options.frame_rate"]["value"] == approx(45, abs=0.1)


def test_a_wrong_scenario_is_pointed_out():
    record(LEAP, {"options.jump_speed": 4})
    done = invoke("--vary", "options.run_speed", "--set", "options.gravity=20")
    assert "not just noise" in done.stdout
    assert "options.run_speed" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--vary options.run_sped", "Did you mean 'run_speed'"),
        ("--vary options.body", "List the values"),
        ("--vary options.radius=9:1", "rising range"),
        ("--vary options.radius=1:99", "less than or equal to 10"),
        ("--vary options.step_height=3:4", "less than options.height"),
        ("--vary options.radius --set seed=1,2", "sweeps seed"),
        ("--vary options.radius --mobj you", "unknown mobj"),
        ("--vary tics", "recording decides"),
        ("--vary port=lomm,doom", "solids"),
        ("--vary options.radius --fps 0.01", "limit"),
    ],
)
def test_what_is_refused(arguments, cause):
    record(LEAP, {})
    with pytest.raises(InputError, match=cause):
        invoke(arguments)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("frame,health\n0,1\n", "no positions"),
        ("frame,x (ft)\n0,1\n1,2\n2,3\n", "unknown unit 'ft'"),
        ("frame,x\n0,1\n,2\n2,3\n", "line 3 has a position and no frame"),
        ("frame,x\n0,1\n1,\n", "at least 3 rows"),
        ("frame,mobj,x\n0,a,1\n0,b,1\n", "no rows for me"),
    ],
)
def test_recordings_that_cannot_be_fitted(content, cause):
    record(LEAP, {})
    Path("seen.csv").write_text(content)
    with pytest.raises(InputError, match=cause):
        invoke("--vary", "options.run_speed")


def test_frames_with_no_rate_are_refused_where_the_game_has_no_fixed_one():
    line = f"fit {DATA / 'leap.toml'} {DATA / 'run30.csv'} --vary options.run_speed"
    with pytest.raises(InputError, match=r"frames have no rate.*--fps"):
        command(line)
    assert answer(f"{line} --fps 30")["settings"][0]["value"] == approx(7.34, abs=0.02)


def test_in_doom_a_frame_is_taken_as_a_tic_with_a_caveat():
    record(SLIDE, {"floor.length": 61}, rate=35)
    found = answer("fit scene.toml seen.csv --vary floor.length=1:255")
    assert (found["settings"][0]["value"], found["caveats"][0][:31]) == (61, "Each frame is taken as one tic.")


def test_a_value_at_the_end_of_its_range_is_not_determined():
    record(LEAP, {"options.run_speed": 7.3})
    found = fit("--vary", "options.run_speed=1:7")["options.run_speed"]
    assert (found["determined"], found["remark"]) == (False, "at an end of the range searched")
