"""Side tests that are made in lanes must round as the engine's own do."""

from types import SimpleNamespace

import numpy as np
import pytest
from mobjsim.sim.doom.play.map.sides import point_on_divline_side, points_on_divline_side
from mobjsim.sim.jit.compiler import usual


@pytest.mark.parametrize("length_bits", [10, 20, 24, 27, 31])
def test_lanes_find_the_side_of_a_trace_of_any_length(length_bits):
    """Half of the points are all but on the trace, where rounding decides."""
    chance = np.random.default_rng(length_bits)
    for _ in range(200):
        x, y, dx, dy = chance.integers(-(1 << length_bits), 1 << length_bits, 4).tolist()
        trace, fractions = SimpleNamespace(x=x, y=y, dx=dx, dy=dy), chance.uniform(-1, 1, 16)
        astray = chance.integers(-(1 << 31), 1 << 31, (2, 16)) >> np.tile([0, 23], 8)
        xs, ys = (np.array([x + dx * fractions, y + dy * fractions]).astype(np.int64) + astray).astype(np.int32)
        wanted = [usual(point_on_divline_side)(None, trace, int(a), int(b)) for a, b in zip(xs, ys, strict=True)]
        assert points_on_divline_side(trace, xs, ys).tolist() == wanted
