"""The recipes of docs/clusters.md, word for word, on several hosts. Only `.ci/clusters` runs these."""

import contextlib
import functools
import json
import re
import secrets
import shutil
import time
from pathlib import Path

import psutil
import pytest
import sweeping
from mobjsim.results import open_results
from mobjsim.runners import simulate
from network import ADDRESSES, Network

BLOCKS = re.findall(r"```sh\n(.*?)```", (Path(__file__).parents[2] / "docs/clusters.md").read_text("utf-8"), re.S)
wait_for = functools.partial(sweeping.wait_for, seconds=300, pause=0.3)


def recipe(words):
    """Gives the one block of the page that holds these words."""
    (block,) = (block for block in BLOCKS if words in block)
    return block.replace("HEAD", ADDRESSES["head"])


START_HEAD, START_NODE, RUN = recipe("# on the head").splitlines()


def cpus(count):
    return {"RAY_OVERRIDE_RESOURCES": json.dumps({"CPU": count})}


@pytest.fixture
def network(tmp_path_factory):
    network = Network(tmp_path_factory.mktemp("network"))
    yield network
    network.end()


@pytest.fixture
def head(network):
    """It has no CPU to offer, so the sweep moves only while another node works on it."""
    head = network.host("head", **cpus(0))
    head.run(recipe("get-auth-token"))
    head.run(START_HEAD)
    return head


def joined(network, head, name):
    node = network.host(name, hidden=[Path.cwd()], **cpus(1))
    shutil.copytree(head.home / ".ray", node.home / ".ray")
    node.run(START_NODE)
    return node


def write_sweep(seconds):
    """Writes a sweep that takes one core about so long, however fast this machine is."""
    sweeping.write_scenario(seconds)
    Path("long.toml").replace("my.toml")


def process_names(host):
    names = []
    for process in host.first_process.children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            names.append(process.name())
    return names


def is_busy(host):
    return any(name.startswith("ray::") and "task" in name for name in process_names(host))


def test_a_sweep_outlives_nodes_that_join_late_are_cut_off_and_die(network, head):
    def shards():
        assert driver.process.poll() is None, driver.log.read_text()
        return len(list(Path("out/my/outcomes").glob("*.arrow")))

    def wait_for_rows_from(node):
        before = shards()
        wait_for(lambda: shards() > before and is_busy(node))

    def times_said_to_wait():
        shards()
        return driver.log.read_text().count("none of its nodes has a CPU")

    write_sweep(seconds=25)
    with head.start(RUN) as driver:
        wait_for(times_said_to_wait)
        first = joined(network, head, "node1")
        wait_for_rows_from(first)

        first.cut_off()
        time.sleep(10)  # This is too short for Ray to give the node up.
        first.reconnect()
        wait_for_rows_from(first)

        first.cut_off()
        said = times_said_to_wait()
        wait_for(lambda: times_said_to_wait() > said)  # Ray has given it up.
        first.reconnect()

        second = joined(network, head, "node2")
        wait_for_rows_from(second)
        second.end()
        shards()

        joined(network, head, "node3")
        assert driver.process.wait(900) == 0, driver.log.read_text()
    assert open_results("out/my").outcomes().equals(simulate("my.toml"))
    token = (head.home / ".ray/auth_token").read_text().strip()
    assert token not in driver.log.read_text() + Path("out/my/manifest.json").read_text()


def test_a_long_sweep_asks_for_more_cpus_than_the_cluster_has_until_it_ends(network, head):
    def waiting_tasks():
        found = re.search(r"\{'CPU': 1(?:\.0)?\}: (\d+)\+ pending", head.run("ray status"))
        return int(found[1]) if found else 0

    write_sweep(seconds=5000)
    node = joined(network, head, "node1")
    with head.start(f"{RUN.partition('#')[0]} --workers 40"):
        wait_for(lambda: 30 < waiting_tasks() <= 40)
    wait_for(lambda: not waiting_tasks() and not is_busy(node))


SLURM_SETTINGS = """
ClusterName=test
SlurmctldHost=head
SlurmUser=root
StateSaveLocation=/run/slurm-state
SlurmdSpoolDir=/run/slurm-spool
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MailProg=/bin/true
ReturnToService=2
SlurmdParameters=config_overrides
NodeName=head,node1,node2 CPUs=1
PartitionName=all Nodes=ALL Default=YES
"""


def test_slurm(network):
    home, settings, key = Path("home").absolute(), network.folder / "slurm.conf", network.folder / "munge.key"
    settings.write_text(SLURM_SETTINGS)
    (network.folder / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")  # The later one would need systemd.
    key.write_bytes(secrets.token_bytes(64))
    key.chmod(0o600)
    hosts = [network.host(name, home=home, SLURM_CONF=str(settings)) for name in ("head", "node1", "node2")]
    head = hosts[0]
    for host in hosts:
        files = "--log-file=/run/munge/log --seed-file=/run/munge/seed"
        host.run(f"mkdir /run/munge /run/slurm-state /run/slurm-spool && munged --force --key-file={key} {files}")
    daemons = [head.start("slurmctld -D"), *(host.start("slurmd -D") for host in hosts)]

    def logs():
        return "".join(path.read_text() for path in [*(one.log for one in daemons), *Path().glob("slurm-*.out")])

    def are_all_idle():
        assert all(one.process.poll() is None for one in daemons), logs()
        return head.run("sinfo --noheader --format '%D %T' || true").split() == ["3", "idle"]

    def takes_part(host):
        assert job.process.poll() is None, logs()
        return is_busy(host)

    wait_for(are_all_idle)
    write_sweep(seconds=30)
    head.run(recipe("get-auth-token"))
    Path("sweep.sh").write_text(recipe("#SBATCH"))
    with head.start("sbatch --wait --nodes=3 sweep.sh") as job:
        for host in hosts:
            wait_for(lambda host=host: takes_part(host))
        assert job.process.wait(900) == 0, logs()
    assert open_results("sweep").outcomes().equals(simulate("my.toml"))
    wait_for(lambda: not any("raylet" in process_names(host) for host in hosts))
