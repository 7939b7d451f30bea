import threading
from concurrent.futures import CancelledError

import pytest
from mobjsim.runners import simulate
from mobjsim.sim.batch import threads


@pytest.fixture(autouse=True)
def three_cores(monkeypatch):
    monkeypatch.setattr(threads, "usable_cores", lambda: 3)


@pytest.mark.parametrize("name", ["ice-and-mud", "lomm-corners"])
def test_rows_do_not_depend_on_the_threads(name, monkeypatch):
    monkeypatch.setattr("mobjsim.sim.batch.plan.LEAST_SHARE", 1)
    with threads.at_most_threads(1):
        alone = simulate(name)
    assert simulate(name).equals(alone)


def test_results_keep_their_order_and_threads_start_no_more():
    assert list(threads.on_threads(lambda item: (item, threads.thread_count()), range(9))) == [(n, 1) for n in range(9)]


def test_a_failure_stops_the_other_threads():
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
        list(threads.on_threads(work, range(2)))
    assert has_stopped.is_set()
