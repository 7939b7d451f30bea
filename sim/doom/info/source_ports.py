"""How the later source ports change the games' kinds."""

from dataclasses import replace

from ..state.flags import MIF_PASSMOBJ
from .doom import BOOM_KINDS
from .kinds import KindFacts
from .raven import HERETIC_KINDS

PASSING_KINDS = {
    name: replace(facts, intflags=MIF_PASSMOBJ * (facts.is_player or facts.is_monster), feels_wind=facts.is_player)
    for name, facts in BOOM_KINDS.items()
}
PASSING_KINDS["barrel"] = replace(BOOM_KINDS["barrel"], has_flat_blasts=True)

# These are the heights of solid scenery in ZDoom 2.8.1's DECORATE, and the `correct_height` of Eternity 4.06.00's EDF.
_HEIGHTS = {
    "commander_keen": (72, 51),
    "tall_techno_lamp": (80, 74),
    "short_techno_lamp": (60, 54),
    "floor_lamp": (48, 44),
    "tall_green_pillar": (52, 48),
    "short_green_pillar": (40, 34),
    "tall_red_pillar": (52, 48),
    "short_red_pillar": (40, 34),
    "skull_pillar": (40, 44),
    "heart_pillar": (40, 40),
    "evil_eye": (54, 50),
    "floating_skull": (26, 48),
    "burnt_tree": (56, 62),
    "tall_blue_torch": (68, 82),
    "tall_green_torch": (68, 82),
    "tall_red_torch": (68, 82),
    "short_blue_torch": (37, 64),
    "short_green_torch": (37, 64),
    "short_red_torch": (37, 64),
    "stalagmite": (40, 47),
    "techno_pillar": (128, 120),
    "candelabra": (60, 54),
    "hanging_one_legged": (84, 79),
    "hanging_legs": (68, 64),
    "skull_kebab": (64, 60),
    "skull_on_pole": (56, 54),
    "skull_pile": (42, 40),
    "impaled_human": (64, 64),
    "twitching_impaled_human": (64, 64),
    "big_tree": (108, 124),
    "burning_barrel": (32, 46),
}


def _with_heights(column: int) -> dict[str, KindFacts]:
    kinds = dict(PASSING_KINDS)
    for name, heights in _HEIGHTS.items():
        kinds[name] = replace(kinds[name], height=heights[column], doom_height=kinds[name].height)
    return kinds


ZDOOM_KINDS, ETERNITY_KINDS = _with_heights(0), _with_heights(1)
ZDOOM_KINDS["grey_stalagmite"] = replace(ZDOOM_KINDS["stalagmite"], number=5050, height=48)

# These are starts, spots, cameras, sounds, lights, decals and particles.
ZDOOM_INERT_THINGS = frozenset(
    (0, 2, 3, 4, 11, 14, 1411, 1502, 1503, 5004, 5006, 5010, 9001, 9013, 9024, 9025, 9026, 9038, 9039, 9040, 9043, 9044)
) | {
    *(9046, 9047, 9048, 9070, 9071, 9072, 9073, 9075, 9080, 9081, 9082, 9083, 9200, 9988, 32000, 2016, 2017),
    *(*range(1400, 1410), *range(4001, 4005), *range(9027, 9034), *range(9800, 9900), *range(14001, 14166)),
}
ETERNITY_INERT_THINGS = frozenset(
    (0, 2, 3, 4, 11, 14, 891, 2016, 2017, 5003, 5005, 5006, 5007, 9001, 9013, 9048, 32000)
) | {*range(1200, 1301), *range(1400, 1501), *range(9027, 9034), *range(14001, 14166)}

ETERNITY_HERETIC_KINDS = {name: replace(facts, feels_wind=facts.is_player) for name, facts in HERETIC_KINDS.items()}
del ETERNITY_HERETIC_KINDS["pod"]  # How Eternity pushes a pod about has not been recorded.
