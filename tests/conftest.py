import gc
import signal

import pytest
from hypothesis import HealthCheck, Phase, settings
from support import rows

gc.set_threshold(100_000)  # as the command does
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it, and so would its children
settings.register_profile(
    "seeded",
    derandomize=True,
    phases=[Phase.generate],
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _compiled():
    """Compiles once, before any test starts another process that would."""
    rows(tics=1)


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
