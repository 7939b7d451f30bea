"""What P_SpawnMapThing makes of a map's things in the whole game, before it looks their kinds up."""

from dataclasses import replace

import numpy as np

from ..formats.things import HELPER, SKILL_BITS
from ..level.loading import LoadedLevel
from .build_game import place_in_game

ONLY_COMMERCIAL = (*range(64, 70), 71, 84, 88, 89)
BOOM_STARTS = range(4001, 4005)
FIRST_MUSIC_CHANGER, LAST_MUSIC_CHANGER = 14100, 14164
EVERY_SKILL = sum(SKILL_BITS.values())


def with_game_things(level: LoadedLevel, dogs: int) -> LoadedLevel:
    things = level.things.copy()
    types = things["type"]
    is_episodic = not place_in_game(level).get("is_commercial")
    types[np.isin(types, BOOM_STARTS) | (np.isin(types, ONLY_COMMERCIAL) & is_episodic)] = 0
    types[(types >= FIRST_MUSIC_CHANGER) & (types <= LAST_MUSIC_CHANGER)] = LAST_MUSIC_CHANGER
    for player in range(2, 2 + dogs):
        for index in np.flatnonzero(types == player)[:1]:
            types[index], things["is_friend"][index], things["skills"][index] = HELPER, True, EVERY_SKILL
    return replace(level, things=things)
