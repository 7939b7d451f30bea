"""Finding and reading scenarios."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..sim.errors import InputError, nearest
from .files import InputFiles
from .overrides import plain
from .scenario import Scenario
from .study import Study
from .toml_files import read_toml

BUNDLED_FOLDER = Path(__file__).with_name("bundled")


def bundled() -> dict[str, str]:
    """The name of each scenario that comes with mobjsim, and what it shows."""
    paths = sorted(BUNDLED_FOLDER.glob("*.toml"))
    return {path.stem: path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in paths}


def _find(source: str) -> Path:
    path = Path(source)
    if path.is_file():
        return path
    if source.lower() in bundled():
        return BUNDLED_FOLDER / f"{source.lower()}.toml"
    hint = nearest(path.name, [*bundled(), *(other.name for other in path.parent.glob("*.toml"))])
    raise InputError(f"{source}: there is no such file or bundled scenario. {hint or 'See mobjsim list.'}")


def load_study(source: str, overrides: Mapping[str, Any], *, lenient: bool = False) -> Study:
    path = _find(source)
    return Study(read_toml(source, path), dict(overrides), source, InputFiles(path.absolute().parent), lenient=lenient)


def load(source: str | os.PathLike[str], overrides: Mapping[str, Any] | None = None) -> Scenario:
    """Reads and checks a scenario.

    Parameters
    ----------
    source
        A TOML file, or the name of a bundled scenario.
    overrides
        Values by dotted key, as `--set` gives them. A list, array or `range` is swept.

    Raises
    ------
    InputError
        If the scenario, or a map that it names, cannot be used.

    Examples
    --------
    >>> load("ice-and-mud", {"port": "mbf", "floor.length": range(100, 200)}).runs
    100
    """
    return Scenario(load_study(os.fspath(source), overrides or {}))


def from_dict(document: Mapping[str, Any], name: str = "scenario") -> Scenario:
    """Checks a scenario given as the tables of its file. Paths in it start from the current folder.

    Examples
    --------
    >>> from_dict({"port": "doom", "tics": 35, "mobjs": {"me": {"kind": "player"}}}).runs
    1
    """
    return Scenario(Study(plain(dict(document)), {}, name, InputFiles(Path.cwd())))
