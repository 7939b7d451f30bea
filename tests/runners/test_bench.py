"""The workloads run, and give a figure. How fast they are is no matter for a test."""

import re

import pytest
from commands import command
from mobjsim.runners.bench import searching
from mobjsim.runners.bench.harness import Harness
from mobjsim.runners.bench.workloads import BESIDE_MBF, WORKLOADS
from mobjsim.runners.engines.dsda import find_iwad
from mobjsim.sim.jit.cache import cache_folder

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not find_iwad(), reason="freedoom is not installed")]


@pytest.mark.parametrize("name", ["live-map", "demos", "slaughter", "crowd", "scatter", "batch", "search"])
def test_a_workload_gives_a_rate(name, tmp_path):
    figure = WORKLOADS[name](Harness(tmp_path, 0.001, None, cache_folder().absolute()))
    assert figure.workload == name
    assert figure.rate > 0


def test_the_help_names_every_workload():
    words = re.findall(r"[\w-]+", re.sub(r"-\s+", "-", command("bench --help").stdout))
    assert WORKLOADS.keys() - BESIDE_MBF <= set(words)


def test_a_route_is_searched_for_until_it_is_found():
    assert searching.route_on("MAP01", 60).found
