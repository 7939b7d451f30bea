import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from commands import answer
from mobjsim.runners.engines.maps import Strip
from mobjsim.runners.execution import driver
from support import COMMAND, PORTS, cli, write_map


def test_run_ends_with_a_table_and_the_folder():
    done = cli("run", "ice-and-mud", "--set", "floor.length=150:160", "--workers", "2")
    assert done.returncode == 0
    assert done.stderr == "Caveat: Port doom ignores floor.length.\n"
    assert done.stdout.splitlines()[0].split()[:3] == ["port", "mobj", "rows"]
    assert done.stdout.startswith("port") and done.stdout.endswith(f"{Path('out/ice-and-mud')}\n")
    shown = json.loads(cli("show", "out/ice-and-mud", "--by", "port", "--json").stdout)
    assert [row["rows"] for row in shown] == [44] * 3
    assert "first 20 rows" in cli("show", "out/ice-and-mud").stderr


def test_dry_run_writes_nothing():
    done = cli("run", "ice-and-mud", "--dry-run", "--set", "seed=1:100000000")
    assert done.stdout.startswith("76,500,000,000 runs")
    assert "would be refused" in done.stdout
    assert not Path("out").exists()


def test_a_special_gets_one_warning_and_names_stay_text(tmp_path):
    write_map(tmp_path, [Strip(1200), Strip(1000, threshold=2)])
    mobj = '[mobjs."\\u001b(0"]\nkind = "player"\ninput = [{ tics = 70, move = "run" }]'
    Path("mine.toml").write_text(f'port = "eternity"\ntics = 70\nmap.wad = "map.wad"\n{mobj}\n[sweep]\nrepeats = 5')
    done = cli("run", "mine.toml")
    assert done.stderr.count("line type 2") == 1
    assert "\x1b" not in done.stdout


def test_list():
    listing = cli("list").stdout
    assert all(word in listing for word in ("ice-and-mud", *PORTS))
    listed = json.loads(cli("list", "mbf21", "--json").stdout)
    assert {row["option"]: row["default"] for row in listed["options"]}["comp_ledgeblock"] is True
    assert next(row for row in listed["kinds"] if row["kind"] == "demon")["mass"] == 400
    complevels = {row["port"]: row["complevel"] for row in json.loads(cli("list", "--json").stdout)["ports"]}
    assert (complevels["mbf"], complevels["heretic"]) == ([11], [])


@pytest.mark.parametrize(
    ("arguments", "spared"),
    [(["--help"], ["numpy", "pydantic", "pyarrow"]), (["run", "conveyor"], ["numba", "ray", "scipy", "duckdb"])],
)
def test_heavy_libraries_are_imported_only_when_needed(arguments, spared):
    report = cli(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "typer" in imported
    assert not imported & set(spared)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar():
    ours, theirs = os.openpty()
    subprocess.run(
        [*COMMAND, "run", "conveyor"], stdout=subprocess.DEVNULL, stderr=theirs, env=os.environ | {"TERM": "xterm"}
    )
    assert b"384/384" in os.read(ours, 65536)


def test_auto_moves_to_ray_only_when_it_pays(monkeypatch):
    monkeypatch.setattr(driver, "usable_cores", lambda: 8)
    assert driver.ray_is_sooner(seconds_left=60, runs_left=1000, workers=8)
    assert not driver.ray_is_sooner(seconds_left=3, runs_left=1000, workers=8)
    assert not driver.ray_is_sooner(seconds_left=600, runs_left=1, workers=8)
    assert not driver.ray_is_sooner(seconds_left=600, runs_left=1000, workers=1)


def test_bench_reports_a_missing_peer_as_missing(monkeypatch):
    from mobjsim.runners.bench.harness import Harness
    from mobjsim.runners.bench.workloads import kernel

    with_compiler = kernel(Harness(Path.cwd(), 0.01, None))  # this also checks that the C loop reaches our states
    monkeypatch.setenv("PATH", "")
    without = kernel(Harness(Path.cwd(), 0.01, None))
    assert with_compiler.rate > 0
    assert (without.peer_rate, without.ratio) == (None, None)


def test_run_has_json():
    assert answer("run ice-and-mud --dry-run")["runs"] == 765
    found = answer("run ice-and-mud --set floor.length=100,160 --set port=mbf")
    runner = next(group for group in found["groups"] if group["mobj"] == "runner")
    rows = answer(f"show {found['folder']} --where \"mobj = 'runner'\" --sort top_speed")
    assert (found["runs"], runner["top_speed"]) == (2, [row["top_speed"] for row in rows])
