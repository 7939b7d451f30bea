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


@pytest.mark.ray
def test_a_host_that_fails_had_a_private_environment_and_leaves_nothing(monkeypatch):
    seen, start = {}, subprocess.Popen

    def fail(command, **options):
        seen.update(os.environ, mode=stat.S_IMODE(Path(command[-1]).stat().st_mode), scratch=Path(command[-1]))
        return start([command[0], "-c", "print('a line of a log'); raise SystemExit('no memory')"], **options)

    monkeypatch.setattr(sessions, "subprocess", SimpleNamespace(Popen=fail))
    monkeypatch.setenv("RAY_REDIS_ADDRESS", "127.0.0.1:9")
    monkeypatch.setenv("RAY_AUTH_MODE", "disabled")
    with pytest.raises(sessions.RayUnavailableError, match="Ray did not start: no memory"), sessions.embedded(1):
        pass
    assert ("RAY_REDIS_ADDRESS" in seen, seen["RAY_AUTH_MODE"], seen["scratch"].exists()) == (False, "token", False)
    assert seen["mode"] == 0o700 or os.name == "nt"
    assert os.environ["RAY_AUTH_MODE"] == "disabled"


def test_credentials_stay_where_they_are_when_the_home_folder_moves(monkeypatch, tmp_path):
    google = tmp_path / ".config/gcloud/application_default_credentials.json"
    google.parent.mkdir(parents=True)
    google.touch()
    (tmp_path / ".azure").mkdir()
    for name in "HOME", "USERPROFILE", "AZURE_CONFIG_DIR":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("GOOGLE_APPLICATION_CREDENTIALS", raising=False)
    changes = sessions.private_environment(tmp_path)
    assert changes["GOOGLE_APPLICATION_CREDENTIALS"] == str(google)
    assert not {"AZURE_CONFIG_DIR", "AWS_CONFIG_FILE"} & changes.keys()
