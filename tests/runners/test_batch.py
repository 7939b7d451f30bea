import numpy as np
import pytest
from mobjsim.runners import Batch
from mobjsim.runners.engines.maps import Strip
from mobjsim.scenarios import load
from mobjsim.sim import InputError
from support import rows, scenario, write_map

LENGTHS = {"floor.length": [70, 160, 190]}


def assert_same(first, second):
    np.testing.assert_equal(first, second)


def test_commands_do_what_a_scenarios_input_does():
    batch, turns = Batch(scenario(sweep=LENGTHS)), [0, 100, -300]
    for _ in range(20):
        batch.step(forward=50, turn=turns)
    batch.step(30, side=np.full((3, 1), 40))
    batch.step(500)
    steps = [{"tics": 20, "forward": 50}, {"tics": 530, "side": 40}]
    sweep = LENGTHS | {"mobjs.runner.input.0.turn": turns, "together": [*LENGTHS, "mobjs.runner.input.0.turn"]}
    wanted = rows(tics=550, mobjs={"runner": {"kind": "player", "input": steps}}, sweep=sweep)
    assert batch.tic == 550
    for name in "x", "momy", "angle", "distance":
        assert batch.state()[name][:, 0].tolist() == [row[name] for row in wanted]


def test_restore_replays_a_crowd_exactly():
    batch = Batch(load("crowd"))
    assert np.isnan(batch.state()["x"][0, batch.mobjs.index("rockets[0]")])
    batch.step(60)
    snapshot = batch.snapshot()
    batch.step(100)
    first = batch.state()
    batch.restore(snapshot)
    assert batch.tic == 60
    batch.step(100)
    assert_same(batch.state(), first)


def test_restore_can_copy_one_world_over_others():
    batch = Batch(scenario(sweep=LENGTHS), copies=2)
    batch.step(40)
    snapshot = batch.snapshot()
    batch.step(100)
    wanted = {name: column[[5, 5, 0, 2, 2, 2]] for name, column in batch.state().items()}
    batch.restore(snapshot, [5, 5, 0, 2, 2, 2])
    batch.step(100)
    assert_same(batch.state(), wanted)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda batch: batch.step(forward=[1, 2]),
        lambda batch: batch.step(forward=128),
        lambda batch: batch.step(forwards=1),
        lambda batch: batch.step(-1),
        lambda batch: batch.restore(batch.snapshot(), [0, 1, 3]),
        lambda batch: batch.restore(Batch(scenario(sweep=LENGTHS)).snapshot()),
        lambda _: Batch("ice-and-mud"),
    ],
)
def test_misuse_is_refused_and_changes_nothing(misuse):
    batch = Batch(scenario(sweep=LENGTHS))
    with pytest.raises(InputError):
        misuse(batch)
    batch.step(200)
    assert batch.state()["x"][:, 0].tolist() == [row["x"] for row in rows(sweep=LENGTHS)]


@pytest.mark.parametrize("copies", [0, -1, 2.5, "2", 10**30])
def test_a_wrong_number_of_copies_is_refused(copies):
    with pytest.raises(InputError, match=r"copies should be|a batch holds from"):
        Batch(scenario(), copies)


def test_a_batch_that_no_memory_would_hold_is_refused():
    events = [{"op": "mom", "mobj": "runner", "x": 1}] * 5000
    with pytest.raises(InputError, match=r"10,000,000 worlds needs [\d,]+ MiB of memory"):
        Batch(scenario(events=events, sweep={"events.0.x": [1, 2]}), 5_000_000)


def test_a_batch_has_the_notes_of_its_scenario():
    given = scenario(floor={"length": 200}, options={"variable_friction": False})
    assert Batch(given).caveats == given.notes != []


def test_commands_that_zdooms_frozen_player_loses_are_a_caveat():
    early, late = (Batch(scenario(port="zdoom", mobjs={"me": {"kind": "player"}})) for _ in range(2))
    early.step(7, forward=50)
    late.step(8)
    late.step(1, forward=50)
    assert (early.state()["x"].item(), late.state()["x"].item() > 0) == (0, True)
    assert ("input in the first 8 tics is lost" in early.caveats[0], late.caveats) == (True, [])


def test_a_batchs_caveats_follow_its_rows(tmp_path):
    teleporter = write_map(tmp_path, [Strip(1200), Strip(1000, threshold=97)])
    batch = Batch(scenario(map={"wad": teleporter}))
    before, start = batch.caveats, batch.snapshot()
    batch.step(70)
    assert ["line type 97" in one for one in batch.caveats[len(before) :]] == [True]
    batch.restore(start)
    assert batch.caveats == before
