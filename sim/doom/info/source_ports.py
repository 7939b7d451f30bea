"""How the later source ports change the games' kinds."""

from dataclasses import replace

from ..state.flags import MIF_PASSMOBJ
from .doom import BOOM_KINDS
from .raven import HERETIC_KINDS

PASSING_KINDS = {
    name: replace(facts, intflags=MIF_PASSMOBJ * (facts.is_player or facts.is_monster), feels_wind=facts.is_player)
    for name, facts in BOOM_KINDS.items()
}
PASSING_KINDS["barrel"] = replace(BOOM_KINDS["barrel"], has_flat_blasts=True)

ETERNITY_HERETIC_KINDS = {name: replace(facts, feels_wind=facts.is_player) for name, facts in HERETIC_KINDS.items()}
del ETERNITY_HERETIC_KINDS["pod"]  # How Eternity pushes a pod about has not been recorded.
