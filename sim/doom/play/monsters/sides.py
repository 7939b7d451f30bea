"""MBF's two lists of thinkers, one for the player's friends and one for their enemies."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ...info.doom import MT
from ...state.flags import MF_COUNTKILL, MF_FRIEND, MIF_REMOVED
from ...state.game import ENEMIES, FRIENDS, UNLISTED, GameWorld
from ...state.mobj import Mobj
from ..spawn import is_friend


@inlined
def is_fighter(mobj: Mobj) -> bool:
    return mobj.health > 0 and (mobj.flags & MF_COUNTKILL != 0 or mobj.type == MT.SKULL)


@inlined
def side_of(mobj: Mobj) -> int:
    return FRIENDS if is_friend(mobj) else ENEMIES


@inlined
def _join(world: GameWorld, side: int, before: int, after: int) -> None:
    """Makes two members of a list neighbours. NONE stands for either end."""
    if before == NONE:
        world.side_lists.first[side] = after
    else:
        world.side_links[before].next = after
    if after == NONE:
        world.side_lists.last[side] = before
    else:
        world.side_links[after].previous = before


@kernel
def leave_side(world: GameWorld, mobj: Mobj) -> None:
    link = world.side_links[mobj.index]
    if link.side != UNLISTED:
        _join(world, link.side, link.previous, link.next)
        link.side = UNLISTED


@kernel
def join_side(world: GameWorld, mobj: Mobj, is_at_front: bool) -> None:
    """Moves a mobj to one end of its own side's list."""
    leave_side(world, mobj)
    if not mobj.intflags & MIF_REMOVED:
        side = world.side_links[mobj.index].side = side_of(mobj)
        before, after = (NONE, world.side_lists.first[side]) if is_at_front else (world.side_lists.last[side], NONE)
        _join(world, side, before, mobj.index)
        _join(world, side, mobj.index, after)


@inlined
def rotate_side(world: GameWorld, side: int, new_first: int) -> None:
    """Moves the members before this one to the end of the list."""
    first, last, new_last = (
        world.side_lists.first[side],
        world.side_lists.last[side],
        world.side_links[new_first].previous,
    )
    if new_last != NONE:
        _join(world, side, last, first)
        _join(world, side, new_last, NONE)
        _join(world, side, NONE, new_first)


@kernel
def file_by_side(world: GameWorld, mobj: Mobj) -> None:
    """MBF's P_UpdateThinker."""
    world.game_state.has_had_friend |= is_friend(mobj) and mobj.type != MT.PLAYER
    if world.rules.has_friends and is_fighter(mobj):
        join_side(world, mobj, False)
    else:
        leave_side(world, mobj)


@inlined
def bring_to_front(world: GameWorld, victim: Mobj) -> None:
    """Its friends find a badly hurt mobj first."""
    join_side(world, victim, True)


@inlined
def take_side_of(mobj: Mobj, parent: Mobj) -> None:
    mobj.flags = mobj.flags & ~MF_FRIEND | parent.flags & MF_FRIEND


@inlined
def leave_side_and_let_go(world: GameWorld, mobj: Mobj) -> None:
    """This is the end of MBF's P_RemoveMobj."""
    leave_side(world, mobj)
    if world.rules.has_friends:
        mobj.target = mobj.tracer = mobj.lastenemy = NONE
