import os
import subprocess
import sys

COUNT = "from mobjsim.sim.batch.threads import usable_cores; print(usable_cores())"


def test_a_containers_quota_counts_as_its_cores():
    """The process sees the file in which a container finds its quota, and that allows one CPU."""
    assert os.cpu_count() > 1
    quota = "mount -t tmpfs tmpfs /sys/fs/cgroup && echo 100000 100000 >/sys/fs/cgroup/cpu.max"
    command = ["unshare", "--mount", "sh", "-c", f'{quota} && exec "$0" -c "$1"', sys.executable, COUNT]
    assert subprocess.check_output(command, text=True) == "1\n"
