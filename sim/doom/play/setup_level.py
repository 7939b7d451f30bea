"""Filling an empty world: Doom's P_SetupLevel and P_SpawnMapThing, and the laying out of a scenario's crowds."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import quotient, span
from ..fixed import FRACUNIT
from ..observe.tallies import mark_position, note_start
from ..observe.unknowns import has_unknowns, meet_where_they_stand
from ..state.flags import MF_FRIEND, MF_MISSILE, MIF_DOLL, MIF_OWN_GRAVITY, TANGIBLE_FLAGS
from ..state.mobj import Mobj
from ..state.player import Player
from ..state.script import Layout, Spawn
from ..state.world import Function, Group, World
from .events import schedule_event
from .fixed_math import polar, wrapped
from .map.blockmap_lines import column_of, row_of, touched_lines
from .map.blockmap_things import NEWEST, Footprint, empty_blockmap, next_after, next_in_block
from .map.sectors import is_inside_map, sector_at
from .player.view import VIEWHEIGHT
from .random import Pr, hashed_word, p_random
from .spawn import create_mobj, info_of, place_mobj, update_thinker
from .thinkers import add_thinker

NEARBY_TRIES = 64  # A member of a scattered crowd tries its own strip of the area so often before it may go anywhere.
MOST_TRIES = 4096


@inlined
def _spawn_player(player: Player, mobj: Mobj, spawn: Spawn) -> None:
    """Doom's P_SpawnPlayer. A player who has no health yet takes that of the mobj."""
    player.health = mobj.health = mobj.health if spawn.has_health or player.health == 0 else player.health
    player.health = max(player.health, 0)
    player.mobj, player.attacker = mobj.index, NONE
    player.next_step, player.end_step = spawn.first_step, spawn.end_step
    player.viewheight = VIEWHEIGHT


@part
def take_own_gravity(mobj: Mobj, spawn: Spawn) -> None:
    mobj.intflags |= MIF_OWN_GRAVITY


@kernel
def _create_member(world: World, row: int, member: int) -> Mobj:
    spawn = world.spawns[row]
    mobj = create_mobj(world, spawn.kind, NONE if spawn.label == NONE else spawn.label + member)
    mobj.angle, mobj.spawnpoint = spawn.angle, row
    mobj.flags |= spawn.flags
    if spawn.has_gravity:
        take_own_gravity(mobj, spawn)
    if spawn.has_health:
        mobj.health = spawn.health
    mobj.momx, mobj.momy, mobj.momz = spawn.momx, spawn.momy, spawn.momz
    if mobj.flags & MF_MISSILE and not spawn.has_momentum:
        mobj.momx, mobj.momy = polar(world, info_of(world, mobj).speed, mobj.angle)
    if spawn.flags & MF_FRIEND:
        update_thinker(world, mobj)
    if mobj.tics > 0 and not info_of(world, mobj).is_player:
        mobj.tics = 1 + p_random(world, mobj, Pr.spawnthing) % mobj.tics
    return mobj


@kernel
def _place_member(world: World, mobj: Mobj, spawn: Spawn, x: int, y: int) -> None:
    place_mobj(world, mobj, x, y)
    mobj.z = spawn.z if spawn.has_z else mobj.z + spawn.rise
    mark_position(world, mobj)
    note_start(world, mobj)


@kernel
def _has_room(world: World, mobj: Mobj, x: int, y: int) -> bool:
    if not world.level.is_endless:
        sector = world.sectors[sector_at(world, x, y)]
        if sector.ceiling - sector.floor < mobj.height or len(touched_lines(world, x, y, mobj.radius)) > 0:
            return False
    reach = mobj.radius + world.widest
    for column in range(column_of(world, x - reach), column_of(world, x + reach) + 1):
        for row in range(row_of(world, y - reach), row_of(world, y + reach) + 1):
            index = next_in_block(world, column, row, NEWEST, Footprint(mobj.index, x, y, mobj.radius))
            while index != NONE:
                if world.mobjs[index].flags & TANGIBLE_FLAGS:
                    return False
                index = next_after(world, index, Footprint(mobj.index, x, y, mobj.radius))
    return is_inside_map(world, x, y)


@kernel
def _scatter(world: World, mobj: Mobj, spawn: Spawn, member: int) -> bool:
    """Members go from south to north, so that neighbours in the world are neighbours in memory."""
    width, depth = spawn.width >> 16, spawn.depth >> 16
    for attempt in range(MOST_TRIES):
        east = hashed_word(world, mobj.label, Pr.scatter_x, attempt) * (width + 1) >> 32
        north = hashed_word(world, mobj.label, Pr.scatter_y, attempt) * (depth + 1) >> 32
        if attempt < NEARBY_TRIES:
            north = quotient(member * depth + north, spawn.count)
        x = wrapped(world, spawn.x + (east - width // 2) * FRACUNIT)
        y = wrapped(world, spawn.y + (north - depth // 2) * FRACUNIT)
        if _has_room(world, mobj, x, y):
            _place_member(world, mobj, spawn, x, y)
            return True
    return False


@kernel
def _scatter_over_sectors(world: World, mobj: Mobj, spawn: Spawn) -> bool:
    """Each try takes a sector's box by its area, and then a point in the box."""
    boxes = span(world.scatter_boxes, spawn.first_box, spawn.end_box)
    for attempt in range(MOST_TRIES):
        area = int(hashed_word(world, mobj.label, Pr.scatter_x, 2 * attempt) / 2**32 * boxes[len(boxes) - 1].area)
        low, high = 0, len(boxes) - 1
        while low < high:
            middle = (low + high) >> 1
            low, high = (middle + 1, high) if boxes[middle].area <= area else (low, middle)
        box = boxes[low]
        x = (box.west + (hashed_word(world, mobj.label, Pr.scatter_x, 2 * attempt + 1) * box.width >> 32)) * FRACUNIT
        y = (box.south + (hashed_word(world, mobj.label, Pr.scatter_y, attempt) * box.depth >> 32)) * FRACUNIT
        if sector_at(world, wrapped(world, x), wrapped(world, y)) == box.sector:
            if _has_room(world, mobj, wrapped(world, x), wrapped(world, y)):
                _place_member(world, mobj, spawn, wrapped(world, x), wrapped(world, y))
                return True
    return False


@inlined
def _place_in_grid(world: World, mobj: Mobj, spawn: Spawn, member: int) -> bool:
    """Says whether the mobj is inside the map. A map's own things are where their author put them, and so count."""
    x, y = spawn.x, spawn.y
    if spawn.count > 1:
        row, last_row = quotient(member, spawn.columns), quotient(spawn.count - 1, spawn.columns)
        x += (2 * (member - row * spawn.columns) - (spawn.columns - 1)) * spawn.spacing >> 1
        y += (2 * row - last_row) * spawn.spacing >> 1
    _place_member(world, mobj, spawn, wrapped(world, x), wrapped(world, y))
    if spawn.is_map_thing or is_inside_map(world, x, y):
        return True
    world.tallies[mobj.label].starts_in_void = True
    return False


@part
def takes_place_of(world: World, spawn: Spawn) -> bool:
    """Says whether a short cut stands in for this map thing, which then need not be spawned."""
    return False


@inlined
def _spawn_in_order(group: Group, world: World) -> int:
    """Gives a crowd that does not fit inside the map, or NONE."""
    player_count, last_doll = 0, NONE
    for row in range(len(world.spawns)):
        spawn, group.placed = world.spawns[row], 0
        if row == len(world.spawns) - world.setup.late_spawns:
            _add_pushers(world)
        for member in range(0 if takes_place_of(world, spawn) else spawn.count):
            mobj = _create_member(world, row, member)
            if spawn.is_doll:
                mobj.player, mobj.next_doll, last_doll = 0, last_doll, mobj.index
                mobj.intflags |= MIF_DOLL
            elif info_of(world, mobj).is_player:
                mobj.player = player_count
                _spawn_player(world.players[player_count], mobj, spawn)
                player_count += 1
            if spawn.layout == Layout.GRID:
                group.placed += _place_in_grid(world, mobj, spawn, member)
        if spawn.layout == Layout.GRID and spawn.count > 1 and group.placed < spawn.count:
            return row
    if last_doll != NONE:
        world.mobjs[world.players[0].mobj].next_doll = last_doll
    return NONE


@inlined
def _scatter_crowds(group: Group, world: World) -> int:
    """They are placed last, around all else. Gives a crowd that found no room, or NONE."""
    for row in range(len(world.spawns)):
        spawn = world.spawns[row]
        for member in range(spawn.count if spawn.layout == Layout.SCATTER else 0):
            mobj, has_tag = world.mobjs[world.tallies[spawn.label + member].mobj], spawn.end_box > 0
            if not (_scatter_over_sectors(world, mobj, spawn) if has_tag else _scatter(world, mobj, spawn, member)):
                group.placed = member
                return row
    return NONE


@kernel
def _add_pushers(world: World) -> None:
    if world.setup.has_pushers:
        add_thinker(world, Function.PUSHERS, NONE)
    if world.setup.stores_friction:
        add_thinker(world, Function.FRICTION, NONE)


@inlined
def _find_point_sources(world: World) -> None:
    """Boom's P_GetPushThing: each point pusher takes the last pusher or puller thing in its sector."""
    for mobj in span(world.mobjs, 0, world.mobjs_used if len(world.point_pushers) > 0 else 0):
        if info_of(world, mobj).point_push != 0:
            for pusher in world.point_pushers:
                if pusher.sector == mobj.sector:
                    pusher.thing, pusher.x, pusher.y = mobj.index, mobj.x, mobj.y


@part
def begin_loading(world: World) -> None:
    """This is what a family does before anything is spawned."""


@part
def spawn_specials(world: World) -> None:
    """Doom's P_SpawnSpecials, up to the pushers, in a family whose sectors have thinkers."""


@part
def finish_loading(world: World) -> None:
    """This is what a family does after everything has been spawned."""


@inlined
def setup_level(group: Group, world: World) -> int:
    """The world's counters must be zero, and its tables as they are before loading.

    Gives the row of a crowd for which there is no room, or NONE.
    """
    begin_loading(world)
    empty_blockmap(world)
    world.free_node = NONE
    crowded = _spawn_in_order(group, world)
    if crowded == NONE and world.overflow == 0:
        crowded = _scatter_crowds(group, world)
    if crowded != NONE or world.overflow != 0:
        return crowded
    spawn_specials(world)
    if world.setup.late_spawns == 0:
        _add_pushers(world)
    _find_point_sources(world)
    for index in range(len(world.events)):
        if world.events[index].times > 0:
            schedule_event(world, world.events[index].tic, index)
    world.loaded_thinkers, world.removed_thinkers = world.thinker_count, 0
    finish_loading(world)
    if has_unknowns(world):
        meet_where_they_stand(world)
    return NONE
