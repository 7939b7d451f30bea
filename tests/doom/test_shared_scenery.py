"""Worlds share a map's things until they come near them, which changes neither their rows nor their hashes."""

import numpy as np
import pytest
from mobjsim.runners import Batch, simulate
from mobjsim.runners.bench.workloads import wandering
from mobjsim.runners.engines.maps import Control, Strip
from mobjsim.sim.doom.setup import shared_scenery
from mobjsim.sim.doom.state.world import Function, Pool
from support import group_of, scenario, write_map

BARREL, LAMP, TORCH, HANGING_BODY, POOL_OF_GIBS, HEALTH_BONUS, CLIP = 2035, 2028, 44, 49, 24, 2014, 2007


def furnished(folder, port, *, is_live):
    """A room of 400 things, some on a conveyor, with a runner, an imp and rockets."""
    chance = np.random.default_rng(0)
    types = [BARREL, BARREL, LAMP, TORCH, HANGING_BODY, POOL_OF_GIBS, HEALTH_BONUS, CLIP]
    places = [(x, y) for x in range(-950, 1000, 100) for y in range(-950, 1000, 100)]
    things = [(x + chance.integers(-20, 20), y + chance.integers(-20, 20), chance.choice(types)) for x, y in places]
    strips = [Strip(800, ceiling=128), Strip(600, 16, 128), Strip(200, 0, 128, controls=[Control(252, 0, 40)])]
    level = {"wad": write_map(folder, [*strips, Strip(400, 0, 128)], 2000, [(0, 0, 1), *things]), "specials": is_live}
    mobjs = {
        "runner": {"kind": "player", "health": 5000, "input": wandering(400)},
        "imp": {"kind": "imp", "x": -500, "y": 300},
    }
    rocket = {"op": "missile", "mobj": "shot", "kind": "rocket", "from": "runner", "target": "imp"}
    events = [{"op": "chase", "mobj": "imp", "target": "runner"}, {"tic": 40, "every": 90, **rocket}]
    if is_live:
        events.append({"tic": 100, "op": "set_sector", "tag": 2, "floor": 8})
    sweep = {"mobjs.runner.angle": {"from": 0, "to": 330, "step": 30}, "seed": [0, 1]}
    return scenario(port=port, tics=400, map=level, mobjs=mobjs, events=events, sweep=sweep)


def shared_count(batch):
    return (group_of(batch).state["thinkers"]["function"] == Function.SHARED_SCENERY).sum(axis=1)


@pytest.mark.parametrize(
    ("port", "is_live"),
    [
        *((port, False) for port in ("doom", "boom", "mbf21", "eternity", "legacy", "zdoom")),
        ("doom", True),
        ("mbf", True),
    ],
)
def test_sharing_changes_no_row(tmp_path, port, is_live):
    settings = furnished(tmp_path, port, is_live=is_live)
    outcomes = simulate(settings)
    assert outcomes.equals(simulate(settings, vector=False)) and sum(outcomes["thing_hits"].to_pylist()) > 100


@pytest.mark.parametrize("is_live", [False, True])
def test_sharing_changes_no_thing(tmp_path, is_live):
    """The things have no rows, but the hash covers them."""
    sharing, whole = (Batch(furnished(tmp_path, "mbf", is_live=is_live), vector=vector) for vector in (True, False))
    at_load = shared_count(sharing)
    for tics in 0, 10, 25, 100, 265:
        sharing.step(tics)
        whole.step(tics)
        assert group_of(sharing).hashes().tolist() == group_of(whole).hashes().tolist()
    assert (at_load > 300).all() and not shared_count(whole).any()
    assert (shared_count(sharing) > 0).all() and (shared_count(sharing) < at_load).all()


def test_a_world_that_copies_much_scenery_gets_a_larger_pool(tmp_path, monkeypatch):
    monkeypatch.setattr(shared_scenery, "SLOTS_FOR_SCENERY", 0)
    batch = Batch(furnished(tmp_path, "mbf", is_live=False))
    snapshot, size, at_load = batch.snapshot(), group_of(batch).layout.pools[Pool.MOBJS], shared_count(batch)
    batch.step(400)
    hashes = group_of(batch).hashes()
    assert size < 100 < group_of(batch).layout.pools[Pool.MOBJS]
    batch.restore(snapshot)
    assert (shared_count(batch) == at_load).all()
    batch.step(400)
    assert (group_of(batch).hashes() == hashes).all()
