"""`mobjsim new`."""

from pathlib import Path
from typing import Annotated

import typer

from .output import printable


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The file to write. It is given the ending .toml.")],
    source: Annotated[str, typer.Option("--from", metavar="BUNDLED", help="See mobjsim list.")] = "ice-and-mud",
) -> None:
    """Write a commented scenario to start from."""
    from ...scenarios.templates import write_template

    for path in write_template(Path(name if name.lower().endswith(".toml") else f"{name}.toml"), source):
        print(printable(f"Wrote {path}"))
