"""`mobjsim fit`."""

import dataclasses
import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .options import Assignments, Json, MoreKeys, Source, names_in, overrides_in
from .output import cell, print_table, span_text
from .verdicts import finish_json, finish_text

if TYPE_CHECKING:
    from ...scenarios.checked_scenario import CheckedScenario
    from ..fit.fitting import Finding, Fit


def _varied(given: list[str]) -> dict[str, Any]:
    varied: dict[str, Any] = {}
    for text in given:
        varied |= overrides_in([text]) if "=" in text else dict.fromkeys(names_in([text]))
    return varied


def _one_run(
    source: str, assignments: list[str] | None, given: dict[str, Any]
) -> tuple["CheckedScenario", dict[str, Any]]:
    """Gives the scenario's one run, and the varied keys as the scenario spells them."""
    from ...scenarios.normalise import Normaliser
    from ...sim.errors import InputError, listing
    from ..sources import open_study

    study = open_study(source, overrides_in(assignments), lenient="port" in map(str.lower, given))
    varied = Normaliser(study.document).normalised(given, ("sweep",))
    if "tics" in varied:
        raise InputError("--vary tics: the recording decides how long a run lasts.")
    if study.runs > 1 and (swept := [key for key in study.swept_keys if key not in varied]):
        raise InputError(f"{source}: it sweeps {listing(swept)}. Fix each with --set, or fit it with --vary.")
    return study.only(0), varied


def _figure(value: Any) -> str:
    return f"{value:.6g}" if isinstance(value, float) else cell(value)


def _axis_text(axis: Any) -> str | None:
    return ", ".join(map(_figure, axis)) if isinstance(axis, list) else span_text(axis.values(), _figure)


def _finding_row(finding: "Finding") -> list[str | None]:
    remark = finding.remark if finding.determined else f"not determined: {finding.remark}"
    return [finding.key, _figure(finding.value), _axis_text(finding.interval), _axis_text(finding.searched), remark]


def _residual_rows(found: "Fit") -> list[dict[str, Any]]:
    import numpy as np

    return [
        {
            "axis": axis,
            "rms": float(np.sqrt(np.nanmean(values**2))),
            "mean": float(np.nanmean(values)),
            "largest": float(values[worst]),
            "on_line": int(found.seen.lines[worst]),
        }
        for axis, values in zip(found.seen.axes, found.residuals.T, strict=True)
        for worst in [np.nanargmax(np.abs(values))]
    ]


def command(
    scenario: Source,
    recording: Annotated[Path, typer.Argument(metavar="RECORDING", help="A CSV file of positions by frame or time.")],
    vary: Annotated[
        list[str], typer.Option(metavar="KEY...", help="A setting to find, as KEY, KEY=FROM:TO or KEY=A,B,C.")
    ],
    more: MoreKeys = None,
    assignments: Assignments = None,
    mobj: Annotated[str | None, typer.Option(metavar="NAME", help="Whose positions they are.")] = None,
    fps: Annotated[
        float | None, typer.Option(min=0.001, max=1e6, metavar="N", help="The recording's frames in a second.")
    ] = None,
    start: Annotated[
        float | None, typer.Option(metavar="N", help="The recording's frame or time at which the scenario begins.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Find the settings that best match recorded positions."""
    from ...scenarios.recordings import read_recording
    from ...sim.errors import InputError
    from ..fit.fitting import fit

    varied = _varied([*vary, *(more or [])])
    if not (varied and math.isfinite((start or 0) + (fps or 0))):
        raise InputError("--vary needs a key, and --start and --fps should be numbers.")
    study, varied = _one_run(scenario, assignments, varied)
    found = fit(study, read_recording(recording), varied, mobj, fps, start)
    residuals = _residual_rows(found)
    if as_json:
        rows = [[None if math.isnan(value) else value for value in row] for row in found.residuals.tolist()]
        finish_json(
            {
                "mobj": found.mobj,
                "start": found.start,
                "placeholders": found.study.placeholders,
                "settings": list(map(dataclasses.asdict, found.findings)),
                "rms": found.rms,
                "axes": residuals,
                "residuals": [
                    {"line": line, **dict(zip(found.seen.axes, row, strict=True))}
                    for line, row in zip(found.seen.lines.tolist(), rows, strict=True)
                ],
            },
            found.caveats,
        )
        return
    print_table(
        ["setting", "value", "95 % interval", "searched", "remark"],
        map(_finding_row, found.findings),
    )
    title = f"Residuals of {found.mobj} over {len(found.residuals):,} rows: recorded minus simulated"
    print_table(list(residuals[0]), (list(row.values()) for row in residuals), title)
    finish_text(found.caveats)
