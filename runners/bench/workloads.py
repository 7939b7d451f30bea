"""The workloads. Each gives our figure and its peer's."""

import functools
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ...scenarios import from_dict
from ...sim.doom.api import FRACUNIT, PORTS, binary_angle
from ..api import estimate, run
from ..batch import Batch
from ..engines.dsda import find_iwad
from ..engines.maps import Control, Strip, emptied, strip_map, wad_of
from ..engines.processes import measured
from ..engines.vizdoom import Vizdoom
from ..execution import sessions
from . import lomm, real_games, searching
from .harness import Figure, Harness
from .inputs import BARREL, DSDA, PLAYER, PORT, REAL_MAP_TICS, REAL_MAPS, spread_of_angles, wandering

BESIDE_MBF = ("heretic", "hexen", "strife", "eternity", "eternity-heretic", "legacy", "zdoom", "doomsday")
CIRCLING = {"forward": 50, "turn": 256}
OPEN_FLOOR_TICS, LINE_LENGTHS = 1000, 250
STILL_MAP = {"things": False, "specials": False}
C_FLAGS = ("-O3", "-march=native", "-fno-math-errno", "-ffp-contract=off")


def _open_floor(angles: int, lengths: int = LINE_LENGTHS) -> dict[str, Any]:
    runner = {"kind": "player", "input": [{"tics": OPEN_FLOOR_TICS, **CIRCLING}]}
    sweep = {"floor.length": {"from": 1, "to": lengths}, "mobjs.runner.angle": spread_of_angles(angles)}
    return {"port": PORT, "tics": OPEN_FLOOR_TICS, "mobjs": {"runner": runner}, "sweep": sweep}


def _open_floor_rate(harness: Harness, angles: int, port: str = PORT) -> tuple[float, int | None]:
    usage = harness.run(_open_floor(angles) | {"port": port})
    return angles * LINE_LENGTHS * OPEN_FLOOR_TICS / usage.cpu_seconds, usage.peak_bytes


def _icy_room() -> bytes:
    return wad_of(strip_map([Strip(8192, special=0x100, controls=[Control(223, 160)])], 8192, [(0, 0, PLAYER)]))


def waiting_times(harness: Harness) -> tuple[float, float]:
    """By the clock: the first small run, which compiles, and the second."""
    first, second = (harness.run(_open_floor(2)).seconds for _ in range(2))
    return first - second, second


def open_floor(harness: Harness) -> Figure:
    """2 million worlds of a player who runs in circles."""
    rate, peak = _open_floor_rate(harness, harness.scaled(8000))
    tics = harness.scaled(2_000_000)
    peer = harness.dsda and tics / harness.dsda.cpu_seconds(PORT, _icy_room(), [{"tics": tics, **CIRCLING}])
    return Figure("open-floor", rate, DSDA, peer, peak)


def _c_loop(harness: Harness, worlds: np.ndarray) -> Callable[[int, int], float] | None:
    """Builds the loop in C. The result times some rounds of it, which must reach the given checksum."""
    if not (compiler := shutil.which("gcc")):
        return None
    source, program = Path(__file__).with_name("open_floor.c"), harness.folder / "open_floor.exe"
    measured([compiler, *C_FLAGS, source, "-o", program, "-lm"], harness.folder)
    np.append(PORTS["mbf"].loading.tables.finesine, worlds).astype(np.int32).tofile(harness.folder / "worlds.bin")

    def seconds_of(rounds: int, checksum: int) -> float:
        arguments = map(str, ("worlds.bin", len(worlds), OPEN_FLOOR_TICS, CIRCLING["turn"], rounds))
        seconds, its_checksum = measured([program, *arguments], harness.folder).output.split()
        if int(its_checksum) != checksum:
            raise AssertionError("the C loop and the kernel reached different states")
        return float(seconds)

    return seconds_of


def kernel(harness: Harness) -> Figure:
    """The same worlds stepping, with nothing built or written, beside that loop in C. The two take turns."""
    angles, lengths, turns, rounds = 16, 256, harness.scaled(50), 10
    floors = PORTS["mbf"].loading.line_surface(np.repeat(np.arange(1, lengths + 1), angles))
    worlds = np.column_stack([binary_angle(np.tile(np.arange(angles) * 360 / angles, lengths)), *floors.values()])
    batch, c_loop = Batch(from_dict(_open_floor(angles, lengths))), _c_loop(harness, worlds)
    start, seconds, c_seconds = batch.snapshot(), 0.0, 0.0
    for _ in range(turns):
        for _ in range(rounds):
            batch.restore(start)
            before = time.process_time()
            batch.step(OPEN_FLOOR_TICS)
            seconds += time.process_time() - before
        state = batch.state()
        checksum = sum(int((state[name] * FRACUNIT).sum()) for name in ("x", "y", "distance", "top_speed"))
        c_seconds += c_loop(rounds, checksum) if c_loop else 0
    mobj_tics = turns * rounds * batch.worlds * OPEN_FLOOR_TICS
    return Figure("kernel", mobj_tics / max(seconds, 1e-6), "plain C", mobj_tics / c_seconds if c_seconds else None)


def _real_maps(harness: Harness, iwad: Path, angles: int) -> tuple[dict[str, Any], list[Path]]:
    paths, content = [harness.folder / f"{name}.wad" for name in REAL_MAPS], iwad.read_bytes()
    for path in paths:
        path.write_bytes(emptied(iwad.name, content, path.stem))
    sweep = {"map.wad": list(map(str, paths)), "mobjs.runner.angle": spread_of_angles(angles)}
    runner = {"kind": "player", "input": wandering(REAL_MAP_TICS)}
    return {"port": PORT, "tics": REAL_MAP_TICS, "map": STILL_MAP, "mobjs": {"runner": runner}, "sweep": sweep}, paths


def real_map(harness: Harness) -> Figure:
    """36,000 worlds of a player who wanders into walls, on three of Freedoom's maps."""
    if not (iwad := find_iwad()):
        return Figure("real-map", None, DSDA, None, note="freedoom2.wad is missing")
    angles, tics = harness.scaled(12_000), harness.scaled(500_000)
    scenario, paths = _real_maps(harness, iwad, angles)
    usage, peer = harness.run(scenario), None
    if dsda := harness.dsda:
        peer = len(paths) * tics / sum(dsda.cpu_seconds(PORT, path.read_bytes(), wandering(tics)) for path in paths)
    return Figure("real-map", len(paths) * angles * REAL_MAP_TICS / usage.cpu_seconds, DSDA, peer, usage.peak_bytes)


def crowd(harness: Harness) -> Figure:
    """10,000 barrels in one world, on ten conveyors of different speeds."""
    belts, abreast, rows, spacing, depth, tics = 10, 10, 100, 48, 30_000, harness.scaled(10_000)
    strips = [Strip(abreast * spacing, controls=[Control(252, 0, 32 + 5 * belt)]) for belt in range(belts)]
    west, south = -(belts * abreast * spacing + 128) // 2, 128 - depth // 2
    barrels = [
        (west + 128 + column * spacing + spacing // 2, south + row * spacing, BARREL)
        for row in range(rows)
        for column in range(belts * abreast)
    ]
    wad = wad_of(strip_map([Strip(128), *strips], depth, [(west + 64, south, PLAYER), *barrels]))
    (harness.folder / "belts.wad").write_bytes(wad)
    usage = harness.run({"port": PORT, "tics": tics, "map": {"wad": "belts.wad", "things": True, "specials": False}})
    peer = harness.dsda and len(barrels) * tics / harness.dsda.cpu_seconds(PORT, wad, [{"tics": tics}])
    return Figure("crowd", len(barrels) * tics / usage.cpu_seconds, DSDA, peer, usage.peak_bytes)


def scatter(harness: Harness) -> Figure:
    """10,000 knocked-back monsters, missiles and charging lost souls in one world, beside the exact path alone."""
    field, tough = {"scatter": {"width": 14_000, "depth": 14_000}}, {"health": 100_000_000}
    mobjs = {
        "west": {"kind": "player", "x": -12_000, **tough},
        "east": {"kind": "player", "x": 12_000, **tough},
        "imps": {"kind": "imp", "count": 3400, **tough, **field},
        "souls": {"kind": "lost_soul", "count": 3300, **tough, **field},
        "fireballs": {
            "kind": "fireball",
            "count": 3298,
            "y": 12_000,
            "angle": 90,
            "scatter": {"width": 8000, "depth": 8000},
        },
    }
    events = [
        event | {"tic": tic, "every": 140}
        for player, tic in (("west", 0), ("east", 70))
        for event in (
            {"op": "damage", "mobj": "imps", "from": player, "amount": 60},
            {"op": "charge", "mobj": "souls", "target": player},
        )
    ]
    scenario = {
        "port": "mbf21",
        "tics": harness.scaled(7000),
        "floor": {"surface": "ice"},
        "mobjs": mobjs,
        "events": events,
    }
    harness.run(scenario | {"tics": 1})
    usage, exact = harness.run(scenario), harness.run(scenario, *harness.ONE_CORE, "--no-vector")
    mobj_tics = 10_000 * scenario["tics"]
    return Figure(
        "scatter", mobj_tics / usage.cpu_seconds, "no short cuts", mobj_tics / exact.cpu_seconds, usage.peak_bytes
    )


def _melee_rate(count: int, tics: int) -> float:
    side = round((count * 128**2) ** 0.5)
    crowds = {
        kind: {"kind": kind, "count": count // 2, "scatter": {"width": side, "depth": side}}
        for kind in ("imp", "demon")
    }
    events = [{"op": "chase", "mobj": kind, "target": "bait"} for kind in crowds]
    mobjs = {"bait": {"kind": "player", "x": 10_000_000}, **crowds}
    batch = Batch(
        from_dict({"port": PORT, "tics": tics, "floor": {"surface": "ice"}, "mobjs": mobjs, "events": events})
    )
    before = time.process_time()
    batch.step(tics)
    return count * tics / max(time.process_time() - before, 1e-6)


def crowd_size(harness: Harness) -> Figure:
    """50,000 monsters that chase and jostle on ice, beside 5,000 at the same density."""
    tics = harness.scaled(700)
    return Figure("crowd-size", _melee_rate(50_000, tics), "5,000 mobjs", _melee_rate(5_000, tics))


def sweep_size(harness: Harness) -> Figure:
    """The open floor with 20 million runs, beside 2 million."""
    rate, peak = _open_floor_rate(harness, harness.scaled(80_000))
    return Figure("sweep-size", rate, "2 million runs", _open_floor_rate(harness, harness.scaled(8000))[0], peak)


def two_workers(harness: Harness) -> Figure:
    """Three minutes of the real-map workload on two Ray workers, beside one in-process worker."""
    if not (iwad := find_iwad()):
        return Figure("two-workers", None, "in-process", None, note="freedoom2.wad is missing")
    trial = harness.scaled(10_000)  # an estimate's short samples would make the job too small
    angles = harness.scaled(round(trial * 180 / harness.run(_real_maps(harness, iwad, trial)[0]).seconds))
    scenario, paths = _real_maps(harness, iwad, angles)
    alone, on_ray = harness.run(scenario), harness.run(scenario, "--runner", "ray", "--workers", "2")
    mobj_tics = len(paths) * angles * REAL_MAP_TICS
    note = f"by the clock: {on_ray.seconds:.0f} s and {alone.seconds:.0f} s"
    return Figure("two-workers", mobj_tics / on_ray.seconds, "in-process", mobj_tics / alone.seconds, note=note)


def _on_two_threads(harness: Harness, name: str, scenario: dict[str, Any], mobj_tics: int) -> Figure:
    alone, both = (harness.run(scenario, "--runner", "local", "--workers", count) for count in "12")
    note = f"by the clock, with {both.cpu_seconds / both.seconds:.2f} cores busy"
    return Figure(name, mobj_tics / both.seconds, "one thread", mobj_tics / alone.seconds, note=note)


def two_threads(harness: Harness) -> Figure:
    """The open floor on two threads of one process, beside one."""
    angles = harness.scaled(8000)
    return _on_two_threads(harness, "two-threads", _open_floor(angles), angles * LINE_LENGTHS * OPEN_FLOOR_TICS)


def two_threads_on_maps(harness: Harness) -> Figure:
    """The real-map workload on two threads of one process, beside one."""
    if not (iwad := find_iwad()):
        return Figure("two-threads-map", None, "one thread", None, note="freedoom2.wad is missing")
    scenario, paths = _real_maps(harness, iwad, angles := harness.scaled(12_000))
    return _on_two_threads(harness, "two-threads-map", scenario, len(paths) * angles * REAL_MAP_TICS)


def driver_intake(harness: Harness, *, with_store: bool) -> Figure:
    """The open floor on Ray, for each CPU second of the driver alone. The ratio is how many cores it could feed."""
    angles, out = harness.scaled(80_000), harness.folder / "intake"
    scenario = from_dict(_open_floor(angles))
    mobj_tics, seconds = scenario.runs * OPEN_FLOOR_TICS, []
    with sessions.embedded(2):  # a Ray that is already running is treated as a cluster
        store = str(out) if with_store else None
        run(scenario, out, runner="ray", store=store, progress=lambda _runs: seconds.append(time.process_time()))
    shutil.rmtree(out)
    name, rate = "driver-store" if with_store else "driver", mobj_tics / (seconds[-1] - seconds[0])
    return Figure(name, rate, "one worker", mobj_tics / estimate(scenario).seconds)


def beside_mbf(port: str, harness: Harness) -> Figure:
    """The open floor under another port, beside MBF. It sweeps the friction, since not every port has lines."""

    def rate(port: str, angles: int) -> float:
        sweep = {
            "floor.friction": {"from": 0xE000, "to": 0xFF20, "step": 32},
            "mobjs.runner.angle": spread_of_angles(angles),
        }
        usage = harness.run(_open_floor(angles) | {"port": port, "sweep": sweep})
        return angles * LINE_LENGTHS * OPEN_FLOOR_TICS / usage.cpu_seconds

    compiling = time.perf_counter()
    rate(port, 2)
    note, angles = f"a first run took {time.perf_counter() - compiling:.0f} s", harness.scaled(8000)
    return Figure(port, rate(port, angles), PORT, rate(PORT, angles), note=note)


def beside_vizdoom(harness: Harness) -> Figure:
    """The open floor under ZDoom's rules, beside ZDoom itself."""
    harness.run(_open_floor(2) | {"port": "zdoom"})
    rate, peak = _open_floor_rate(harness, harness.scaled(8000), "zdoom")
    vizdoom, tics = Vizdoom.find(), harness.scaled(200_000)
    peer = vizdoom and tics / vizdoom.cpu_seconds(_icy_room(), [{"tics": tics, **CIRCLING}])
    return Figure("vizdoom", rate, "ViZDoom", peer, peak)


USUAL: dict[str, Callable[[Harness], Figure]] = {
    "open-floor": open_floor,
    "kernel": kernel,
    "real-map": real_map,
    "live-map": real_games.live_map,
    "demos": real_games.demos,
    "slaughter": real_games.slaughter,
    "crowd": crowd,
    "scatter": scatter,
    **{port: functools.partial(beside_mbf, port) for port in BESIDE_MBF},
    "vizdoom": beside_vizdoom,
    "lomm": lomm.slopes_and_stairs,
    "batch": searching.batch,
    "search": searching.exhaustive,
}
WORKLOADS = USUAL | {
    "driver": functools.partial(driver_intake, with_store=False),
    "driver-store": functools.partial(driver_intake, with_store=True),
    "crowd-size": crowd_size,
    "sweep-size": sweep_size,
    "two-workers": two_workers,
    "two-threads": two_threads,
    "two-threads-map": two_threads_on_maps,
    "lomm-larger": lomm.larger_mesh,
    "lomm-finer": lomm.finer_mesh,
    "routes": searching.routes,
}
