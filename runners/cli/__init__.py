"""The `mobjsim` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import gc
import io
import logging
import os
import sys

import typer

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

app = typer.Typer(
    help="Simulates movement and friction in Doom-engine games, bit for bit and in bulk.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command("run")(run.command)
app.command("show")(show.command)
app.command("compare")(compare.command)
app.command("inspect")(inspect.command)
app.command("table")(table.command)
app.command("solve")(solve.command)
app.command("search")(search.command)
app.command("fit")(fit.command)
app.command("diff")(diff.command)
app.command("verify")(verify.command)
app.command("demo")(demo.command)
app.command("play")(play.command)
app.command("view")(view.command)
app.command("report")(figures.report)
app.command("plot")(figures.plot)
app.command("list")(listing.command)
app.command("new")(new.command)
app.command("schema")(schema.command)
app.command("replay")(replay.command)
app.command("bench")(bench.command)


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
    gc.set_threshold(100_000)  # Importing makes many objects and no garbage.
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
