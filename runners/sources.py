"""What a command takes as its scenario: a file, a bundled one, or the one that made a result folder."""

from pathlib import Path
from typing import Any

from ..results.manifest import NAME, read_manifest
from ..scenarios.checked_scenario import CheckedScenario
from ..scenarios.files import InputFiles
from ..scenarios.loading import find_scenario, load_study
from ..sim.errors import InputError
from .execution.blocks import Origin


def study_of_folder(folder: Path, overrides: dict[str, Any], *, lenient: bool = False) -> CheckedScenario:
    """Gives the whole sweep that the rows came from. Its maps and demos must be where they were, and unchanged."""
    manifest = read_manifest(folder)
    files = InputFiles((folder / manifest.scenario_folder).resolve())
    study = CheckedScenario(manifest.scenario, overrides, str(folder), files, lenient=lenient or manifest.lenient)
    for path, digest in files.hashes().items():
        if manifest.inputs.get(path, digest) != digest:
            raise InputError(f"{folder}: the file {path} has changed since these results were made.")
    study.name = manifest.name
    return study


def _open_folder(folder: Path, overrides: dict[str, Any], *, lenient: bool) -> tuple[CheckedScenario, Origin | None]:
    """A folder that --run made stands for that run alone. With overrides it is no longer a run of the sweep."""
    manifest = read_manifest(folder)
    if manifest.only_run is None:
        return study_of_folder(folder, overrides, lenient=lenient), None
    sweep = study_of_folder(folder, {}, lenient=lenient)
    study = CheckedScenario(
        sweep.only(manifest.only_run).document, overrides, str(folder), sweep.files, lenient=sweep.is_lenient
    )
    study.name = manifest.name
    return study, None if overrides else Origin(sweep, manifest.only_run)


def open_with_origin(
    source: str, overrides: dict[str, Any], run: int | None = None, *, lenient: bool = False
) -> tuple[CheckedScenario, Origin | None]:
    """Gives the scenario, and the sweep that it is one run of, if any. `run` is numbered as `overrides` leave that."""
    if Path(source, NAME).is_file() and not find_scenario(source):
        study, origin = _open_folder(Path(source), overrides, lenient=lenient)
    else:
        study, origin = load_study(source, overrides, lenient=lenient), None
    if origin and run not in (None, 0, origin.run):
        raise InputError(f"{source}: it holds only run {origin.run} of its sweep, and no run {run}.")
    if origin or run is None:
        return study, origin
    chosen = study.only(run)
    chosen.name = f"{study.name}-run-{run}"
    return chosen, Origin(study, run)


def open_study(
    source: str, overrides: dict[str, Any], run: int | None = None, *, lenient: bool = False
) -> CheckedScenario:
    return open_with_origin(source, overrides, run, lenient=lenient)[0]
