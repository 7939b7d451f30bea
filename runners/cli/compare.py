"""`mobjsim compare`."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import Assignments, Json, Mobjs, Partial, names_in, opened, overrides_in
from .output import cell, finish_text, print_json, print_table, print_wrote, printable

if TYPE_CHECKING:
    from ...results import Comparison, Results

MOST_KEYS, MOST_SENTENCES = 3, 10  # The findings of so many keys are printed, with so many sentences for each value.


def _print_changes(comparison: "Comparison", key: str) -> None:
    rows = [row for row in comparison.changes.to_pylist() if row["changed"]]
    for value in dict.fromkeys(row["value"] for row in rows):
        chosen = [row for row in rows if row["value"] == value]
        header = ["kind", "outcome", "pairs", "changed", "mean", "min", "max"]
        if any(row["low"] is not None for row in chosen):
            header.insert(header.index("min"), "95 % interval")
        if has_nulls := any(row["both"] < row["pairs"] for row in chosen):
            header[4:4] = "gained", "lost", "both"
        for row in chosen:
            row["95 % interval"] = None if row["low"] is None else f"{cell(row['low'])} to {cell(row['high'])}"
        title = f"{key}: the change from {chosen[0]['baseline']} to {value}"
        print_table(header, ([row[name] for name in header] for row in chosen), title)
        if has_nulls:
            print("A pair gained or lost an outcome that is null on one side. A mean is of the pairs that have both.\n")
    changed_kinds = {row["kind"] for row in rows}
    if unchanged := sorted(set(comparison.changes["kind"].to_pylist()) - changed_kinds):
        print(printable(f"Nothing changed for: {', '.join(unchanged)}."))


def _print_ranking(comparison: "Comparison") -> None:
    changes, rows = comparison.changes.to_pylist(), []
    for row in comparison.ranking.to_pylist():
        if row["changed"]:
            kinds = sorted({one["kind"] for one in changes if one["key"] == row["key"] and one["changed"]})
            rows.append(row | {"share": f"{100 * row['changed'] / row['pairs']:.1f} %", "kinds": ", ".join(kinds)})
    header = ["key", "pairs", "changed", "share"]
    header += ["gained", "lost"] * any(row["gained"] or row["lost"] for row in rows)
    header += [
        "mean_shift",
        *["mean_shift_count"] * any(row["mean_shift_count"] < row["pairs"] for row in rows),
        "kinds",
    ]
    if rows:
        print_table(header, ([row[name] for name in header] for row in rows))
    if comparison.without_effect:
        print(printable(f"Changed nothing: {', '.join(comparison.without_effect)}."))
    if unpaired := [row["key"] for row in comparison.ranking.to_pylist() if not row["pairs"]]:
        print(printable(f"No two runs differ only in: {', '.join(unpaired)}."))


def _print_findings(comparison: "Comparison") -> None:
    from ...results.findings import paragraphs

    for heading, sentences in paragraphs(comparison.findings, MOST_KEYS, MOST_SENTENCES).items():
        print(*map(printable, [f"{heading}:", *(f"  {sentence}" for sentence in sentences), ""]), sep="\n")


@contextlib.contextmanager
def _results(source: str, assignments: list[str] | None, partial: bool) -> Iterator["Results"]:
    """A scenario is run first, into a temporary folder."""
    from ...results.manifest import NAME
    from ...scenarios.loading import find_scenario

    if not assignments and (Path(source, NAME).is_file() or not find_scenario(source)):
        yield opened(Path(source), partial)
        return
    from ...scenarios.scenario import Scenario
    from ...sim.errors import InputError
    from ..api import run
    from ..sources import open_study

    if not (study := open_study(source, overrides_in(assignments))).swept_keys:
        raise InputError(
            f"{source}: it sweeps nothing, so there is nothing to compare. Sweep a key with --set KEY=A,B."
        )
    with tempfile.TemporaryDirectory(prefix="mobjsim-") as folder:
        yield run(Scenario(study), Path(folder, "results"))


def _draw(results: "Results", comparison: "Comparison", mobjs: list[str], columns: list[str], out: Path) -> None:
    from ...results.figures.canvas import save
    from ...results.figures.choosing import gallery
    from .figures import planner

    with gallery(results, planner(results.path), None, columns, mobjs) as figures:
        chart = figures.first(figures.compared(comparison.ranking["key"][0].as_py()))
        save(chart.figure, out, figures.shortened(results.caveats))


def command(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="A result folder, or a scenario to run first.")],
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="KEYS", help="Swept keys, or a pattern such as 'options.*'. [default: all]"),
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(metavar="VALUE", help="What to compare with. [default: the key's first value]")
    ] = None,
    mobjs: Mobjs = None,
    columns: Annotated[list[str] | None, typer.Option(metavar="COLUMNS", help="Compare only these outcomes.")] = None,
    assignments: Assignments = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw it too, as .png or .svg.")] = None,
    partial: Partial = False,
    as_json: Json = False,
) -> None:
    """Pair the runs that differ only in one key, and show what changed. Several keys are ranked."""
    from ...results.outputs import check_output

    if out:
        check_output(out, (".png", ".svg"))
    with _results(folder, assignments, partial) as results:
        comparison = results.compare(names_in(by), baseline=baseline, mobj=names_in(mobjs), columns=names_in(columns))
        if out:
            _draw(results, comparison, names_in(mobjs), names_in(columns), out)
    if as_json:
        tables = {name: getattr(comparison, name).to_pylist() for name in ("findings", "ranking", "changes")}
        print_json(tables | {"caveats": comparison.caveats} | ({"out": str(out)} if out else {}))
        return
    _print_findings(comparison)
    if comparison.ranking.num_rows == 1:
        _print_changes(comparison, comparison.ranking["key"][0].as_py())
    else:
        _print_ranking(comparison)
    if out:
        print_wrote(out)
    finish_text(comparison.caveats)
