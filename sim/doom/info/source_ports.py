"""How the later source ports change the games' kinds."""

from dataclasses import replace

from .doom import BOOM_KINDS
from .kinds import falls
from .raven import HERETIC_KINDS

PASSING_KINDS = {
    name: replace(facts, is_passer=facts.is_player or facts.is_monster, feels_wind=facts.is_player)
    for name, facts in BOOM_KINDS.items()
}
PASSING_KINDS["barrel"] = replace(BOOM_KINDS["barrel"], has_flat_blasts=True)

ETERNITY_HERETIC_KINDS = {name: replace(facts, feels_wind=facts.is_player) for name, facts in HERETIC_KINDS.items()}
del ETERNITY_HERETIC_KINDS["pod"]  # how it is pushed about here has not been recorded

LEGACY_KINDS = BOOM_KINDS | {"player": replace(BOOM_KINDS["player"], death=falls(20), gibbing=falls(10))}
