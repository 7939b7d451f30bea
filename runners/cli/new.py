"""`mobjsim new`."""

from pathlib import Path
from typing import Annotated

import typer

from .options import Json
from .output import print_json, print_wrote


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The file to write. It is given the ending .toml.")],
    source: Annotated[
        str, typer.Option("--from", metavar="BUNDLED", help="The scenario to copy. See mobjsim list.")
    ] = "ice-and-mud",
    as_json: Json = False,
) -> None:
    """Write a commented scenario to start from."""
    from ...results.outputs import write_files
    from ...scenarios.templates import template_files

    files = template_files(Path(name if name.lower().endswith(".toml") else f"{name}.toml"), source)
    write_files(files)
    if as_json:
        print_json({"files": list(map(str, files))})
    else:
        for path in files:
            print_wrote(path)
