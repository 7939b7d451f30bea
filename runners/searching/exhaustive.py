"""Covering every sequence, in passes that go ever deeper.

The early passes cost little beside the last. They find the shortest answers first, and they measure how fast the work
grows with the depth, which merging equal states makes impossible to know beforehand.
"""

import functools
import itertools
import math
import operator
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ...sim.errors import InputError
from ...sim.jit.structs import Long, allocate
from ...sim.limits import MEBIBYTE
from ...sim.search.records import Frame
from ...sim.search.world import LINE_BYTES, Commands, SearchWorld
from .choices import all_choices
from .effort import Best, Effort, Workers, score_in

SEEN_STATES = 1 << 20  # Each worker remembers so many, in 8 bytes each.
PROBING_TICS = 200_000  # The cost of the whole search is estimated once a pass has run so many tics.
PROBING_SECONDS = 2.0  # Where tics are dear and there is no budget, it is estimated after so long.
PASS_GROWTH = 8  # A pass is meant to cost at least so many times as much as the one before.
TICS_WORTH_SHARING = 2_000_000
LEAST_GROWTH_TO_SHARE = 2.0  # Workers do not see each other's states, which matters where nearly all of them merge.
MOST_BRANCHES, TICS_IN_A_BRANCH = 4096, 20_000  # A branch should be worth the cost of starting it.
SECONDS_IN_A_CALL = 0.03
_NO_CHOICES = np.zeros(0, np.int64)


@dataclass
class Covered:
    """What a pass, or one branch of it, has done."""

    best: Best
    sequences: int = 0
    tics: int = 0
    unknown: int = 0
    overflow: int = 0
    is_whole: bool = False


@dataclass
class Exhaustive:
    workers: Workers
    commands: Commands
    most_tics: int
    memory: int
    effort: Effort
    is_settled: Callable[[Best], bool]  # It says whether no longer input can be better.
    is_enough: Callable[[Best], bool]
    best: Best = field(default_factory=Best)
    depth: int = 0  # Every sequence of up to so many tics has been covered.
    sequences: int = 0
    unknown: int = 0

    def __post_init__(self) -> None:
        self._choices, self._salts = all_choices(self.commands), itertools.count(1)
        self._passes: list[tuple[int, int]] = [(0, 1)]  # These are the depth and the tics of each.
        self._seconds, self._live_tics, self._thread = 0.0, 0, threading.current_thread()
        size = self.workers.first.size_in_lines * LINE_BYTES + 1024
        self._deepest = min(self.most_tics, (self.memory // self.workers.count - 8 * SEEN_STATES) // size - 1)
        if self._deepest < 1:
            needed = self.workers.count * (8 * SEEN_STATES + 2 * size) // MEBIBYTE + 1
            raise InputError(f"--memory: {self.workers.count} workers need at least {needed:,} MiB.")
        self._prepare(self.workers.first)

    def _prepare(self, world: SearchWorld) -> None:
        world.set_commands(self.commands)
        world.make_room(self._deepest + 1)
        world.give("choices", self._choices)
        world.give("seen", allocate(Long, SEEN_STATES))

    @property
    def is_complete(self) -> bool:
        return self.depth == self.most_tics

    @property
    def is_over(self) -> bool:
        return self.is_complete or self.is_enough(self.best) or self.effort.is_spent

    @property
    def fits_in_memory(self) -> bool:
        return self._deepest == self.most_tics

    @property
    def _growth(self) -> float:
        """Gives the factor by which one more tic of depth has lately multiplied the work."""
        if len(self._passes) < 3:
            return len(self._choices)
        (shallower, fewer), (deeper, more) = self._passes[-2:]
        return min(max(more / fewer, 1) ** (1 / (deeper - shallower)), max(len(self._choices), 2))

    def tics_needed(self, depth: int) -> float:
        """Estimates the tics of one pass. Where nearly all states merge, the work grows as a power of the depth."""
        (shallower, fewer), (deeper, more) = [self._passes[0], *self._passes][-2:]
        exponent = (depth - deeper) * math.log(self._growth)
        if shallower > 0 and self._growth < LEAST_GROWTH_TO_SHARE:
            exponent = max(math.log(more / fewer) / math.log(deeper / shallower), 1) * math.log(depth / deeper)
        return more * math.exp(min(exponent, 600))

    @property
    def _rate(self) -> float:
        """Gives the tics that one worker runs in a second."""
        return sum(tics for _, tics in self._passes) / max(self._seconds, 1e-3)

    def seconds_needed(self) -> float:
        """Estimates the time to cover everything, from the passes so far."""
        workers = self.workers.count if self._growth >= LEAST_GROWTH_TO_SHARE else 1
        return self.tics_needed(self.most_tics) / self._rate / workers

    def _cover(self, world: SearchWorld, depth: int, best: Best, budget: float, prefix: np.ndarray) -> Covered:
        covered, fields = Covered(best), world.fields
        if self.effort.is_out_of_time:
            return covered
        frames, choices = (
            world.give("frames", allocate(Frame, depth + 1)),
            world.give("best_input", allocate(Long, depth)),
        )
        world.give("prefix", prefix)
        fields["most_tics"], fields["best"], fields["salt"] = depth, best.score, next(self._salts)
        fields["tics_run"] = fields["unknown_count"] = fields["branch_count"] = 0
        world.call("begin_covering")
        tics_in_a_call = max(self._rate * SECONDS_IN_A_CALL, 1)
        try:
            while not (covered.is_whole or fields["overflow"] or self.effort.is_out_of_time or covered.tics >= budget):
                before = time.perf_counter()
                covered.is_whole = not world.call(
                    "cover", int(min(tics_in_a_call, math.ceil(min(budget, 2**62)) - covered.tics))
                )
                self._live_tics += int(fields["tics_run"]) - covered.tics
                covered.tics = int(fields["tics_run"])
                tics_in_a_call *= min(SECONDS_IN_A_CALL / max(time.perf_counter() - before, 1e-9), 16)
                tics_in_a_call = max(tics_in_a_call, 1)
                self._show(depth)
        except KeyboardInterrupt:
            self.effort.is_interrupted = True
        score = score_in(fields["best"])
        covered.best = best.or_better(Best(score, choices[: score.tics].copy()))
        covered.unknown, covered.overflow = int(fields["unknown_count"]), int(fields["overflow"])
        for closed in frames["closed"].tolist():
            covered.sequences = covered.sequences * len(self._choices) + closed
        return covered

    def _show(self, depth: int) -> None:
        if threading.current_thread() is self._thread:
            share = min(self._live_tics / self.tics_needed(depth), 0.99)
            self.effort.show(f"Covering {depth} of {self.most_tics} tics: about {share:.0%}")

    def _cover_in_branches(self, depth: int, budget: float) -> list[Covered]:
        """How the sequences are divided does not depend on the workers, so neither does the result."""
        wanted = min(self.tics_needed(depth) / TICS_IN_A_BRANCH, MOST_BRANCHES)
        split = min(max(math.floor(math.log(wanted, max(len(self._choices), 2))), 1), depth - 1)
        world = self.workers.first
        branches = world.give("branches", allocate(Long, len(self._choices) ** split * split)).reshape(-1, split)
        stem = self._cover(world, split, self.best, math.inf, _NO_CHOICES)
        stem.sequences *= len(self._choices) ** (depth - split)
        branches = branches[: world.fields["branch_count"] * stem.is_whole * (not stem.overflow)]
        world.give("branches", _NO_CHOICES)
        self.workers.hire(self._prepare)
        share = budget / max(len(branches), 1) * (1 if self.tics_needed(depth) > budget else math.inf)
        parts = self.workers.share(
            lambda world, prefix: self._cover(world, depth, stem.best, share, prefix),
            list(branches),
            lambda: self._show(depth),
        )
        return [stem, *parts]

    def _run_pass(self, depth: int) -> None:
        budget, before, self._live_tics = max(self.effort.budget - self.effort.tics, 1), time.thread_time(), 0
        is_shared = self.tics_needed(depth) > TICS_WORTH_SHARING and self._growth >= LEAST_GROWTH_TO_SHARE and depth > 1
        if is_shared:
            parts = self._cover_in_branches(depth, budget)
        else:
            parts = [self._cover(self.workers.first, depth, self.best, budget, _NO_CHOICES)]
        if overflow := functools.reduce(operator.or_, (part.overflow for part in parts)):
            for world in self.workers.worlds:
                world.grow(overflow)
                self._prepare(world)
            return

        self.best = functools.reduce(Best.or_better, (part.best for part in parts))
        self.sequences = max(self.sequences, sum(part.sequences for part in parts))
        self.unknown += sum(part.unknown for part in parts)
        self.effort.tics += (tics := sum(part.tics for part in parts))
        if all(part.is_whole for part in parts):
            self.depth = self.most_tics if self.is_settled(self.best) else depth
            self._passes.append((depth, max(tics, 1)))
            self._seconds += time.thread_time() - before
        else:
            self._deepest = self.depth

    def _next_depth(self) -> int:
        depth, tics = self.depth + 1, self._passes[-1][1]
        while depth < min(2 * self.depth, self._deepest) and self.tics_needed(depth) < PASS_GROWTH * tics / 2:
            depth += 1
        return depth

    def _can_go_on(self) -> bool:
        return self.depth < self._deepest and not self.is_over

    def probe(self) -> None:
        """Runs the passes that take next to no time."""
        while self._can_go_on() and self.tics_needed(depth := self._next_depth()) <= TICS_WORTH_SHARING:
            is_slow = self.effort.budget == math.inf and self._seconds * self._growth > PROBING_SECONDS
            if self._passes[-1][1] >= PROBING_TICS or is_slow:
                break
            self._run_pass(depth)

    def finish(self) -> None:
        while self._can_go_on():
            self._run_pass(self._next_depth())
