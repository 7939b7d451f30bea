"""Finding and reading scenarios."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..sim.errors import InputError, nearest
from .checked_scenario import CheckedScenario
from .files import InputFiles
from .overrides import plain
from .scenario import Scenario
from .toml_files import read_toml

BUNDLED_FOLDER = Path(__file__).with_name("bundled")


def bundled() -> dict[str, str]:
    """Gives the name of each scenario that comes with mobjsim, and what it shows."""
    paths = sorted(BUNDLED_FOLDER.glob("*.toml"))
    return {path.stem: path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in paths}


def find_scenario(source: str) -> Path | None:
    """A file may be named without its ending, as `mobjsim new` takes it. It comes before a bundled scenario."""
    shipped = [BUNDLED_FOLDER / f"{source.lower()}.toml"] if source.lower() in bundled() else []
    return next((path for path in (Path(source), Path(f"{source}.toml"), *shipped) if path.is_file()), None)


def load_study(source: str, overrides: Mapping[str, Any], *, lenient: bool = False) -> CheckedScenario:
    if not (path := find_scenario(source)):
        hint = nearest(Path(source).name, [*bundled(), *(other.name for other in Path(source).parent.glob("*.toml"))])
        raise InputError(f"{source}: there is no such file or bundled scenario. {hint or 'See mobjsim list.'}")
    if path == Path(f"{source}.toml"):
        source = str(path)
    return CheckedScenario(
        read_toml(source, path), dict(overrides), source, InputFiles(path.absolute().parent), lenient=lenient
    )


def load(source: str | os.PathLike[str], overrides: Mapping[str, Any] | None = None) -> Scenario:
    """Reads and checks a scenario.

    Parameters
    ----------
    source
        A TOML file, whose ending may be left out, or else the name of a bundled scenario.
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
    return Scenario(CheckedScenario(plain(dict(document)), {}, name, InputFiles(Path.cwd())))
