"""The player against the real ZDoom, on maps and inputs that no recorded trace has."""

import random
from pathlib import Path

import numpy as np
import pytest
from mobjsim.runners import simulate
from mobjsim.runners.bench.workloads import wandering
from mobjsim.runners.engines.dsda import find_iwad
from mobjsim.runners.engines.maps import emptied
from mobjsim.runners.engines.vizdoom import Vizdoom
from support import scenario

VIZDOOM, IWAD, TICS = Vizdoom.find(), find_iwad(), 2000
pytestmark = pytest.mark.skipif(not (VIZDOOM and IWAD), reason="vizdoom and freedoom are not installed")


@pytest.mark.parametrize(
    ("number", "options"),
    list(enumerate([{}, {"compat_wallrun": 1}, {"compat_pointonline": 1}, {"aircontrol": 0.25, "gravity": 0.37}], 1)),
)
def test_wandering_and_jumping_on_freedoom(number, options):
    chance, wad = random.Random(number), emptied(IWAD.name, IWAD.read_bytes(), f"MAP0{number}")
    steps = [step | {"jump": chance.random() < 0.25} for step in wandering(TICS, number)]
    Path("map.wad").write_bytes(wad)
    mobjs = {"runner": {"kind": "player", "input": steps}}
    trace = simulate(
        scenario(port="zdoom", tics=TICS, options=options, map={"wad": "map.wad"}, mobjs=mobjs), trace=True
    )
    ours = np.column_stack([trace[axis].to_numpy()[1:] * 65536 for axis in "xyz"])
    np.testing.assert_array_equal(ours, VIZDOOM.path_of_player(wad, steps, options)[:, :3])
