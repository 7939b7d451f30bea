"""Compares the player's path with the one that the real dsda-doom gives."""

from pathlib import Path

import numpy as np
from mobjsim.runners import simulate
from mobjsim.runners.engines.dsda import LEVELS, Dsda
from mobjsim.runners.engines.maps import Control, Strip
from support import scenario

DSDA = Dsda.find()


def assert_same_path(port, wad, steps):
    Path("map.wad").write_bytes(wad)
    tics, mobjs = sum(step["tics"] for step in steps), {"runner": {"kind": "player", "input": steps}}
    trace = simulate(scenario(port=LEVELS[port], tics=tics, map={"wad": "map.wad"}, mobjs=mobjs), trace=True)[1:]
    ours = np.column_stack(
        [*(trace[axis].to_numpy() * 65536 for axis in "xyz"), trace["angle"].to_numpy() / 360 * 2**32]
    )
    np.testing.assert_array_equal(ours.round().astype(np.int64).astype(np.int32), DSDA.path_of_player(port, wad, steps))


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
