"""A world's hash stands for its future, whichever short cuts led to it, and a copy of a world has the same."""

import numpy as np
import pytest
from mobjsim.runners import Batch
from support import group_of, same_states, scenario

FIGHT = {
    "options": {"base_friction": 0.97},
    "mobjs": {
        "runner": {"kind": "player", "input": [{"tics": 60, "move": "sr40", "turn": 200}]},
        "imps": {"kind": "light-monster", "count": 6, "x": 400},
        "slider": {"kind": "heavy-monster", "y": 900, "momx": 2},
    },
    "events": [
        {"tic": 90, "op": "chase", "mobj": "imps", "target": "runner"},
        {
            "tic": 70,
            "every": 50,
            "op": "missile",
            "mobj": "shot",
            "kind": "rocket",
            "from": "runner",
            "target": "imps[0]",
        },
    ],
    "sweep": {"mobjs.runner.angle": [0, 50, 100, 150]},
}


def hashes(batch):
    return group_of(batch).hashes().tolist()


@pytest.mark.parametrize(
    "port", ["doom", "boom", "mbf21", "heretic", "strife", "eternity", "legacy", "zdoom", "doomsday"]
)
def test_short_cuts_do_not_change_the_hash(port):
    quick, exact = (Batch(scenario(port=port, **FIGHT), vector=vector) for vector in (True, False))
    seen = set()
    for tics in (0, 1, 20, 45, 13, 100, 7, 200):
        quick.step(tics)
        exact.step(tics)
        assert hashes(quick) == hashes(exact)
        seen.update(hashes(quick))
    assert len(seen) == 8 * quick.worlds


def test_a_restored_world_has_the_hash_and_the_future_of_its_source():
    batch, sources = Batch(scenario(**FIGHT)), np.array([3, 3, 0, 1])
    batch.step(100)
    snapshot, then = batch.snapshot(), np.array(hashes(batch))
    batch.step(80)
    later, state = np.array(hashes(batch)), batch.state()
    batch.restore(snapshot, sources)
    assert hashes(batch) == then[sources].tolist()
    batch.step(80)
    assert hashes(batch) == later[sources].tolist()
    assert same_states(batch.state(), {name: values[sources] for name, values in state.items()})


def test_two_ways_to_one_state_have_one_hash_though_their_tallies_differ():
    batch = Batch(scenario(mobjs={"me": {"kind": "player"}, "imp": {"kind": "imp", "y": 500}}), copies=3)
    batch.step(1, forward=[50, 0, 50])
    batch.step(40, forward=0)
    batch.step(1, forward=[0, 50, 1])
    batch.step(60, forward=0)
    state, (early, late, further) = batch.state(), hashes(batch)
    assert state["stop_tic"][0, 0] < state["stop_tic"][1, 0]
    assert early == late != further


@pytest.mark.parametrize("field", ["x", "y", "z", "momx", "momz", "angle", "health", "flags", "tics", "reactiontime"])
def test_each_part_of_a_mobj_counts(field):
    batch = Batch(scenario(mobjs={"me": {"kind": "player"}, "imp": {"kind": "imp", "y": 500}}), copies=2)
    assert len(set(hashes(batch))) == 1
    group_of(batch).state["mobjs"][field][0, 1] += 1
    assert len(set(hashes(batch))) == 2
