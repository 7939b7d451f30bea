"""`mobjsim run`."""

import contextlib
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..common.durations import time_text
from .interrupts import ended_promptly
from .options import Address, Assignments, Json, Run, Runner, Source, Vector, Workers, names_in, overrides_in
from .output import INTERRUPTED, print_json, print_table, printable, say, say_caveats, size_text, span_text

if TYPE_CHECKING:
    from ...results import Results
    from ...results.summary import Figures, Summary
    from ..execution.blocks import Job
    from ..execution.choices import Choices
    from ..execution.driver import Report

SHOWN_GROUPS, SHOWN_ROWS, SHOWN_KEYS = 24, 40, 4
IN_THE_AIR = ("highest_ledge", "air_distance")  # These are shown if a player has jumped or fallen.
IF_ANY = ("z", "goal_tic", "fell", "exit_tic", "death_tic", "kills")  # Each is shown if some row has a value for it.


class _Progress:
    """Counts the finished runs, and shows a bar on a terminal."""

    def __init__(self, runs: int) -> None:
        self.done, self._bar = 0, None
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

            columns = BarColumn(), MofNCompleteColumn(), "runs", TimeRemainingColumn()
            self._bar = Progress(*columns, console=Console(stderr=True), transient=True)
            self._task = self._bar.add_task("", total=runs)

    def update(self, done: int) -> None:
        self.done = done
        if self._bar:
            self._bar.start()  # It starts only now, so that the notice about compiling stands alone.
            self._bar.update(self._task, completed=done)

    def stop(self) -> None:
        if self._bar:
            self._bar.stop()


def _driven(job: "Job", choices: "Choices", folder: Path) -> "Report":
    """Runs the job. If it stops early, the message says how to go on."""
    from ..execution.driver import drive

    progress = _Progress(job.study.runs)

    def with_advice(problem: str) -> str:
        kept = f" The finished runs are kept in {folder}; run again with --resume to finish."
        return f"{problem.rstrip('.')}.{kept * bool(progress.done)}"

    def say_interrupted() -> None:
        progress.stop()
        say(with_advice("Interrupted"))

    try:
        with ended_promptly(say_interrupted), contextlib.redirect_stdout(sys.stderr):  # Ray prints if a worker dies.
            return drive(job, choices, progress.update)
    except KeyboardInterrupt:
        say_interrupted()
        raise typer.Exit(INTERRUPTED) from None
    except OSError as error:
        raise OSError(with_advice(str(error))) from None
    finally:
        progress.stop()


def _print_rows(results: "Results", columns: list[str]) -> None:
    from ...results.summary import HEADLINES

    table = results.outcomes()
    rows = table.to_pylist()
    has_jumps = any(row.get("air_distance") and row["kind"] == "player" for row in rows)
    usual = [
        *HEADLINES,
        *(IN_THE_AIR if has_jumps else ()),
        *(one for one in IF_ANY if any(row.get(one) for row in rows)),
        *(("ending", "last_tic") if any(row.get("ending") not in (None, "tics", "exit") for row in rows) else ()),
    ]
    wanted = ["port", *results.manifest["swept_keys"], "mobj", *(columns or usual)]
    header = [name for name in dict.fromkeys(wanted) if name in table.column_names]
    print_table(header, ([row[name] for name in header] for row in rows))


def _span_cells(figures: "Figures") -> list[str | None]:
    """A range says how many values it covers, if some rows have none."""
    counts = {name: f" (of {count:,})" * (count < figures.rows) for name, count in figures.counts.items()}
    return [span and f"{span_text(span)}{counts[name]}" for name, span in figures.spans.items()]


def _print_summary(summary: "Summary") -> None:
    groups = list(summary.groups.items())
    header = ["port", "mobj", "rows", *groups[0][1].spans] if groups else []
    print_table(header, [[*key, f"{one.rows:,}", *_span_cells(one)] for key, one in groups[:SHOWN_GROUPS]])
    if len(groups) > SHOWN_GROUPS:
        print(f"There are {len(groups) - SHOWN_GROUPS:,} more; see mobjsim show.")


def _print_report(report: "Report", columns: list[str]) -> None:
    summary = report.summary
    if summary.rows <= SHOWN_ROWS and len(report.results.manifest["swept_keys"]) <= SHOWN_KEYS:
        _print_rows(report.results, columns)
    else:
        _print_summary(summary)
        if columns:
            say("There are too many rows to show those columns here. Use mobjsim show.")


def _groups_as_json(summary: "Summary") -> list[dict[str, Any]]:
    return [
        {"port": port, "mobj": mobj, "rows": one.rows, **one.spans}
        | {f"{name}_count": count for name, count in one.counts.items() if count < one.rows}
        for (port, mobj), one in summary.groups.items()
    ]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _print_estimate(job: "Job", place: str | Path, as_json: bool) -> None:
    from ...results.store import Store
    from ...results.writing import free_bytes
    from ..execution.estimates import measure

    found = measure(job)
    if as_json:
        print_json(asdict(found) | {"caveats": job.study.notes})
        return
    trace = f", and up to {found.trace_rows:,} of trace" if job.trace else ""
    print(f"{_counted(found.runs, 'run')}, giving {_counted(found.rows, 'row')}{trace}.")
    print(f"Time: {time_text(found.seconds, is_estimate=True)} on one core.")
    if "://" in str(place) and not str(place).startswith("file:"):
        print(f"Store: about {size_text(found.disk_bytes)}.")
        return
    free = free_bytes(Path(Store.at(place).root))
    verdict = ", so it would be refused" if found.disk_bytes > free else ""
    print(f"Disk: about {size_text(found.disk_bytes)}, of {size_text(free)} free{verdict}.")


def command(
    scenario: Source,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="The result folder. [default: out/SCENARIO]")] = None,
    assignments: Assignments = None,
    run: Run = None,
    runner: Runner = "auto",
    workers: Workers = None,
    address: Address = None,
    store: Annotated[
        str | None, typer.Option(metavar="URI", help="Have the workers write the Arrow files to this path or store.")
    ] = None,
    trace: Annotated[bool, typer.Option("--trace", help="Also write the state at every tic.")] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Finish an interrupted sweep.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the results in the folder.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Count the runs, and estimate time and disk.")] = False,
    columns: Annotated[list[str] | None, typer.Option(metavar="COLUMNS", help="The outcomes to print.")] = None,
    vector: Vector = True,
    as_json: Json = False,
) -> None:
    """Run a scenario's sweep, and write its rows as Arrow files."""
    from ...results.names import as_known
    from ...results.tables import column_names
    from ..execution.blocks import Job
    from ..execution.choices import Choices
    from ..sources import open_with_origin

    start = time.perf_counter()
    choices = Choices(out, runner, workers, address, store, resume, overwrite)
    study, origin = open_with_origin(scenario, overrides_in(assignments), run)
    say_caveats(study.notes)
    job = Job(study, trace=trace, vector=vector, origin=origin)
    known = column_names(job.sweep.swept_keys, study.model.outcome_columns)
    shown = as_known("column", names_in(columns), known)
    folder = choices.folder_for(job.study.name)
    if dry_run:
        _print_estimate(job, store or folder, as_json)
        return

    report = _driven(job, choices, folder)
    say_caveats(report.summary.caveats.of_rows())
    if as_json:
        groups, caveats = _groups_as_json(report.summary), report.results.caveats
        print_json({"folder": str(folder), "runs": job.study.runs, "groups": groups, "caveats": caveats})
        return
    _print_report(report, shown)
    runs = _counted(job.study.runs, "run")
    print(printable(f"{runs} in {time_text(time.perf_counter() - start)}. The results are in {folder}"))
