"""What must hold for any scenario, tried on seeded random ones."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mobjsim.results.tables import to_table
from mobjsim.runners import Batch, simulate
from mobjsim.runners.engines.maps import Control, Strip
from mobjsim.scenarios import keys
from mobjsim.sim.doom.fast.scheduler import _run_tiles
from mobjsim.sim.doom.setup.group import program_of
from mobjsim.sim.jit.linker import optimised
from mobjsim.sim.jit.program import target_machine
from support import GAMES, LATER_PORTS, PORTS, RUNNER, scenario, write_map

MONSTERS = ["light-monster", "heavy-monster", "floater", "charger"]
EVERY_PORT = [*PORTS, *GAMES, *LATER_PORTS, "doomsday"]
SWITCHES = [
    *("comp_aircontrol", "comp_overunder", "comp_fallingdmg", "solid_corpse", "rocket_jump", "compat_wallrun"),
    *("compat_crossdropoff", "player-jump", "game-corpse-sliding", "game-objects-neverhangoverledges"),
]
vectors = st.fixed_dictionaries({"x": st.integers(-200, 200), "y": st.integers(-200, 200)})
steps = st.fixed_dictionaries(
    {"tics": st.integers(0, 150)},
    optional={
        "forward": st.integers(-128, 127),
        "side": st.integers(-128, 127),
        "turn": st.integers(-3000, 3000),
        "jump": st.booleans(),
        "fly": st.integers(-8, 7),
    },
)
floors = st.just({"surface": "ice"}) | st.fixed_dictionaries(
    {"length": st.integers(0, 400)}, optional=dict.fromkeys(["conveyor", "wind", "current"], vectors)
)
options = st.fixed_dictionaries(
    {},
    optional={
        "base_friction": st.integers(0xC000, 0x11000),
        "move_factor": st.integers(0, 65536),
        "stop_speed": st.floats(0, 2),
        "gravity": st.floats(0, 3),
        "variable_friction": st.booleans(),
        "monster_friction": st.booleans() | st.sampled_from([1, 20]),
        "friction_model": st.integers(0, 5),
        **dict.fromkeys(["aircontrol", "airfriction"], st.sampled_from([0, 0.02, 0.3, 1])),
        **dict.fromkeys(SWITCHES, st.booleans()),
    },
)
controls = st.builds(
    Control, st.sampled_from([223, 224, 225, 226, 242, 252, 280, 293, 294]), st.integers(1, 220), st.integers(-40, 40)
)
strips = st.builds(
    Strip,
    st.sampled_from([40, 1500, 3000]),
    st.sampled_from([0, 16, -64]),
    st.just(300),
    st.sampled_from([0x300, 0x300, 0x300, 15, 1]),
    st.lists(controls, max_size=2),
)


sector_types = st.fixed_dictionaries(
    {
        "flags": st.lists(st.sampled_from(["friction", "gravity", "windplayer", "windmonster", "floorwind"])),
        "friction": st.floats(0.5, 1.1),
        "gravity": st.sampled_from([0, 0.1, 2]),
        "wind_angle": st.floats(0, 360),
        "wind_speed": st.sampled_from([0, 0.00005, 0.05, 0.4]),
        "vertical_wind": st.sampled_from([0, 0, 0, 1.5]),
        "floor_chain": st.integers(0, 2),
        "floor_chain_flags": st.just("monster_a"),
        "floor_chain_count": st.just(1),
        "floor_chain_start_time": st.floats(0, 20),
        "ticker_chain": st.integers(1, 2),
        "ticker_chain_count": st.integers(0, 1),
        "ticker_chain_start_time": st.floats(0, 40),
    }
)
_SETTER = {"class": "sector_type", "count": -1, "flags2": "when_act any", "target_ref": "my"}
xg_types = st.fixed_dictionaries(
    {
        "sector_types": st.fixed_dictionaries({"1": sector_types, "2": sector_types}),
        "line_types": st.just({str(number): _SETTER | {"sector_type": number} for number in (1, 2)}),
    }
)


@st.composite
def events(draw, names):
    victim, other = draw(st.sampled_from(names[1:])), draw(st.sampled_from(names))
    speed = st.floats(-40, 40)
    details = {
        "damage": {"from": other, "amount": draw(st.integers(0, 300))},
        "mom": {"mobj": other, "x": draw(speed), "y": draw(speed), "z": draw(st.sampled_from([0, 0, 0.25, -1, 9]))},
        "z": {"mobj": other, "value": draw(st.integers(0, 200))},
        "fly": {"mobj": "runner"},
        "walk": {"direction": draw(st.integers(0, 7))},
        "chase": {"target": other},
        "charge": {"target": other},
        "missile": {"kind": draw(st.sampled_from(["fireball", "rocket"])), "from": other, "target": victim},
    }
    op = draw(st.sampled_from(list(details)))
    return {"tic": draw(st.integers(0, 200)), "op": op, "mobj": victim} | details[op]


@st.composite
def worlds(draw):
    place = st.integers(-700, 700)
    mobjs = {"runner": {"kind": "player", "angle": draw(st.floats(0, 360)), "input": draw(st.lists(steps, max_size=4))}}
    for number in range(draw(st.integers(1, 4))):
        mobjs[f"monster{number}"] = {"kind": draw(st.sampled_from(MONSTERS)), "x": draw(place), "y": draw(place)}
    script = draw(st.lists(events(list(mobjs)), max_size=6))
    script = [event | {"mobj": f"shot{at}"} if event["op"] == "missile" else event for at, event in enumerate(script)]
    ground = draw(floors | st.lists(strips, min_size=2, max_size=4))
    chosen = {"tics": draw(st.integers(0, 1200)), "options": draw(options), "mobjs": mobjs, "events": script}
    if isinstance(ground, dict):
        ground = ground | {"type": 1}
    goal = {"goal": {"west": draw(place), "low": draw(st.integers(-9, 9))}} if draw(st.booleans()) else {}
    return chosen | goal | {"xg": draw(xg_types)}, ground


def ports_for(world):
    """Hexen cannot read the maps made here."""
    return [port for port in EVERY_PORT if port != "hexen" or isinstance(world[1], dict)]


def on_ground(chosen, ground, **others):
    with tempfile.TemporaryDirectory() as folder:
        things = [(0, 0, 1), (300, 900, 5001)]
        where = (
            {"floor": ground}
            if isinstance(ground, dict)
            else {"map": {"wad": write_map(Path(folder), ground, 6000, things)}}
        )
        return scenario(**chosen | where | others)


@settings(max_examples=250)
@given(worlds())
def test_the_short_cuts_are_invisible(world):
    """Planning takes most of the time, so each port's plan is made once, and is run both ways."""
    study = on_ground(*world, sweep={"port": ["mbf"]})._study
    for port in ports_for(world):
        (model, chosen), seeds = study.validated({"port": port}), np.arange(2)
        keys.spread(chosen, keys.split("seed"), seeds)
        plan = model.plan(chosen, len(seeds), study.files, lenient=True)
        quick, exact = (
            to_table(plan, seeds, {}, plan.outcomes(vector=vector), model.outcome_columns) for vector in (True, False)
        )
        assert quick.equals(exact), port


@pytest.mark.parametrize("port", ["boom", "mbf21", *GAMES, *LATER_PORTS, "doomsday"])
def test_short_cuts_are_invisible_in_a_crowd(port):
    area = {"width": 1200, "depth": 1200}
    mobjs = {
        "runner": {"kind": "player", "input": [{"tics": 300, "move": "walk", "turn": 300}]},
        "sliders": {"kind": "light-monster", "count": 150, "scatter": area, "momx": 3, "momy": -1},
        "walkers": {"kind": "heavy-monster", "count": 20, "scatter": area},
        "low": {"kind": "fireball", "count": 9, "spacing": 150, "x": -1200},
        "high": {"kind": "fireball", "count": 9, "spacing": 150, "y": -1200, "z": 30, "angle": 80},
    }
    rocket = {"op": "missile", "mobj": "shot", "kind": "rocket", "from": "runner", "target": "walkers[0]"}
    events = [
        {"tic": 100, "op": "chase", "mobj": "walkers", "target": "runner"},
        {"tic": 150, "every": 40, **rocket},
    ]
    floors = [{"surface": "ice"}, {"surface": "ice", "conveyor": {"x": -9, "y": 20}}, {"conveyor": {"x": 60}}]
    swept = scenario(
        tics=400,
        options={"base_friction": 0.95},
        mobjs=mobjs,
        events=events,
        sweep={"port": [port], "floor": floors, "repeats": 3},
    )
    assert simulate(swept).equals(simulate(swept, vector=False))


@pytest.mark.parametrize("seed", range(4))
def test_solid_mobjs_never_come_to_overlap(seed):
    """The gaps that spare most searches for neighbours must never hide one."""
    area = {"width": 900, "depth": 900}
    mobjs = {
        f"herd{number}": {"kind": "imp", "count": 40, "scatter": area, "momx": momx, "momy": momy}
        for number, (momx, momy) in enumerate([(2, 0), (-1.5, 1), (0, -3), (0, 0)])
    }
    trace = simulate(scenario(seed=seed, floor={"length": 220}, mobjs=mobjs), trace=True)
    places = np.column_stack([trace["x"], trace["y"]]).reshape(201, 160, 2)
    apart = np.abs(places[:, :, None] - places[:, None]).max(axis=3) + 99 * np.eye(160)
    assert 40 <= apart.min() < 40.1


@settings(max_examples=20)
@given(worlds())
def test_the_short_cuts_are_invisible_in_traces(world):
    swept = on_ground(*world, sweep={"port": ports_for(world)})
    assert simulate(swept, trace=True).equals(simulate(swept, trace=True, vector=False))


@settings(max_examples=30)
@given(worlds(), st.integers(0, 599), st.sampled_from(PORTS))
def test_a_run_is_the_same_alone_and_in_any_batch(world, run, port):
    sweep = {
        "port": [port],
        "seed": [3, 4],
        "kinds.player.mass": [50, 100, 400],
        "mobjs.runner.x": {"from": 0, "to": 99},
    }
    together = simulate(on_ground(*world, sweep=sweep))
    wanted = together.filter(pc.equal(together["run"], run)).drop_columns("run")
    alone = simulate(on_ground(*world, sweep={key: [wanted[key][0].as_py()] for key in sweep}))
    assert alone.drop_columns("run").equals(wanted)


@settings(max_examples=40)
@given(st.floats(0, 360), st.integers(0, 0x20000), st.sampled_from([0, 20]), st.booleans())
def test_no_floor_slows_a_missile_or_a_charging_soul(angle, friction, z, vector):
    mobjs = {
        "ball": {"kind": "fireball", "angle": angle, "z": z, "y": 100_000},
        "soul": {"kind": "lost_soul", "z": z},
        "lure": {"kind": "teleport_landing", "x": 700, "y": 300, "z": z - 8},
    }
    sweep = [
        {"port": PORTS, "floor.length": {"from": 1, "to": 255, "step": 6}},
        {"port": PORTS, "floor.friction": [friction]},
    ]
    swept = scenario(tics=30, mobjs=mobjs, events=[{"op": "charge", "mobj": "soul", "target": "lure"}], sweep=sweep)
    trace = simulate(swept, trace=True, vector=vector)
    for name in "ball", "soul":
        flight = trace.filter(pc.and_(pc.equal(trace["mobj"], name), pc.greater(trace["tic"], 0)))
        assert len(flight["momx"].unique()) == len(flight["momy"].unique()) == 1
        assert np.hypot(flight["momx"][0].as_py(), flight["momy"][0].as_py()) > 9.9


@pytest.mark.parametrize(
    ("mobj", "event"),
    [
        (RUNNER, {"op": "angle", "value": 10}),
        ({"kind": "imp", "health": 500}, {"op": "damage", "from": "other", "amount": 100}),
        ({"kind": "imp"}, {"op": "damage", "from": "other", "amount": 100}),
        ({"kind": "barrel"}, {"op": "mom", "x": 9}),
        ({"kind": "fireball", "z": 32}, {"op": "mom", "x": 10, "z": 0.5}),
        ({"kind": "lost_soul", "z": 100}, {"op": "charge", "target": "other"}),
    ],
)
@pytest.mark.parametrize("port", [*PORTS, "eternity", "legacy", "zdoom", "doomsday"])
def test_the_simd_loop_does_the_work(port, mobj, event):
    mobjs = {"it": mobj, "other": {"kind": "candle", "x": -9000}}
    batch = Batch(scenario(port=port, mobjs=mobjs, events=[event | {"mobj": "it"}]))
    batch.step(50)
    assert batch._worlds.group.worlds["simd_tics"][0] >= 40


@pytest.mark.parametrize(
    ("port", "step", "flies"),
    [
        ("heretic", {"fly": 1}, True),
        ("hexen", {}, True),
        ("hexen", {"jump": True}, False),
        ("strife", {"jump": True}, False),
    ],
)
def test_flight_and_jumps_stay_in_the_simd_loop(port, step, flies):
    mobjs = {"it": {"kind": "player", "input": [{"tics": 500, "move": "sr40", "turn": 99, **step}]}}
    batch = Batch(scenario(port=port, mobjs=mobjs, events=[{"op": "fly", "mobj": "it"}] * flies))
    batch.step(500)
    assert batch._worlds.group.worlds["simd_tics"][0] > 0.8 * batch.state()["air_tics"][0, 0] > 200


def step_tiles(group, _unused):
    _run_tiles(group)
    return 0


LANES_ALONE = {"step_tiles": step_tiles}


def test_lanes_become_vector_registers_on_avx2_and_avx512(monkeypatch):
    if not target_machine().triple.startswith("x86"):
        pytest.skip("this is not an x86 machine")
    for processor, register in ("haswell", "ymm"), ("skylake-avx512", "zmm"):
        monkeypatch.setenv("NUMBA_CPU_NAME", processor)
        assembly = target_machine().emit_assembly(
            optimised(replace(program_of("doom"), entries=f"{__name__}:LANES_ALONE"))
        )
        assert len(re.findall(rf"vpmulld.*%{register}", assembly)) > 20
        assert re.search(rf"vsqrtps.*%{register}", assembly)
