"""A crowd that is run several tics at a time gives the rows of the exact path."""

import random

import pytest
from mobjsim.runners import simulate
from mobjsim.runners.engines.maps import Control, Strip, strip_map, wad_of
from mobjsim.scenarios import from_dict
from mobjsim.sim.doom.setup.group import WorldGroup


def on_belts(folder, seed):
    chance = random.Random(seed)
    belts = [Strip(288, controls=[Control(252, chance.choice([0, 0, 3]), chance.randint(10, 60))]) for _ in range(3)]
    barrels = [(x, y, 2035) for x in range(-408, 432, 48) for y in range(-400, -100, chance.choice([48, 96]))]
    (folder / "belts.wad").write_bytes(wad_of(strip_map(belts, 1024, barrels)))
    things = {"wad": str(folder / "belts.wad"), "things": True, "specials": False}
    return from_dict({"port": chance.choice(["boom", "mbf", "mbf21"]), "tics": chance.randint(100, 700), "map": things})


@pytest.mark.parametrize("seed", range(6))
def test_barrels_that_ride_belts_and_then_pile_up(tmp_path, seed):
    scenario = on_belts(tmp_path, seed)
    assert simulate(scenario).equals(simulate(scenario, vector=False))


@pytest.mark.parametrize("floor", [{"surface": "ice"}, {"conveyor": {"x": 40, "y": -9}}])
def test_a_blast_goes_through_a_crowd_that_has_slid_in_the_same_order(floor):
    crowd = {"kind": "barrel", "count": 100, "spacing": 70, "momx": 3, "momy": 1}
    events = [{"op": "damage", "mobj": "barrels[55]", "amount": 50, "tic": 60}]
    scenario = from_dict({"port": "mbf", "tics": 200, "floor": floor, "mobjs": {"barrels": crowd}, "events": events})
    assert simulate(scenario).equals(simulate(scenario, vector=False))


@pytest.mark.parametrize("seed", range(8))
def test_barrels_that_drift_for_long_meet_where_they_would(tmp_path, seed):
    """A few stand on each belt. Some belts stand still or run backwards, and some carry them slowly across."""
    chance = random.Random(seed)
    speeds = [(chance.choice([0, 0, 0, 1, -1]), chance.choice([0, 20, 21, 40, -30])) for _ in range(4)]
    belts = [Strip(96, controls=[Control(252, *speed)] if any(speed) else []) for speed in speeds]
    places = [(x, y) for x in range(-176, 192, 32) for y in range(-1200, 1200, 150)]
    barrels = [(x + chance.randint(-4, 4), y, 2035) for x, y in chance.sample(places, 40)]
    (tmp_path / "belts.wad").write_bytes(wad_of(strip_map(belts, 12_000, barrels)))
    things = {"wad": str(tmp_path / "belts.wad"), "things": True, "specials": False}
    scenario = from_dict({"port": "mbf21", "tics": chance.randint(500, 4000), "map": things})
    assert simulate(scenario).equals(simulate(scenario, vector=False))


@pytest.mark.parametrize("y", [-26, -25, 0, 25, 26])
def test_a_drifting_crowd_is_stopped_by_a_thing_in_its_way(y):
    crowd = {"kind": "barrel", "count": 36, "spacing": 200}
    mobjs = {"barrels": crowd, "post": {"kind": "lost_soul", "x": 3000, "y": 100 + y, "z": 8}}
    scenario = from_dict({"port": "mbf", "tics": 2500, "floor": {"conveyor": {"x": 64}}, "mobjs": mobjs})
    rows = simulate(scenario)
    assert rows.equals(simulate(scenario, vector=False))
    assert any(rows["thing_hits"].to_pylist()) == (abs(y) < 26)


def test_strides_are_taken_and_grow():
    crowd = {"kind": "barrel", "count": 100, "spacing": 100}
    scenario = from_dict({"port": "mbf", "tics": 3000, "floor": {"conveyor": {"x": 32}}, "mobjs": {"barrels": crowd}})
    group = WorldGroup(scenario._study.first_part().plan.template, 1, vector=True)
    group.start(0, 1)
    group.advance(3000)
    assert group.worlds["stride_eighths"][0] > 8 * 100
