"""What the tests of the port lomm share."""

import numpy as np
from mobjsim.runners import simulate
from mobjsim.scenarios import from_dict

RUN = {"tics": 1000, "move": "run"}
JUMP = {"tics": 1, "jump": True}


def scenario(*steps, player=None, **settings):
    me = {"kind": "player", "input": list(steps)} | (player or {})
    return from_dict({"port": "lomm", "tics": 120, "mobjs": {"me": me}} | settings)


def outcomes(*steps, **settings):
    return simulate(scenario(*steps, **settings)).to_pylist()


def outcome(*steps, **settings):
    (row,) = outcomes(*steps, **settings)
    return row


def column(name, *steps, **settings):
    return [row[name] for row in outcomes(*steps, **settings)]


def path(*steps, **settings):
    """By tic and axis."""
    trace = simulate(scenario(*steps, **settings), trace=True)
    return np.column_stack([trace[axis].to_numpy() for axis in "xyz"])


def box(west, length, height, **others):
    return {"shape": "box", "x": west + length / 2, "length": length, "width": 100, "height": height} | others


def ramp(slope, **others):
    return {"shape": "ramp", "x": 1, "length": 20, "width": 100, "slope": slope} | others
