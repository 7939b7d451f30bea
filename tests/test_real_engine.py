"""The player against the real dsda-doom, on maps and inputs that no recorded trace has."""

import random
from pathlib import Path

import numpy as np
import pytest
from mobjsim.runners import simulate
from mobjsim.runners.bench.workloads import wandering
from mobjsim.runners.engines.dsda import LEVELS, Dsda
from mobjsim.runners.engines.maps import Control, Strip, emptied, strip_map, wad_of
from support import scenario

DSDA = Dsda.find()
pytestmark = pytest.mark.skipif(not DSDA, reason="dsda-doom and freedoom are not installed")


def assert_same_path(port, wad, steps):
    Path("map.wad").write_bytes(wad)
    tics, mobjs = sum(step["tics"] for step in steps), {"runner": {"kind": "player", "input": steps}}
    trace = simulate(scenario(port=LEVELS[port], tics=tics, map={"wad": "map.wad"}, mobjs=mobjs), trace=True)[1:]
    ours = np.column_stack(
        [*(trace[axis].to_numpy() * 65536 for axis in "xyz"), trace["angle"].to_numpy() / 360 * 2**32]
    )
    np.testing.assert_array_equal(ours.round().astype(np.int64).astype(np.int32), DSDA.path_of_player(port, wad, steps))


@pytest.mark.parametrize("name", ["MAP01", "MAP05", "MAP12", "MAP20"])
@pytest.mark.parametrize("port", ["doom", "boom", "mbf"])
def test_wandering_on_freedoom(port, name):
    assert_same_path(
        port, emptied("freedoom2.wad", DSDA.iwad.read_bytes(), name), wandering(20_000, seed=int(name[3:]))
    )


def random_strip(chance, count):
    def vector():
        return chance.randint(-90, 90), chance.randint(-90, 90)

    possible = [
        Control(223, chance.randint(40, 220)),
        Control(252, *vector()),
        Control(224, *vector()),
        Control(225, *vector()),
        Control(242, 64, model=chance.randrange(count)),
    ]
    controls = [control for control in possible if chance.random() < 0.5]
    floor, special = chance.choice([0, 0, 8, 20, 36, 44]), chance.choice([0, 0x100, 0x200, 0x300, 0x300])
    return Strip(chance.choice([20, 64, 300, 900]), floor, chance.choice([100, 256]), special, controls)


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
