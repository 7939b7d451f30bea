"""A choice is one tic's command, packed into a number for the kernels."""

import math
from collections.abc import Iterable

import numpy as np

from ...sim.search.records import PLACE_BITS, PLACE_MASK
from ...sim.search.world import STICKS, Commands, SearchWorld
from ..common.continuing import Steps, joined


def count_of(commands: Commands) -> int:
    return math.prod(commands.counts)


def all_choices(commands: Commands) -> np.ndarray:
    """Of equally good answers the earliest is given, so the plainest commands come first, and running before those."""
    forward, side, turn = (np.array(getattr(commands, name)) for name in STICKS)
    orders = [
        np.argsort(-forward, kind="stable"),
        *(np.argsort(np.abs(values), kind="stable") for values in (side, turn)),
        np.arange(commands.counts[-1]),
    ]
    places = np.meshgrid(*(order.astype(np.int64) for order in orders), indexing="ij")
    return np.sum([place.ravel() << PLACE_BITS * key for key, place in enumerate(places)], axis=0)


def steps_of(choices: Iterable[int], commands: Commands, world: SearchWorld) -> Steps:
    steps = []
    for choice in choices:
        *places, button = (int(choice) >> PLACE_BITS * key & PLACE_MASK for key in range(len(commands.counts)))
        command = {name: getattr(commands, name)[place] for name, place in zip(STICKS, places, strict=True)}
        steps.append({"tics": 1} | world.as_step(command | ({commands.buttons[button - 1]: 1} if button else {})))
    return joined(steps)
