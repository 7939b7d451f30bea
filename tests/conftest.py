import gc
import importlib.util
import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.database import DirectoryBasedExampleDatabase
from support import rows

collect_ignore = ["hosts"]  # They need root and Slurm, and .ci/clusters runs them.

# `-m quick` runs these files, but for their slow tests. They were chosen to reach every port and package in a minute.
QUICK_FILES = {
    (Path(__file__).parent / folder / f"test_{name}.py").resolve(strict=True)
    for folder, names in {
        "cli": "common_flags_and_files",
        "doom": "crowd_strides extremes floors goals_and_places hexen jumping legacy map_files patch_reading zdoom",
        "jit": "maths_library",
        "lomm": "lomm_outcomes lomm_rules",
        "results": "conditions folders writing_files",
        "runners": "batch sweeps without_ray",
        "scenarios": "overrides scenario_files",
    }.items()
    for name in names.split()
}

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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    has_ray = importlib.util.find_spec("ray") is not None
    for item in items:
        if item.get_closest_marker("ray"):
            item.add_marker(pytest.mark.slow)
            item.add_marker(pytest.mark.skipif(not has_ray, reason="Ray has no wheel for this Python and machine"))
        if item.path.resolve() in QUICK_FILES and not item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.quick)


@pytest.fixture(scope="session", autouse=True)
def _compiled():
    """Compiles once, before any test starts another process that would."""
    rows(tics=1)


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
