"""The workloads of the port `lomm`."""

import random
import time
from typing import Any

import numpy as np

from ...scenarios import from_dict
from ..batch import Batch
from .harness import Figure, Harness

TICS = 3000
RIDGE_LENGTH, RIDGE_HEIGHT, STAIRS, TREAD = 9, 1.8, 10, 0.3
FEW_QUADS, MANY_QUADS = 7, 224  # So many quads along each side make 98 and 100,352 triangles.
HILL_LENGTH = 20


def _wanderer(least_turn: float) -> dict[str, Any]:
    """This player runs in curves, and jumps every few seconds. The more that it turns, the less ground it needs."""
    chance, steps = random.Random(0), []
    for _ in range(TICS // 60):
        curve = {"move": "run", "turn": least_turn * chance.uniform(1, 1.2)}
        steps += [{"tics": 1, "jump": chance.random() < 0.25, **curve}, {"tics": 59, **curve}]
    return {"kind": "player", "input": steps}


def _starts(count: int, spread: float) -> dict[str, Any]:
    ranges = {f"mobjs.runner.{axis}": {"from": -spread, "to": spread} for axis in "xy"}
    return ranges | {"mobjs.runner.angle": {"from": 0.0, "to": 360.0}, "sample": {"runs": count}}


def _ridges() -> dict[str, Any]:
    """Gives eight ridges side by side, each with a ramp up, a landing, and stairs down."""
    solids, width = {}, 72
    for ridge in range(8):
        foot = RIDGE_LENGTH * (ridge - 4)
        solids[f"ramp{ridge}"] = {"shape": "ramp", "x": foot, "length": 4, "width": width, "height": RIDGE_HEIGHT}
        for stair in range(STAIRS):
            length, height = 1 + TREAD * stair, RIDGE_HEIGHT * (1 - stair / STAIRS)
            size = {"length": length, "width": width, "height": height}
            solids[f"stair{ridge}-{stair}"] = {"shape": "box", "x": foot + 4 + length / 2, **size}
    return solids


def slopes_and_stairs(harness: Harness) -> Figure:
    """200,000 worlds of a player who runs and jumps over ramps and stairs, beside the same on the endless floor."""

    def rate(solids: dict[str, Any], worlds: int) -> float:
        level = {"port": "lomm", "tics": TICS, "solids": solids, "mobjs": {"runner": _wanderer(0.5)}}
        return worlds * TICS / harness.run(level | {"sweep": _starts(worlds, 12.0)}).cpu_seconds

    rate({}, 2)  # This compiles the kernels.
    worlds = harness.scaled(200_000)
    return Figure("lomm", rate(_ridges(), worlds), "endless floor", rate({}, worlds))


def hills(quads: int, side: float) -> str:
    """Gives a square of rolling ground, as an OBJ file with z up."""
    x, y = np.meshgrid(*[np.linspace(-side / 2, side / 2, quads + 1)] * 2)
    z = np.sin(x * 2 * np.pi / HILL_LENGTH) + np.cos(y * 2 * np.pi / HILL_LENGTH)
    firsts = np.arange(1, x.size + 1).reshape(x.shape)[:-1, :-1].ravel()
    vertices = (f"v {x:.6f} {y:.6f} {z:.6f}\n" for x, y, z in zip(x.flat, y.flat, z.flat, strict=True))
    faces = (f"f {first} {first + 1} {first + quads + 2} {first + quads + 1}\n" for first in firsts)
    return "".join([*vertices, *faces])


def _stepping_rate(harness: Harness, quads: int, side: float) -> float:
    path = harness.folder / "hills.obj"
    path.write_text(hills(quads, side), "utf-8")
    level = {"port": "lomm", "tics": TICS, "map": {"obj": path, "up": "z", "scale": 1}}
    sweep = _starts(harness.scaled(10_000), side / 2 - 10)
    batch = Batch(from_dict(level | {"mobjs": {"runner": _wanderer(2)}, "sweep": sweep}))
    before = time.process_time()
    batch.step(TICS)
    return batch.worlds * TICS / max(time.process_time() - before, 1e-6)


def larger_mesh(harness: Harness) -> Figure:
    """Stepping all over 100,000 triangles, beside 100 of the same size."""
    many, few = (_stepping_rate(harness, quads, 4 * quads) for quads in (MANY_QUADS, FEW_QUADS))
    return Figure("lomm-larger", many, "100 triangles", few)


def finer_mesh(harness: Harness) -> Figure:
    """Stepping on 200 m of hills cut into 100,000 triangles, beside the same cut into 100."""
    many, few = (_stepping_rate(harness, quads, 200) for quads in (MANY_QUADS, FEW_QUADS))
    return Figure("lomm-finer", many, "100 triangles", few)
