"""Several hosts on one Linux machine, joined by a switch that leads nowhere else.

Each host has its own network, name, processes, /run and /dev/shm. It lasts until its first process loses its standard
input, so nothing is left behind even if the test is killed.
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import psutil
from mobjsim.runners.execution.sessions import private_environment
from sweeping import Program

NAMES = ["head", "node1", "node2", "node3"]
ADDRESSES = {name: f"192.0.2.{number}" for number, name in enumerate(NAMES, 1)}  # a range that is never routed


def _checked(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class _Namespaces:
    def __init__(self, kinds, setup):
        command = ["unshare", *kinds, "--pid", "--fork", "--kill-child", "bash", "-ec", f"{setup}\necho ready\ncat\n:"]
        self._holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        assert self._holder.stdout.readline() == "ready\n"
        (self.first_process,) = psutil.Process(self._holder.pid).children()

    def end(self):
        """The kernel kills every process of a namespace whose first process has ended."""
        if self._holder.returncode is None:
            self._holder.communicate()


class Host(_Namespaces):
    def __init__(self, network, name, home, hidden, variables):
        self.name, self.address, self.home, self._network = name, ADDRESSES[name], home, network
        home.mkdir(exist_ok=True)
        usual = {key: value for key, value in os.environ.items() if not key.upper().startswith("RAY_")}
        self.environment = {
            **usual,
            **private_environment(home),
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
            "RAY_TMPDIR": "/run",
            "RAY_raylet_start_wait_time_s": "200",  # All the hosts may share one busy core.
            "RAY_agent_register_timeout_ms": "200000",
            "RAY_USAGE_STATS_REPORT_URL": "http://127.0.0.1:9/",  # `ray start` reports once even with statistics off.
            **variables,
        }
        # The nodes must listen on their own addresses, and the token comes from the manual's command.
        del self.environment["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"], self.environment["RAY_AUTH_TOKEN"]
        setup = [
            f"hostname {name}",
            *(shlex.join(["mount", "--bind", f"{network.folder}/{one}", f"/etc/{one}"]) for one in network.FILES),
            *(shlex.join(["mount", "-t", "tmpfs", "tmpfs", str(one)]) for one in ("/run", "/dev/shm", *hidden)),
        ]
        super().__init__(["--net", "--uts", "--mount-proc"], "\n".join(setup))
        network.ip("link", "add", name, "type", "veth", "peer", "name", "eth0", "netns", self.first_process.pid)
        network.ip("link", "set", name, "master", "switch", "up")
        self.run(f"ip link set lo up && ip address add {self.address}/24 dev eth0 && ip link set eth0 up")
        assert [line.split()[0] for line in self.run("ip route").splitlines()] == ["192.0.2.0/24"]

    def _command(self, line):
        enter = ["nsenter", "--target", str(self.first_process.pid), "--net", "--uts", "--mount", "--pid"]
        return [*enter, "bash", "-c", f"cd {shlex.quote(str(Path.cwd()))} && {line}"]

    def run(self, line):
        return _checked(*self._command(line), env=self.environment, stdin=subprocess.DEVNULL, start_new_session=True)

    def start(self, line):
        return Program(self._command(line), self.environment)

    def cut_off(self):
        self._network.ip("link", "set", self.name, "nomaster")

    def reconnect(self):
        self._network.ip("link", "set", self.name, "master", "switch")


class Network(_Namespaces):
    FILES = {  # noqa: RUF012
        "hosts": "127.0.0.1 localhost\n" + "".join(f"{address} {name}\n" for name, address in ADDRESSES.items()),
        "resolv.conf": "nameserver 127.0.0.1\n",
    }

    def __init__(self, folder):
        self.folder, self._hosts = folder, []
        for name, content in self.FILES.items():
            (folder / name).write_text(content)
        super().__init__(["--net"], "ip link add switch up type bridge")

    def ip(self, *words):
        _checked("nsenter", "--target", self.first_process.pid, "--net", "ip", *words)

    def host(self, name, *, home=None, hidden=(), **variables):
        """The folders in `hidden` are empty on this host."""
        self._hosts.append(Host(self, name, home or self.folder / name, hidden, variables))
        return self._hosts[-1]

    def end(self):
        for host in self._hosts:
            host.end()
        super().end()
