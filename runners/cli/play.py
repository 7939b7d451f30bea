"""`mobjsim play`."""

import dataclasses
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...sim.errors import some_of
from .options import Address, Iwad, Json, Runner, Vector, Workers, overrides_in
from .output import BAD_INPUT, finish, print_table, printable, say

if TYPE_CHECKING:
    from ..demos.playing import PlayedDemo

TICS_IN_A_SECOND = 35


def _clock(tics: int) -> str:
    """Writes a time as speedrunners do."""
    minutes, rest = divmod(tics, 60 * TICS_IN_A_SECOND)
    return f"{minutes}:{rest / TICS_IN_A_SECOND:05.2f}"


def _as_json(played: "PlayedDemo") -> dict[str, Any]:
    row = {
        "demo": played.demo,
        "port": played.port,
        "iwad": played.iwad,
        "levels": list(map(dataclasses.asdict, played.levels)),
    }
    if played.flags is not None:
        row["flags"] = {name: moment and moment._asdict() for name, moment in played.flags.items()}
    return row | ({"problem": played.problem} if played.problem else {})


def _print_flags(played: "PlayedDemo") -> None:
    flags = played.flags or {}
    acting = sorted((moment, name) for name, moment in flags.items() if moment)
    maps = [one.map for one in played.levels] + [None]
    if acting:
        rows = [[name, level, maps[level], tic] for (level, tic), name in acting]
        print_table(["option", "level", "map", "tic"], rows, "Flipping one of these changes the game, from this tic:")
    others = f"the other {len(flags) - len(acting)}" if acting else f"any of the {len(flags)}"
    print(f"It does not depend on {others} on/off options of {played.port}.\n")


def _print_demo(played: "PlayedDemo") -> None:
    rows = [
        [
            *(number, one.map, one.tics, _clock(one.tics)),
            *(f"{one.kills}/{one.total_kills}", f"{one.items}/{one.total_items}", f"{one.secrets}/{one.total_secrets}"),
            one.ending,
        ]
        for number, one in enumerate(played.levels)
    ]
    if rows:
        header = ["level", "map", "tics", "time", "kills", "items", "secrets", "ending"]
        print_table(header, rows, f"{played.demo} ({played.port}, with {Path(played.iwad or '').name})")
    if played.flags is not None:
        _print_flags(played)


def _print_exits(played: "list[PlayedDemo]") -> None:
    others = [one.demo for one in played if not any(level.ending.endswith("exit") for level in one.levels)]
    sequel = f" No exit is reached in {some_of(others)}." if others else ""
    print(printable(f"An exit is reached in {len(played) - len(others):,} of {len(played):,} demos.{sequel}"))


def command(
    demos: Annotated[list[str], typer.Argument(metavar="DEMO...", help="Files, folders, or lumps such as DEMO1.")],
    iwad: Iwad = None,
    wads: Annotated[list[str] | None, typer.Option("--file", metavar="WAD", help="A PWAD, in load order.")] = None,
    patches: Annotated[list[str] | None, typer.Option("--deh", metavar="FILE", help="A DeHackEd patch.")] = None,
    complevel: Annotated[int | None, typer.Option(metavar="N", help="2, 3 or 4, for Doom's own demos.")] = None,
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Replace a setting of the header.")
    ] = None,
    flags: Annotated[bool, typer.Option("--flags", help="Find which options each demo depends on.")] = False,
    runner: Runner = "auto",
    workers: Workers = None,
    address: Address = None,
    vector: Vector = True,
    as_json: Json = False,
) -> None:
    """Follow whole demos, and give each level's time, kills, items and secrets. Exit status 2 if any is refused."""
    from ..demos.games import GameFiles
    from ..demos.playing import Manner, played_demos
    from ..execution.choices import Choices

    given = GameFiles(iwad, tuple(wads or ()), tuple(patches or ()), complevel, overrides_in(assignments))
    played = []
    for one in played_demos(demos, given, Choices(None, runner, workers, address), Manner(flags, vector)):
        played.append(one)
        if not as_json:
            _print_demo(one)
        if one.problem:
            say(f"Error: {one.demo}: {one.problem}")
    if len(played) > 1 and not as_json:
        _print_exits(played)
    finish({"demos": list(map(_as_json, played))}, [caveat for one in played for caveat in one.caveats], as_json)
    raise typer.Exit(BAD_INPUT if any(one.problem for one in played) else 0)
