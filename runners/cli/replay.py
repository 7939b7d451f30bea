"""`mobjsim replay`."""

import fnmatch
from pathlib import Path
from typing import Annotated

import typer

from .output import printable, say
from .run import Vector


def command(
    cases: Annotated[Path, typer.Argument(metavar="CASES.jsonl", help="Reference cases, one to a line.")],
    out: Annotated[Path, typer.Option(metavar="FILE.parquet", help="Where to write their traces.")],
    only: Annotated[str, typer.Option(metavar="GLOB", help="Only the cases whose ids match.")] = "*",
    vector: Vector = True,
) -> None:
    """Run reference cases, and write traces to compare with a real engine's."""
    import pyarrow as pa
    import pyarrow.parquet

    from ...scenarios.cases import read_cases
    from ...scenarios.files import InputFiles
    from ...sim.errors import InputError
    from ..replay import SCHEMA, replay

    chosen = [case for case in read_cases(cases) if fnmatch.fnmatchcase(case["id"], only)]
    if not chosen:
        raise InputError(f"{cases}: it has no case whose id matches {only!r}. An id is group/name.")
    files, traces = InputFiles(cases.parent), []
    for case in chosen:
        try:
            traces.append(replay(case, files, vector=vector))
        except InputError as error:
            say(f"Left out: {error}")
    out.parent.mkdir(parents=True, exist_ok=True)
    pyarrow.parquet.write_table(pa.concat_tables([SCHEMA.empty_table(), *traces]), out)
    print(printable(f"Replayed {len(traces)} of {len(chosen)} cases into {out}"))
    raise typer.Exit(len(traces) < len(chosen))
