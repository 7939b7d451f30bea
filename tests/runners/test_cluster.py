"""A real Ray cluster: a head and two more nodes, all on loopback."""

import contextlib
import os
import socket
import sys
import tempfile
import time
from pathlib import Path

import pytest
from mobjsim.results import open_results
from mobjsim.runners import simulate
from mobjsim.runners.execution.sessions import private_environment
from support import cli
from sweeping import Program, assert_whole, sweep_under_way, wait_for

RAY_NODE = Path(__file__).parents[1] / "support" / "ray_node.py"

pytestmark = [
    pytest.mark.ray,
    pytest.mark.skipif(sys.platform != "linux", reason="Ray supports clusters only on Linux"),
]
PATIENCE = 30


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Cluster:
    def __init__(self, home):
        self.home, self.port = home, free_port()
        self.address = f"127.0.0.1:{self.port}"
        self.environment = {
            **os.environ,
            **private_environment(home),
            "RAY_USAGE_STATS_REPORT_URL": "http://127.0.0.1:9/",  # `ray start` reports once even with statistics off
            "RAY_health_check_period_ms": "500",
        }

    def _start(self, *arguments, **environment):
        with contextlib.chdir(self.home):
            node = Program([sys.executable, "-u", *arguments], self.environment | environment)
        wait_for(lambda: "block forever" in node.output.read_text() or node.process.poll() is not None)
        assert node.process.poll() is None, node.log.read_text()
        return node

    def head(self):
        options = f"--port={self.port}", f"--temp-dir={self.home}", "--node-ip-address=127.0.0.1", "--num-cpus=0"
        small = "--include-dashboard=false", "--object-store-memory=100000000"
        return self._start("-m", "ray.scripts.scripts", "start", "--head", "--block", *options, *small)

    def node(self, cpus=1, **environment):
        return self._start(RAY_NODE, self.address, str(cpus), **environment)

    def run(self, *arguments, address=None, **environment):
        return cli("run", *arguments, "--address", address or self.address, env=self.environment | environment)


@pytest.fixture(scope="module")
def cluster():
    with tempfile.TemporaryDirectory(prefix="mj", dir="/tmp", ignore_cleanup_errors=True) as home:
        cluster = Cluster(Path(home))
        with cluster.head():
            yield cluster


def test_a_sweep_outlives_a_killed_node(cluster):
    with cluster.node() as first, cluster.node() as second:
        with sweep_under_way("--address", cluster.address, environment=cluster.environment) as driver:
            Path("rink.wad").unlink()  # no node can read it, so it must have travelled
            wait_for(lambda: [node for node in (first, second) if node.busy_workers()])[0].kill()
            assert driver.process.wait(200) == 0
        assert_whole()
        assert (
            cluster.environment["RAY_AUTH_TOKEN"] not in Path("out/manifest.json").read_text() + driver.log.read_text()
        )


def test_a_node_compiles_for_itself_and_can_write_to_a_store(cluster, tmp_path):
    with cluster.node(cpus=2, MOBJSIM_CACHE=str(tmp_path / "cache")):
        done = cluster.run("lomm-corners", "--trace", "--out", "out", "--store", tmp_path / "shared")
    assert done.returncode == 0, done.stderr
    assert len(list(tmp_path.glob("cache/*.o"))) == 1
    assert list(tmp_path.glob("shared/trace/*.arrow"))
    assert open_results("out").trace().equals(simulate("lomm-corners", trace=True))


def assert_refused(wanted, start, done):
    """The limit on waiting is a promise about timeouts, and not about speed."""
    assert (done.returncode, wanted in done.stderr, "Traceback" in done.stderr) == (2, True, False), done.stderr
    assert time.monotonic() - start < PATIENCE


@pytest.mark.parametrize(
    ("file", "content", "wanted"),
    [
        ("sitecustomize.py", "import sys; sys.modules['mobjsim'] = None", "cannot import mobjsim"),
        ("mobjsim-0.0.1.dist-info/METADATA", "Name: mobjsim\nVersion: 0.0.1\n", "has mobjsim 0.0.1"),
    ],
    ids=["missing", "older"],
)
def test_an_unfit_node(cluster, tmp_path, file, content, wanted):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(content)
    with cluster.node(PYTHONPATH=str(tmp_path)), contextlib.chdir(cluster.home):
        assert_refused(wanted, time.monotonic(), cluster.run("conveyor"))


def test_a_wrong_token(cluster):
    assert_refused("token", time.monotonic(), cluster.run("conveyor", RAY_AUTH_TOKEN="wrong"))


def test_nothing_at_the_address(cluster):
    assert_refused("cannot be reached", time.monotonic(), cluster.run("conveyor", address=f"127.0.0.1:{free_port()}"))


def test_something_else_at_the_address(cluster):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        assert_refused("did not answer as a Ray cluster", time.monotonic(), cluster.run("conveyor", address=address))
