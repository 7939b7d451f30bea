"""What the Doom model adds to the records of a search."""

from ...jit.structs import Flag, Int, Long, Ref, Struct, Table, struct
from ...search.records import Search
from ..state.caches import Cache
from ..state.mobj import BlockLink, Mobj
from ..state.player import Player
from ..state.script import Command
from ..state.tally import Tally
from ..state.world import Counters, Group


@struct
class LineUse(Struct):
    """What it means to a guided search that a line has acted."""

    event: Long  # If the change lasts, this has the line's bit of `Past.events`.
    mover: Int  # Lines that move the same sectors have the same number. It is 0 if nothing moves.
    is_remote: Flag


@struct
class SavedPlayer(Struct):
    """With the player's mobj and its tally, this is all that changes in a tic in which it meets nothing."""

    counters: Counters
    player: Player
    link: BlockLink
    cache: Cache
    seat_x: Int
    seat_y: Int
    nodes_hash: Long
    is_alone: Flag  # Nothing but the player is due to act in the next tic.


@struct
class DoomSearch(Search):
    group: Ref[Group]
    advance: Long  # This is the address of the family's entry point.
    judged: Int  # This is the label whose row is judged.
    wants_only_state: Flag  # All the wanted columns are in a trace too.
    can_spare_copies: Flag  # The family's tics change nothing else without `extent_of_change` seeing it.
    forwards: Table[Int]
    sides: Table[Int]
    turns: Table[Int]
    buttons: Table[Command]
    line_uses: Table[LineUse]
    triggers_read: Long
    saved_players: Table[SavedPlayer]
    saved_mobjs: Table[Mobj]
    saved_tallies: Table[Tally]
