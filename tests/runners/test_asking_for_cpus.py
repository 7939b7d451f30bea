"""How many tasks a sweep keeps waiting, which is what an autoscaling cluster grows by."""

import pytest
from mobjsim.results.summary import Summary
from mobjsim.runners.execution.backlog import Backlog
from mobjsim.runners.execution.blocks import Finished, Job
from mobjsim.runners.execution.on_ray import tasks_in_flight
from support import scenario


@pytest.mark.parametrize(
    ("runs_left", "driver_seconds", "most_workers", "wanted"),
    [
        pytest.param(600_000, 0.001, None, 100, id="a CPU for each minute of work"),
        pytest.param(6000, 0.001, None, 8, id="a short sweep only keeps the present ones busy"),
        pytest.param(600_000, 0.125, None, 16, id="no more than the driver can keep up with"),
        pytest.param(600_000, 0.001, 50, 50, id="no more than --workers"),
        pytest.param(600_000, 0.001, 3, 3, id="fewer than the cluster has"),
    ],
)
def test_on_four_cpus(runs_left, driver_seconds, most_workers, wanted):
    backlog = Backlog(Job(scenario()._study), [range(runs_left)])
    assert backlog.usable_cpus() == 0
    backlog.learn_from(Finished(range(200), 2.0, Summary(), [], []), driver_seconds)
    assert tasks_in_flight(4, backlog.usable_cpus(), most_workers) == wanted
