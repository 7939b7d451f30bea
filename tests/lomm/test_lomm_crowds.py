"""Crowds, players who collide, and stairs."""

import random

import numpy as np
import pytest
from lomm_support import RUN, box, differences, outcome, random_settings
from mobjsim.runners import Batch, simulate
from mobjsim.scenarios import from_dict
from mobjsim.sim import InputError
from scipy.spatial import cKDTree

COLLIDE = {"players_collide": True}


def player(*steps, **keys):
    return {"kind": "player", "input": list(steps)} | keys


def crowd(mobjs, **settings):
    return from_dict({"port": "lomm", "tics": 120, "mobjs": mobjs} | settings)


def places(table):
    return np.column_stack([table[axis].to_numpy() for axis in "xyz"])


def test_a_grid_is_centred_and_its_layout_can_be_swept():
    rows = simulate(crowd({"team": player(count=4, x=10)}, tics=0, sweep={"mobjs.team.spacing": [1.0, 3.0]}))
    assert rows["mobj"].to_pylist()[:4] == [f"team[{member}]" for member in range(4)]
    assert rows["x"].to_pylist() == [9.5, 10.5, 9.5, 10.5, 8.5, 11.5, 8.5, 11.5]
    assert rows["y"].to_pylist()[:4] == [-0.5, -0.5, 0.5, 0.5]


def test_the_seed_scatters_a_crowd_clear_of_all_others():
    mobjs = {"team": player(count=60, scatter={"width": 10, "depth": 12}), "me": player()}
    scattered = crowd(mobjs, tics=0, sweep={"seed": [1, 2]})
    first, second = places(simulate(scattered)).reshape(2, 61, 3)
    assert not any("no effect" in note for note in scattered.notes)
    assert (first[:60, 0] != second[:60, 0]).all() and (abs(first) <= [5, 6, 0]).all()
    assert not cKDTree(first).query_pairs(0.7999)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"spacing": 2}, "give count too"),
        ({"count": 4, "spacing": 0.5}, "they would overlap"),
        ({"count": 99, "scatter": {"width": 2, "depth": 2}}, r"team.scatter: there is ground and room for only \d+ of"),
        ({"count": 900_000, "columns": 1}, "more than 200,000 m across"),
    ],
)
def test_a_crowd_that_cannot_be_laid_out(keys, message):
    with pytest.raises(InputError, match=message):
        simulate(crowd({"team": player(**keys)}))


def test_a_player_stops_at_another_only_if_they_collide():
    mobjs = {"me": player(RUN), "you": player(x=5)}
    passing, _, stopped, you = simulate(crowd(mobjs, sweep={"options.players_collide": [False, True]})).to_pylist()
    assert (passing["x"], stopped["x"], you["x"]) == pytest.approx((12, 4.2, 5), abs=1e-5)
    assert (passing["thing_hits"], stopped["wall_hits"]) == (0, 0) and stopped["thing_hits"] in (78, 79)


def test_no_speed_takes_one_through_another():
    mobjs = {"me": player(RUN), "you": player(x=50)}
    rows = simulate(crowd(mobjs, options=COLLIDE | {"run_speed": 900}))
    assert rows["x"][0].as_py() == pytest.approx(49.2, abs=1e-5)


def test_one_can_stand_on_another_until_it_walks_away():
    mobjs = {"top": player(z=3), "base": player({"tics": 60}, RUN)}
    heights = places(simulate(crowd(mobjs, options=COLLIDE), trace=True))[::2, 2]
    assert heights[[40, 60, 120]] == pytest.approx([1.8, 1.8, 0], abs=1e-5)


def test_those_who_start_inside_one_another_come_apart():
    rows = simulate(crowd({"me": player(RUN), "you": player()}, options=COLLIDE))
    assert rows["x"].to_pylist() == pytest.approx([12, 0])


@pytest.mark.parametrize("seed", range(6))
def test_bodies_never_overlap_in_random_levels(seed):
    chance = random.Random(seed)
    settings = random_settings(chance) | {"tics": 150, "options": COLLIDE, "seed": seed}
    area = {"count": 20, "scatter": {"width": 14, "depth": 14}}
    settings["mobjs"] = {f"c{n}": random_settings(chance)["mobjs"]["me"] | area | {"angle": 120 * n} for n in range(3)}
    rows = simulate(from_dict(settings))
    assert sum(rows["thing_hits"].to_pylist()) > 0
    assert differences(rows, simulate(from_dict(settings), vector=False)) == []
    for frame in places(simulate(from_dict(settings), trace=True)).reshape(-1, 60, 3):
        for one, other in cKDTree(frame[:, :2]).query_pairs(0.7999):
            assert abs(frame[one, 2] - frame[other, 2]) > 1.1999  # This is the height of a crouch.


def test_a_restored_crowd_has_the_same_future():
    batch = Batch(crowd({"a": player(count=9), "b": player(count=9, x=6, y=0.3, angle=180)}, options=COLLIDE))
    batch.step(10, forward=1)
    saved = batch.snapshot()
    batch.step(60, forward=1)
    first = batch.state()
    batch.restore(saved)
    batch.step(60, forward=1)
    assert all((batch.state()[axis] == first[axis]).all() for axis in "xy") and first["thing_hits"].min() > 0


def test_stairs_are_a_row_of_boxes_and_are_climbed_if_each_is_low_enough():
    stairs = {"shape": "stairs", "x": 1, "length": 16, "width": 100, "height": 4, "steps": 16}
    boxes = {f"s{step}": box(1 + step, 1, (step + 1) / 4) for step in range(16)}
    assert outcome(RUN, solids={"stairs": stairs}) == outcome(RUN, solids=boxes)
    sweep = {"solids.stairs.steps": [8, 16], "solids.stairs.height": [4.0, 3.2]}
    rows = simulate(crowd({"me": player(RUN)}, solids={"stairs": stairs}, sweep=sweep))
    assert rows["z"].to_pylist() == pytest.approx([0, 2.4, 3, 2.4])
