import threading
import weakref
from concurrent.futures import CancelledError

import numpy as np
import pytest
from mobjsim.runners import Batch, run, simulate
from mobjsim.runners.execution import backlog, driver
from mobjsim.scenarios import from_dict, load
from mobjsim.sim.batch import threads
from mobjsim.sim.batch.group import BaseGroup
from mobjsim.sim.doom.tables import DOOM_TABLES


@pytest.fixture(autouse=True)
def three_cores(monkeypatch):
    monkeypatch.setattr(threads, "usable_cores", lambda: 3)


@pytest.mark.parametrize("name", ["ice-and-mud", "lomm-corners"])
@pytest.mark.parametrize("trace", [False, True])
def test_rows_do_not_depend_on_the_threads(name, trace, monkeypatch):
    monkeypatch.setattr("mobjsim.sim.batch.plan.LEAST_SHARE", 1)
    monkeypatch.setattr("mobjsim.sim.batch.plan.LEAST_SLOW_SHARE", 1)
    scenario = load(name, {"tics": 60}) if trace else name
    with threads.at_most_threads(1):
        alone = simulate(scenario, trace=trace)
    assert simulate(scenario, trace=trace).equals(alone)


@pytest.mark.parametrize("name", ["ice-and-mud", "lomm-corners"])
def test_a_sweep_of_many_blocks_gives_whole_ones_to_its_threads(name, monkeypatch):
    workers, usual = set(), driver.do_block
    monkeypatch.setattr(driver, "do_block", lambda *given: workers.add(threading.get_ident()) or usual(*given))
    monkeypatch.setattr(backlog, "FIRST_BLOCK_MOBJ_TICS", 1)
    scenario = load(name, {"tics": 60})
    results = run(scenario, "out", runner="local", workers=3, trace=True)
    assert results.outcomes().equals(simulate(scenario)) and results.trace().equals(simulate(scenario, trace=True))
    assert len(workers) > 1 and threading.get_ident() not in workers


def test_a_group_keeps_a_table_that_another_thread_has_replaced_in_the_cache():
    batch, table = (
        Batch(from_dict({"port": "mbf", "tics": 1, "mobjs": {"me": {"kind": "player"}}})),
        weakref.ref(DOOM_TABLES.finepolar),
    )
    del vars(DOOM_TABLES)["finepolar"]
    assert table() is not None
    batch.step(1)


def test_a_trace_is_made_on_several_threads(monkeypatch):
    workers, usual = set(), BaseGroup.write_trace
    monkeypatch.setattr(BaseGroup, "write_trace", lambda *given: workers.add(threading.get_ident()) or usual(*given))
    simulate(load("ice-and-mud", {"port": "mbf", "tics": 120}), trace=True)
    assert workers and threading.get_ident() not in workers


@pytest.mark.parametrize(
    ("settings", "push", "command"),
    [
        ({"port": "mbf"}, 50, {}),
        ({"port": "lomm"}, 1, {"jump": 1}),
        ({"port": "mbf", "game": True}, 50, {"fire": 1}),
    ],
)
def test_a_batch_has_the_same_states_on_several_threads(settings, push, command, monkeypatch):
    monkeypatch.setattr("mobjsim.sim.batch.stepping.SECONDS_WORTH_THREADS", -1)
    guns = {"weapons": ["plasma_rifle"], "ammo": {"cells": 300}} if "game" in settings else {}
    scenario, states = from_dict({**settings, "tics": 0, "mobjs": {"me": {"kind": "player", **guns}}}), []
    for limit in 1, 3:
        batch = Batch(scenario, 7)
        with threads.at_most_threads(limit):
            for _ in range(3):
                batch.step(100, forward=push, turn=np.arange(7) * 9, **command)
                batch.copy([0, 6], [5, 1])
        assert len(batch._worlds.group._shares) == (1 if limit == 1 else batch.worlds)
        states.append(batch.state())
    np.testing.assert_equal(*states)


def test_items_that_are_made_ahead_keep_their_order_and_their_failure():
    def items():
        yield from range(3)
        raise ValueError("the fourth failed")

    made = threads.made_ahead(items())
    assert [next(made) for _ in range(3)] == [0, 1, 2]
    with pytest.raises(ValueError, match="the fourth failed"):
        next(made)


def test_results_keep_their_order_and_threads_start_no_more():
    assert list(threads.on_threads(lambda item: (item, threads.thread_count()), range(9))) == [(n, 1) for n in range(9)]


def test_a_slow_item_holds_up_no_other_and_none_is_taken_early():
    taken, may_end = [], threading.Event()
    items = (taken.append(item) or item for item in range(5))
    results = threads.as_finished(lambda item: (item or may_end.wait()) and item, items, 2)
    assert [(next(results), len(taken)) for _ in range(4)] == [(1, 2), (2, 3), (3, 4), (4, 5)]
    may_end.set()
    assert list(results) == [0]


@pytest.mark.parametrize("share_out", [threads.on_threads, threads.as_finished])
def test_a_failure_stops_the_other_threads(share_out):
    has_begun, has_stopped = threading.Event(), threading.Event()

    def work(item):
        if item == 0:
            has_begun.wait()
            raise ValueError("the first one failed")
        has_begun.set()
        try:
            while True:
                threads.stop_if_cancelled()
        except CancelledError:
            has_stopped.set()

    with pytest.raises(ValueError, match="the first one failed"):
        list(share_out(work, iter(range(2)), 2))
    assert has_stopped.is_set()
