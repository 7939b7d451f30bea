"""What `run` and `simulate` say about their rows, what they refuse, and how `run` ends."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from commands import answer, command, write_scenario
from mobjsim.results import open_results
from mobjsim.runners import api, run, simulate
from mobjsim.runners.execution import blocks
from mobjsim.scenarios import load
from mobjsim.sim import InputError
from support import scenario


def caveats_of(table):
    return json.loads(table.schema.metadata[b"caveats"])


@pytest.fixture
def teleporting():
    """Only the first of its runs reaches a teleporter, in a port that ignores one of its options."""
    shutil.copy(Path(__file__).parents[1] / "data" / "teleporter.wad", "tele.wad")
    sweep = 'sweep = { "mobjs.runner.angle" = [0, 180], port = ["heretic"] }'
    write_scenario('map.wad = "tele.wad"', "options.monster_friction = true", sweep, tics=70)
    found = caveats_of(simulate("my.toml"))
    assert found[0] == "Port heretic ignores options.monster_friction."
    assert "not simulated" in found[-1]
    return found


def test_caveats_are_in_every_output(teleporting):
    assert answer("run my --trace")["caveats"] == teleporting
    results = open_results("out/my")
    assert results.caveats == json.loads(Path("out/my/manifest.json").read_text())["caveats"] == teleporting
    for table in results.outcomes(), results.trace(), simulate("my.toml", trace=True):
        assert caveats_of(table) == teleporting
    assert answer("run my --dry-run")["caveats"] == load("my.toml").notes
    assert answer("run out/my --run 1")["caveats"] == load("my.toml").notes


def test_caveats_outlast_a_resume(teleporting, monkeypatch):
    monkeypatch.setattr(blocks, "ROWS_IN_A_SHARD", 1)
    run("my.toml")
    for file in sorted(Path("out/my/outcomes").iterdir()):
        file.unlink()
        assert answer("run my --resume")["caveats"] == open_results("out/my").caveats == teleporting


@pytest.mark.ray
def test_caveats_come_back_from_ray(teleporting):
    assert run("my.toml", runner="ray", workers=1).manifest["caveats"] == teleporting


def test_simulate_refuses_what_memory_cannot_hold(monkeypatch):
    with pytest.raises(InputError, match=r"1,000,000,000 rows, and the limit is 100,000,000\. Use run"):
        simulate(scenario(sweep={"repeats": 10**9}))
    monkeypatch.setattr(api.psutil, "virtual_memory", lambda: SimpleNamespace(total=10**9))
    with pytest.raises(InputError, match=r"10,000,000 rows in \d\.\d GB, and the memory is 1\.0 GB"):
        simulate(scenario(sweep={"repeats": 10**7}))


def test_run_prints_any_column():
    write_scenario("options.monster_friction = true", 'sweep.port = ["boom", "mbf"]')
    header, _, boom, mbf, *_ = map(str.split, command("run my --columns IGNORED,run,port").stdout.splitlines())
    assert header == ["port", "mobj", "ignored", "run"]
    assert (boom[2:], mbf[2:]) == (["options.monster_friction", "0"], ["-", "1"])


def test_the_summary_has_every_group_and_counts_its_values(monkeypatch):
    monkeypatch.setattr(blocks, "ROWS_IN_A_SHARD", 150)
    barrels = [f'mobjs.b{number} = {{ kind = "barrel", y = {100 + 30 * number} }}' for number in range(70)]
    write_scenario(*barrels, "sweep.tics = [60, 200, 300]")
    runner, *others = answer("run my")["groups"]
    assert [(one["mobj"], one["rows"]) for one in others] == [(f"b{number}", 3) for number in range(70)]
    distances = [row["distance"] for row in simulate("my.toml").to_pylist() if row["mobj"] == "runner"]
    assert (runner["distance"], runner["coast_distance_count"]) == ([min(distances), max(distances)], 2)
    text = command("run my --resume").stdout
    assert ("(of 2)" in text, "There are 47 more" in text) == (True, True)


def test_table_says_which_ports_ignore_an_option():
    line = "table --lengths 100 --ports boom,legacy --set options.variable_friction=false"
    assert command(line).stderr == "Caveat: Port legacy ignores options.variable_friction.\n"
    assert [row["ignored"] for row in answer(line)] == [None, "options.variable_friction"]


STUCK = """
import ctypes, sys
from mobjsim.runners.cli import main
from mobjsim.runners.execution import driver

def do_block(*arguments):
    mutex, library = ctypes.create_string_buffer(64), ctypes.CDLL(None)
    library.pthread_mutex_lock(mutex)
    print("stuck", file=sys.stderr, flush=True)
    library.pthread_mutex_lock(mutex)

driver.do_block = do_block
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="It deadlocks one of Linux's mutexes.")
def test_ctrl_c_ends_a_run_that_is_stuck_in_compiled_code():
    write_scenario()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", STUCK, "run", "my"], **pipes) as process:
        try:
            assert process.stderr.readline() == "stuck\n"
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=120)[1], process.returncode) == ("Interrupted.\n", 130)
        finally:
            process.kill()
    assert answer("run my --resume")["runs"] == 1
