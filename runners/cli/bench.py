"""`mobjsim bench`."""

import dataclasses
import platform
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from .options import Json
from .output import print_json, print_table, say, size_text


def _rate_text(rate: float | None) -> str:
    return "missing" if rate is None else f"{rate:,.0f}"


def command(
    workloads: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WORKLOAD]...",
            help="Any of open-floor, kernel, real-map, live-map, demos, slaughter, crowd, scatter, vizdoom, lomm, "
            "batch, search and the ports that are set beside mbf, such as zdoom, which are the default; and "
            "crowd-size, sweep-size, two-threads, two-threads-map, two-workers, driver, driver-store, lomm-larger, "
            "lomm-finer and routes; or all.",
        ),
    ] = None,
    scale: Annotated[float, typer.Option(min=0.001, max=1, help="Shrink the workloads, for a quick look.")] = 1,
    as_json: Json = False,
) -> None:
    """Time mobjsim beside its peers."""
    from ...sim.errors import InputError, unknown
    from ...sim.jit.program import processor
    from ..bench.harness import Harness
    from ..bench.workloads import USUAL, WORKLOADS, waiting_times
    from ..engines.dsda import Dsda

    names = list(WORKLOADS) if workloads == ["all"] else workloads or list(USUAL)
    for name in names:
        if name not in WORKLOADS:
            raise InputError(unknown("workload", name, WORKLOADS))
    figures = []
    with tempfile.TemporaryDirectory(prefix="mobjsim-") as folder:
        harness = Harness(Path(folder), scale, Dsda.find())
        say("Timing a first run, with an empty cache.")
        compiling, small_run = waiting_times(harness)
        for name in names:
            say(f"Timing {name}.")
            figures.append(WORKLOADS[name](harness))

    machine = f"{processor()[0]}, {platform.system()}"
    if as_json:
        rows = [dataclasses.asdict(figure) | {"ratio": figure.ratio} for figure in figures]
        waits = {"compile_seconds": compiling, "small_run_seconds": small_run}
        print_json({"machine": machine, "scale": scale, **waits, "workloads": rows})
        return
    print_table(
        ["workload", "mobjsim", "peer", "peer's rate", "ratio", "memory", "note"],
        (
            [
                *(one.workload, _rate_text(one.rate), one.peer, _rate_text(one.peer_rate), one.ratio),
                *(one.peak_bytes and size_text(one.peak_bytes), one.note),
            ]
            for one in figures
        ),
        f"Mobj-tics per CPU second, on {machine}",
    )
    print(f"Compiling took {compiling:.1f} s, and is in none of these. A small run takes {small_run:.2f} s.")
    print(
        "dsda-doom also runs the rest of its game loop."
        if harness.dsda
        else "Install dsda-doom and freedoom to compare."
    )
