"""A crowd that is run several tics at a time gives the rows of the exact path."""

import random

import pytest
from mobjsim.runners import simulate
from mobjsim.runners.engines.maps import Control, Strip, strip_map, wad_of
from mobjsim.scenarios import from_dict
from mobjsim.sim.doom.fast import crowd_strides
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


def test_strides_are_taken_and_grow():
    crowd = {"kind": "barrel", "count": 100, "spacing": 100}
    scenario = from_dict({"port": "mbf", "tics": 300, "floor": {"conveyor": {"x": 32}}, "mobjs": {"barrels": crowd}})
    group = WorldGroup(scenario._study.first_part().plan.template, 1, vector=True)
    group.start(0, 1)
    group.advance(300)
    assert group.worlds["stride_eighths"][0] > 8 * crowd_strides.SHORTEST_STRIDE
