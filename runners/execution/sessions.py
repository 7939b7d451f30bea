"""Getting a Ray to work on: one of our own that stays on loopback, or a cluster that the user names."""

import contextlib
import importlib.util
import logging
import os
import secrets
import shutil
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
from .ray_host import ADDRESS_MARK

REACH_SECONDS = 5
JOIN_SECONDS = 15
FIRST_TASK_SECONDS = 60
_QUIET: dict[str, Any] = {"logging_level": logging.CRITICAL, "log_to_driver": False}
_CREDENTIALS = {
    "AWS_SHARED_CREDENTIALS_FILE": "~/.aws/credentials",
    "AWS_CONFIG_FILE": "~/.aws/config",
    "AZURE_CONFIG_DIR": "~/.azure",
    "GOOGLE_APPLICATION_CREDENTIALS": "~/.config/gcloud/application_default_credentials.json",
}
_ALWAYS = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0"}


class RayUnavailableError(OSError):
    """Ray is not installed, or our own would not start."""


def require_ray() -> None:
    if not importlib.util.find_spec("ray"):
        raise RayUnavailableError(
            "Ray is not installed, as it has no wheel for this Python and machine. Use --runner local."
        )


def private_environment(home: Path) -> dict[str, str]:
    """Gives the variables that keep a Ray started on this machine from listening or calling beyond it.

    By default it listens on a routable address and, even with usage statistics off, asks cloud metadata services
    about the machine unless the home folder has a cluster configuration.
    """
    (home / "ray_bootstrap_config.yaml").write_text("{}", "utf-8")
    credentials = {name: Path(path).expanduser() for name, path in _CREDENTIALS.items() if name not in os.environ}
    return {
        **_ALWAYS,
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
        # On a machine whose memory other programs have nearly filled, Ray would kill and retry every task for ever.
        "RAY_memory_monitor_refresh_ms": "0",
        "HOME": str(home),
        "USERPROFILE": str(home),
        # These would otherwise move with the home folder.
        "MOBJSIM_CACHE": str(cache_folder()),
        "PYTHONUSERBASE": site.getuserbase(),
        **{name: str(path) for name, path in credentials.items() if os.path.exists(path)},  # noqa: PTH110
    }


@contextlib.contextmanager
def _environment(changes: Mapping[str, str | None]) -> Iterator[None]:
    """A variable that is given as None is unset meanwhile."""

    def put(values: Mapping[str, str | None]) -> None:
        for name, value in values.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value

    before = {name: os.environ.get(name) for name in changes}
    put(changes)
    try:
        yield
    finally:
        put(before)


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
def _private_folder() -> Iterator[Path]:
    # Ray's sockets go in here, and their paths may be only about 100 bytes long.
    short = "/tmp" if os.name == "posix" and len(tempfile.gettempdir()) > 14 else None
    scratch = Path(tempfile.mkdtemp(prefix="mj", dir=short))
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)  # If the driver is killed, the host does this.


def _connect_to_our_own(address: str) -> None:
    """Ray can be up and still be unable to start a worker, on a machine that has run out of processes or memory."""
    import ray
    from ray.exceptions import GetTimeoutError

    try:
        ray.init(address=address, **_QUIET)
        ray.get(ray.remote(lambda: None).remote(), timeout=FIRST_TASK_SECONDS)
    except GetTimeoutError:
        raise RayUnavailableError(f"Ray could not start a worker within {FIRST_TASK_SECONDS} s.") from None
    except Exception as error:  # It raises many kinds.
        raise RayUnavailableError(f"Ray did not start: {' '.join(str(error).split())}") from None


@contextlib.contextmanager
def embedded(workers: int) -> Iterator[None]:
    """The user's own settings for Ray do not count, since they could name another host or turn the token off."""
    require_ray()
    ignored = dict.fromkeys(name for name in os.environ if name.upper().startswith("RAY_"))
    command = [sys.executable, "-m", f"{__package__}.ray_host", str(workers)]
    with (
        _private_folder() as scratch,
        _environment(ignored | private_environment(scratch)),
        tempfile.TemporaryFile("w+", errors="replace") as log,
        subprocess.Popen(
            [*command, scratch], stdin=PIPE, stdout=PIPE, stderr=log, text=True, start_new_session=True
        ) as host,
        _held_to_loopback(),
    ):
        import ray

        addresses = (
            line.removeprefix(ADDRESS_MARK).strip() for line in host.stdout or () if line.startswith(ADDRESS_MARK)
        )
        if not (address := next(addresses, None)):
            log.seek(0)
            raise RayUnavailableError(f"Ray did not start: {''.join(log.read().splitlines()[-1:])}")
        try:
            _connect_to_our_own(address)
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
    require_ray()
    with _environment(_ALWAYS):
        import ray

        _join(address)
        try:
            yield
        finally:
            ray.shutdown()
