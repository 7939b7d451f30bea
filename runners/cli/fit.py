"""`mobjsim fit`."""

import dataclasses
import math
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .options import Json, MoreKeys, Source, Workers, at_most_workers, overrides_in, varied_in
from .output import cell, finish_json, finish_text, print_table, span_text

if TYPE_CHECKING:
    from ...scenarios.checked_scenario import CheckedScenario
    from ..fit.fitting import Evidence, Finding, Match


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


def _is_file(argument: str) -> bool:
    """Tells a further recording or scenario from a further key of --vary."""
    return argument.lower().endswith((".csv", ".toml")) or os.path.isfile(argument)  # noqa: PTH113  Path's can raise


def _has(study: "CheckedScenario", key: str) -> bool:
    """Says whether a scenario has the mobj or the solid that a key names. Any other key is in every scenario."""
    section, name, *_ = *key.lower().split("."), ""
    return section not in ("mobjs", "solids") or name in map(str.lower, study.document.get(section, ()))


def _evidence(
    source: str, files: list[str], assignments: list[str] | None, given: dict[str, Any]
) -> tuple[list["Evidence"], dict[str, Any]]:
    """Gives each recording with its scenario, and the varied keys as the scenarios spell them."""
    from ...scenarios.recordings import read_recording
    from ...sim.errors import InputError
    from ..fit.fitting import Evidence
    from ..sources import open_study

    groups, evidence, varied = [(source, list[str]())], [], {}
    for name in files:
        if name.lower().endswith(".toml"):
            groups.append((name, []))
        else:
            groups[-1][1].append(name)
    studies = [open_study(name, overrides_in(assignments), lenient=True) for name, _ in groups if len(groups) > 1]
    for number, (name, recordings) in enumerate(groups):
        own = [key for key in given if not any(_has(one, key) for one in studies) or _has(studies[number], key)]
        if not (recordings and own):
            raise InputError(
                f"{name}: {'it has none of the varied keys' if recordings else 'no recording follows it'}."
            )
        study, keys = _one_run(name, assignments, {key: given[key] for key in own})
        if evidence and study.model is not evidence[0].study.model:
            raise InputError(f"{name}: its port has other units and settings than that of {source}.")
        evidence += [Evidence(study, read_recording(Path(one)), keys) for one in recordings]
        varied |= keys
    return evidence, varied


def _figure(value: Any) -> str:
    return f"{value:.6g}" if isinstance(value, float) else cell(value)


def _axis_text(axis: Any) -> str | None:
    return ", ".join(map(_figure, axis)) if isinstance(axis, list) else span_text(axis.values(), _figure)


def _finding_row(finding: "Finding") -> list[str | None]:
    remark = finding.remark if finding.determined else f"not determined: {finding.remark}"
    return [finding.key, _figure(finding.value), _axis_text(finding.interval), _axis_text(finding.searched), remark]


def _residual_rows(found: "Match") -> list[dict[str, Any]]:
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


def _match_as_json(match: "Match") -> dict[str, Any]:
    from ..fit.fitting import root_mean_square

    rows = [[None if math.isnan(value) else value for value in row] for row in match.residuals.tolist()]
    return {
        "mobj": match.mobj,
        "start": match.start,
        "rms": root_mean_square([match.residuals]),
        "axes": _residual_rows(match),
        "residuals": [
            {"line": line, **dict(zip(match.seen.axes, row, strict=True))}
            for line, row in zip(match.seen.lines.tolist(), rows, strict=True)
        ],
    }


def command(
    scenario: Source,
    recording: Annotated[
        Path,
        typer.Argument(
            metavar="RECORDING...",
            help="CSV files of positions. A .toml file among them is the scenario of those after it.",
        ),
    ],
    vary: Annotated[
        list[str], typer.Option(metavar="KEY...", help="A setting to find, as KEY, KEY=FROM:TO or KEY=A,B,C.")
    ],
    more: MoreKeys = None,
    assignments: Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Fix a setting.")] = None,
    mobj: Annotated[str | None, typer.Option(metavar="NAME", help="The mobj that was recorded.")] = None,
    fps: Annotated[
        float | None, typer.Option(min=0.001, max=1e6, metavar="N", help="The recording's frames in a second.")
    ] = None,
    start: Annotated[
        float | None, typer.Option(metavar="N", help="The recording's frame or time at which the scenario begins.")
    ] = None,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Find the settings that best match recorded positions."""
    from ...sim.errors import InputError
    from ..fit.fitting import fit, root_mean_square

    files = [str(recording), *filter(_is_file, more or [])]
    varied = varied_in([*vary, *(one for one in more or [] if one not in files)])
    if not (varied and math.isfinite((start or 0) + (fps or 0))):
        raise InputError("--vary needs a key, and --start and --fps should be numbers.")
    with at_most_workers(workers):
        found = fit(*_evidence(scenario, files, assignments, varied), mobj, fps, start)
    is_single = len(found.matches) == 1
    if as_json:
        answer = {
            "placeholders": found.placeholders,
            "settings": list(map(dataclasses.asdict, found.findings)),
            "rms": root_mean_square([match.residuals for match in found.matches]),
        }
        each = [{"recording": match.source} | _match_as_json(match) for match in found.matches]
        finish_json(answer | (each[0] if is_single else {"recordings": each}), found.caveats)
        return
    print_table(["setting", "value", "95 % interval", "searched", "remark"], map(_finding_row, found.findings))
    for match in found.matches:
        rows, whose = _residual_rows(match), match.mobj if is_single else f"{match.mobj} in {match.source}"
        title = f"Residuals of {whose} over {len(match.residuals):,} rows: recorded minus simulated"
        print_table(list(rows[0]), (list(row.values()) for row in rows), title)
    finish_text(found.caveats)
