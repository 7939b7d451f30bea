"""The first half of P_CheckPosition: the other mobjs at a destination."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ...fixed import MAXRADIUS
from ...state.flags import (
    MF_MISSILE,
    MF_NOCLIP,
    MF_PICKUP,
    MF_SHOOTABLE,
    MF_SKULLFLY,
    MF_SOLID,
    MF_SPECIAL,
    TANGIBLE_FLAGS,
)
from ...state.mobj import Mobj
from ...state.world import World
from ..combat.damage import damage_mobj, end_charge
from ..random import Pr, p_random
from ..spawn import info_of, remove_mobj
from .blockmap_lines import column_of, row_of
from .blockmap_things import NEWEST, Footprint, next_after, next_in_block


@kernel
def _roll_damage(world: World, mover: Mobj, call: Pr) -> int:
    return (p_random(world, mover, call) % world.rules.hit_dice + 1) * info_of(world, mover).damage


@kernel
def _slam(world: World, soul: Mobj, victim: Mobj) -> None:
    """The engine ends the charge of whichever mobj it tested last, which the damage may have changed."""
    world.scratch.probe.is_struck = True
    damage_mobj(world, victim, soul.index, soul.index, _roll_damage(world, soul, Pr.skullfly))
    end_charge(world, world.mobjs[world.scratch.probe.thing])


@inlined
def is_immune_to(world: World, other: Mobj, missile: Mobj) -> bool:
    """MBF21's P_ProjectileImmune. A negative group is not immune even to its own kind."""
    if missile.target == NONE or other.player != NONE:
        return False
    return 0 <= info_of(world, other).projectile_group == info_of(world, world.mobjs[missile.target]).projectile_group


@kernel
def _missile_passes(world: World, missile: Mobj, other: Mobj) -> bool:
    height = other.height
    if world.rules.missiles_meet_doom_heights and info_of(world, other).doom_height != 0:
        height = min(height, info_of(world, other).doom_height)
    if missile.z > other.z + height or missile.z + missile.height < other.z or other.index == missile.target:
        return True
    if is_immune_to(world, other, missile):
        return False
    if not other.flags & MF_SHOOTABLE:
        return not other.flags & MF_SOLID
    world.scratch.probe.is_struck = True
    damage_mobj(world, other, missile.index, missile.target, _roll_damage(world, missile, Pr.damage))
    return False


@part
def touch_special_thing(world: World, item: Mobj, toucher: Mobj) -> None:
    """Doom's P_TouchSpecialThing, for an item within reach. Here the item is taken, and gives nothing."""
    remove_mobj(world, item)


@kernel
def check_thing_at_any_height(world: World, mover: Mobj, other: Mobj) -> bool:
    """Doom's PIT_CheckThing, for two boxes that overlap from above. Except to missiles, things are infinitely tall."""
    if mover.flags & MF_SKULLFLY:
        _slam(world, mover, other)
        return False
    if mover.flags & MF_MISSILE:
        return _missile_passes(world, mover, other)
    if other.flags & MF_SPECIAL:
        is_in_reach = -world.rules.pickup_depth <= other.z - mover.z <= mover.height
        if mover.flags & MF_PICKUP and mover.player != NONE and mover.health > 0 and is_in_reach:
            touch_special_thing(world, other, mover)
        return not other.flags & MF_SOLID
    is_ghostly = not mover.flags & MF_SOLID or other.flags & MF_NOCLIP != 0
    return not other.flags & MF_SOLID or (is_ghostly and world.rules.ghosts_pass_solid_things != 0)


@part
def check_thing(world: World, mover: Mobj, other: Mobj) -> bool:
    """PIT_CheckThing. Says whether the mover passes."""
    return check_thing_at_any_height(world, mover, other)


@part
def resume_test(world: World, mover: Mobj, box: Footprint) -> tuple[Mobj, Footprint]:
    """Gives the mover and the box with which a test goes on after it has passed a thing."""
    return mover, box


@inlined
def check_things_in_blocks(world: World, mover: Mobj, x: int, y: int) -> bool:
    """Says whether the mover passes them all. If not, the probe has the one that refused it."""
    probe, box = world.scratch.probe, Footprint(mover.index, x, y, mover.radius)
    reach = mover.radius + min(world.widest, MAXRADIUS)
    first_row, last_row = row_of(world, y - reach), row_of(world, y + reach)
    for column in range(column_of(world, x - reach), column_of(world, x + reach) + 1):
        for row in range(first_row, last_row + 1):
            index = next_in_block(world, column, row, NEWEST, box)
            while index != NONE:
                probe.blocker = index
                if world.mobjs[index].flags & TANGIBLE_FLAGS and not check_thing(world, mover, world.mobjs[index]):
                    return False
                mover, box = resume_test(world, mover, box)
                index = next_after(world, index, box)
    probe.blocker = NONE
    return True


@part
def check_things(world: World, mover: Mobj, x: int, y: int, is_step: bool) -> bool:
    return check_things_in_blocks(world, mover, x, y)
