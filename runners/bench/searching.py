"""The workloads of programs that try inputs: a batch's bookkeeping, an exhaustive search, and routes."""

import time
from pathlib import Path
from typing import Any

import numpy as np

from ...scenarios import Scenario, from_dict
from ..batch import Batch
from ..common.objective import Wish
from ..engines.dsda import find_iwad
from ..searching.api import request_of
from ..searching.runs import Found, search_run
from .harness import Figure, Harness

ROUTE_MAPS = (*(f"E1M{number}" for number in range(1, 10)), *(f"MAP{number:02}" for number in range(1, 11)))
ROUTE_SECONDS, LONGEST_ROUTE = 60, 20_000
RUN_UP = [{"tics": 8, "forward": 50}]  # It ends on the ground, where no two sequences lead to the same state.
MISSING = "Freedoom is missing"


def _iwad_of(name: str) -> Path | None:
    return find_iwad(["freedoom1.wad" if name.startswith("E") else "freedoom2.wad"])


def on_freedoom(name: str, steps: list[dict[str, int]], **keys: Any) -> Scenario:
    """The map is as under -nomonsters, unless `keys` say otherwise."""
    settings = {"port": "boom", "tics": sum(step["tics"] for step in steps)}
    mobjs = {"me": {"kind": "player", "input": steps}}
    return from_dict(settings | {"map": {"wad": str(_iwad_of(name)), "name": name, **keys}, "mobjs": mobjs})


def _search_on_one_core(scenario: Scenario, tics: int, wish: Wish, **arguments: Any) -> Found:
    usual: dict[str, Any] = dict.fromkeys(("mobj", "buttons", "seconds", "budget"))
    usual |= {"sticks": {}, "seed": 0, "workers": 1, "memory": 1024, "first": False, "clock": time.process_time}
    return search_run(scenario._study, request_of(tics, wish, **usual | arguments), 0)


def _bookkeeping(scenario: Scenario, worlds: int) -> tuple[float, float]:
    """Runs the loop of docs/python.md. Gives the seconds for each world and turn: of bookkeeping, and of stepping."""
    batch, chance, turns, seconds = Batch(scenario, worlds), np.random.default_rng(0), 20, np.zeros(2)
    batch.step(2)  # The map's things fall asleep.
    for _ in range(turns):
        before = time.process_time()
        batch.step(5, forward=50, turn=256 * chance.integers(-8, 9, worlds))
        stepped = time.process_time()
        best = np.argsort(-batch.state("y", "me")["y"][:, 0])
        batch.copy(best[np.arange(worlds) // 10])
        seconds += time.process_time() - stepped, stepped - before
    bookkeeping, stepping = (np.maximum(seconds, 1e-6) / (turns * worlds)).tolist()
    return bookkeeping, stepping


def batch(harness: Harness) -> Figure:
    """1,000 worlds of MAP01 with its things, whose player is read and of which a tenth are copied over the rest."""
    if not _iwad_of("MAP01"):
        return Figure("batch", None, "five tics", None, note=MISSING)
    bookkeeping, stepping = _bookkeeping(on_freedoom("MAP01", []), harness.scaled(1000))
    with_rows = _bookkeeping(on_freedoom("MAP01", [], things=True), harness.scaled(1000))[0]
    note = f"worlds a second: {bookkeeping * 1e6:.1f} us each, or {with_rows * 1e6:.1f} with a row for every thing"
    return Figure("batch", 1 / bookkeeping, "five tics", 1 / stepping, note=note)


def exhaustive(harness: Harness) -> Figure:
    """Every sequence of 18 commands for 6 tics, after a run-up on each of three maps with their things."""
    if not _iwad_of("MAP01"):
        return Figure("search", None, "", None, note=MISSING)
    depth, sticks = (
        6 if harness.scale > 0.05 else 4,
        {"forward": (25, 50), "side": (-50, 0, 50), "turn": (-256, 0, 256)},
    )
    answers = [
        _search_on_one_core(on_freedoom(name, RUN_UP), depth, Wish((), "y", None), method="exhaustive", sticks=sticks)
        for name in ("MAP01", "MAP02", "MAP03")
    ]
    counts, seconds = np.array([(one.sequences, max(one.seconds, 1e-6)) for one in answers]).T
    each = ", ".join(f"{rate / 1e6:.1f}" for rate in counts / seconds)
    return Figure(
        "search", float(counts.sum() / seconds.sum()), "", None, note=f"sequences a second; by map, {each} million"
    )


def route_on(name: str, seconds: float) -> Found:
    arguments = {"method": "guided", "seconds": seconds, "first": True}
    return _search_on_one_core(on_freedoom(name, []), LONGEST_ROUTE, Wish((), None, "exit_tic"), **arguments)


def routes(harness: Harness) -> Figure:
    """Freedoom's first 19 maps without monsters, each until its first exit or for 60 CPU seconds."""
    if not all(map(_iwad_of, ROUTE_MAPS)):
        return Figure("routes", None, "", None, note=MISSING)
    answers = {name: route_on(name, ROUTE_SECONDS * harness.scale) for name in ROUTE_MAPS}
    times = ", ".join(f"{name} {one.seconds:.1f} s" if one.found else f"{name} none" for name, one in answers.items())
    return Figure("routes", sum(one.found for one in answers.values()), "", None, note=f"exits found: {times}")
