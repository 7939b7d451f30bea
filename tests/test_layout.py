"""Data flows one way, and kernels know nothing of ports."""

import ast
import doctest
import importlib
from pathlib import Path

import pytest
from mobjsim.sim.worlds.fleet import KERNEL_SOURCES

ROOT = Path(__file__).parents[1]
MAY_IMPORT = {"sim": set(), "scenarios": {"sim"}, "results": {"sim"}, "runners": {"sim", "scenarios", "results"}}


def imports(path):
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            yield (*package[: len(package) - node.level + 1], *(node.module or "").split("."))


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_run_one_way(folder):
    assert {name[0] for path in (ROOT / folder).rglob("*.py") for name in imports(path)} <= MAY_IMPORT[folder] | {
        folder
    }


def test_kernels_see_rules_and_never_ports():
    from_rules = {name for path in (ROOT / "sim/kernels").rglob("*.py") for name in imports(path) if name[1] == "rules"}
    assert from_rules == {("sim", "rules", "records")}


@pytest.mark.parametrize("module", ["scenarios.loading", "runners.api", "runners.batch"])
def test_docstring_examples(module):
    result = doctest.testmod(importlib.import_module(f"mobjsim.{module}"))
    assert result.attempted > 0
    assert result.failed == 0


def test_the_cache_of_kernels_depends_on_all_that_they_import():
    hashed = {path for pattern in ("jit/*.py", *KERNEL_SOURCES) for path in (ROOT / "sim").glob(pattern)}
    for name in {name for path in hashed for name in imports(path)}:
        assert {ROOT.joinpath(*name).with_suffix(".py"), ROOT.joinpath(*name, "__init__.py")} & hashed, name
