"""What each line of a map means to a guided search. It follows from the line's type and tag alone."""

import numpy as np

from ...jit.structs import allocate
from ..setup.template import WorldTemplate
from ..state.specials import Door, Effect, Lift
from .records import LineUse

KEY_BITS, EVENT_BITS = 6, 57  # The first bits of `Past.events` are the player's keys.
MANUAL_MOVERS = 1 << 17  # This is above every tag.


def line_uses(template: WorldTemplate) -> np.ndarray:
    """A line that moves tagged sectors is an event, unless they come back by themselves and it can be used again."""
    uses = allocate(LineUse, template.level.count("lines"))
    if "line_types" not in template.tables or not len(uses):
        return uses
    lines, types = template.level.tables["lines"], template.tables["line_types"].template
    kinds = types[np.where((lines["special"] >= 0) & (lines["special"] < len(types)), lines["special"], 0)]
    effect, kind = kinds["effect"], kinds["kind"]
    moves = (effect != Effect.NONE) & (effect <= Effect.CEILING_OR_FLOOR) & (effect != Effect.CHANGE)
    comes_back = (effect == Effect.DOOR) & np.isin(kind, (Door.OPEN_CLOSE, Door.CLOSE_OPEN))
    comes_back |= (effect == Effect.LIFT) & (kind == Lift.DOWN_AND_UP)
    uses["mover"] = moves * np.where(kinds["is_manual"], MANUAL_MOVERS + lines["back"], (lines["tag"] & 0xFFFF) + 1)
    uses["is_remote"] = ~kinds["is_manual"]

    is_door = kinds["is_manual"] & (effect == Effect.DOOR)
    is_event = moves & ~is_door & ~(comes_back & kinds["is_repeatable"]) & (effect != Effect.CRUSHER)
    changes = np.column_stack([uses["mover"], effect, kind, kinds["goal"], kinds["direction"]])[is_event]
    numbers = np.unique(changes, axis=0, return_inverse=True)[1].reshape(-1).astype(np.int64)
    uses["event"][is_event] = 1 << KEY_BITS + numbers % EVENT_BITS
    return uses
