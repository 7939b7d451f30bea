"""Getting a Ray to work on: one of our own that stays on loopback, or a cluster that the user names."""

import contextlib
import logging
import os
import secrets
import site
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path
from subprocess import PIPE
from typing import Any
from urllib.parse import urlsplit

from ...sim.errors import InputError
from ...sim.jit.cache import cache_folder

REACH_SECONDS = 5
JOIN_SECONDS = 15
_QUIET: dict[str, Any] = {"logging_level": logging.CRITICAL, "log_to_driver": False}
_ALWAYS = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0"}


def private_environment(home: Path) -> dict[str, str]:
    """Gives the variables that keep a Ray started on this machine from listening or calling beyond it.

    By default it listens on a routable address and, even with usage statistics off, asks cloud metadata services
    about the machine unless the home folder has a cluster configuration.
    """
    (home / "ray_bootstrap_config.yaml").write_text("{}", "utf-8")
    return {
        **_ALWAYS,
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
        "HOME": str(home),
        "USERPROFILE": str(home),
        # These would otherwise move with the home folder.
        "MOBJSIM_CACHE": str(cache_folder()),
        "PYTHONUSERBASE": site.getuserbase(),
    }


@contextlib.contextmanager
def _environment(changes: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in changes}
    os.environ.update(changes)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value


@contextlib.contextmanager
def _held_to_loopback() -> Iterator[None]:
    """Ray reads this setting and its token only once, and the caller's program may use another Ray before or after."""
    from ray._private import ray_constants
    from ray._raylet import AuthenticationTokenLoader  # pyright: ignore[reportAttributeAccessIssue]

    allowed_clusters, ray_constants.ENABLE_RAY_CLUSTER = ray_constants.ENABLE_RAY_CLUSTER, False
    AuthenticationTokenLoader.instance().reset_cache()
    try:
        yield
    finally:
        ray_constants.ENABLE_RAY_CLUSTER = allowed_clusters
        AuthenticationTokenLoader.instance().reset_cache()


@contextlib.contextmanager
def embedded(workers: int) -> Iterator[None]:
    # Ray's sockets go in here, and their paths may be only about 100 bytes long.
    short = "/tmp" if os.name == "posix" and len(tempfile.gettempdir()) > 16 else None
    scratch = tempfile.mkdtemp(prefix="mj", dir=short)  # The host removes it.
    command = [sys.executable, "-m", f"{__package__}.ray_host", str(workers), scratch]
    with (
        _environment(private_environment(Path(scratch))),
        tempfile.TemporaryFile("w+", errors="replace") as log,
        subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=log, text=True, start_new_session=True) as host,
        _held_to_loopback(),
    ):
        import ray

        assert host.stdout is not None
        if not (address := host.stdout.readline().strip()):
            log.seek(0)
            raise OSError(f"Ray did not start: {''.join(log.read().splitlines()[-1:])}")
        try:
            ray.init(address=address, **_QUIET)
            yield
        finally:
            ray.shutdown()


def _check_reachable(address: str) -> None:
    """Fails at once on an address where nothing listens. Ray itself would keep trying for minutes."""
    if address == "auto":
        return
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        if not (parts.hostname and parts.port):
            raise ValueError
        socket.create_connection((parts.hostname, parts.port), REACH_SECONDS).close()
    except ValueError:
        raise InputError(f"--address {address}: it should be HOST:PORT, or auto.") from None
    except OSError as error:
        raise InputError(f"the Ray cluster at {address} cannot be reached: {error.strerror or error}.") from None


def _join(address: str) -> None:
    import ray
    from ray.exceptions import AuthenticationError

    failures: list[Exception] = []

    def attempt() -> None:
        try:
            ray.init(address=address, **_QUIET)
        except Exception as error:  # It raises many kinds.
            failures.append(error)

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    thread.join(JOIN_SECONDS)
    if thread.is_alive():
        raise InputError(
            f"{address} did not answer as a Ray cluster within {JOIN_SECONDS} s. "
            "Check the port, and that this machine is one of the cluster's nodes."
        )
    if failures and isinstance(failures[0], AuthenticationError):
        raise InputError(
            f"the Ray cluster at {address} was not given its token, or refused it. "
            "Put the cluster's token in RAY_AUTH_TOKEN or ~/.ray/auth_token."
        )
    if failures:
        raise InputError(f"the Ray cluster at {address} cannot be joined: {' '.join(str(failures[0]).split())}")


@contextlib.contextmanager
def joined(address: str) -> Iterator[None]:
    if address == "local":
        raise InputError("--address local: leave --address out, and give --runner ray.")
    _check_reachable(address)
    with _environment(_ALWAYS):
        import ray

        _join(address)
        try:
            yield
        finally:
            ray.shutdown()
