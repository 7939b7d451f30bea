"""A world, and a group of worlds that are run together."""

import enum

from ...jit.structs import Angle, Flag, Int, Long, Ref, Row16, Struct, Table, struct
from ..level.records import Level, LineState, PointPusher, Sector, SectorDef
from ..ports.rules import Rules
from .caches import Cache, FreeSpace, Scenery, Tile
from .checksum import Checksum
from .game_info import GameInfo, WeaponInfo
from .info import MobjInfo, State
from .mobj import BlockLink, Bucket, Mobj, SectorNode
from .player import Player
from .scratch import Constants, Scratch
from .script import Event, InputStep, ScatterBox, Setup, Spawn
from .tally import Rows, Tally, TriggerRow
from .unknowns import UnknownLine

RANDOM_CLASSES = 65


class Function(enum.IntEnum):
    """What a thinker does in its turn."""

    REMOVED = 0
    MOBJ = 1  # P_MobjThinker
    SHARED_SCENERY = 2  # This keeps the place of a mobj that the world has not yet needed a copy of.
    PUSHERS = 3  # This stands for all of Boom's T_Scroll and T_Pusher thinkers.
    FRICTION = 4  # This stands for all of Boom's T_Friction thinkers.
    MOVER = 5
    LIGHT = 6


class Ending(enum.IntEnum):
    """Why a world has stopped before its last tic. It finishes the tic in which `World.ending` is set.

    From `RESTART` on, an ending overrides those before it in this list.
    """

    NONE = 0
    EXIT = 1
    SECRET_EXIT = 2
    RESTART = 3  # The dead player has asked to be reborn.
    UNSIMULATED = 4
    OVERFLOW = 5


class Pool(enum.IntEnum):
    """The bits of `World.overflow`. A world that outgrows a pool is run again with a larger one."""

    MOBJS = 1
    THINKERS = 2
    BUCKETS = 4
    SECTOR_NODES = 8
    MOVERS = 32
    LIGHTS = 64


@struct
class Thinker(Struct):
    """The engine's thinker_t. The list is an array in order of creation, which is closed up between tics."""

    function: Int
    index: Int  # This is a row of the table that the function works on.


@struct
class CacheLine(Struct):
    words: Row16


@struct
class DueEvent(Struct):
    tic: Int
    event: Int


@struct
class Counters(Struct):
    """Every field of a world that changes and is not in one of its tables."""

    tic: Int  # This is the engine's leveltime.
    turn: Int  # The thinkers before this place have had their turn in this tic.
    overflow: Int
    ending: Int
    unsimulated: Int  # This is the code of what ended the world, if that is not simulated.
    trigger_count: Int
    spawned: Int  # This is the next mobj's serial number.
    next_cue: Int  # This is the next tic with an event or a change of input.
    last_event_tic: Int
    due_event_count: Int
    random_calls: Long
    clock_offset: Int  # The demo clock is so far ahead of `tic`, since it runs in pauses and between levels too.

    # These keep the pools.
    thinker_count: Int
    loaded_thinkers: Int  # So many were there at load, and never change their places.
    removed_thinkers: Int  # So many of the later ones wait for the list to be closed up.
    mobjs_used: Int  # The slots from here on have never been used.
    free_mobj_count: Int
    removed_mobjs: Int  # So many have been removed since free slots were last looked for.
    buckets_used: Int
    free_bucket: Int
    nodes_used: Int
    free_node: Int
    stamp: Long  # This goes up whenever a mobj is linked into the blockmap.
    loaded_stamp: Long  # This was `stamp` at the end of loading.
    widest: Int  # No mobj's box reaches further than this from the place where it is linked.
    least_column: Int  # No mobj has yet been linked in a block beyond these four.
    most_column: Int
    least_row: Int
    most_row: Int

    # These belong to the short cuts.
    skipped_thinkers: Int  # So many have their bit set in `World.skipped`.
    wakings: Int  # A mobj that was asleep has been woken so many times.
    standing_thinkers: Int  # So many only act on mobjs that are awake.
    next_packing: Int  # The SIMD loop is not tried again until this tic.
    packing_delay: Int
    stride_eighths: Int  # A crowd next tries to go for so many eighths of a tic in one pass.
    next_period: Int  # No moves are deferred until this tic.
    first_lane: Int  # These two are set while the world is in the SIMD loop.
    lane_count: Int
    simd_tics: Int
    free_space: FreeSpace
    has_short_cuts: Flag
    uses_open_floor: Flag


@struct
class World(Counters):
    """One level in play. All that can change is in its counters and in `block`, and none of that holds an address.

    A table that cannot change, and that no sweep varies, is shared by all worlds. The others point into the block.
    """

    block: Table[CacheLine]
    plain_words: Table[Int]  # This is the start of the block, with the tables that can be compared word by word.

    level: Ref[Level]
    scratch: Ref[Scratch]
    constants: Ref[Constants]
    setup: Ref[Setup]
    rules: Ref[Rules]
    game: Ref[GameInfo]  # These two are missing in the families for still maps.
    weapons: Table[WeaponInfo]
    states: Table[State]
    mobjinfo: Table[MobjInfo]
    sector_defs: Table[SectorDef]
    spawns: Table[Spawn]
    steps: Table[InputStep]
    events: Table[Event]
    unknown_lines: Table[UnknownLine]  # These two and `unknown_sectors` are empty if all of the map is simulated.
    affected_sectors: Table[Int]
    scatter_boxes: Table[ScatterBox]
    triggers: Table[TriggerRow]  # This is a ring outside the block. It is empty unless Python is reading it.

    sectors: Table[Sector]
    line_states: Table[LineState]
    unknown_sectors: Table[Int]  # Each sector has 0, or the code of what has made it unknown.
    players: Table[Player]
    point_pushers: Table[PointPusher]
    due_events: Table[DueEvent]  # This is a heap, with the earliest first.
    random_seeds: Table[Angle]  # This is empty unless the world uses the engine's generator.
    thinkers: Table[Thinker]
    mobjs: Table[Mobj]
    free_mobjs: Table[Int]
    links: Table[BlockLink]  # This has a row for each slot of `mobjs`.
    buckets: Table[Bucket]  # This is empty in a world that can only ever have one mobj.
    sector_nodes: Table[SectorNode]  # This is empty if no sector is tracked.
    touching: Table[Int]  # This has each sector's first `SectorNode`. It is empty unless planes can move.
    tallies: Table[Tally]  # This has a row for each label.

    caches: Table[Cache]  # This has a row for each slot of `mobjs`.
    skipped: Table[Int]  # This has a bit for each thinker that needs no turn.
    scenery: Table[Scenery]  # All worlds share this. It is sorted by block.
    scenery_starts: Table[Int]  # This has the first row of each block's scenery.
    hidden_blocks: Table[Int]  # This has a bit for each block whose scenery the world has not yet copied.


@struct
class Group(Struct):
    """The argument of every entry point."""

    worlds: Table[World]
    tiles: Table[Tile]
    lane_count: Long
    rows: Ref[Rows]
    sources: Table[World]  # `copy_worlds` copies from these.
    numbers: Table[Long]  # This has one number for each world: which source it copies, or its hash.
    checksums: Table[Checksum]  # `advance_with_checksums` writes a row for each tic here.
    placed: Int  # If `start` refuses a crowd, so many of it found room.
