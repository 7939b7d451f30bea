import pickle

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
    door = write_map(tmp_path, [Strip(1200), Strip(1000, threshold=2)])
    batch = Batch(scenario(port="eternity", map={"wad": door}))
    before, start = batch.caveats, batch.snapshot()
    batch.step(70)
    assert ["line type 2" in one for one in batch.caveats[len(before) :]] == [True]
    batch.restore(start)
    assert batch.caveats == before


LOMM = {"port": "lomm", "floor": {}}
BOTH_MODELS = pytest.mark.parametrize("settings", [{"sweep": LENGTHS}, LOMM | {"sweep": {"mobjs.runner.x": [0, 1, 2]}}])


def test_state_gives_the_chosen_columns_of_the_chosen_mobjs():
    batch = Batch(load("crowd"), copies=2)
    batch.step(50)
    whole, names = batch.state(), [batch.mobjs[label] for label in (7, 0, 8, 7, -1)]
    assert_same(batch.state(["y", "x"], names), {name: whole[name][:, [7, 0, 8, 7, -1]] for name in ("y", "x")})
    assert_same(batch.state("z", names[1]), {"z": whole["z"][:, :1]})
    assert_same(batch.state(), whole)


@BOTH_MODELS
def test_copy_reads_every_source_before_it_writes(settings):
    batch, other = Batch(scenario(**settings)), Batch(scenario(**settings))
    batch.step(30)
    batch.copy([1, 0], [0, 1])
    batch.step(100)
    other.step(130)
    assert_same(batch.state(), {name: column[[1, 0, 2]] for name, column in other.state().items()})


@BOTH_MODELS
def test_a_world_that_is_reset_runs_on_its_own_clock(settings):
    batch, young, old = (Batch(scenario(**settings)) for _ in range(3))
    for one in batch, old:
        one.step(90, side=1)
    batch.copy(0, [1])
    batch.reset([False, True, False])
    for one in batch, young, old:
        one.step(20)
    assert batch.tic == 110 and batch.world_tics.tolist() == [110, 20, 110]
    for name, column in batch.state().items():
        assert_same(column, np.where([[False], [True], [False]], young.state()[name], old.state()[name]))


def test_each_copy_can_have_its_own_seed():
    imps = {"mobjs": {"imps": {"kind": "imp", "count": 3, "scatter": {"width": 500, "depth": 500}}}}
    found = Batch(scenario(**imps), copies=3, seeds=[5, 9, 5]).state("x")["x"]
    assert found.tolist() == [[row["x"] for row in rows(seed=seed, **imps)] for seed in (5, 9, 5)]
    assert found[0].tolist() != found[1].tolist()


@BOTH_MODELS
def test_a_rollout_is_a_step_for_each_tic(settings):
    batch, other = Batch(scenario(**settings)), Batch(scenario(**settings))
    turns = np.random.default_rng(0).integers(-90, 90, (3, 12))
    path = batch.rollout("y", forward=1, turn=turns)["y"]
    for tic in range(12):
        other.step(forward=1, turn=turns[:, tic])
        assert_same(path[:, tic], other.state()["y"])
    assert_same(batch.state(), other.state())


def test_a_rollout_with_a_bad_last_command_runs_no_tic():
    batch = Batch(scenario())
    with pytest.raises(InputError, match="forward should be whole numbers"):
        batch.rollout(forward=[[50, 50, 500]])
    assert batch.tic == 0 and batch.state()["x"][0, 0] == 0


@pytest.mark.parametrize("source", [lambda: load("crowd"), lambda: scenario(**LOMM)])
def test_a_pickled_batch_goes_on_as_the_first_does(source):
    batch = Batch(source(), copies=2, seeds=[1, 2])
    batch.step(80, forward=1, turn=[3, -3])
    other = pickle.loads(pickle.dumps(batch))
    for one in batch, other:
        one.reset([1])
        one.step(60)
    assert other.tic == 140
    assert_same(other.state(), batch.state())


@pytest.mark.parametrize(("settings", "key"), [({}, "use"), (LOMM, "crouch")])
def test_each_worlds_input_leads_to_its_state_through_copies_resets_and_restores(settings, key):
    batch, chance = Batch(scenario(**settings), copies=4, record=True), np.random.default_rng(1)
    batch.step(3)
    for turn in range(8):
        batch.step(2, forward=chance.integers(0, 2, 4), turn=chance.integers(-90, 90, 4), **{key: turn % 2})
        snapshot = batch.snapshot()
        batch.step(5, side=1)
        batch.restore(snapshot, chance.permutation(4))
        batch.copy(chance.integers(0, 4), [turn % 4])
        batch.reset([2] if turn == 6 else [])
        batch.step(1)
    for world, tics in enumerate(batch.world_tics.tolist()):
        (row,) = rows(**settings, tics=tics, mobjs={"runner": {"kind": "player", "input": batch.input(world)}})
        assert [row["x"], row["y"]] == [batch.state()[name][world, 0] for name in "xy"]


def test_a_worlds_demo_plays_to_its_state(tmp_path):
    batch = Batch(scenario(), copies=2, record=True)
    batch.step(10)
    batch.step(25, forward=50, turn=[256, -512])
    batch.write_demo(1, tmp_path / "one.lmp")
    played = {"map": {"wad": str(tmp_path / "one-map.wad")}, "game": False}
    (row,) = rows(tics=35, mobjs={"runner": {"kind": "player", "input": str(tmp_path / "one.lmp")}}, **played)
    assert [row["momx"], row["momy"]] == [batch.state()[name][1, 0] for name in ("momx", "momy")]


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda batch: batch.state("ex"), "unknown numeric column"),
        (lambda batch: batch.state(mobjs="runer"), "unknown mobj"),
        (lambda batch: batch.copy([0, 1], [2, 2]), "only once"),
        (lambda batch: batch.copy(3), "each from 0 to 2"),
        (lambda batch: batch.reset([0.5]), "each from 0 to 2"),
        (lambda batch: batch.rollout(forward=[1, 2, 3]), "by world and tic"),
        (lambda batch: batch.input(0), "record=True"),
        (lambda _: Batch(scenario(), seeds=[1, 2]), "one for each world"),
    ],
)
def test_a_misused_choice_of_worlds_or_columns_is_explained(misuse, message):
    with pytest.raises(InputError, match=message):
        misuse(Batch(scenario(sweep=LENGTHS)))
