"""`mobjsim verify`, on seeded random maps and inputs."""

import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from commands import answer, command, write_scenario
from mobjsim.runners import simulate
from mobjsim.runners.bench.inputs import wandering
from mobjsim.runners.engines.dsda import LEVELS, find_iwad
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from mobjsim.runners.engines.processes import measured
from mobjsim.runners.engines.vizdoom import Vizdoom
from mobjsim.sim import InputError
from mobjsim.sim.doom import model as doom_engine
from real_dsda import DSDA, random_strip
from support import write_map

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not DSDA, reason="dsda-doom and freedoom are not installed")]
NEEDS_VIZDOOM = pytest.mark.skipif(not Vizdoom.find(), reason="vizdoom is not installed")


def inline(value):
    return json.dumps(value, separators=(", ", " = "))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("port", [*LEVELS, pytest.param("zdoom", marks=NEEDS_VIZDOOM)])
def test_random_maps_and_inputs(tmp_path, port, seed):
    chance = random.Random(f"{port} {seed}")
    strips = [random_strip(chance, 8) for _ in range(8)]
    write_map(tmp_path, strips, 1024, [(0, 0, 1), (0, 300, 5001), (0, -200, 2035)])
    fineness = 256 if port in ("boom201", "boom", "mbf") else 1
    steps = [step | {"turn": chance.randint(-999, 999) // fineness * fineness} for step in wandering(3000, seed)]
    player = {
        "kind": "player",
        "y": 100,
        "angle": chance.randrange(8) * 45 if port == "zdoom" else chance.randrange(256) * 360 / 256,
        "input": steps,
    }
    lines = (
        'map = { wad = "map.wad", things = true }',
        f"sweep.'map.lengths.4' = [{chance.randint(1, 255)}]" * (port != "doom"),
    )
    write_scenario(*lines, port=port, tics=3000, runner=f"mobjs.me = {inline(player)}")
    (run,) = answer("verify my.toml")["runs"]
    assert (run["same"], run["tics"]) == (True, 3000)


def test_options_go_in_the_header_and_a_sweep_is_sampled():
    write_scenario("floor = { length = 150, wind = { y = 40 } }", "sweep.port = ['boom', 'mbf', 'prboom']")
    found = answer(
        "verify my.toml --set options.variable_friction=true,false --set options.allow_pushers=true,false --sample 8"
    )
    assert [run["same"] for run in found["runs"]] == [True] * 8


@NEEDS_VIZDOOM
def test_zdoom_with_options_and_a_jump():
    runner = "mobjs.me = { kind = 'player', input = [{ tics = 99, move = 'sr50', jump = true, turn = 77 }] }"
    write_scenario(
        "floor.surface = 'ice'",
        "options = { gravity = 0.5, aircontrol = 0.25 }",
        port="zdoom",
        runner=runner,
    )
    assert answer("verify my.toml")["runs"][0]["engine"] == "vizdoom"


def test_a_long_run_is_centred_and_either_iwad_serves():
    write_scenario(tics=1500, runner="mobjs.me = { kind = 'player', input = [{ tics = 1500, move = 'run' }] }")
    assert answer(f"verify my.toml --iwad {find_iwad(['freedoom1.wad'])}")["same"]


def test_a_map_whose_textures_are_missing():
    lumps = strip_map([Strip(900)], 900, [(0, 0, 1)])
    Path("map.wad").write_bytes(wad_of(lumps | {"SIDEDEFS": lumps["SIDEDEFS"].replace(b"-\0\0", b"ODD")}))
    write_scenario('map.wad = "map.wad"')
    assert answer("verify my.toml")["same"]


def test_the_engine_skips_the_paused_tics_that_we_do():
    write_scenario(port="boom", tics=50)
    command("demo my.toml")
    demo, pause = bytearray(Path("my.lmp").read_bytes()), 0x81
    demo[109 + 4 * 10 + 3] = demo[109 + 4 * 25 + 3] = pause
    Path("my.lmp").write_bytes(demo)
    Path("again.toml").write_text('map.wad = "my-map.wad"\nmobjs.me = { kind = "player", input = "my.lmp" }')
    ours = simulate("again.toml", trace=True)["x"].to_numpy() * 65536
    options = {"HOME": str(Path.cwd()), "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    words = ["-file", "my-map.wad", "-nodraw", "-nosound", "-fastdemo", "my.lmp", "-export_ghost", "run.gst"]
    measured([DSDA.program, "-iwad", DSDA.iwad, *words], Path.cwd(), options)
    assert np.unique(np.fromfile("run.gst", "<i4")[2::9]).tolist() == ours[1:-1].tolist()


def test_a_wrong_rule_is_caught(monkeypatch):
    port = doom_engine.port_named("mbf")
    wrong = replace(port, rules={**port.rules, "friction_is_looked_up": False})
    monkeypatch.setattr(doom_engine, "_port", lambda _alias: wrong)
    write_scenario("floor.length = 160")
    (run,) = answer("verify my.toml", status=1)["runs"]
    assert (run["tic"], run["field"]) == (1, "x")
    assert "mobjsim and dsda-doom diverge at tic 1" in command("verify my.toml").stdout


def test_both_leave_the_level_in_the_same_tic(tmp_path):
    write_map(tmp_path, [Strip(1200), Strip(1000, threshold=52)])
    write_scenario('map.wad = "map.wad"')
    (run,) = answer("verify my.toml")["runs"]
    assert (run["same"], run["tics"] + 1) == (True, simulate("my.toml")["exit_tic"][0].as_py())


def test_a_run_that_cannot_be_played_is_no_agreement():
    write_scenario("sweep.port = ['mbf', 'strife']")
    assert [run["same"] for run in answer("verify my.toml", status=2)["runs"]] == [True, None]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--engine nowhere/dsda", "apt install dsda-doom"),
        ("--iwad nothing.wad", "apt install freedoom"),
        ("--iwad my.toml", "not a WAD"),
        ("--engine true", "wrote no ghost file"),
        ("--set port=heretic", "has no engine"),
        ("--set mobjs.runner.z=50", "cannot express mobjs.runner.z"),
    ],
)
def test_it_says_what_is_missing(options, message):
    write_scenario()
    with pytest.raises(InputError, match=message):
        command(f"verify my.toml {options}")
