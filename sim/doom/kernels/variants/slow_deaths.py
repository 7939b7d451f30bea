"""Death in two stages, and corpses that can stay solid."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import quotient
from ...fixed import WIDEST_CORPSE
from ...state import Mobj, World
from ..missiles import charge_at
from ..neighbours import is_tangible, unseat
from ..solitude import forget_gaps
from ..waking import stir
from ..wounds import shove

charge_as_usual = usual(charge_at)


@inlined
def _resize(world: World, corpse: Mobj, radius: int, height: int) -> None:
    corpse.radius, corpse.height, corpse.is_in_the_open = radius, height, False
    if not is_tangible(corpse):
        unseat(world, corpse)
    elif corpse.bucket != NONE:
        world.buckets[corpse.bucket].radius[corpse.seat] = radius
    world.widest = max(world.widest, radius)
    forget_gaps(world)


@inlined
def die_standing(world: World, mobj: Mobj, _source: int) -> None:
    mobj.drops_off, mobj.is_shootable = world.kinds[mobj.kind].drops_off, world.rules.corpses_stay_solid
    if mobj.player != NONE and not world.rules.corpses_stay_solid:
        mobj.is_solid = False
        unseat(world, mobj)


@kernel
def fall_and_shrink(world: World, corpse: Mobj) -> None:
    kind = world.kinds[corpse.kind]
    corpse.has_fallen = corpse.drops_off = True
    corpse.is_solid &= world.rules.corpses_stay_solid
    _resize(world, corpse, corpse.radius - (corpse.radius >> 4), kind.height >> 2)
    health = -1 if corpse.health == 0 else corpse.health
    corpse.health = quotient(health - kind.health, 2) if health > -kind.health else health


@inlined
def wound_fallen_corpse(world: World, corpse: Mobj, amount: int, inflictor: int, source: int) -> None:
    if not corpse.has_fallen:
        return
    stir(world, corpse)
    shove(world, corpse, amount, inflictor, source)
    corpse.health -= amount
    if corpse.health < -world.kinds[corpse.kind].health:
        corpse.is_solid = False
        _resize(world, corpse, min(2 * corpse.radius, WIDEST_CORPSE), 0)


@inlined
def charge_at_the_living(world: World, mobj: Mobj, target: Mobj) -> None:
    if target.health > 0:
        charge_as_usual(world, mobj, target)
    else:
        mobj.target = NONE
