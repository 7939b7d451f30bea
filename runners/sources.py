"""What a command takes as its scenario: a file, a bundled one, or the one that made a result folder."""

from pathlib import Path
from typing import Any

from ..results.manifest import NAME, read_manifest
from ..scenarios.checked_scenario import CheckedScenario
from ..scenarios.files import InputFiles
from ..scenarios.loading import find_scenario, load_study
from ..sim.errors import InputError


def study_of_folder(folder: Path, overrides: dict[str, Any], *, lenient: bool = False) -> CheckedScenario:
    """Its maps and demos must be where they were, and unchanged."""
    manifest = read_manifest(folder)
    files = InputFiles((folder / manifest.scenario_folder).resolve())
    study = CheckedScenario(manifest.scenario, overrides, str(folder), files, lenient=lenient or manifest.lenient)
    for path, digest in files.hashes().items():
        if manifest.inputs.get(path, digest) != digest:
            raise InputError(f"{folder}: the file {path} has changed since these results were made.")
    study.name = manifest.name
    return study


def open_study(
    source: str, overrides: dict[str, Any], run: int | None = None, *, lenient: bool = False
) -> CheckedScenario:
    """`run` is numbered in the sweep as `overrides` leave it."""
    if Path(source, NAME).is_file() and not find_scenario(source):
        study = study_of_folder(Path(source), overrides, lenient=lenient)
    else:
        study = load_study(source, overrides, lenient=lenient)
    if run is None:
        return study
    chosen = study.only(run)
    chosen.name = f"{study.name}-run-{run}"
    return chosen
