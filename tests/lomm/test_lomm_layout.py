"""LOMM stands apart from the Doom model, and its exact path knows nothing of short cuts."""

import ast
import importlib.util
from pathlib import Path

import pytest

LOMM = Path(__file__).parents[2] / "sim/lomm"
SHARED = {"search", "jit", "batch", "model", "errors", "schema", "limits"}


def imported_by(folder):
    """Gives the path below `mobjsim` of everything of ours that the modules in a folder import."""
    names = []
    for path in (LOMM / folder).rglob("*.py"):
        package = ".".join(["mobjsim.sim.lomm", *path.relative_to(LOMM).parts[:-1]])
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                names += [f"{module}.{alias.name}" for alias in node.names]
            elif isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
    return [name.split(".")[1:] for name in names if name.startswith("mobjsim.")]


def test_it_imports_only_what_all_models_share():
    assert {"/".join(name[:2]) for name in imported_by("")} == {f"sim/{name}" for name in SHARED | {"lomm"}}


@pytest.mark.parametrize(
    ("folder", "allowed"), [("play", {"play", "state"}), ("observe", {"observe", "play", "setup", "state"})]
)
def test_no_short_cut_is_imported(folder, allowed):
    assert {name[2] for name in imported_by(folder) if name[1] == "lomm"} == allowed
