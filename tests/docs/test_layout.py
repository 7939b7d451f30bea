"""Data flows one way, and kernels know nothing of ports."""

import ast
import doctest
import importlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ARCHITECTURE = ROOT / "docs" / "architecture.md"
MAY_IMPORT = {"sim": set(), "scenarios": {"sim"}, "results": {"sim"}, "runners": {"sim", "scenarios", "results"}}
GENERAL_CODE = ["scenarios/**/*.py", "results/**/*.py", "runners/**/*.py"]

# Kernels see rules and never ports, and the exact path sees no short cut.
RECORDS = ("fixed", "level.records", "ports.rules", "state")
OBSERVERS = ("observe.tallies", "observe.goals", "observe.unknowns")
DOOM_LAYERS = {
    "state": RECORDS,
    "play": (*RECORDS, "level.line_actions", "info.doom", *OBSERVERS),
    "fast": (*RECORDS, "play", *OBSERVERS),
    "observe": (*RECORDS, "play", "fast"),
    "families": (*RECORDS, "play", "fast", "observe"),
}


def named(node, start):
    """The modules of one import statement. In `from a import b`, b may be a module too."""
    if isinstance(node, ast.Import):
        return [tuple(alias.name.split(".")) for alias in node.names]
    module = (*start, *(node.module.split(".") if node.module else ()))
    inside = module[1:] if module[:1] == ("mobjsim",) else module
    folder = ROOT.joinpath(*inside)
    found = {
        alias.name: (folder / alias.name).is_dir() or (folder / f"{alias.name}.py").exists() for alias in node.names
    }
    return [(*module, name) if is_module else module for name, is_module in found.items()]


def imports(path):
    return imports_in(path.read_text("utf-8"), path.relative_to(ROOT).parts[:-1])


def imports_in(source, package):
    """Our own modules that it imports, each as a path from the root."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.level:
            yield from named(node, package[: len(package) - node.level + 1])
        elif isinstance(node, ast.ImportFrom | ast.Import):
            yield from (name[1:] for name in named(node, ()) if name[0] == "mobjsim" and name[1:])


@pytest.mark.parametrize(
    "line",
    [
        "import mobjsim.runners.api",
        "from mobjsim.runners.api import run",
        "from mobjsim import runners",
        "from ..runners import api",
        "from .. import runners",
    ],
)
def test_every_way_to_import_is_seen(line):
    assert [name[0] for name in imports_in(f"import numpy; {line}", ("sim",))] == ["runners"]


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_run_one_way(folder):
    imported = {name[0] for path in (ROOT / folder).rglob("*.py") for name in imports(path)}
    assert imported - {folder} <= MAY_IMPORT[folder]


@pytest.mark.parametrize("part", GENERAL_CODE)
def test_general_code_sees_a_model_only_through_its_interface_or_dooms_api(part):
    paths = list(ROOT.glob(part))
    reached = {name for path in paths for name in imports(path) if name[:2] in (("sim", "doom"), ("sim", "lomm"))}
    assert paths and reached <= {("sim", "doom", "api")}


def test_only_reference_cases_bring_doom_into_scenarios_and_results():
    paths = [path for folder in ("scenarios", "results") for path in (ROOT / folder).rglob("*.py")]
    assert [path.name for path in paths if ("sim", "doom", "api") in imports(path)] == ["cases.py"]


def doom_imports(folder):
    """The modules of sim/doom that a folder imports from outside itself, with dots in their names."""
    paths = list((ROOT / "sim/doom" / folder).rglob("*.py"))
    assert paths
    found = {name[2:] for path in paths for name in imports(path) if name[:2] == ("sim", "doom")}
    return {".".join(name) for name in found if name[0] != folder}


@pytest.mark.parametrize("folder", DOOM_LAYERS)
def test_each_layer_of_the_doom_model_imports_only_those_below_it(folder):
    allowed = tuple(f"{name}." for name in DOOM_LAYERS[folder])
    assert {name for name in doom_imports(folder) if not f"{name}.".startswith(allowed)} == set()


def test_the_exact_path_reaches_no_short_cut_through_the_tallies():
    for name in OBSERVERS:
        reached = {
            module[2] for module in imports(ROOT / f"sim/doom/{name.replace('.', '/')}.py") if module[1] == "doom"
        }
        assert "state" in reached and "fast" not in reached


@pytest.mark.parametrize(("folder", "others"), [("doom", {"lomm"}), ("lomm", {"doom"}), ("batch", {"doom", "lomm"})])
def test_the_models_share_only_the_batch_machinery(folder, others):
    reached = {name[1] for path in (ROOT / "sim" / folder).rglob("*.py") for name in imports(path)}
    assert "jit" in reached and not reached & others


@pytest.mark.parametrize("module", ["scenarios.loading", "runners.api", "runners.batch", "runners.searching.api"])
def test_docstring_examples(module):
    result = doctest.testmod(importlib.import_module(f"mobjsim.{module}"))
    assert result.attempted > 0
    assert result.failed == 0


def test_every_file_that_the_architecture_page_names_exists():
    paths = re.findall(r"`((?:sim|scenarios|results|runners|tests)/[\w/.]*)`", ARCHITECTURE.read_text("utf-8"))
    assert len(paths) > 40 and [path for path in paths if not (ROOT / path).exists()] == []


def test_every_kernel_in_the_table_of_the_engines_functions_exists():
    rows = re.findall(r"^\| .* \| `(\w+)` \| `([\w/]+\.py)` \|$", ARCHITECTURE.read_text("utf-8"), re.M)
    missing = [name for name, path in rows if f"\ndef {name}(" not in (ROOT / "sim/doom" / path).read_text("utf-8")]
    assert len(rows) > 50 and missing == []
