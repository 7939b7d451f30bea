"""Friction, conveyors and damaging floors, against figures that follow from the rules."""

import hashlib
import math

import pytest
from mobjsim.runners import simulate
from mobjsim.runners.engines.maps import Control, Strip
from mobjsim.scenarios import load
from mobjsim.sim.doom.tables import DOOM_TABLES, ZDOOM_TABLES
from support import PORTS, by_name, rows, scenario, write_map

STANDER = {"kind": "player"}


@pytest.mark.parametrize(
    ("tables", "wanted"),
    [(DOOM_TABLES, ["a2a1181edd988c7f", "ba4346ce3ac3dcb2"]), (ZDOOM_TABLES, ["36c5f9535e5b42dd", "ac8fdb8617420f1c"])],
)
def test_the_tables_are_the_engines(tables, wanted):
    contents = [table.astype("<i4").tobytes() for table in (tables.finesine, tables.tantoangle)]
    assert [hashlib.sha256(content).hexdigest()[:16] for content in contents] == wanted


def test_the_tangents_are_the_engines():
    assert hashlib.sha256(DOOM_TABLES.finetangent.astype("<i4").tobytes()).hexdigest()[:16] == "8988638b066ed2b1"


@pytest.mark.parametrize("port", PORTS)
def test_a_run_on_ordinary_floor(port):
    (runner,) = rows(port=port)
    assert runner["top_speed"] == pytest.approx(16.65, abs=0.01)
    assert runner["coast_distance"] == pytest.approx(160.35, abs=0.01)
    assert (runner["coast_tics"], runner["stop_tic"], runner["air_tics"], runner["wall_hits"]) == (57, 127, 0, 0)
    assert runner["distance"] == pytest.approx(math.hypot(runner["x"], runner["y"]), abs=0.01)


def test_the_endless_floor_never_wraps():
    mobjs = {"puck": {"kind": "barrel", "momx": 30}, "post": {"kind": "barrel", "x": -100}}
    found = by_name(tics=100_000, floor={"length": 255}, mobjs=mobjs)
    assert (found["puck"]["x"], found["puck"]["thing_hits"], found["post"]["x"]) == (3_000_000, 0, -100)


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


def test_a_maps_friction_can_be_swept_by_tag(tmp_path):
    wad = write_map(tmp_path, [Strip(20_000, special=0x100, controls=[Control(223, 50)])])
    on_map = rows(map={"wad": wad}, sweep={"map.lengths.1": [90, 160]})
    assert [row["x"] for row in on_map] == [row["x"] for row in rows(sweep={"floor.length": [90, 160]})]


def test_damaging_floors_hurt(tmp_path):
    assert (
        rows(tics=65, mobjs={"runner": STANDER}, map={"wad": write_map(tmp_path, [Strip(500, special=7)])})[0]["health"]
        == 85
    )


def test_conveyors_settle_at_the_speed_of_their_picture():
    found = simulate(load("conveyor", {"port": "mbf", "floor.conveyor.x": [21, 32]})).to_pylist()
    assert [row["top_speed"] for row in found] == pytest.approx([21 * 192 / 65536] * 3 + [0] + [1] * 3 + [0], abs=0.001)


@pytest.mark.parametrize("port", ["boom", "mbf21"])
@pytest.mark.parametrize("before", [Control(223, 100), Control(252, 100, -20)])
def test_a_conveyor_set_by_its_tag_is_the_one_that_a_line_gives(tmp_path, port, before):
    def ride(control, **keys):
        wad = write_map(tmp_path, [Strip(4000, controls=[control])])
        (rider,) = rows(port=port, tics=100, map={"wad": wad, **keys}, mobjs={"rider": STANDER})
        return rider["x"], rider["y"]

    assert ride(before, conveyors={"1": {"x": 40, "y": 24}}) == ride(Control(252, 40, 24)) != ride(before)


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


def test_each_game_has_its_own_ice():
    found = {
        (row["port"], row["floor.surface"]): row
        for row in simulate("ice-across-games").to_pylist()
        if row["mobj"] == "runner"
    }
    assert found["heretic", "ice"]["top_speed"] == pytest.approx(50 / 32 / 4 / (1 - 0xF900 / 65536), abs=0.01)
    assert found["hexen", "ice"]["top_speed"] == pytest.approx(30, abs=0.01)  # the cap
    assert (found["strife", "ice"]["ignored"], found["strife", "ice"]["x"]) == (
        "floor.surface",
        found["doom", "normal"]["x"],
    )


def test_every_port_runs_on_ice_and_in_mud():
    victims = [row for row in simulate("every-port").to_pylist() if row["mobj"] == "victim"]
    slides = {(row["port"], row["floor.surface"]): row["distance"] for row in victims}
    unmoved = {port for port, _ in slides if slides[port, "ice"] == slides[port, "mud"]}
    assert (len(slides), unmoved) == (28, {"doom", "strife", "boom201", "boom"})
