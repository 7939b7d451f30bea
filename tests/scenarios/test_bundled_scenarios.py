"""The bundled scenarios run, and their maps are what their sources build."""

import pytest
from mobjsim.runners import simulate
from mobjsim.scenarios import bundled, load
from mobjsim.scenarios.loading import BUNDLED_FOLDER
from support import closet, glide, ice_door, marsh, rink


@pytest.mark.parametrize("name", sorted(set(bundled()) - {"compat-flags"}))  # whose 65,536 runs take too long
def test_every_bundled_scenario_runs(name):
    found = simulate(name)
    assert len(found["run"].unique()) == load(name).runs
    figures = (
        found[column].drop_null().to_pylist()
        for column in ("distance", "air_tics", "exit_tic")
        if column in found.column_names
    )
    assert max(figure for some in figures for figure in some) > (10 if "lomm" in name else 100)


@pytest.mark.parametrize("source", [rink, marsh, glide, ice_door, closet])
def test_a_bundled_map_is_what_its_source_builds(source):
    assert (BUNDLED_FOLDER / f"{source.__name__}.wad").read_bytes() == source()
