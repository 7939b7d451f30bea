"""Scenarios as users write them, against figures that follow from the rules."""

import hashlib
import math
from pathlib import Path

import numpy as np
import pytest
from mobjsim.runners import simulate
from mobjsim.runners.engines.dsda import find_iwad
from mobjsim.runners.engines.maps import Control, Strip
from mobjsim.scenarios import bundled, load
from mobjsim.scenarios.loading import BUNDLED_FOLDER
from mobjsim.sim.doom.ports.registry import PORTS as RECORDS
from mobjsim.sim.doom.tables import DOOM_TABLES, ZDOOM_TABLES
from support import PORTS, RUNNER, by_name, marsh, rink, rows, scenario, write_map

IMP = {"kind": "imp", "x": 200, "health": 5000}
STANDER = {"kind": "player"}
SHOVE = {"tic": 1, "op": "damage", "mobj": "imp", "from": "runner", "amount": 100}


@pytest.mark.parametrize(
    ("tables", "wanted"),
    [(DOOM_TABLES, ["a2a1181edd988c7f", "ba4346ce3ac3dcb2"]), (ZDOOM_TABLES, ["36c5f9535e5b42dd", "ac8fdb8617420f1c"])],
)
def test_the_tables_are_the_engines(tables, wanted):
    contents = [table.astype("<i4").tobytes() for table in (tables.finesine, tables.tantoangle)]
    assert [hashlib.sha256(content).hexdigest()[:16] for content in contents] == wanted


@pytest.mark.parametrize("port", PORTS)
def test_a_run_on_ordinary_floor(port):
    (runner,) = rows(port=port)
    assert runner["top_speed"] == pytest.approx(16.65, abs=0.01)
    assert runner["coast_distance"] == pytest.approx(160.35, abs=0.01)
    assert (runner["coast_tics"], runner["stop_tic"], runner["air_tics"], runner["wall_hits"]) == (57, 127, 0, 0)
    assert runner["distance"] == pytest.approx(math.hypot(runner["x"], runner["y"]), abs=0.01)


def test_what_has_not_happened_is_null():
    (gliding,) = rows(floor={"length": 220})
    (running,) = rows(tics=70)
    for row in gliding, running:
        assert (row["stop_tic"], row["coast_distance"], row["coast_tics"]) == (None, None, None)


def test_the_endless_floor_never_wraps():
    mobjs = {"puck": {"kind": "barrel", "momx": 30}, "post": {"kind": "barrel", "x": -100}}
    found = by_name(tics=100_000, floor={"length": 255}, mobjs=mobjs)
    assert (found["puck"]["x"], found["puck"]["thing_hits"], found["post"]["x"]) == (3_000_000, 0, -100)


def test_a_far_target_is_aimed_at():
    mobjs = {"soul": {"kind": "lost_soul"}, "lure": {"kind": "candle", "x": 400_000, "y": 400_000}}
    soul = by_name(mobjs=mobjs, events=[{"op": "charge", "mobj": "soul", "target": "lure"}])["soul"]
    assert soul["angle"] == pytest.approx(45, abs=0.05)


@pytest.mark.parametrize("port", ["boom", "mbf"])
def test_surfaces_are_line_lengths(port):
    for surface, length in ("ice", 189), ("mud", 67):
        assert rows(port=port, floor={"surface": surface}) == rows(port=port, floor={"length": length})
    assert rows(port=port, floor={"friction": 0xFD5B, "move_factor": 267}) == rows(port=port, floor={"surface": "ice"})
    assert rows(port=port, floor={"friction": 0xE014, "move_factor": 97}) == rows(port=port, floor={"surface": "mud"})


@pytest.mark.parametrize("friction", [0xC000, 0xF000, 0.75])
@pytest.mark.parametrize("port", PORTS)
def test_a_plain_friction_leaves_thrust_normal(port, friction):
    long_run = {"runner": {"kind": "player", "input": [{"tics": 300, "move": "walk"}]}}
    wanted = 25 / 32 / (1 - (friction if friction < 2 else friction / 65536))
    for where in {"floor": {"friction": friction}}, {"options": {"base_friction": friction}}:
        assert rows(port=port, tics=300, mobjs=long_run, **where)[0]["top_speed"] == pytest.approx(wanted, abs=0.01)


def test_move_factor_stop_speed_and_gravity_can_be_swept():
    assert [row["top_speed"] for row in rows(tics=1, sweep={"options.move_factor": [1024, 4096]})] == pytest.approx(
        [0.78125, 3.125], abs=0.001
    )
    # From 15.1 after friction, a speed of s is reached in log(s / 15.1) / log(29 / 32) tics.
    assert [row["coast_tics"] for row in rows(sweep={"options.stop_speed": [1, 8]})] == [29, 8]
    jumper = {"runner": {"kind": "player", "momz": 8}}
    heights = simulate(scenario(mobjs=jumper, sweep={"options.gravity": [1, 0.5]}), trace=True)
    assert heights.group_by("run", use_threads=False).aggregate([("z", "max")])["z_max"].to_pylist() == [36, 68]


def test_monster_friction_changes_walking_and_not_sliding():
    found = simulate("monster-friction").to_pylist()
    for off, on in zip(
        *([row for row in found if row["options.monster_friction"] is state] for state in (False, True)), strict=True
    ):
        assert (off["x"] != on["x"]) == (off["mobj"] == "chaser")


def test_an_option_can_change_in_mid_run():
    switch = {"tic": 70, "op": "option", "name": "variable_friction", "value": False}
    (thawed,), (icy,) = rows(floor={"surface": "ice"}, events=[switch]), rows(tics=70, floor={"surface": "ice"})
    assert thawed["coast_distance"] == pytest.approx(icy["momx"] * 32 / 3, abs=0.7)


@pytest.mark.parametrize("port", PORTS)
def test_every_option_can_be_given_swept_and_changed(port):
    defaults = scenario(port=port)._study.defaults[port]
    changes = [{"tic": 5, "op": "option", "name": name, "value": value} for name, value in defaults.items()]
    sweep = {f"options.{name}": [value] for name, value in defaults.items()}
    (plain,), (given,) = rows(port=port), rows(port=port, options=defaults, events=changes, sweep=sweep)
    assert defaults.keys() == RECORDS[port].options.keys()
    assert plain.items() <= given.items()


def test_complevels_name_ports():
    assert [row["port"] for row in rows(sweep={"port": [2, 8, 9, 11, 17, "21"]})] == PORTS
    assert scenario(port=3)._study.defaults["doom"]["gameversion"] == 1
    assert scenario(port=11)._study.defaults["mbf"]["partial_ice_step"] is True


def test_a_port_in_a_sweep_ignores_what_it_lacks():
    swept = scenario(
        floor={"length": 160}, options={"monster_friction": False}, sweep={"port": ["doom", "boom", "mbf"]}
    )
    found = simulate(swept)
    assert found["ignored"].to_pylist() == ["options.monster_friction, floor.length", "options.monster_friction", None]
    assert found["x"][0].as_py() == rows(port="doom")[0]["x"]
    assert len(swept.notes) == 2


def test_events_take_the_users_units():
    events = [
        {"op": "angle", "mobj": "imp", "value": 22.5},
        {"op": "z", "mobj": "imp", "value": 40.5},
        {"op": "health", "mobj": "imp", "value": 7},
        {"op": "mom", "mobj": "imp", "x": 1.5, "y": -2},
    ]
    imp = rows(tics=1, mobjs={"imp": IMP}, events=events)[0]
    assert [imp[name] for name in ("angle", "x", "y", "z", "health", "air_tics")] == [22.5, 201.5, -2, 40.5, 7, 1]


def test_events_repeat():
    walk = {"tic": 3, "every": 10, "op": "walk", "mobj": "imp", "direction": "north"}
    assert rows(mobjs={"imp": IMP}, events=[walk])[0]["y"] == 20 * 8
    assert [row["y"] for row in rows(mobjs={"imp": IMP}, events=[walk], sweep={"events.0.times": [0, 3]})] == [0, 24]


def test_each_missile_has_a_row():
    salvo = {"every": 30, "op": "missile", "mobj": "ball", "kind": "fireball", "from": "imp", "target": "runner"}
    found = rows(random=0, mobjs={"runner": STANDER, "imp": IMP}, events=[salvo], sweep={"tics": [30, 61]})
    assert [row["mobj"] for row in found] == [
        "runner",
        "imp",
        "ball[0]",
        "runner",
        "imp",
        "ball[0]",
        "ball[1]",
        "ball[2]",
    ]
    assert [row["health"] for row in found if row["mobj"] == "runner"] == [97, 94]
    assert [row["removed"] for row in found[-3:]] == [True, False, False]


def test_seeds_decide_random_calls_and_keep_runs_paired():
    shot = {"op": "missile", "mobj": "ball", "kind": "fireball", "from": "imp", "target": "runner"}
    sweep = {"floor.length": [100, 190], "repeats": 200}
    found = rows(tics=40, mobjs={"runner": STANDER, "imp": IMP}, events=[shot], sweep=sweep)
    healths = [row["health"] for row in found if row["mobj"] == "runner"]
    assert set(healths) == {100 - 3 * dice for dice in range(1, 9)}
    assert healths[:200] == healths[200:]


def test_kinds_can_be_changed_defined_and_swept():
    mobjs = {"runner": STANDER, "imp": IMP}
    found = rows(mobjs=mobjs, events=[SHOVE], sweep={"kinds.imp.mass": [100, 400]})
    assert [row["top_speed"] for row in found[1::2]] == pytest.approx([12.5, 3.125], abs=0.001)

    kinds = {"crate": {"like": "barrel", "mass": 50, "radius": 32}}
    found = rows(
        kinds=kinds,
        mobjs={"runner": RUNNER, "box": {"kind": "crate", "x": 100}},
        sweep={"kinds.crate.solid": [True, False]},
    )
    assert 40 < found[0]["x"] <= 100 - 32 - 16 < 1000 < found[2]["x"]
    assert found[1]["kind"] == "crate"


def test_a_grid_is_centred():
    found = rows(tics=0, mobjs={"herd": {"kind": "imp", "count": 6, "columns": 3, "spacing": 50, "x": 10}})
    assert [(row["x"], row["y"]) for row in found] == [(x, y) for y in (-25, 25) for x in (-40, 10, 60)]
    assert (found[4]["mobj"], found[4]["group"]) == ("herd[4]", "herd")


def test_a_scatter_follows_the_seed_and_never_overlaps(tmp_path):
    area = {"width": 4000, "depth": 4000}
    mobjs = {kind: {"kind": kind, "count": 150, "scatter": area} for kind in ("mancubus", "imp")} | {"runner": STANDER}
    wad = write_map(tmp_path, [Strip(2500), Strip(500, ceiling=0)], 3000)
    found = simulate(scenario(tics=0, map={"wad": wad}, mobjs=mobjs, sweep={"seed": [1, 2, 1]}))
    first, second, third = np.column_stack([found["x"], found["y"]]).reshape(3, -1, 2)
    radii = np.repeat([48, 20, 16], [150, 150, 1])
    apart = np.abs(first[:, None] - first).max(axis=2) + 1000 * np.eye(len(radii))
    assert (apart >= radii[:, None] + radii).all()
    assert (np.abs(first - [-250, 0]) + radii[:, None] <= [1250, 1500]).all()
    assert (first == third).all()
    assert (first != second).any()


def test_a_pile_larger_than_a_bucket_moves_as_its_members_would_alone():
    pile = {"kind": "clip", "count": 100, "spacing": 2, "momx": 25}
    found = rows(floor={"length": 190}, kinds={"clip": {"radius": 1}}, mobjs={"pile": pile})
    (alone,) = rows(floor={"length": 190}, mobjs={"one": {"kind": "clip", "momx": 25}})
    assert {row["distance"] for row in found} == {alone["distance"]}


def test_a_maps_own_things_spawn_by_skill(tmp_path):
    wad = Path(
        write_map(tmp_path, [Strip(2000)], things=[(5, 6, 1), (100, 0, 3001), (200, 0, 49), (300, 0, 9999), (0, 0, 11)])
    )
    wad.write_bytes(wad.read_bytes().replace(b"\xb9\x0b\x07", b"\xb9\x0b\x04"))  # the imp is only at skills 4 and 5
    swept = scenario(mobjs={}, map={"wad": str(wad), "things": True}, sweep={"map.skill": [3, 4]})
    found = simulate(swept).to_pylist()
    assert [row["mobj"] for row in found] == ["player", "thing[2]", "player", "thing[1]", "thing[2]"]
    assert (found[0]["x"], found[0]["y"], found[1]["z"]) == (5, 6, 1024 - 68)
    assert "9999" in swept.notes[0]
    assert list(by_name(map={"wad": str(wad), "things": True})) == ["runner", "thing[2]"]


def test_a_maps_friction_can_be_swept_by_tag(tmp_path):
    wad = write_map(tmp_path, [Strip(20_000, special=0x100, controls=[Control(223, 50)])])
    on_map = rows(map={"wad": wad}, sweep={"map.lengths.1": [90, 160]})
    assert [row["x"] for row in on_map] == [row["x"] for row in rows(sweep={"floor.length": [90, 160]})]


def test_walls_and_falls_are_counted(tmp_path):
    (runner,) = rows(map={"wad": write_map(tmp_path, [Strip(600), Strip(400, floor=-100)])})
    assert 480 < runner["x"] <= 484
    assert runner["air_tics"] == 13
    assert runner["wall_hits"] > 20


@pytest.mark.parametrize(
    ("beyond", "wanted"),
    [
        (Strip(4000, threshold=97), "line type 97"),
        (Strip(4000, threshold=0x4001), "line type 16385"),
        (Strip(4000, special=10), "sector type 10"),
        (Strip(4000, threshold=35, special=9), None),  # a light and a secret
    ],
)
def test_a_row_names_the_special_that_it_set_off(tmp_path, beyond, wanted):
    found = by_name(
        map={"wad": write_map(tmp_path, [Strip(4200), beyond])}, mobjs={"runner": RUNNER, "imp": IMP | {"x": -200}}
    )
    assert (found["runner"]["unsimulated"], found["imp"]["unsimulated"]) == (wanted, None)


def test_damaging_floors_hurt(tmp_path):
    assert (
        rows(tics=65, mobjs={"runner": STANDER}, map={"wad": write_map(tmp_path, [Strip(500, special=7)])})[0]["health"]
        == 85
    )


def test_conveyors_settle_at_the_speed_of_their_picture():
    found = simulate(load("conveyor", {"port": "mbf", "floor.conveyor.x": [21, 32]})).to_pylist()
    assert [row["top_speed"] for row in found] == pytest.approx([21 * 192 / 65536] * 3 + [0] + [1] * 3 + [0], abs=0.001)


@pytest.mark.parametrize("name", sorted(set(bundled()) - {"compat-flags"}))  # whose 65,536 runs take too long
def test_every_bundled_scenario_runs(name):
    found = simulate(name)
    assert len(found["run"].unique()) == load(name).runs
    assert max(found["distance"].to_pylist() + found["air_tics"].to_pylist()) > (10 if "lomm" in name else 100)


@pytest.mark.parametrize("source", [rink, marsh])
def test_a_bundled_map_is_what_its_source_builds(source):
    assert (BUNDLED_FOLDER / f"{source.__name__}.wad").read_bytes() == source()


def test_ice_and_mud_leave_the_fireball_and_the_soul_alone():
    ends = (
        simulate("ice-and-mud").group_by("mobj").aggregate([("x", "count_distinct"), ("thing_hits", "max")]).to_pylist()
    )
    assert {row["mobj"]: row["x_count_distinct"] == 1 for row in ends} == {
        "runner": False,
        "imp": False,
        "fireball": True,
        "soul": True,
    }
    assert not any(row["thing_hits_max"] for row in ends)


@pytest.mark.skipif(not find_iwad(), reason="freedoom is not installed")
def test_the_starting_angle_can_be_swept_on_freedoom():
    found = rows(map={"wad": str(find_iwad()), "name": "MAP01"}, sweep={"mobjs.runner.angle": {"from": 0, "to": 359}})
    assert len({(row["x"], row["y"]) for row in found}) > 300
    assert sum(row["wall_hits"] > 0 for row in found) > 300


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
