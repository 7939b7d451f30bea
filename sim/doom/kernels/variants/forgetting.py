"""Mobjs that forget a target or an attacker as soon as it is removed."""

from ....batch.values import NONE
from ....jit.compiler import kernel, usual
from ....jit.primitives import span
from ...state import Mobj, World
from ..lifetime import remove

remove_as_usual = usual(remove)


@kernel
def remove_and_forget(world: World, gone: Mobj) -> None:
    remove_as_usual(world, gone)
    if gone.is_item:
        return
    for mobj in span(world.mobjs, 0, world.mobj_count):
        if mobj.target == gone.index:
            mobj.target = NONE
        if mobj.last_enemy == gone.index:
            mobj.last_enemy = NONE
    for player in world.players:
        if player.attacker == gone.index:
            player.attacker = NONE
