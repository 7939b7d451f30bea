"""The search for the point of least misfit. Evolution needs no gradient, so it copes with whole numbers and cliffs."""

import itertools
from typing import Any

import numpy as np
from scipy.optimize import differential_evolution

from ...sim.errors import InputError
from .residuals import FINEST, Residuals

MOST_TRIED_IN_FULL = 8192
FIRST_SAMPLE, POPULATION_FOR_A_KEY, MOST_GENERATIONS = 2048, 24, 300
# A quick strategy, and then slower and wider ones for as long as the residuals are more than noise.
STRATEGIES = ("randtobest1bin", "rand1bin", "rand1bin")


def _evolve(misfit: Residuals, guess: np.ndarray, free: list[int], attempt: int) -> None:
    """Varies the free columns of the guess."""
    chosen = [misfit.unknowns[column] for column in free]
    lows, highs, is_whole = np.array([(one.low, one.high, one.is_whole) for one in chosen]).reshape(-1, 3).T

    def costs(numbers: np.ndarray) -> np.ndarray:
        points = np.tile(guess, (len(numbers), 1))
        points[:, free] = numbers
        return misfit.costs(points)

    if is_whole.all() and (highs - lows + 1).prod() <= MOST_TRIED_IN_FULL:
        if attempt == 0:
            costs(np.array(list(itertools.product(*map(np.arange, lows, highs + 1)))))
        return
    rng = np.random.default_rng(attempt)
    sample = rng.uniform(lows - is_whole / 2, highs + is_whole / 2, (FIRST_SAMPLE, len(free)))
    sample = np.vstack([guess[free], np.where(is_whole, sample.round(), sample).clip(lows, highs)])
    first_costs = costs(sample)
    choices: Any = {
        "init": sample[np.argsort(first_costs, kind="stable")[: POPULATION_FOR_A_KEY * (len(free) + 1)]],
        "strategy": STRATEGIES[attempt],
        "recombination": 0.9,
        "integrality": is_whole > 0,
        "rng": rng,
        "maxiter": MOST_GENERATIONS,
        "tol": 1e-5,
        "atol": (FINEST * misfit.extent) ** 2,
        "vectorized": True,
        "updating": "deferred",
        "polish": False,
    }
    if np.isfinite(first_costs).any():
        differential_evolution(lambda numbers: costs(numbers.T), list(zip(lows, highs, strict=True)), **choices)


def search(misfits: list[Residuals]) -> Residuals:
    """Searches each of the misfits, and gives the one that fits best. Each set of choices has its own search."""
    unknowns = misfits[0].unknowns
    free = [column for column, one in enumerate(unknowns) if not one.choices]
    guesses = list(itertools.product(*(range(len(one.choices)) or [one.guess] for one in unknowns)))
    best = misfits[0]
    for attempt in range(len(STRATEGIES)):
        for misfit, guess in itertools.product(misfits, guesses):
            _evolve(misfit, np.array(guess, float), free, attempt)
        best = min(misfits, key=lambda misfit: misfit.least_cost)
        if best.least_cost == np.inf:
            raise best.refusal or InputError(
                "the mobj does not last as long as the recording, whatever the settings: it is removed, or its run "
                "ends early. The column ending of mobjsim run says why."
            )
        if not best.has_pattern():
            break
    return best
