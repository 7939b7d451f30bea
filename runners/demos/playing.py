"""Playing demos, in this process or on Ray, and finding which options they depend on."""

import functools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...scenarios.files import InputFiles
from ...scenarios.overrides import plain
from ...sim.batch.threads import on_threads, thread_count, usable_cores
from ...sim.doom.api import OPTIONS, LoadedMaps, PlayedLevel, Playthrough, Settings, port_named, prepare_game
from ...sim.errors import InputError
from ..execution.choices import Choices
from ..execution.driver import Stopwatch, ray_is_sooner
from ..execution.on_ray import mapped_on_ray, unless_ray_is_unavailable
from .games import GameFiles, check_files, settings_of, with_iwad

PathLike = str | os.PathLike[str]
TASKS_FOR_A_WORKER = 8  # Each task unpacks the WADs, so it plays several demos if there are many.


class Moment(NamedTuple):
    """A tic of a demo. `level` counts the levels that were loaded before this one, and tic 0 is the load."""

    level: int
    tic: int


@dataclass(frozen=True)
class PlayedDemo:
    """What happened in one demo.

    Attributes
    ----------
    demo : str
        Its path, or the name of its lump.
    port : str or None
    levels : list of PlayedLevel
        Each has `map`, `tics`, `ending`, `kills`, `items`, `secrets`, the three totals and `first_command`.
    flags : dict or None
        If they were asked for, every on/off option of the port has the `level` and `tic` at which flipping it first
        changes the game, or None if it never does.
    problem : str or None
        Why the demo could not be followed to its end. `levels` then has those that were played.
    caveats : list of str
    iwad : str or None
        The IWAD that it was played with.
    """

    demo: str
    port: str | None = None
    levels: list[PlayedLevel] = field(default_factory=list)
    flags: dict[str, Moment | None] | None = None
    problem: str | None = None
    caveats: list[str] = field(default_factory=list)
    iwad: str | None = None


@dataclass(frozen=True)
class Manner:
    flags: bool = False  # Each demo is played again with each of its options flipped.
    vector: bool = True


def _first_difference(usual: Sequence[tuple[PlayedLevel, np.ndarray]], other: Playthrough) -> Moment | None:
    """A level that only one of the two games loads differs from its tic 0."""
    number = 0
    try:
        for played, theirs, _ in other.levels():
            if number == len(usual) or played.map != usual[number][0].map:
                return Moment(number, 0)
            ours = usual[number][1]
            shared = min(len(ours), len(theirs))
            tic = int(np.append(ours[:shared] != theirs[:shared], True).argmax())
            if tic < max(len(ours), len(theirs)):
                return Moment(number, tic)
            number += 1
    except InputError:  # It has gone on to a level that cannot be played, which the usual game did not.
        return Moment(number, 0)
    return Moment(number, 0) if number < len(usual) else None


def _flags(
    settings: Settings, files: InputFiles, usual: Sequence[tuple[PlayedLevel, np.ndarray]], manner: Manner
) -> dict[str, Moment | None]:
    port, flags = port_named(str(settings.port)), {}
    for name, value in (port.defaults() | settings.options).items():
        if OPTIONS[name].is_switch:
            flipped = settings.model_copy(update={"options": settings.options | {name: not value}})
            game = Playthrough(flipped, files, vector=manner.vector, has_checksums=True)
            flags[name] = _first_difference(usual, game) if port.options[name].has_effect else None
    return flags


def _play(given: GameFiles, files: InputFiles, loaded: LoadedMaps, manner: Manner, demo: str) -> PlayedDemo:
    port, iwad, levels, notes = None, None, [], []
    try:
        settings = settings_of(demo, given, files, notes)
        port, iwad = port_named(str(settings.port)).name, with_iwad(demo, given, files).iwad
        game = Playthrough(settings, files, vector=manner.vector, has_checksums=manner.flags, loaded=loaded)
        for level in game.levels():
            levels.append((level.played, level.checksums))
            notes += level.notes
        found, problem = _flags(settings, files, levels, manner) if manner.flags else None, None
    except InputError as error:
        found, problem = None, str(error).removeprefix(f"{demo}: ")
    return PlayedDemo(demo, port, [played for played, _ in levels], found, problem, list(dict.fromkeys(notes)), iwad)


def _play_all(files: InputFiles, manner: Manner, demos: Iterable[tuple[str, GameFiles]]) -> list[PlayedDemo]:
    loaded: LoadedMaps = {}
    return [_play(given, files, loaded, manner, demo) for demo, given in demos]


def _on_ray(
    demos: list[str], given: GameFiles, files: InputFiles, choices: Choices, manner: Manner
) -> Iterator[PlayedDemo]:
    """Files are found and read here, so that the workers need none of them."""
    readable, refused = [], {}
    for demo in demos:
        try:
            found = with_iwad(demo, given, files)
            settings_of(demo, found, files, [])
            readable.append((demo, found))
        except InputError:
            refused[demo] = _play(given, files, {}, Manner(), demo)
    size = max(len(readable) // (TASKS_FOR_A_WORKER * (choices.workers or usable_cores())), 1)
    tasks = [readable[first : first + size] for first in range(0, len(readable), size)]
    results = mapped_on_ray(functools.partial(_play_all, files, manner), tasks, choices) if tasks else []
    played = refused | {one.demo: one for some in results for one in some}
    return (played[demo] for demo in demos)


def _demos_in(paths: Iterable[PathLike]) -> list[str]:
    demos = []
    for path in map(Path, paths):
        found = sorted(one for one in path.rglob("*") if one.suffix.lower() == ".lmp") if path.is_dir() else [path]
        if not found:
            raise InputError(f"{path}: there is no .lmp file in this folder.")
        demos += map(str, found)
    return demos


def played_demos(demos: Iterable[PathLike], given: GameFiles, choices: Choices, manner: Manner) -> Iterator[PlayedDemo]:
    """`auto` begins in this process, and moves to Ray when the demos played so far show that it will pay."""
    waiting, files = _demos_in(demos), InputFiles(Path())
    check_files(given, files)
    prepare_game()
    done, watch, workers = 0, Stopwatch(), choices.workers or usable_cores()
    threads = min(workers, thread_count())
    may_use_ray, play_one = choices.runner != "local", functools.partial(_play, given, files, {}, manner)
    while left := len(waiting) - done:
        seconds_left = watch.seconds * left / done if done else 0
        if may_use_ray and (choices.insists_on_ray or ray_is_sooner(seconds_left, left, workers, watch.busy_cores)):
            with unless_ray_is_unavailable(choices):
                yield from _on_ray(waiting[done:], given, files, choices, manner)
                return
            may_use_ray = False
        some = waiting[done : done + TASKS_FOR_A_WORKER * threads]
        yield from on_threads(play_one, some, threads)
        done += len(some)


def play(
    demos: PathLike | Iterable[PathLike],
    *,
    iwad: PathLike | None = None,
    files: Iterable[PathLike] = (),
    deh: Iterable[PathLike] = (),
    complevel: int | None = None,
    overrides: Mapping[str, Any] | None = None,
    flags: bool = False,
    runner: str = "auto",
    workers: int | None = None,
    address: str | None = None,
    vector: bool = True,
) -> list[PlayedDemo]:
    """Follows whole demos, through deaths, intermissions and later levels, as `mobjsim play` does.

    Parameters
    ----------
    demos
        Files, folders of `.lmp` files, or names of lumps such as ``"DEMO1"``.
    iwad
        Left out, it is looked for in the usual places.
    files, deh
        PWADs and DeHackEd patches, in load order.
    complevel
        2, 3 or 4, for Doom demos. Left out, it comes from a demo's footer or from the IWAD.
    overrides
        Settings that replace those of the header, such as ``{"options.comp_stairs": True}``.
    flags
        Also find the first tic at which flipping each on/off option changes each demo.
    runner, workers, address, vector
        These are as for `run`.

    Returns
    -------
    list of PlayedDemo
        A demo that cannot be followed has a `problem`, and does not stop the others.

    Raises
    ------
    InputError
        If a WAD, a patch or a folder cannot be used.
    """

    def listed(paths: PathLike | Iterable[PathLike]) -> tuple[str, ...]:
        return tuple(os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths))

    chosen = os.fspath(iwad) if iwad else None
    given = GameFiles(chosen, listed(files), listed(deh), complevel, plain(dict(overrides or {})))
    return list(played_demos(listed(demos), given, Choices(None, runner, workers, address), Manner(flags, vector)))
