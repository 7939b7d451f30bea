"""The player against the real ZDoom, on maps and inputs that no recorded trace has."""

import random
from pathlib import Path

import numpy as np
import pytest
from mobjsim.runners import simulate
from mobjsim.runners.bench.inputs import wandering
from mobjsim.runners.engines.dsda import find_iwad
from mobjsim.runners.engines.maps import Control, Strip, emptied, strip_map, wad_of
from mobjsim.runners.engines.vizdoom import Vizdoom
from support import scenario
from udmf_cases import ENGINE_PATHS, summary, wad_and_steps

VIZDOOM, IWAD, TICS = Vizdoom.find(), find_iwad(), 2000
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (VIZDOOM and IWAD), reason="vizdoom and freedoom are not installed"),
]


def assert_same_path(wad, seed, options):
    chance = random.Random(seed)
    steps = [step | {"jump": chance.random() < 0.25} for step in wandering(TICS, seed)]
    Path("map.wad").write_bytes(wad)
    settings = {"options": options, "map": {"wad": "map.wad"}, "mobjs": {"runner": {"kind": "player", "input": steps}}}
    trace = simulate(scenario(port="zdoom", tics=TICS, **settings), trace=True)
    ours = np.column_stack([trace[axis].to_numpy()[1:] * 65536 for axis in "xyz"])
    np.testing.assert_array_equal(ours, VIZDOOM.path_of_player(wad, steps, options)[:, :3])


@pytest.mark.parametrize(
    ("number", "options"),
    list(enumerate([{}, {"compat_wallrun": 1}, {"compat_pointonline": 1}, {"aircontrol": 0.25, "gravity": 0.37}], 1)),
)
def test_wandering_and_jumping_on_freedoom(number, options):
    assert_same_path(emptied(IWAD.name, IWAD.read_bytes(), f"MAP0{number}"), number, options)


@pytest.mark.parametrize("surface", [-8, 0, 36, 44])
def test_wind_current_and_conveyor_in_deep_water(surface):
    """Whether the wind is felt goes by the bobbing eye."""
    flows = [Control(224, 40, -25), Control(225, -12, 30), Control(252, 23, 9)]
    pool = Strip(1500, special=0x200, controls=[*flows, Control(242, 64, model=1)])
    assert_same_path(wad_of(strip_map([pool, Strip(200, floor=surface)], 1024, [(0, 0, 1)])), surface, {})


@pytest.mark.parametrize("name", ["moreids", "copied conveyor", "short pillar", "MAPINFO", "nojump"])
def test_the_recorded_paths_on_udmf_maps_are_vizdooms(name):
    assert summary(VIZDOOM.path_of_player(*wad_and_steps("zdoom", name))[:, :3]) == ENGINE_PATHS["zdoom"][name]
