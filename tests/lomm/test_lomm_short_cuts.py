"""The short cuts, the grids, the pauses and the compiler each leave every bit of every row as it is."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pytest
from lomm_support import JUMP, RUN, box, differences, ramp, random_settings, scenario
from mobjsim.runners import Batch, simulate
from mobjsim.scenarios import from_dict
from mobjsim.sim.jit import loader
from mobjsim.sim.lomm.setup import group, levels
from mobjsim.sim.lomm.setup.solids import Solid

SEEDS = range(int(os.environ.get("MOBJSIM_ROOMS", 40)))


def random_sweep(seed, runs=60):
    starts = {f"mobjs.me.{axis}": {"from": -6.0, "to": 6.0} for axis in "xy"}
    sweep = starts | {"mobjs.me.angle": [0, 90, 180, 45, 200], "tics": {"from": 1, "to": 400}, "sample": {"runs": runs}}
    return from_dict(random_settings(random.Random(seed)) | {"sweep": sweep})


@pytest.mark.parametrize("seed", SEEDS)
def test_short_cuts_change_nothing(seed):
    run = random_sweep(seed)
    assert differences(simulate(run), simulate(run, vector=False)) == []


def test_gravity_that_splits_a_move_on_the_ground_does_so_in_the_open_too():
    options, solids = {"gravity": 1000, "integration": "velocity-first"}, {"s": ramp(24, x=0, length=1, width=50_000)}
    run = scenario({"tics": 300, "side": 1}, tics=400, options=options, solids=solids)
    assert differences(simulate(run), simulate(run, vector=False)) == []


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_the_grids_change_nothing(seed, monkeypatch):
    """A swept solid is in no grid, so every move is tested against all of its faces."""
    indexed = simulate(random_sweep(seed, 10))
    monkeypatch.setattr(Solid, "is_swept", lambda _solid: True)
    monkeypatch.delattr(levels, "_solids")
    assert differences(indexed, simulate(random_sweep(seed, 10), vector=False)) == []


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_pausing_after_every_stride_changes_nothing(seed, monkeypatch):
    whole = simulate(random_sweep(seed, 6))
    monkeypatch.setattr(group, "FIRST_STRIDES_IN_A_CALL", 1)
    monkeypatch.setattr(group, "MOST_STRIDES_IN_A_CALL", 1)
    assert differences(whole, simulate(random_sweep(seed, 6))) == []


def test_an_interrupt_is_heard_in_the_middle_of_a_long_tic(monkeypatch):
    options = {"frame_rate": 5, "run_speed": 1000, "radius": 0.02}
    batch, entry = Batch(scenario(RUN, options=options, solids={"wall": box(199, 1, 3)})), loader.entry

    def interrupted(program, name):
        def call(*arguments):
            entry(program, name)(*arguments)
            raise KeyboardInterrupt

        return call

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loader, "entry", interrupted)
        batch.step(1)
    assert 0 < batch.state()["x"].item() < 10  # The whole tic covers nearly 200 m.


UNCOMPILED = """
import json, sys
import pyarrow as pa
from mobjsim.runners import simulate
from mobjsim.scenarios import from_dict
with pa.OSFile("rows.arrow", "wb") as sink:
    rows = simulate(from_dict(json.loads(sys.argv[1])))
    with pa.ipc.new_file(sink, rows.schema) as writer:
        writer.write_table(rows)
"""


def test_plain_python_gives_the_compiled_rows():
    """The player climbs a ramp, jumps off it, is hurt, slides down a steep slope, meets a wall and rests."""
    steep = {"shape": "ramp", "x": 9, "yaw": 180, "width": 9, "length": 1, "height": 3}
    settings = {
        "port": "lomm",
        "tics": 60,
        "options": {"frame_rate": 20, "run_speed": 2.5, "safe_fall": 1},
        "solids": {"hill": ramp(40, x=0.5, length=1.5), "wall": box(4, 1, 3, yaw=10), "steep": steep},
        "mobjs": {
            "me": {"kind": "player", "input": [RUN | {"tics": 16}, RUN | JUMP, RUN | {"tics": 28, "turn": 0.5}]},
            "slider": {"kind": "player", "x": 8.5},
        },
        "goal": {"west": 3, "east": 3},
        "sweep": {"options.body": ["cylinder", "boxes", "capsule"]},
    }
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    subprocess.run([sys.executable, "-c", UNCOMPILED, json.dumps(settings)], env=environment, check=True)
    rows = simulate(from_dict(settings))
    assert differences(pa.ipc.open_file(Path("rows.arrow").read_bytes()).read_all(), rows) == []
    for name in "goal_tic", "wall_hits", "slide_tics", "fall_damage", "stop_tic":
        assert any(rows[name].to_pylist()), name
