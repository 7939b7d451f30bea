"""`game = true` with everything else: sweeps, traces, comparisons and batches."""

import pytest
from commands import answer, command
from mobjsim.runners import Batch, simulate
from mobjsim.scenarios import from_dict, load
from mobjsim.sim.doom.setup import build_template

ONE_RUN = {"sweep.repeats": 1, "floor.surface": "ice", "options.monster_friction": True}
SCORE = ("kills", "items", "secrets", "damage_taken")


def test_only_a_player_has_a_score_and_it_agrees_with_the_other_rows():
    player, *monsters = simulate(load("ice-fight", ONE_RUN)).to_pylist()
    assert player["kills"] == sum(row["death_tic"] is not None for row in monsters) > 0
    assert all((row["death_tic"] is not None) == (row["health"] <= 0) for row in monsters)
    assert player["damage_taken"] == 200 - player["health"] > 0
    assert {row[name] for row in monsters for name in SCORE} == {None}


def test_mobjs_that_come_and_go_are_only_in_the_trace():
    chosen = load("ice-fight", ONE_RUN | {"sweep.repeats": 3, "tics": 200})
    trace = simulate(chosen, trace=True)
    assert trace.equals(simulate(chosen, trace=True, vector=False))
    later = [row for row in trace.to_pylist() if "#" in row["mobj"]]
    assert {"blood", "fireball"} <= {row["group"] for row in later}
    assert all(row["mobj"].partition("#")[0] == row["kind"] for row in later)
    assert not any("#" in name for name in simulate(chosen)["mobj"].to_pylist())


def test_a_seed_gives_the_same_fight_alone_in_a_sweep_and_in_a_batch():
    swept = load("ice-fight", ONE_RUN | {"sweep.repeats": 4})
    rows = simulate(swept)
    alone = simulate(load("ice-fight", ONE_RUN | {"seed": 3}))
    assert rows["x"].to_pylist()[-8:] == alone["x"].to_pylist() != rows["x"].to_pylist()[:8]
    batch = Batch(swept)
    batch.step(525)
    assert batch.state()["x"].ravel().tolist() == rows["x"].to_pylist()


def test_a_program_can_change_weapons_and_fire():
    me = {"kind": "player", "weapons": ["pistol", "super_shotgun"], "ammo": {"shells": 2}}
    mobjs = {"me": me, "imp": {"kind": "imp", "x": 100}}
    for port in "doom", "mbf21":
        batch = Batch(from_dict({"port": port, "game": True, "tics": 0, "mobjs": mobjs}))
        batch.step(60, weapon=8)
        batch.step(8, fire=1)
        assert batch.state()["kills"][0, 0] == 1


def test_compare_gives_an_interval_and_diff_the_cause():
    command("run ice-fight --set sweep.repeats=30 --set floor.surface=ice --runner local --out out")
    changes = answer("compare out --by options.monster_friction --mobj player")["changes"]
    (damage,) = (row for row in changes if row["outcome"] == "damage_taken")
    assert damage["both"] == 30 and damage["low"] < damage["mean"] < damage["high"]
    one = "--set sweep.repeats=1 --set floor.surface=ice --set options.monster_friction=true --set tics=100"
    found = answer(f"diff ice-fight {one} --ports prboom,mbf", status=1)
    assert found["causes"] and not found["is_algorithm"]


def test_all_flags_are_only_those_that_can_matter():
    chosen = load("ice-fight", {"sweep.flags": "each", "tics": 0} | ONE_RUN)
    flags = {name for name in simulate(chosen).column_names if name.startswith("options.")}
    assert {"options.weapon_recoil", "options.monster_infighting"} <= flags and len(flags) <= 10
    assert not flags & {"options.comp_vile", "options.comp_stairs", "options.comp_soul", "options.allow_pushers"}


@pytest.mark.parametrize("vector", [True, False])
def test_a_world_that_gains_too_many_mobjs_overflows(monkeypatch, vector):
    monkeypatch.setattr(build_template, "MOST_LATER_THINKERS", 10)
    me = {"kind": "player", "weapons": ["super_shotgun"], "ammo": {"shells": 2}, "input": [{"tics": 99}]}
    document = {"port": "mbf", "game": True, "tics": 99, "mobjs": {"me": me, "it": {"kind": "cyberdemon", "x": 100}}}
    document |= {"sweep": {"mobjs.me.input.0.fire": [False, True]}}
    calm, _, shot, _ = simulate(from_dict(document), vector=vector).to_pylist()
    assert (calm["ending"], shot["ending"], shot["unsimulated"]) == ("tics", "overflow", "too many mobjs")
    assert shot["x"] is None and 0 < shot["last_tic"] < 30
