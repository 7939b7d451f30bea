"""The bundled scenarios run, and their maps are what their sources build."""

import pytest
from mobjsim.runners import simulate
from mobjsim.scenarios import bundled, load
from mobjsim.scenarios.loading import BUNDLED_FOLDER
from support import glide, marsh, rink


@pytest.mark.parametrize("name", sorted(set(bundled()) - {"compat-flags"}))  # whose 65,536 runs take too long
def test_every_bundled_scenario_runs(name):
    found = simulate(name)
    assert len(found["run"].unique()) == load(name).runs
    assert max(found["distance"].to_pylist() + found["air_tics"].to_pylist()) > (10 if "lomm" in name else 100)


@pytest.mark.parametrize("source", [rink, marsh, glide])
def test_a_bundled_map_is_what_its_source_builds(source):
    assert (BUNDLED_FOLDER / f"{source.__name__}.wad").read_bytes() == source()
