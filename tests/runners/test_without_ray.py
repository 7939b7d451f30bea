"""What happens where Ray is missing or will not start, and what our own Ray takes from the environment."""

import os
import stat
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from mobjsim.runners import run, simulate
from mobjsim.runners.execution import driver, sessions


@pytest.fixture
def no_ray(monkeypatch):
    monkeypatch.setattr(sessions.importlib.util, "find_spec", lambda name: None)


@pytest.mark.usefixtures("no_ray")
def test_auto_goes_on_without_it(monkeypatch):
    monkeypatch.setattr(driver, "ray_is_sooner", lambda *_: True)
    assert run("conveyor", "out").outcomes()["x"].equals(simulate("conveyor")["x"])


@pytest.mark.usefixtures("no_ray")
@pytest.mark.parametrize("choice", [{"runner": "ray"}, {"address": "auto"}])
def test_asking_for_it_gets_the_reason(choice):
    with pytest.raises(OSError, match="Ray is not installed"):
        run("conveyor", "out", **choice)


def test_a_host_that_fails_had_a_private_environment_and_leaves_nothing(monkeypatch):
    seen, start = {}, subprocess.Popen

    def fail(command, **options):
        seen.update(os.environ, mode=stat.S_IMODE(Path(command[-1]).stat().st_mode), scratch=Path(command[-1]))
        return start([command[0], "-c", "print('a line of a log'); raise SystemExit('no memory')"], **options)

    monkeypatch.setattr(sessions, "subprocess", SimpleNamespace(Popen=fail))
    monkeypatch.setenv("RAY_REDIS_ADDRESS", "127.0.0.1:9")
    monkeypatch.setenv("RAY_AUTH_MODE", "disabled")
    monkeypatch.delenv("AWS_CONFIG_FILE", raising=False)
    with pytest.raises(sessions.RayUnavailableError, match="Ray did not start: no memory"), sessions.embedded(1):
        pass
    assert ("RAY_REDIS_ADDRESS" in seen, seen["RAY_AUTH_MODE"], seen["scratch"].exists()) == (False, "token", False)
    assert seen["AWS_CONFIG_FILE"] == str(Path("~/.aws/config").expanduser())
    assert seen["mode"] == 0o700 or os.name == "nt"
    assert os.environ["RAY_AUTH_MODE"] == "disabled"
