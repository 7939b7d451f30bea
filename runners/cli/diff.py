"""`mobjsim diff`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..common.wording import some_of
from .divergence import CONTEXT, divergence_as_json, print_divergence, settings_text
from .options import Assignments, Json, Run, Source, names_in, overrides_in, say_notes, single_run
from .output import DIFFERENT, print_json, print_table, printable, say

if TYPE_CHECKING:
    from ...scenarios.checked_scenario import CheckedScenario
    from ..diff.logs import Log
    from ..diff.sides import Comparison, Explanation, Side

ROUNDING = 0.01  # a log that is off by less may only have been rounded


def _sides(scenario: str, overrides: dict[str, Any], run: int | None) -> "list[Side]":
    """They are two ports, or else the last override with two values, or else the scenario's two runs."""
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
        print("The cause is an algorithm, which cannot be switched singly: they part by then even with the same rules.")
        return
    rows = [[one.name, one.first, one.second, one.options] for one in explanation.causes]
    header = ["rule", *labels, "set by"][: 3 + any(one.options for one in explanation.causes)]
    print_table(header, (row[: len(header)] for row in rows), "The cause:")
    sequel = f"next part at tic {explanation.next_tic}" if explanation.next_tic else "agree to the end"
    print(f"With {'these' if len(rows) > 1 else 'that'} switched, they {sequel}.")


def _comparison_as_json(found: "Comparison", labels: list[str]) -> dict[str, Any]:
    divergence = {"run": found.run, "settings": found.settings, **divergence_as_json(found.divergence, labels)}
    return divergence | asdict(found.explanation) | {"end_alike": found.end_alike}


def _diff_sides(sides: "list[Side]", context: int, as_json: bool) -> bool:
    from ...scenarios.axes import as_text
    from ..diff.sides import diverge

    say_notes(*(side.study for side in sides))
    runs, (key, *other_keys) = sides[0].study.runs, sides[0].values or ["port"]
    labels = [settings_text(side.values) if other_keys else as_text(side.values.get(key)) for side in sides]
    if key != "port" and not (other_keys or as_json):
        print(printable(f"The sides are two values of {key}."))
    found = diverge(sides[0], sides[1], context)
    if as_json:
        details = _comparison_as_json(found, labels) if found else {}
        print_json({"same": not found, "sides": labels, "runs": runs, **details})
    elif not found:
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
    return not found


def _diff_log(study: "CheckedScenario", log: "Log", tolerance: float, context: int, as_json: bool) -> bool:
    from ..diff.logs import divergence_from

    for remark in log.remarks:
        say(f"Note: {remark}")
    labels, divergence = [*study.defaults, log.name], divergence_from(study, log, tolerance, context)
    if as_json:
        details = divergence_as_json(divergence, labels) if divergence else {}
        print_json(
            {"same": not divergence, "sides": labels, "rows": len(log.states), "compared": log.fields, **details}
        )
    elif not divergence:
        print(printable(f"{' and '.join(labels)} agree in all {len(log.states):,} rows, on {some_of(log.fields)}."))
    else:
        print_divergence(divergence, labels)
        ours, theirs = (states.get(divergence.tic) for states in divergence.around)
        if ours and theirs and all(abs(ours[name] - theirs[name]) < ROUNDING for name in divergence.fields):
            print("If the log's numbers are rounded, allow for that with --tolerance.")
    return not divergence


def command(
    scenario: Source,
    ports: Annotated[list[str] | None, typer.Option(metavar="A,B", help="Two ports, or one with --log.")] = None,
    assignments: Assignments = None,
    run: Run = None,
    log: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Another engine's states, by tic.")] = None,
    mobj: Annotated[str | None, typer.Option(metavar="NAME", help="Whose log it is, if it does not say.")] = None,
    offset: Annotated[
        int, typer.Option(min=-(2**31), max=2**31, metavar="TICS", help="Add this to the log's tics.")
    ] = 0,
    tolerance: Annotated[
        float | None, typer.Option(min=0, metavar="UNITS", help="How far the log may be off. [default: 1/131072]")
    ] = None,
    context: Annotated[
        int, typer.Option(min=0, max=1000, metavar="TICS", help="How many to show around it.")
    ] = CONTEXT,
    as_json: Json = False,
) -> None:
    """Find where two ports, two settings or a port and a log first differ, and why. Exit status 1 if they do."""
    from ...scenarios.recordings import read_recording
    from ...sim.errors import InputError
    from ..diff.logs import USUAL_TOLERANCE, as_log

    names = names_in(ports)
    if names and len(names) != (1 if log else 2):
        raise InputError("--ports takes two ports, such as boom,mbf, or one with --log.")
    if not log and (mobj or offset or tolerance is not None):
        raise InputError("--mobj, --offset and --tolerance describe a log, so they need --log.")
    assignments = [*(assignments or []), *([f"port={','.join(names)}"] if names else [])]
    if log:
        study = single_run(scenario, assignments, run, "a log")
        theirs = as_log(study, read_recording(log), mobj, offset)
        allowed = USUAL_TOLERANCE if tolerance is None else tolerance
        is_same = _diff_log(study, theirs, allowed, context, as_json)
    else:
        is_same = _diff_sides(_sides(scenario, overrides_in(assignments), run), context, as_json)
    raise typer.Exit(0 if is_same else DIFFERENT)
