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


def differences(first, second):
    """Compares as text, since 0.0 equals -0.0."""
    pairs = zip(first.to_pylist(), second.to_pylist(), strict=True)
    return [(a["run"], key, a[key], b[key]) for a, b in pairs for key in a if repr(a[key]) != repr(b[key])]


def box(west, length, height, **others):
    return {"shape": "box", "x": west + length / 2, "length": length, "width": 100, "height": height} | others


def ramp(slope, **others):
    return {"shape": "ramp", "x": 1, "length": 20, "width": 100, "slope": slope} | others


# These are some unusual values of every option.
UNUSUAL = {
    "gravity": [2, 100, 1000],
    "max_slope": [20, 80],
    "safe_fall": [0, 0.5, 30],
    "plateau_fall": [0.2, 3],
    "fatal_fall": [0.3, 2.5],
    "class": ["druid", "archer"],
    "armour": ["leather", "chain"],
    "body": ["boxes", "capsule"],
    "ground_test": ["cylinder"],
    "coyote": [True, False],
    "body_part": ["head", "leg"],
    "frame_rate": [10, 30, 200],
    "integration": ["velocity-first", "position-first"],
    "terminal_speed": [0.5, 4],
    "run_speed": [0, 1, 8, 40],
    "walk_speed": [0.5, 5],
    "backpedal_speed": [1, 9],
    "side_factor": [0, 0.5, 2],
    "normalise_diagonals": [False],
    "jump_speed": [0, 3, 15],
    "air_control": [0, 0.1],
    "armour_scales": ["speed"],
    "coyote_time": [0.001, 0.5],
    "radius": [0.1, 0.8],
    "height": [1, 3],
    "crouch_height": [0.2, 0.9, 4],
    "step_height": [0.05, 0.8],
    "ground_half_width": [0.05, 1],
    "ground_height": [0, 0.2, 2],
    "slope_speed": ["surface"],
    "creep_speed": [0, 3],
    "slide_friction": [0.3, 1],
    "fall_measure": ["speed"],
    "damage_exponent": [0.5, 2],
    "plateau_damage": [0, 200],
    **{f"{part}_multiplier": [0, 3] for part in ("head", "torso", "arm", "leg")},
    **{f"{part}_weight": [0, 9] for part in ("head", "torso", "arm", "leg")},
}


def _random_solid(chance):
    def size(most):
        return chance.choice([0, 0.3, 1, 2, most, chance.uniform(0, most), chance.uniform(0, most)])

    place = {axis: chance.choice([chance.randint(-6, 6), chance.uniform(-6, 6)]) for axis in "xy"}
    place |= {"z": chance.choice([0, 0, 0, size(3)]), "yaw": chance.choice([0, 0, 90, 180, 45, chance.uniform(0, 360)])}
    return place | {"shape": chance.choice(["box", "ramp"]), "length": size(12), "width": size(20), "height": size(3)}


def _random_step(chance):
    step = {"tics": chance.choice([1, 5, 30, 90]), "turn": chance.choice([0, 0, 0, 90, chance.uniform(-4, 4)])}
    if chance.random() < 0.25:
        return {"tics": step["tics"]}
    step |= {"move": chance.choice(["run", "run", "run", "walk", "crouch", "crouch-walk", "backpedal"])}
    return step | chance.choice([{}, {}, {}, {"jump": True}, {"side": 1}, {"side": -1, "forward": 0}, {"forward": 0}])


def random_settings(chance, most_solids=10, most_steps=14):
    """Gives a scenario of one player, with a few unusual options and a goal, in a level of boxes and ramps."""
    options = {name: chance.choice(UNUSUAL[name]) for name in chance.sample(sorted(UNUSUAL), chance.choice([0, 3, 9]))}
    me = {"kind": "player", "input": [_random_step(chance) for _ in range(chance.randint(most_steps // 2, most_steps))]}
    me |= chance.choice([{}, {}, {"z": 3}, {"z": 8, "momx": 3}, {"momz": 4}])
    line = chance.choice([-3, 2, 7])
    return {
        "port": "lomm",
        "tics": 400,
        "options": options,
        "solids": {f"s{number}": _random_solid(chance) for number in range(chance.randint(0, most_solids))},
        "mobjs": {"me": me},
        "goal": chance.choice([{"west": line, "east": line}, {"south": line, "north": line + 0.01, "high": 1}]),
    }
