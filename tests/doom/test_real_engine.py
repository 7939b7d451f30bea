"""The player against the real dsda-doom, on maps and inputs that no recorded trace has."""

import random

import pytest
from mobjsim.runners.bench.inputs import wandering
from mobjsim.runners.engines.maps import Control, Strip, emptied, strip_map, wad_of
from real_dsda import DSDA, assert_same_path, random_strip

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not DSDA, reason="dsda-doom and freedoom are not installed")]


@pytest.mark.parametrize("name", ["MAP01", "MAP05", "MAP12", "MAP20"])
@pytest.mark.parametrize("port", ["doom", "boom", "mbf"])
def test_wandering_on_freedoom(port, name):
    assert_same_path(
        port, emptied("freedoom2.wad", DSDA.iwad.read_bytes(), name), wandering(20_000, seed=int(name[3:]))
    )


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("port", ["boom", "mbf"])
def test_friction_pushers_and_deep_water(port, seed):
    chance = random.Random(seed)
    wad = wad_of(strip_map([random_strip(chance, 8) for _ in range(8)], 1024, [(0, 0, 1)]))
    steps = [step | {"forward": 0, "side": 0} if chance.random() < 0.25 else step for step in wandering(5000, seed)]
    assert_same_path(port, wad, steps)


@pytest.mark.parametrize("surface", [30, 36, 41, 46])
@pytest.mark.parametrize("port", ["boom", "mbf"])
def test_wind_follows_the_bobbing_eye_in_deep_water(port, surface):
    controls = [Control(224, 40, 25), Control(242, 64, model=3), Control(223, 150)]
    strips = [
        Strip(300, floor, special=special, controls=controls)
        for floor, special in ((0, 0x200), (-16, 0x300), (4, 0x200))
    ]
    assert_same_path(port, wad_of(strip_map([*strips, Strip(64, surface)], 600, [(0, 0, 1)])), wandering(5000, surface))
