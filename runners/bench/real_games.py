"""The workloads on real maps as they are, and in real fights."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...results import open_results
from ...sim.doom.api import read_demo, read_files
from ..demos.playing import play
from ..engines.dsda import find_iwad
from ..engines.maps import Control, Strip, strip_map, wad_of
from .harness import Figure, Harness
from .inputs import DSDA, PLAYER, PORT, REAL_MAP_TICS, REAL_MAPS, spread_of_angles, wandering

DEMOS, DEMO_IWADS = ("DEMO1", "DEMO2", "DEMO3", "DEMO4"), ("freedoom1.wad", "freedoom2.wad")
# These are the imp, the demon, the shotgun guy, the cacodemon, the hell knight, the revenant and the arachnotron.
ARMY = (3001, 3001, 3001, 3002, 9, 3005, 69, 66, 68)
TOUGH_PLAYER = b"Patch File for DeHackEd v3.0\n\nMisc 0\nInitial Health = 1000000000\n"


def _wandering_and_using(tics: int) -> list[dict[str, int]]:
    return [step | {"use": number % 2 == 1} for number, step in enumerate(wandering(tics))]


def live_map(harness: Harness) -> Figure:
    """36,000 worlds of a player who wanders and uses, on three of Freedoom's maps with all but their monsters."""
    if not (iwad := find_iwad()):
        return Figure("live-map", None, DSDA, None, note="freedoom2.wad is missing")
    sweep = {"map.name": list(REAL_MAPS), "mobjs.runner.angle": spread_of_angles(harness.scaled(12_000))}
    runner = {"kind": "player", "input": _wandering_and_using(REAL_MAP_TICS)}
    scenario = {"port": PORT, "tics": REAL_MAP_TICS, "map": {"wad": str(iwad)}, "mobjs": {"runner": runner}}
    harness.run(scenario | {"tics": 1, "map": {"wad": str(iwad), "name": REAL_MAPS[0]}})
    usage, peer = harness.run(scenario | {"sweep": sweep}, keeps_rows=True), None
    tics = int(open_results(harness.out).outcomes()["last_tic"].to_numpy().sum())
    if dsda := harness.dsda:
        steps = _wandering_and_using(peer_tics := harness.scaled(50_000))
        seconds = sum(dsda.cpu_seconds(PORT, None, steps, map=int(name[3:]), no_monsters=1) for name in REAL_MAPS)
        peer = len(REAL_MAPS) * peer_tics / seconds
    return Figure("live-map", tics / usage.cpu_seconds, DSDA, peer, usage.peak_bytes, "tics of a whole world")


def _peer_seconds(harness: Harness, iwads: Sequence[Path]) -> float | None:
    if not harness.dsda:
        return None
    seconds, rounds = 0.0, harness.scaled(5)
    for iwad in iwads:
        contents, dsda = read_files((iwad.name, iwad.read_bytes())), replace(harness.dsda, iwad=iwad)
        demos = [read_demo(contents.texts(name)[-1][1], None) for name in DEMOS]
        seconds += sum(dsda.cpu_seconds_of_demo(demo) for demo in demos * rounds) / rounds
    return seconds


def demos(harness: Harness) -> Figure:
    """Freedoom's eight demos, 200 times each."""
    iwads = [iwad for name in DEMO_IWADS if (iwad := find_iwad([name]))]
    if len(iwads) < len(DEMO_IWADS):
        return Figure("demos", None, DSDA, None, note="Freedoom is missing")
    repeats = harness.scaled(200)
    harness.command("play", DEMOS[0], "--iwad", iwads[0])
    usages = [harness.command("play", *DEMOS * repeats, "--iwad", iwad, *harness.ONE_CORE) for iwad in iwads]
    tics = sum(level.tics for iwad in iwads for demo in play(DEMOS, iwad=iwad) for level in demo.levels)
    rate, seconds = tics * repeats / sum(usage.cpu_seconds for usage in usages), _peer_seconds(harness, iwads)
    return Figure("demos", rate, DSDA, seconds and tics / seconds, usages[-1].peak_bytes, "tics of a whole world")


def _battlefield(abreast: int) -> bytes:
    spacing, chance, strips = 144, random.Random(0), 8
    width = -(-(abreast + 2) * spacing // strips)
    lengths = (0, 160, 0, 50) * (strips // 4)
    floors = [Strip(width, special=0x100, controls=[Control(223, one)]) if one else Strip(width) for one in lengths]
    places = [spacing * place - spacing * (abreast - 1) // 2 for place in range(abreast)]
    army = [(x, y, chance.choice(ARMY)) for x in places for y in places if max(abs(x), abs(y)) > 2 * spacing]
    return wad_of(strip_map(floors, width * strips, [(0, 0, PLAYER), *army]) | {"DEHACKED": TOUGH_PLAYER})


def slaughter(harness: Harness) -> Figure:
    """About 4,000 monsters on a field of ice and mud. One shot wakes them all, and they fight."""
    wad, tics = _battlefield(64), harness.scaled(10_000)
    (harness.folder / "field.wad").write_bytes(wad)
    steps = [{"tics": 20}, {"tics": 1, "fire": True}, {"tics": tics}]
    scenario = {
        "port": PORT,
        "game": True,
        "map": {"wad": "field.wad"},
        "mobjs": {"player": {"kind": "player", "input": steps}},
    }
    harness.run(scenario | {"tics": 1})
    usage = harness.run(scenario | {"tics": tics + 21})
    peer = harness.dsda and (tics + 21) / harness.dsda.cpu_seconds(PORT, wad, steps)
    return Figure("slaughter", (tics + 21) / usage.cpu_seconds, DSDA, peer, usage.peak_bytes, "tics of a whole world")
