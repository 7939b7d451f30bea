"""A world that outgrows a pool is run again with a larger one, and nothing that a user sees depends on the sizes."""

import dataclasses

import numpy as np
import pytest
from mobjsim.runners import Batch, simulate
from mobjsim.runners.engines.maps import Control, Strip
from mobjsim.sim import InputError
from mobjsim.sim.doom.setup import group, stepping
from mobjsim.sim.doom.setup.group import WorldGroup
from mobjsim.sim.doom.state.world import Function, Pool
from support import group_of, same_states, scenario, write_map


def volleys(folder, port="mbf", **settings):
    """Imps fire volley after volley at a runner, over strips of ice. Only 13 of the 253 mobjs are there at load."""
    strips = [Strip(100, special=0x100, controls=[Control(223, 150 + number)]) for number in range(12)]
    mobjs = {
        "runner": {"kind": "player", "health": 9999, "input": [{"tics": 200, "move": "run", "turn": 300}]},
        "imps": {"kind": "light-monster", "count": 12, "y": 500},
    }
    volley = {"op": "missile", "mobj": "shots", "kind": "fireball", "from": "imps", "target": "runner"}
    events = [{"tic": 5, "every": 9, "times": 20, **volley}, {"op": "chase", "mobj": "imps", "target": "runner"}]
    level, sweep = {"wad": write_map(folder, strips)}, {"seed": [0, 1, 2], "mobjs.runner.angle": [0, 100]}
    return scenario(port=port, map=level, mobjs=mobjs, events=events, sweep=sweep, **settings)


@pytest.fixture
def shrink(monkeypatch):
    """Gives a function that makes new groups start with small pools. It returns a list of the overflows to come."""

    def with_sizes(sizes):
        overflows, create, grow = [], WorldGroup.__init__, WorldGroup.grow

        def create_small(self, template, size, *, vector):
            create(self, dataclasses.replace(template, pools={**template.pools, **sizes}), size, vector=vector)

        def note_growth(self, overflow):
            overflows.append((overflow, int(self.worlds["tic"].max())))
            grow(self, overflow)

        monkeypatch.setattr(WorldGroup, "__init__", create_small)
        monkeypatch.setattr(WorldGroup, "grow", note_growth)
        return overflows

    return with_sizes


@pytest.mark.parametrize("pool", [Pool.MOBJS, Pool.THINKERS, Pool.SECTOR_NODES], ids=lambda pool: pool.name)
@pytest.mark.parametrize(("size", "is_at_load"), [(2, True), (24, False)])
@pytest.mark.parametrize("trace", [False, True])
def test_an_overflow_changes_no_row(tmp_path, shrink, pool, size, is_at_load, trace):
    wanted = simulate(volleys(tmp_path), trace=trace)
    overflows = shrink({pool: size})
    for vector in True, False:
        assert simulate(volleys(tmp_path), trace=trace, vector=vector).equals(wanted)
    assert any(bits & pool and (tic == 0) == is_at_load for bits, tic in overflows)


@pytest.mark.parametrize("port", ["heretic", "strife", "eternity", "legacy", "zdoom", "doomsday"])
def test_every_family_finishes_a_tic_that_overflows(tmp_path, shrink, port):
    wanted = simulate(volleys(tmp_path, port))
    overflows = shrink({Pool.MOBJS: 14, Pool.THINKERS: 40})
    assert simulate(volleys(tmp_path, port)).equals(wanted)
    assert any(tic > 0 for _, tic in overflows)


def test_a_crowd_that_gathers_in_one_block_gets_more_buckets(shrink):
    places = {f"candle{n}": {"kind": "candle", "x": 64 + 128 * n, "y": 64, "momx": -n / 8} for n in range(60)}
    settings = scenario(tics=1024, floor={"friction": 1}, options={"stop_speed": 0}, mobjs=places)
    wanted = simulate(settings)
    overflows = shrink({Pool.BUCKETS: 8})
    assert simulate(settings).equals(wanted) and set(wanted["x"].to_pylist()) == {64}
    assert any(bits & Pool.BUCKETS and tic > 0 for bits, tic in overflows)


def test_more_mobjs_fit_in_lanes_after_the_pool_has_grown(shrink):
    sliders = {"kind": "barrel", "count": 16, "momx": 9}
    settings = scenario(mobjs={"sliders": sliders}, sweep={"floor.length": {"from": 100, "to": 199}})
    wanted = simulate(settings, vector=False)
    shrink({Pool.MOBJS: 2})
    batch = Batch(settings)
    batch.step(200)
    assert batch.state()["x"].ravel().tolist() == wanted["x"].to_pylist()
    assert group_of(batch).record["tiles"]["length"][0] == 100 * 16 // 32


def search(batch):
    """Steps, branches and goes back as a search would. Gives each state and each hash that it passes."""
    chance, snapshots, seen = np.random.default_rng(0), [batch.snapshot()], []
    for step in range(90):
        if step % 30 == 29:
            batch.restore(snapshots[step // 30], chance.integers(0, batch.worlds, batch.worlds))
        commands = {"forward": chance.integers(-50, 51, batch.worlds), "turn": 256 * step} if step % 3 == 2 else {}
        batch.step(4, **commands)
        if step % 12 == 11:
            snapshots.append(batch.snapshot())
        seen.append(batch.state() | {"hash": group_of(batch).hashes()})
    return seen


@pytest.mark.parametrize("longest_history", [5, stepping.LONGEST_HISTORY])
def test_a_batch_keeps_its_commands_and_snapshots_through_overflows(tmp_path, shrink, monkeypatch, longest_history):
    wanted = search(Batch(volleys(tmp_path)))
    monkeypatch.setattr(stepping, "LONGEST_HISTORY", longest_history)
    overflows = shrink({Pool.MOBJS: 14, Pool.THINKERS: 20})
    assert all(map(same_states, search(Batch(volleys(tmp_path))), wanted))
    assert len({tic for _, tic in overflows if tic > 0}) > 2


def test_a_pool_has_a_limit(tmp_path, shrink, monkeypatch):
    shrink({Pool.MOBJS: 14})
    monkeypatch.setattr(group, "LARGEST_POOL", 100)
    with pytest.raises(InputError, match="more than 50 mobjs"):
        simulate(volleys(tmp_path))


def test_removed_thinkers_give_up_their_places_and_the_rest_keep_their_order(tmp_path):
    batch = Batch(volleys(tmp_path))
    batch.step(170)
    worlds, tables = group_of(batch).worlds, group_of(batch).state
    for world, thinkers, mobjs in zip(worlds, tables["thinkers"], tables["mobjs"], strict=True):
        assert world["thinker_count"] < world["spawned"] - 32
        listed = thinkers[: world["thinker_count"]]
        places = np.flatnonzero(listed["function"] == Function.MOBJ)
        present = mobjs[listed["index"][places]]
        assert (present["thinker"] == places).all() and (np.diff(present["serial"]) > 0).all()
