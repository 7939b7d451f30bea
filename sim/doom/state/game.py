"""What a world that plays the whole game has besides a live map."""

import ctypes
from typing import Annotated

from ...jit.structs import Constant, Flag, Int, Ref, Struct, Table, struct
from .caches import DueTics
from .specials import LiveWorld

UNLISTED, ENEMIES, FRIENDS = range(3)  # MBF keeps a list of thinkers for each side.
ForEachSide = Annotated[Table[Int], ctypes.c_int32 * 3]


@struct
class SideLink(Struct):
    """A mobj's place in its side's list. It stands for MBF's cnext and cprev."""

    side: Int
    next: Int
    previous: Int


@struct
class GameState(Struct):
    attackrange: Int  # The latest aim or shot had this range, which the next puff goes by.
    brain_turn: Int  # The boss brain spits at this spawn spot next.
    brain_toggle: Int
    spawn_spot_count: Int
    wants_rebirth: Int
    has_had_friend: Int  # Some mobj besides the player has been a friend. One that respawns is on the wrong list.


@struct
class SideLists(Struct):
    first: ForEachSide
    last: ForEachSide


@struct
class BossAction(Constant):
    """UMAPINFO sets off a line of this type and tag when the last mobj of a kind has died."""

    thing: Int  # This is the kind's `MobjInfo.number`.
    special: Int
    tag: Int


@struct
class SoundPath(Constant):
    """Two-sided lines lead from a sector to this neighbour."""

    sector: Int
    is_blocked: Flag  # All of them have ML_SOUNDBLOCK.


@struct
class GameWorld(LiveWorld):
    game_state: Ref[GameState]
    side_lists: Ref[SideLists]
    side_links: Table[SideLink]  # This has a row for each slot of `mobjs`.
    sound_targets: Table[Int]  # This has the mobj that each sector has heard, or NONE.
    sound_paths: Table[SoundPath]
    first_sound_paths: Table[Int]  # This has each sector's first row of those, and then their number.
    spawn_spots: Table[Int]
    boss_actions: Table[BossAction]
    line_effects: Table[Int]  # Each state with A_LineEffect has its present type of line here, in row `args[0]`.
    due_tics: Table[DueTics]  # This belongs to the short cuts.
