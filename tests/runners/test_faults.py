"""Each fault is really caused, and the sweep must end with the rows of an unbroken one."""

import contextlib
import ipaddress
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from mobjsim.results import open_results
from mobjsim.runners import run, simulate
from mobjsim.runners.execution import sessions
from mobjsim.scenarios import load
from mobjsim.sim import InputError
from support import cli, rink
from sweeping import assert_whole, sweep_under_way, unbroken_rows, wait_for

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="they send POSIX signals")
RAY = "--runner", "ray", "--workers", "2"
LOCAL = "--runner", "local"


def assert_unfinished_but_readable(folder="out"):
    assert json.loads(Path(folder, "manifest.json").read_text())["complete"] is False
    for command in "show", "compare":
        done = cli(command, folder)
        assert (done.returncode, "unfinished" in done.stderr) == (2, True)
    kept = open_results(folder, partial=True).outcomes()
    assert kept.equals(unbroken_rows().take(kept["run"]))


@pytest.mark.ray
def test_ray_gives_the_rows_of_the_local_runner():
    assert cli("run", "ice-and-mud", *RAY).returncode == 0
    assert open_results("out/ice-and-mud").outcomes().equals(simulate("ice-and-mud"))


@pytest.mark.ray
def test_ray_from_python_leaves_the_process_as_it_was():
    before, short = dict(os.environ), load("conveyor", {"tics": 40})
    assert run(short, runner="ray", workers=1, trace=True).trace().equals(simulate(short, trace=True))
    assert {name: os.environ.get(name) for name in before} == before
    assert not sys.modules["ray"].is_initialized()


@pytest.mark.ray
def test_embedded_ray_stays_on_loopback_and_outlives_a_killed_worker():
    with sweep_under_way(*RAY, "--json") as driver:
        addresses = []
        for process in [psutil.Process(driver.process.pid), *driver.family()]:
            with contextlib.suppress(psutil.NoSuchProcess):
                addresses += [end.ip for one in process.net_connections() for end in (one.laddr, one.raddr) if end]
        assert len(addresses) > 10
        assert all(ipaddress.ip_address(address.removeprefix("::ffff:")).is_loopback for address in addresses)
        wait_for(driver.busy_workers)[0].kill()
        assert driver.process.wait(200) == 0
        wait_for(lambda: not driver.family(), 20)
    assert json.loads(driver.output.read_text())["runs"] == len(unbroken_rows())
    assert_whole()


def with_ray_settings(monkeypatch, **settings):
    usual = sessions.private_environment
    monkeypatch.setattr(sessions, "private_environment", lambda home: usual(home) | settings)


@pytest.mark.ray
def test_embedded_ray_works_on_a_machine_whose_memory_is_nearly_full(monkeypatch):
    with_ray_settings(monkeypatch, RAY_memory_usage_threshold="0.001", RAY_min_memory_free_bytes="-1")
    assert run("conveyor", runner="ray", workers=1).outcomes().equals(simulate("conveyor"))


@pytest.mark.ray
def test_auto_goes_on_if_ray_can_run_no_task(monkeypatch, caplog):
    with_ray_settings(monkeypatch, RAY_OVERRIDE_RESOURCES='{"CPU": 0}')
    monkeypatch.setattr(sessions, "FIRST_TASK_SECONDS", 1)
    monkeypatch.setattr("mobjsim.runners.execution.driver.ray_is_sooner", lambda *_: True)
    with caplog.at_level("INFO", "mobjsim"):
        assert run("conveyor").outcomes().equals(simulate("conveyor"))
    assert "Going on without Ray. Ray could not start a worker" in caplog.text


@pytest.mark.parametrize(("first", "second"), [(LOCAL, RAY), (RAY, LOCAL)], ids=["local", "ray"])
@pytest.mark.parametrize("fault", ["SIGKILL", "SIGINT"])
@pytest.mark.ray
def test_a_stopped_driver_leaves_no_process_and_can_be_resumed(fault, first, second):
    with sweep_under_way(*first) as driver:
        driver.family()
        if fault == "SIGKILL":
            driver.process.kill()
        else:
            os.killpg(driver.process.pid, signal.SIGINT)  # as a terminal sends it
        assert driver.process.wait(60) == (130 if fault == "SIGINT" else -signal.SIGKILL)
        wait_for(lambda: not driver.family(), 30)
        assert "Traceback" not in driver.log.read_text()
    assert_unfinished_but_readable()
    assert cli("run", "long.toml", "--out", "out", "--resume", *second).returncode == 0
    assert_whole()


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("mounting a small disk needs Linux, and root")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.mark.parametrize("runner", [LOCAL, pytest.param(RAY, marks=pytest.mark.ray)], ids=["local", "ray"])
@pytest.mark.slow
def test_a_full_disk(small_disk, runner):
    out, filler = small_disk / "out", small_disk / "filler"
    with sweep_under_way(*runner, out=out) as driver:
        driver.family()
        with pytest.raises(OSError, match="No space"):
            filler.write_bytes(bytes(5 << 20))
        assert driver.process.wait(60) == 1
        wait_for(lambda: not driver.family(), 30)
        assert driver.log.read_text().count("\n") == 1
        assert "No space left on device" in driver.log.read_text()
    assert_unfinished_but_readable(out)
    assert "the disk has" in cli("run", "long.toml", "--out", out, "--resume").stderr
    filler.unlink()
    assert cli("run", "long.toml", "--out", out, "--resume").returncode == 0
    assert_whole(out)


def test_a_second_driver_and_a_changed_job_are_refused(monkeypatch):
    def refusal(source="long.toml", **options):
        with pytest.raises(InputError) as raised:
            run(source, "out", **{"resume": True} | options)
        return str(raised.value)

    with sweep_under_way(*LOCAL):
        assert "another mobjsim is writing" in refusal()
        assert "another mobjsim is writing" in refusal(resume=False, overwrite=True)
    assert "--resume to finish" in refusal(resume=False)
    assert "the scenario has changed, at mobjs.runner.input.0.turn" in refusal(
        load("long.toml", {"mobjs.runner.input.0.turn": 1})
    )
    assert "without --trace" in refusal(trace=True)
    Path("rink.wad").write_bytes(rink() + b"\0")
    assert "the file rink.wad has changed" in refusal()
    Path("rink.wad").write_bytes(rink())
    with monkeypatch.context() as patch:
        patch.setattr("mobjsim.runners.execution.driver.physics_hash", lambda: "other physics")
        assert "the physics has changed" in refusal()
    run("long.toml", "out", resume=True, runner="local")
    assert_whole()
