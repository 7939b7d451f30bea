"""The armour that a player is born with."""

from ....batch.values import NONE
from ....jit.compiler import inlined
from ....jit.primitives import i32, mul
from ...fixed import FRACUNIT
from ...state import Mobj, World
from ..arithmetic import div


@inlined
def after_natural_armour(world: World, victim: Mobj, amount: int) -> int:
    """The product wraps for great damage, and then the armour adds to it."""
    if victim.player == NONE:
        return amount
    percentage = world.rules.natural_armour * FRACUNIT
    return amount - (min(div(mul(i32(amount << 16), percentage), 100 * FRACUNIT), 2 * percentage) >> 16)
