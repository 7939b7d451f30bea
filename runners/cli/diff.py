"""`mobjsim diff`."""

import math
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...sim.errors import some_of
from .divergence import CONTEXT, divergence_as_json, print_divergence, settings_text
from .options import Assignments, Json, Run, Source, Workers, at_most_workers, names_in, overrides_in, single_run
from .output import DIFFERENT, finish_json, finish_text, print_table, printable

if TYPE_CHECKING:
    from ...scenarios.checked_scenario import CheckedScenario
    from ..diff.logs import Log, LogComparison
    from ..diff.sides import Comparison, Explanation, Side

ROUNDING = 0.01  # A log that is off by less than this may only have been rounded.


def _sides(scenario: str, overrides: dict[str, Any], run: int | None) -> "list[Side]":
    """The sides are two ports, or else the last override with two values, or else the scenario's two runs."""
    from ...scenarios.keys import normal
    from ...sim.errors import InputError
    from ..diff.sides import Side
    from ..sources import open_study

    if pairs := [key for key, value in overrides.items() if isinstance(value, list) and len(value) == 2]:
        key = "port" if "port" in pairs else pairs[-1]
        return [
            Side(open_study(scenario, overrides | {key: value}, run, lenient=key == "port"), {normal(key): value})
            for value in overrides[key]
        ]
    study = open_study(scenario, overrides, run)
    if study.runs != 2:
        raise InputError(f"{scenario}: say what to compare, with --ports A,B or --set KEY=A,B or --log FILE.")
    first, second = study.values_of(0), study.values_of(1)
    keys = [key for key in first | second if first.get(key) != second.get(key)]
    return [
        Side(study.only(run), {key: one[key] for key in keys if key in one}) for run, one in enumerate((first, second))
    ]


def _print_explanation(explanation: "Explanation", labels: list[str]) -> None:
    if explanation.is_algorithm:
        print("The cause is an algorithm, which cannot be switched singly: they diverge even with the same rules.")
        return
    rows = [[one.name, one.first, one.second, one.options] for one in explanation.causes]
    header = ["rule", *labels, "set by"][: 3 + any(one.options for one in explanation.causes)]
    print_table(header, (row[: len(header)] for row in rows), "The cause:")
    sequel = f"next diverge at tic {explanation.next_tic}" if explanation.next_tic else "agree to the end"
    print(f"With {'these' if len(rows) > 1 else 'that'} switched, they {sequel}.")


def _comparison_as_json(found: "Comparison", labels: list[str]) -> dict[str, Any]:
    divergence = {"run": found.run, "settings": found.settings, **divergence_as_json(found.divergence, labels)}
    return divergence | asdict(found.explanation) | {"end_alike": found.end_alike}


def _diff_sides(sides: "list[Side]", context: int, as_json: bool) -> bool:
    from ...scenarios.axes import as_text
    from ..diff.sides import caveats_of_sides, diverge

    runs, (key, *other_keys) = sides[0].study.runs, sides[0].values or ["port"]
    labels = [settings_text(side.values) if other_keys else as_text(side.values.get(key)) for side in sides]
    if key != "port" and not (other_keys or as_json):
        print(printable(f"The sides are two values of {key}."))
    found = diverge(sides[0], sides[1], context)
    caveats = caveats_of_sides(sides, found)
    if as_json:
        details = _comparison_as_json(found, labels) if found else {}
        finish_json({"same": not found, "sides": labels, "runs": runs, **details}, caveats)
        return not found
    if not found:
        print(printable(f"{' and '.join(labels)} are the same in every tic{f' of all {runs:,} runs' * (runs > 1)}."))
    else:
        if found.settings:
            print(
                printable(f"Of {runs:,} runs, the first to differ is run {found.run}: {settings_text(found.settings)}.")
            )
        print_divergence(found.divergence, labels)
        _print_explanation(found.explanation, labels)
        if found.end_alike:
            print(printable(f"The outcomes are the same for {some_of(found.end_alike)}."))
    finish_text(caveats)
    return not found


def _advice_on_log(found: "LogComparison") -> str | None:
    if found.shift:
        sequel = f"diverge only at tic {found.shift.next_tic}" if found.shift.next_tic else "agree in every row"
        return f"The log is one tic off. With --offset {found.shift.offset} they {sequel}."
    if divergence := found.divergence:
        ours, theirs = (states.get(divergence.tic) for states in divergence.around)
        if ours and theirs and all(abs(ours[name] - theirs[name]) < ROUNDING for name in divergence.fields):
            return "If the log's numbers are rounded, allow for that with --tolerance."
    return None


def _diff_log(study: "CheckedScenario", log: "Log", found: "LogComparison", as_json: bool) -> bool:
    labels, divergence = [*study.defaults, log.name], found.divergence
    if as_json:
        answer = {"same": not divergence, "sides": labels, "rows": len(log.states), "compared": log.fields}
        if divergence:
            answer |= divergence_as_json(divergence, labels) | {"shift": found.shift and asdict(found.shift)}
        finish_json(answer, found.caveats)
        return not divergence
    if divergence:
        print_divergence(divergence, labels)
    else:
        print(printable(f"{' and '.join(labels)} agree in all {len(log.states):,} rows, on {some_of(log.fields)}."))
    if advice := _advice_on_log(found):
        print(advice)
    finish_text(found.caveats)
    return not divergence


def command(
    scenario: Source,
    ports: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="The two ports to compare, or one with --log.")
    ] = None,
    assignments: Assignments = None,
    run: Run = None,
    log: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Another engine's states, by tic.")] = None,
    mobj: Annotated[
        str | None, typer.Option(metavar="NAME", help="Compare only this mobj, or say whose log it is.")
    ] = None,
    offset: Annotated[
        int, typer.Option(min=-(2**31), max=2**31, metavar="TICS", help="Add this to the log's tics.")
    ] = 0,
    tolerance: Annotated[
        float | None, typer.Option(min=0, metavar="UNITS", help="How far the log may be off. [default: 1/131072]")
    ] = None,
    context: Annotated[
        int, typer.Option(min=0, max=1000, metavar="TICS", help="The tics to show around the divergence.")
    ] = CONTEXT,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Find where two ports, two settings or a port and a log first differ, and why. Exit status 1 if they do."""
    from ...scenarios.recordings import read_recording
    from ...sim.errors import InputError
    from ..diff.logs import USUAL_TOLERANCE, as_log, compare_with_log

    names = names_in(ports)
    if names and len(names) != (1 if log else 2):
        raise InputError("--ports takes two ports, such as boom,mbf, or one with --log.")
    if not log and (mobj or offset or tolerance is not None):
        raise InputError("--mobj, --offset and --tolerance describe a log, so they need --log.")
    if not math.isfinite(tolerance or 0):
        raise InputError("--tolerance should be a number.")
    assignments = [*(assignments or []), *([f"port={','.join(names)}"] if names else [])]
    with at_most_workers(workers):
        if log:
            study = single_run(scenario, assignments, run, "a log")
            theirs = as_log(study, read_recording(log), mobj, offset)
            allowed = USUAL_TOLERANCE if tolerance is None else tolerance
            is_same = _diff_log(study, theirs, compare_with_log(study, theirs, allowed, context, offset), as_json)
        else:
            is_same = _diff_sides(_sides(scenario, overrides_in(assignments), run), context, as_json)
    raise typer.Exit(0 if is_same else DIFFERENT)
