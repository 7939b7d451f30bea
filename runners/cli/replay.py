"""`mobjsim replay`."""

import fnmatch
from pathlib import Path
from typing import Annotated

import typer

from .options import Json, Vector
from .output import FAILURE, print_json, printable, say


def command(
    cases: Annotated[Path, typer.Argument(metavar="CASES.jsonl", help="Reference cases or playthroughs.")],
    out: Annotated[Path, typer.Option(metavar="FILE.parquet", help="Where to write their traces.")],
    only: Annotated[str, typer.Option(metavar="GLOB", help="Only the cases whose ids match.")] = "*",
    vector: Vector = True,
    as_json: Json = False,
) -> None:
    """Run reference cases, and write traces to compare with a real engine's. Exit status 1 if any cannot run."""
    import pyarrow as pa
    import pyarrow.parquet

    from ...results.outputs import check_output, draft_of
    from ...scenarios.cases import read_cases
    from ...scenarios.files import InputFiles
    from ...sim.errors import InputError
    from ..replay import replay, schema_of

    if not (listed := list(read_cases(cases))):
        raise InputError(f"{cases}: it is empty.")
    if not (chosen := [case for case in listed if fnmatch.fnmatchcase(case["id"], only)]):
        raise InputError(f"{cases}: it has no case whose id matches {only!r}. An id is group/name.")
    if any(schema_of(case) is not schema_of(chosen[0]) for case in chosen):
        raise InputError(f"{cases}: playthroughs and other cases have different columns. Choose one sort with --only.")
    check_output(out, [".parquet"], [cases])
    files, traces, problems = InputFiles(cases.parent), [], {}
    for case in chosen:
        try:
            traces.append(replay(case, files, vector=vector))
        except InputError as error:
            say(f"Left out: {error}")
            problems[case["id"]] = str(error)
    check_output(out, [".parquet"], files.places())  # the maps are known only now
    with draft_of(out) as draft, draft.open("wb") as file:
        pyarrow.parquet.write_table(pa.concat_tables([schema_of(chosen[0]).empty_table(), *traces]), file)
    if as_json:
        print_json({"out": str(out), "cases": len(chosen), "replayed": len(traces), "left_out": problems})
    else:
        print(printable(f"Replayed {len(traces)} of {len(chosen)} cases into {out}"))
    raise typer.Exit(FAILURE if problems else 0)
