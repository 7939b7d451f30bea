"""Random players in random closed rooms: never inside a solid, never through a thin wall, and never stuck."""

import os
from pathlib import Path

import numpy as np
import pytest
from lomm_support import RUN, box, column, differences, outcome, scenario
from mobjsim.runners import Batch, simulate
from mobjsim.runners.bench.lomm import hills
from mobjsim.sim.lomm.setup.solids import Solid, triangles_of
from pytest import approx

SEEDS = range(int(os.environ.get("MOBJSIM_ROOMS", 12)))
HALF, CEILING, WORLDS = 5, 9, 24
BODIES = ["cylinder", "boxes", "capsule"]


def room(chance):
    """Its walls, floor and roof have no thickness. It is full of boxes and ramps, some steep, thin or in the air."""
    slab = {"shape": "box", "length": 12, "width": 12, "height": 0}
    wall = {"shape": "box", "length": 0, "width": 12, "height": CEILING}
    sides = [(HALF, 0, 0), (-HALF, 0, 0), (0, HALF, 90), (0, -HALF, 90)]
    solids = [slab, slab | {"z": CEILING}, *(wall | {"x": x, "y": y, "yaw": yaw} for x, y, yaw in sides)]
    for _ in range(14):
        solid = {"shape": chance.choice(["box", "ramp"]), "yaw": chance.choice([0, 90, 45, chance.uniform(0, 360)])}
        solid |= {"x": chance.uniform(-HALF, HALF), "y": chance.uniform(-HALF, HALF)}
        solid |= {"z": chance.choice([0, 0, 0, chance.uniform(0, 3)]), "width": chance.choice([0.01, 0.8, 3, 6])}
        solids.append(solid | {"length": chance.uniform(0.01, 3), "height": chance.choice([0.3, chance.uniform(0, 3)])})
    return solids


def write_obj(solids):
    triangles = np.concatenate([triangles_of("", Solid(**solid), slice(1))[0] for solid in solids])
    lines = ("".join(f"v {x:.6f} {y:.6f} {z:.6f}\n" for x, y, z in corners) + "f -3 -2 -1\n" for corners in triangles)
    Path("room.obj").write_text("".join(lines))
    return {"obj": "room.obj", "up": "z", "scale": 1}


def depth_inside(solid, points):
    """The depth is positive for a point inside the solid."""
    yaw, (x, y, z) = np.radians(solid["yaw"]), np.moveaxis(points - [solid["x"], solid["y"], solid["z"]], -1, 0)
    ahead, aside = x * np.cos(yaw) + y * np.sin(yaw), y * np.cos(yaw) - x * np.sin(yaw)
    top = solid["height"] * (ahead / solid["length"] if solid["shape"] == "ramp" else 1)
    ahead = ahead - (solid["shape"] == "ramp") * solid["length"] / 2
    return np.min([solid["length"] / 2 - abs(ahead), solid["width"] / 2 - abs(aside), z, top - z], axis=0)


def points_of(body):
    """Gives points on the crouched body, relative to its feet."""
    turn = np.exp(1j * np.radians(np.arange(0, 360, 22.5)))
    rings = (
        [(0, 0.45), (0.4, 0.85), (0.28, 0.57), (0, 1.25)]
        if body == "capsule"
        else [(0.4, 0.45), (0.4, 0.8), (0.4, 1.2), (0, 0.8)]
    )
    return np.array([(radius * one.real, radius * one.imag, z) for radius, z in rings for one in turn])


def wander(chance):
    def step():
        keys = {"move": chance.choice(["run", "run", "run", "walk", "crouch"]), "side": chance.choice([0, 0, 1, -1])}
        turn = chance.choice([0, chance.uniform(-4, 4)])
        return keys | {"tics": int(chance.integers(5, 60)), "turn": turn, "jump": chance.random() < 0.3}

    return [step() for _ in range(20)]


def trial(seed):
    chance = np.random.default_rng(seed)
    solids, body = room(chance), BODIES[seed % 3]
    options = {"body": body, "ground_test": chance.choice(["box", "box", "cylinder"]), "safe_fall": 1e6}
    rate = chance.choice([10, 60, 60, 200])
    options |= {"run_speed": chance.choice([6, 6, 6, 1.5 * rate]), "jump_speed": chance.choice([6, 6, 14, 3 * rate])}
    options |= {"frame_rate": rate, "air_control": chance.choice([1, 1, 0.05])}
    level = {"map": write_obj(solids)} if seed % 2 else {"solids": dict(enumerate(solids)), "floor": {"z": -50}}
    sweep = {f"mobjs.me.{axis}": {"from": -4.5, "to": 4.5} for axis in "xy"} | {"sample": {"runs": WORLDS}}
    return solids, body, scenario(*wander(chance), player={"z": 6.5}, tics=500, options=options, sweep=sweep, **level)


def positions(state):
    return np.stack([np.asarray(state[axis]) for axis in "xyz"], axis=-1).reshape(-1, 3)


@pytest.mark.parametrize("seed", SEEDS)
def test_never_inside_or_through(seed):
    solids, body, run = trial(seed)
    feet = positions(simulate(run, trace=True))
    assert abs(feet[:, :2]).max() <= HALF - 0.39999
    assert -1e-9 <= feet[:, 2].min() and feet[:, 2].max() <= CEILING - 1.19999
    points = np.unique(feet, axis=0)[::3, np.newaxis] + points_of(body)
    assert max(depth_inside(solid, points).max() for solid in solids[6:]) < 1e-5


@pytest.mark.parametrize("seed", SEEDS)
def test_short_cuts_and_tracing_change_nothing(seed):
    _, _, run = trial(seed)
    rows = simulate(run)
    assert differences(rows, simulate(run, vector=False)) == []
    assert positions(rows).tolist() == positions(simulate(run, trace=True))[500::501].tolist()


@pytest.mark.parametrize("seed", SEEDS)
def test_never_stuck(seed):
    """Left alone, it comes to the ground. From there some key moves it."""
    batch = Batch(trial(seed)[2])
    batch.step(500)
    batch.step(1500, forward=0)
    before = batch.state()
    batch.step(1)
    assert (batch.state()["air_tics"] == before["air_tics"]).all()
    snapshot, furthest = batch.snapshot(), 0
    for turn in range(-180, 180, 15):
        batch.restore(snapshot)
        batch.step(1, turn=turn)
        batch.step(40, forward=1, crouch=1, jump=turn % 2)
        furthest = np.maximum(furthest, np.linalg.norm(positions(batch.state()) - positions(before), axis=1))
    assert furthest.min() > 0.05


def test_a_swept_solid_is_the_same_as_a_fixed_one():
    chance = np.random.default_rng(0)
    solids, steps = dict(enumerate(room(chance))), wander(chance)
    sweep = {"solids.7.x": [-1, 0, 1], "solids.9.height": [0.2, 2], "options.radius": [0.3, 0.9]}
    for row in simulate(scenario(*steps, solids=solids, tics=600, sweep=sweep)).to_pylist():
        changed = solids | {7: solids[7] | {"x": row["solids.7.x"]}, 9: solids[9] | {"height": row["solids.9.height"]}}
        alone = outcome(*steps, solids=changed, tics=600, options={"radius": row["options.radius"]})
        assert alone | {"run": row["run"]} == {name: row[name] for name in alone}


def test_short_cuts_over_hills_change_nothing():
    Path("hills.obj").write_text(hills(30, 100))
    sweep = {"mobjs.me.angle": {"from": 0, "to": 359, "step": 9}}
    level = {"map": {"obj": "hills.obj", "up": "z", "scale": 1}, "goal": {"west": 9}}
    run = scenario(*wander(np.random.default_rng(1)), tics=700, sweep=sweep, **level)
    assert differences(simulate(run), simulate(run, vector=False)) == []


@pytest.mark.parametrize("body", BODIES)
def test_a_long_fall_stops_at_a_thin_floor_and_a_thin_wall(body):
    solids = {"floor": box(-50, 99, 0, z=10), "wall": box(9, 0, 90_000)}
    options = {"body": body, "frame_rate": 10, "run_speed": 500}
    row = outcome(RUN | {"tics": 2000}, solids=solids, player={"z": 80_000}, options=options, tics=2000)
    assert (row["x"], row["z"]) == (approx(8.6, abs=1e-5), 10)


def test_a_gap_narrower_than_the_body_stops_it_at_any_speed():
    for gap, passes in (0.799, False), (0.8, True):
        posts = {str(side): box(3, 0, 3, width=1, y=side * (0.5 + gap / 2)) for side in (-1, 1)}
        ends = column("x", RUN, solids=posts, sweep={"options.run_speed": [3, 6, 11, 77, 1000]})
        assert [x > 3 for x in ends] == [passes] * 5


def test_it_glides_over_the_seams_of_a_wall():
    bricks = {str(brick): box(0.37 * brick - 2, 0.37, 3, width=1, y=0.9) for brick in range(40)}
    for body in BODIES:
        row = outcome(RUN, solids=bricks, player={"angle": 60}, options={"body": body})
        assert (row["x"], row["y"]) == approx((6, 0), abs=1e-4)


@pytest.mark.parametrize("opening", [20, 90, 150])
def test_it_rests_in_a_corner_and_can_walk_out(opening):
    walls = {str(side): box(-50, 100, 3, width=0, x=5, yaw=side * opening / 2) for side in (-1, 1)}
    settings = {"solids": walls, "player": {"y": 0.05}, "tics": 600}
    row = outcome(RUN, **settings)
    assert (row["x"], row["y"]) == approx((5 - 0.4 / np.sin(np.radians(opening / 2)), 0), abs=1e-4)
    assert outcome(RUN | {"tics": 540}, RUN | {"forward": -1}, **settings)["x"] == approx(row["x"] - 2.5)
