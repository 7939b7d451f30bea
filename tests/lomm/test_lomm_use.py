"""The port lomm behind the interface that all ports share, and its pages of the manual."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from commands import command
from lomm_support import JUMP, RUN, box, column, outcome, ramp, scenario
from mobjsim.results import open_results
from mobjsim.runners import Batch, simulate
from mobjsim.sim import InputError
from pytest import approx
from support import cli

DOCS = Path(__file__).parents[2] / "docs"


def example(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S)[0]


@pytest.mark.ray
def test_the_manuals_scenario_gives_the_same_rows_on_ray():
    Path("hill.toml").write_text(example("lomm.md", "toml"))
    done = cli("run", "hill.toml", "--runner", "ray", "--workers", 1, "--trace")
    results = open_results("out/hill")
    assert results.outcomes().equals(simulate("hill.toml"))
    assert results.trace().num_rows == 33 * 241
    assert done.stderr.count("Not a prediction") == 1
    assert {"options.jump_speed", "options.run_speed"} & set(results.manifest["placeholders"]) == {"options.jump_speed"}
    assert results.outcomes().schema.field("x").metadata[b"unit"] == b"metres"


def test_the_manuals_fit():
    Path("leap.toml").write_text(example("fit.md", "toml"))
    *making, fitting = (line.removeprefix("mobjsim ") for line in example("fit.md", "sh").splitlines())
    assert [command(line).exit_code for line in making] == [0, 0]
    found = json.loads(command(f"{fitting} --json").stdout)["settings"]
    assert [one["determined"] and one["value"] for one in found] == [approx(7.3), approx(5.2), False]


def test_the_manual_names_every_option():
    page = (DOCS / "lomm.md").read_text("utf-8")
    listed = [row["option"] for row in json.loads(command("list lomm --json").stdout)["options"]]
    assert [name for name in listed if f"`{re.sub('^(head|torso|arm|leg)_', 'PART_', name)}" not in page] == []


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("drops", "mobjs.faller.z"),
        ("slopes", "solids.hill.slope"),
        ("corners", "options.body"),
        ("diagonal-wall", "options.ground_test"),
    ],
)
def test_bundled_scenarios_run_and_compare(name, key):
    assert command(f"run lomm-{name} --runner local").exit_code == 0
    assert open_results(f"out/lomm-{name}").compare(key).ranking["changed"][0].as_py() > 0


def test_a_batch_does_what_input_does_and_copies_whole_worlds():
    level = {"solids": {"kerb": box(2, 30, 0)}, "sweep": {"solids.kerb.height": [0.2, 0.4, 3]}}
    batch = Batch(scenario(**level))
    batch.step(30, forward=1, turn=0.5)
    snapshot = batch.snapshot()
    batch.step(90, forward=1, side=-1, walk=1, crouch=1)
    steps = RUN | {"tics": 30, "turn": 0.5}, {"tics": 90, "move": "crouch-walk", "side": -1}
    ends = {axis: column(axis, *steps, **level) for axis in "xyz"}
    assert {axis: batch.state()[axis][:, 0].tolist() for axis in "xyz"} == ends
    batch.restore(snapshot, [2, 0, 0])
    batch.step(90, forward=1, side=-1, walk=1, crouch=1)
    assert batch.state()["z"][:, 0].tolist() == [0, 0.2, 0.2]
    for misuse in {"forward": 50}, {"fly": 1}, {"jump": 2}, {"turn": np.nan}:
        with pytest.raises(InputError):
            batch.step(**misuse)


def test_players_and_lengths_of_run_are_independent():
    mobjs = {"me": {"kind": "player", "input": [RUN]}, "you": {"kind": "player", "x": 1, "health": 7, "input": [JUMP]}}
    rows = simulate(scenario(mobjs=mobjs, goal={"west": 2.05}, sweep={"tics": [0, 30]})).to_pylist()
    assert [(round(row["x"], 9), row["health"], row["goal_tic"]) for row in rows] == [
        *((0, 100, None), (1, 7, None)),
        *((3, 100, 21), (1, 7, None)),
    ]


def test_a_fall_is_measured_from_the_take_off():
    row = outcome(RUN | JUMP, RUN, solids={"ledge": box(-1, 2, 2)}, floor={"z": -1})
    assert (row["longest_fall"], row["fell"], outcome(JUMP)["fell"]) == (3, True, False)


def test_where_a_player_starts():
    def start(z=None, **solids):
        row = outcome(solids=solids, tics=0, player={} if z is None else {"z": z})
        return approx((row["x"], row["z"]), abs=1e-5)

    assert start(roof=box(-1, 2, 1, z=2)) == (0, 0)
    assert start(roof=box(-1, 2, 1, z=1)) == (0, 2)
    assert start(1, lower=box(-9, 20, 5), upper=box(-9, 20, 5, z=4)) == (0, 9)
    assert start(wall=box(0.3, 2, 5)) == (-0.1, 0)
    assert start(1, hill=ramp(45, x=-1)) == (0, 1.4)


def test_the_outline_and_units_for_figures():
    study = scenario(solids={"wall": box(1, 2, 3, width=2)})._study
    lines = study.first_part().plan.scene().lines
    assert {*map(tuple, lines.reshape(-1, 2).tolist())} == {(1, -1), (3, -1), (3, 1), (1, 1)}
    assert [study.model.unit_of(("solids", "wall", key)) for key in ("yaw", "height")] == ["degrees", "metres"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"sweep": {"port": ["lomm", "doom"]}}, "sweep.port: .*different units"),
        ({"floor": {"length": 160}}, "floor.length: port lomm has no friction"),
        ({"options": {"monster_friction": True}}, "options.monster_friction: .*It is for .*mbf"),
        ({"options": {"armour": "plate"}}, "options.armour: nobody has published"),
        ({"options": {"step_height": 1.8}}, "options.step_height: .*less than options.height"),
        ({"options": dict.fromkeys(["head_weight", "torso_weight", "arm_weight", "leg_weight"], 0)}, "not all be 0"),
        ({"classes": {"wizard": {}}}, "unknown class 'wizard'"),
        ({"player": {"kind": "imp"}}, "mobjs.me.kind: unknown kind 'imp'"),
        ({"player": {"input": [{"tics": 1, "forward": 50}]}}, "input.0.forward: .*less than or equal to 1"),
        ({"map": {"obj": "a.obj", "up": "y"}}, "map.scale: it is missing"),
        ({"map": {"obj": "a.obj", "up": "y", "scale": 1}}, "map.obj: there is no file"),
        ({"solids": {"a": ramp(30, height=2)}}, "solids.a: a ramp needs two of"),
        ({"solids": {"a": {"shape": "ramp", "width": 1, "height": 1, "slope": 0}}}, "solids.a.slope: it makes"),
        ({"solids": {"a": box(1, 1, 1, slope=2)}}, "solids.a.slope: a box has no such key"),
        ({"solids": {"a": {"shape": "prism", "height": 1, "points": [[0, 0], [1, 1], [1, 0], [0, 2]]}}}, "sides cross"),
    ],
)
def test_what_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        scenario(**settings)


def test_a_fit_over_several_recordings_finds_what_neither_fixes_alone():
    """Running sideways gives only the product of two settings, and running ahead gives one of them."""
    hidden = "--set options.run_speed=7 --set options.side_factor=0.6"
    for name, keys in ("ahead", "forward = 1"), ("aside", "side = 1"):
        me = f'mobjs.{name} = {{ kind = "player", input = [{{ tics = 9, {keys} }}] }}'
        Path(f"{name}.toml").write_text(f'port = "lomm"\ntics = 9\n{me}')
        command(f"run {name}.toml {hidden} --set mobjs.{name}.x=0.5 --trace")
        command(f"show out/{name} --trace --out {name}.csv")
    varied = "--vary options.run_speed options.side_factor mobjs.aside.x --json"
    alone = json.loads(command(f"fit aside.toml aside.csv {varied}").stdout)
    both = json.loads(command(f"fit ahead.toml ahead.csv aside.toml aside.csv {varied} --vary mobjs.ahead.x").stdout)
    assert [one["determined"] for one in alone["settings"]] == [False, False, True]
    found = {one["key"]: one["determined"] and one["value"] for one in both["settings"]}
    wanted = {"options.run_speed": 7, "options.side_factor": 0.6, "mobjs.aside.x": 0.5, "mobjs.ahead.x": 0.5}
    assert found == approx(wanted, abs=1e-3)
    assert [(one["recording"], one["mobj"]) for one in both["recordings"]] == [
        ("ahead.csv", "ahead"),
        ("aside.csv", "aside"),
    ]


def test_inspect_says_which_faces_can_be_walked():
    corners = [(0, 0, 0), (4, 0, 0), (0, 3, 0), (-3, 0, 4), (0, -1, 1.5), (0, 0, 2)]
    Path("level.obj").write_text(
        "".join(f"v {x} {y} {z}\n" for x, y, z in corners) + "f 1 2 3\nf 1 3 4\nf 1 2 5\nf 1 2 6\n"
    )
    found = json.loads(command("inspect level.obj --set map.up=z --set map.scale=1 --out a.png --json").stdout)
    assert [(one["sort"], one["faces"]) for one in found["faces"]] == [("walkable", 2), ("too steep", 1), ("wall", 1)]
    assert found["faces"][0]["area"] == approx(6 + 7.5)
    assert [(one["sort"], round(one["slope"], 1)) for one in found["nearest"]] == [
        ("too steep", 56.3),
        ("walkable", 53.1),
    ]
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
