"""The `mobjsim` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperGroup

from . import (
    bench,
    compare,
    demo,
    diff,
    figures,
    fit,
    inspect,
    listing,
    new,
    play,
    replay,
    run,
    schema,
    search,
    show,
    solve,
    table,
    verify,
    view,
)
from .interrupts import exit_now
from .output import BAD_INPUT, FAILURE, INTERRUPTED, say

SECTIONS: dict[str, dict[str, Callable[..., None]]] = {
    "Write a scenario": {"new": new.command, "list": listing.command, "schema": schema.command},
    "Run it, and read the results": {"run": run.command, "show": show.command, "compare": compare.command},
    "See it": {"view": view.command, "plot": figures.plot, "report": figures.report},
    "Look up a map or a floor": {"inspect": inspect.command, "table": table.command},
    "Find a setting or an input": {"solve": solve.command, "search": search.command, "fit": fit.command},
    "Compare ports and demos": {
        "diff": diff.command,
        "play": play.command,
        "demo": demo.command,
        "verify": verify.command,
    },
    "Check mobjsim itself": {"replay": replay.command, "bench": bench.command},
}


class _Sections(TyperGroup):
    """Lists the commands by what they are for."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for title, names in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), self.commands[name].get_short_help_str(200)) for name in names])


app = typer.Typer(
    cls=_Sections,
    help="Simulates Doom-engine games, from a floor's friction to whole demos, bit for bit and in bulk.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for _commands in SECTIONS.values():
    for _name, _command in _commands.items():
        app.command(_name)(_command)


def _print_version(wanted: bool) -> None:
    if wanted:
        import importlib.metadata

        print(f"mobjsim {importlib.metadata.version('mobjsim')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: bool = typer.Option(False, "--version", callback=_print_version, is_eager=True, help="Show the version."),
) -> None:
    pass


def main() -> None:
    from ...sim.errors import InputError

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads would only spin.
    gc.set_threshold(300_000)  # Importing makes many objects and no garbage.
    atexit.register(gc.freeze)  # Looking for garbage on the way out would take a quarter of a small run.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A pipe on Windows cannot take every name.
    logging.getLogger("mobjsim").addHandler(logging.StreamHandler())
    logging.getLogger("mobjsim").setLevel(logging.INFO)
    try:
        app(prog_name="mobjsim")
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            exit_now()
        raise
    except (InputError, OSError) as error:
        say(f"Error: {error}")
        sys.exit(BAD_INPUT if isinstance(error, InputError) else FAILURE)
