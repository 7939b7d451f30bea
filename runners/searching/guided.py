"""Looking for a good input where there are too many to cover.

*Exploring* keeps a spread of different states, and makes random moves from those that have been tried least.
*Shortening* does the same, but goes first from the states that are furthest ahead of the best route at their time.
*Polishing* makes small changes to the end of the best input.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from ...sim.batch.values import NONE
from ...sim.errors import InputError
from ...sim.jit.structs import Int, Long, allocate, dtype_of, point
from ...sim.limits import MEBIBYTE
from ...sim.search.records import MOVES_IN_A_TRIAL, Archive, Cell, Finding, Move, Patch, Queue, Trial, View, Waypoint
from ...sim.search.world import Commands, SearchWorld
from .effort import Best, Effort, Workers, score_in

MOST_TRIALS, FEWEST_TRIALS = 256, 8  # These are for one round.
USUAL_GRAIN, FINEST_GRAIN = 32.0, 0.5
FEWEST_IDLE_ROUNDS = 60  # Exploring starts afresh after so many rounds without a new cell, if those are half of all.
POLISHERS, POLISHED_TICS, SPARE_TICS = 8, 160, 32
TICS_FOR_A_TRIAL = 80  # This is about the mean.
TRIALS_FOR_A_TIC_OF_ROUTE, FEWEST_SHORTENING_ROUNDS = 24, 16
ALL_EVENTS = -1


class _Archive:
    """The memory that the workers share. Only what is used of it is ever touched."""

    def __init__(self, world: SearchWorld, memory: int) -> None:
        room, self.record = 2 * world.size_in_lines + MOVES_IN_A_TRIAL * 16, allocate(Archive, 1)
        patches = memory // dtype_of(Patch).itemsize
        trials, cells = min(patches // 12 // room, MOST_TRIALS), 1 << (memory // 2048).bit_length() - 1
        if trials < FEWEST_TRIALS:
            needed = FEWEST_TRIALS * 12 * room * dtype_of(Patch).itemsize // MEBIBYTE + 1
            raise InputError(f"--memory: a guided search of this world needs at least {needed:,} MiB.")
        self.fields, self.trials, self.heaps = self.record[0], trials, allocate(Int, len(View), cells)
        self.tables = {
            "base": world.lines.copy(),
            "cells": allocate(Cell, cells),
            "slots": allocate(Int, 2 * cells),
            "queues": allocate(Queue, len(View)),
            "patches": allocate(Patch, min(patches * 3 // 4, 2**31 - 1)),
            "trails": allocate(Move, memory // 12 // dtype_of(Move).itemsize),
            "trials": allocate(Trial, trials),
            "findings": allocate(Finding, trials * MOVES_IN_A_TRIAL),
            "trial_patches": allocate(Patch, trials * room),
        }
        for name, table in self.tables.items():
            point(self.record, name, table)
        point(self.tables["queues"], "cells", self.heaps)

    def empty(self, best: Best, queues: int, route: np.ndarray, **settings: float) -> None:
        self.tables["slots"][...] = self.tables["queues"]["count"] = 0
        self.tables["route"] = route
        point(self.record, "route", route)
        point(self.record, "queues", self.tables["queues"][:queues])
        counts = dict.fromkeys(("cell_count", "trail_count", "patches_used", "patches_live", "turns", "is_full"), 0)
        for name, value in (counts | settings | {"best": best.score, "best_trail": NONE}).items():
            self.fields[name] = value

    def take_best_choices(self) -> np.ndarray | None:
        """Gives the choices of a trail that has become the best since the last call."""
        row, rows, trails = int(self.fields["best_trail"]), [], self.tables["trails"]
        self.fields["best_trail"], previous = NONE, trails["previous"]
        while row != NONE:
            rows.append(row)
            row = previous[row]
        moves = trails[rows[::-1]]
        choices = np.repeat(moves["held"], moves["tics"])
        choices[np.cumsum(moves["tics"]) - moves["tics"]] = moves["first"]
        return choices if rows else None


@dataclass
class Guided:
    workers: Workers
    commands: Commands
    most_tics: int
    memory: int
    effort: Effort
    seed: int
    is_race: bool  # Among the inputs that fit, the shortest is the best.
    has_direction: bool  # It can be told how near a state is to what is wanted.
    stops_at_first: bool
    best: Best = field(default_factory=Best)
    trials: int = 0
    unknown: int = 0

    def __post_init__(self) -> None:
        self._chance, self._world = np.random.default_rng(self.seed), self.workers.first
        self._stem, self._waypoints = allocate(Long, 0), allocate(Waypoint, 0)
        self._tried_without = 0  # This has a bit for each event that the route has been looked for without.
        self._prepare(self._world)
        self._world.call("settle")
        self._archive = _Archive(self._world, self.memory)
        self.workers.hire(self._prepare)
        for world in self.workers.worlds:
            world.give("archive", self._archive.record)

    def _prepare(self, world: SearchWorld) -> None:
        world.set_commands(self.commands)
        world.make_room(2)
        world.fields["most_tics"] = self.most_tics

    def _count_work(self) -> None:
        for world in self.workers.worlds:
            self.effort.tics += int(world.fields["tics_run"])
            self.unknown += int(world.fields["unknown_count"])
            world.fields["tics_run"] = world.fields["unknown_count"] = 0
        best = f"the best takes {self.best.score.tics:,} tics" if self.best.fits else "nothing fits yet"
        self.effort.show(f"Tried {self.trials:,} inputs, and {best}")

    def _draw(self) -> int:
        return int(self._chance.integers(1 << 30)) << 32

    def _offer(self, choices: np.ndarray) -> bool:
        """Takes the best beginning of an input, if that is better than the best so far."""
        waypoints = self._world.give("waypoints", allocate(Waypoint, len(choices)))
        self._world.give("input", choices)
        self._world.call("replay")
        score = score_in(self._world.fields["best"])
        if is_better := score < self.best.score:
            self.best, self._waypoints = Best(score, choices[: score.tics]), waypoints[: score.tics]
        return is_better

    def _begin(self, stem: np.ndarray, queues: int, route: np.ndarray, **settings: float) -> None:
        self._archive.empty(self.best, queues, route, **settings)
        self._stem = self._world.give("input", stem)
        self._world.call("begin_exploring", len(stem))

    def _run_round(self) -> bool:
        """Says whether it has found a better input."""

        def run_trials(world: SearchWorld, trials: tuple[int, int]) -> None:
            world.fields["first_trial"] = trials[0]
            world.call("run_trials", trials[1])

        self._archive.fields["best"] = self.best.score
        self._world.call("choose_trials", self._draw())
        count, parts = self._archive.trials, len(self.workers.worlds)
        self.workers.share(run_trials, [(count * part // parts, count * (part + 1) // parts) for part in range(parts)])
        self._world.call("merge_findings")
        self.trials += count
        choices = self._archive.take_best_choices()
        has_improved = choices is not None and self._offer(np.append(self._stem, choices))
        self._count_work()
        return has_improved

    @property
    def _is_over(self) -> bool:
        is_unbeatable = self.is_race and self.best.score.tics <= 1
        return self.effort.is_spent or (self.best.fits and (self.stops_at_first or is_unbeatable))

    def _polish(self) -> None:
        best, length = self.best, min(self.best.score.tics + SPARE_TICS, self.most_tics)
        if best.score.miss == math.inf or self._is_over:
            return
        choices = np.pad(best.choices, (0, length - len(best.choices)), "edge" if len(best.choices) else "constant")
        tics = self._archive.trials * TICS_FOR_A_TRIAL // POLISHERS
        reach = POLISHED_TICS if self.is_race else length

        def polish(world: SearchWorld, task: tuple[int, int]) -> Best:
            own = world.give("input", choices.copy())
            world.give("trial_input", choices.copy())
            world.fields["best"], world.fields["chance"] = best.score, task[0]
            world.call("begin_polishing", task[1])
            world.call("polish", max(tics, task[1]))
            return Best(score_in(world.fields["best"]), own)

        reaches = np.minimum(reach * 2.0 ** -self._chance.integers(0, 4, POLISHERS), best.score.tics).astype(int)
        tasks = [(self._draw(), min(best.score.tics - int(one), length - 1)) for one in reaches]
        found = min(self.workers.share(polish, tasks), key=lambda one: one.score)
        if found.score < best.score:
            self._offer(found.choices)
        self._count_work()

    def _explore(self, grain: float) -> None:
        """Goes on until a race has an answer, or the archive is full or has stopped growing."""
        fields, rounds, last_growth, cells = self._archive.fields, 0, 0, 0
        self._begin(np.zeros(0, np.int64), len(View) - (not self.has_direction), allocate(Waypoint, 0), grain=grain)
        while not (self._is_over or fields["is_full"] or (self.is_race and self.best.fits)):
            self._run_round()
            self._polish()
            rounds += 1
            if fields["cell_count"] > cells:
                last_growth, cells = rounds, fields["cell_count"]
            if rounds - last_growth > max(FEWEST_IDLE_ROUNDS, last_growth):
                break

    def _event_to_skip(self) -> int:
        """Gives one of the route's events that it may not need, or 0. Each is given once."""
        untried = int(self._waypoints["events"][-1]) & ~self._tried_without
        events = [1 << bit for bit in range(untried.bit_length()) if untried >> bit & 1]
        event = events[self._chance.integers(len(events))] if events else 0
        self._tried_without |= event
        return event

    def _shorten(self, number: int) -> None:
        """Looks for a quicker way along the route, from its start or from part of the way."""
        waypoints, tics = self._waypoints, self.best.score.tics
        route = waypoints[np.lexsort([-waypoints["tics"], waypoints["square"]])]
        is_repeat = (route["square"][1:] == route["square"][:-1]) & (route["events"][1:] == route["events"][:-1])
        skipped = self._event_to_skip() if number % 3 == 2 else 0
        first = int(self._chance.integers(tics)) if number % 3 == 1 else 0
        self._begin(
            self.best.choices[:first],
            1,
            route[np.append(True, ~is_repeat)],
            grain=USUAL_GRAIN,
            needed_events=ALL_EVENTS & ~skipped,
            greed=self._chance.uniform(1.2, 2.5),
            patience=2 ** self._chance.uniform(-1, 2),
        )
        for _ in range(
            max((tics - first) * TRIALS_FOR_A_TIC_OF_ROUTE // self._archive.trials, FEWEST_SHORTENING_ROUNDS)
        ):
            if self._is_over or self._archive.fields["is_full"] or self._run_round():
                break

    def run(self) -> None:
        earlier, self.best, grain, passes = self.best, Best(), USUAL_GRAIN, 0
        self._offer(earlier.choices)
        while not self._is_over:
            if self.is_race and self.best.fits:
                self._shorten(passes)
                self._polish()
                passes += 1
            else:
                self._explore(grain)
                is_small = not self._archive.fields["is_full"] and grain > FINEST_GRAIN
                grain = grain / 2 if is_small else USUAL_GRAIN
