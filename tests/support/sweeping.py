"""A sweep long enough to break, and a driver to break it under."""

import contextlib
import functools
import subprocess
import sys
import time
import uuid
from pathlib import Path

import psutil
from mobjsim.results import open_results
from mobjsim.runners import simulate
from mobjsim.scenarios import load
from support import rink

SCENARIO = """
port = "mbf"
tics = 20000
map.wad = "rink.wad"
mobjs.runner = { kind = "player", input = [{ tics = 20000, move = "sr40", turn = 64 }] }
sweep."mobjs.runner.angle" = { from = 0, to = 359, count = RUNS }
"""
CPU_SECONDS, TRIAL_RUNS = 4, 100
# The sweep has to outlast many blocks, so this driver makes them short.
DRIVER = """
from mobjsim.runners.cli import main
from mobjsim.runners.execution import backlog

backlog.BLOCK_SECONDS, backlog.FIRST_BLOCK_MOBJ_TICS = 0.25, 200_000
main()
"""


def _write(runs):
    Path("rink.wad").write_bytes(rink())
    Path("long.toml").write_text(SCENARIO.replace("RUNS", str(runs)))


@functools.cache
def _runs_in_a_second():
    _write(TRIAL_RUNS)
    simulate(load("long.toml", {"tics": 1}))  # This may have to compile.
    before = time.process_time()
    simulate("long.toml")
    return TRIAL_RUNS / (time.process_time() - before)


def write_scenario(cpu_seconds=CPU_SECONDS):
    """The sweep is sized for this machine."""
    _write(round(cpu_seconds * _runs_in_a_second()))


@functools.cache
def unbroken_rows():
    write_scenario()
    return simulate("long.toml")


def assert_whole(folder="out"):
    assert open_results(folder).outcomes().equals(unbroken_rows())
    assert all(path.suffix == ".arrow" for path in Path(folder).glob("outcomes/*"))


def wait_for(condition, seconds=120, pause=0.02):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(pause)
    return result


class Program:
    """A process of ours, and all that it starts. `output` and `log` are its standard output and error."""

    def __init__(self, command, environment):
        self.log = Path(f"{uuid.uuid4().hex}.log").absolute()
        self.output = self.log.with_suffix(".out")
        self._known = set()
        with self.output.open("w") as out, self.log.open("w") as log:
            self.process = subprocess.Popen(command, env=environment, stdout=out, stderr=log, start_new_session=True)

    def family(self):
        """Its living descendants, those that have outlived it since the last call included."""
        with contextlib.suppress(psutil.NoSuchProcess):
            self._known |= set(psutil.Process(self.process.pid).children(recursive=True))
        return [process for process in self._known if _is_alive(process)]

    def busy_workers(self):
        found = []
        for process in self.family():
            with contextlib.suppress(psutil.Error):
                found += [process] * (
                    "".join(process.cmdline()[:1]).startswith("ray::") and "task" in process.cmdline()[0]
                )
        return found

    def kill(self):
        family = self.family()
        self.process.kill()
        for process in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


def _is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@contextlib.contextmanager
def sweep_under_way(*options, out="out", environment=None):
    """A driver that has committed its first shard, and has most of its runs to go."""
    write_scenario()
    with Program([sys.executable, "-c", DRIVER, "run", "long.toml", "--out", out, *options], environment) as driver:
        wait_for(lambda: list(Path(out).glob("outcomes/*.arrow")) or driver.process.poll() is not None)
        assert driver.process.poll() is None, driver.log.read_text()
        yield driver
