import gc
import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.database import DirectoryBasedExampleDatabase
from support import rows

gc.set_threshold(100_000)  # The command does the same.
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it, as would its children.

# By default, property tests try the same examples in every run, and report a failure without shrinking it.
settings.register_profile(
    "seeded",
    derandomize=True,
    phases=[Phase.generate],
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
# With HYPOTHESIS_PROFILE=explore they try new examples each time. A failure is shrunk, and tried first in the next run.
settings.register_profile(
    "explore",
    settings.get_profile("seeded"),
    derandomize=False,
    phases=list(Phase),
    database=DirectoryBasedExampleDatabase(Path(__file__).parents[1] / ".hypothesis" / "examples"),
    print_blob=True,
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


@pytest.fixture(scope="session", autouse=True)
def _compiled():
    """Compiles once, before any test starts another process that would."""
    rows(tics=1)


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
