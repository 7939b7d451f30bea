"""Making a world from its plan."""

from ...batch.values import NEVER, NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import clear, copy, quotient, span
from ..fixed import FRACUNIT
from ..state import Fleet, Layout, Mobj, Player, Spawn, World
from .arithmetic import polar, wrapped
from .blocks import column_of, is_on_grid, row_of, touched_lines
from .bsp import is_inside_map, sector_at
from .chance import Purpose, random_word, roll
from .goals import note_goal
from .lifetime import create, place
from .neighbours import NEWEST, Footprint, empty_buckets, next_in_block
from .tally import mark_position
from .view import VIEW_HEIGHT

NEARBY_TRIES = 64  # in the member's own strip of the area, before it may go anywhere
MOST_TRIES = 4096


@inlined
def _seat_player(player: Player, mobj: Mobj, spawn: Spawn) -> None:
    clear(player)
    player.mobj, player.attacker = mobj.index, NONE
    player.next_step, player.end_step = spawn.first_step, spawn.end_step
    player.view_height = VIEW_HEIGHT


@kernel
def _create_member(world: World, spawn: Spawn, member: int) -> Mobj:
    label = NONE if spawn.label == NONE else spawn.label + member
    mobj, kind = create(world, spawn.kind, label), world.kinds[spawn.kind]
    mobj.angle = spawn.angle
    if spawn.has_health:
        mobj.health = spawn.health
    mobj.momx, mobj.momy, mobj.momz = spawn.momx, spawn.momy, spawn.momz
    if mobj.is_missile and not spawn.has_momentum:
        mobj.momx, mobj.momy = polar(world, kind.speed * FRACUNIT, mobj.angle)
    if kind.walk_frame != NONE:
        mobj.idle_since = 1 + roll(world, mobj, Purpose.FIRST_IDLE_FRAME) % kind.first_idle_tics - kind.first_idle_tics
        mobj.misses_next_search = roll(world, mobj, Purpose.FIRST_SEARCH) % world.rules.first_search_odds == 1
    return mobj


@kernel
def _place_member(world: World, mobj: Mobj, spawn: Spawn, x: int, y: int) -> None:
    place(world, mobj, wrapped(world, x), wrapped(world, y))
    mobj.z = spawn.z if spawn.has_z else mobj.z + spawn.rise
    mark_position(mobj)
    if world.setup.has_goal:
        note_goal(world, mobj, 0)


@kernel
def _has_room(world: World, mobj: Mobj, x: int, y: int) -> bool:
    level = world.level
    if not level.is_endless:
        sector = world.sectors[sector_at(world, x, y)]
        if sector.ceiling - sector.floor < mobj.height or len(touched_lines(world, x, y, mobj.radius)) > 0:
            return False
        if not (is_on_grid(level, column_of(world, x), row_of(world, y)) and is_inside_map(world, x, y)):
            return False
    if len(world.buckets) > 0:
        reach = mobj.radius + world.widest
        for column in range(column_of(world, x - reach), column_of(world, x + reach) + 1):
            for row in range(row_of(world, y - reach), row_of(world, y + reach) + 1):
                if next_in_block(world, column, row, NEWEST, Footprint(mobj.index, x, y, mobj.radius)) != NONE:
                    return False
    return True


@kernel
def _scatter(world: World, mobj: Mobj, spawn: Spawn, member: int) -> bool:
    """Members go from south to north, so that neighbours in the world are neighbours in memory."""
    width, depth = spawn.width >> 16, spawn.depth >> 16
    for attempt in range(MOST_TRIES):
        east = random_word(world, mobj.label, Purpose.SCATTER_X, attempt) * (width + 1) >> 32
        north = random_word(world, mobj.label, Purpose.SCATTER_Y, attempt) * (depth + 1) >> 32
        if attempt < NEARBY_TRIES:
            north = quotient(member * depth + north, spawn.count)
        x = wrapped(world, spawn.x + (east - width // 2) * FRACUNIT)
        y = wrapped(world, spawn.y + (north - depth // 2) * FRACUNIT)
        if _has_room(world, mobj, x, y):
            _place_member(world, mobj, spawn, x, y)
            return True
    return False


@inlined
def _place_in_grid(world: World, mobj: Mobj, spawn: Spawn, member: int) -> None:
    x, y = spawn.x, spawn.y
    if spawn.count > 1:
        row, last_row = quotient(member, spawn.columns), quotient(spawn.count - 1, spawn.columns)
        x += (2 * (member - row * spawn.columns) - (spawn.columns - 1)) * spawn.spacing >> 1
        y += (2 * row - last_row) * spawn.spacing >> 1
    _place_member(world, mobj, spawn, x, y)


@inlined
def _spawn_all(world: World) -> int:
    """Scattered crowds are placed last, around all else. Returns one that found no room, or NONE."""
    player_count, last_doll = 0, NONE
    for spawn in world.spawns:
        for member in range(spawn.count):
            mobj = _create_member(world, spawn, member)
            if spawn.is_doll:
                mobj.player, mobj.is_doll, mobj.next_doll, last_doll = 0, True, last_doll, mobj.index
            elif world.kinds[mobj.kind].is_player:
                mobj.player = player_count
                _seat_player(world.players[player_count], mobj, spawn)
                player_count += 1
            if spawn.layout == Layout.GRID:
                _place_in_grid(world, mobj, spawn, member)
    if last_doll != NONE:
        world.mobjs[world.players[0].mobj].next_doll = last_doll
    for index in range(len(world.spawns)):
        spawn = world.spawns[index]
        if spawn.layout == Layout.SCATTER:
            for member in range(spawn.count):
                if not _scatter(world, world.mobjs[world.labelled[spawn.label + member]], spawn, member):
                    return index
    return NONE


@inlined
def _find_point_sources(world: World) -> None:
    """Each takes the last pusher or puller thing in its sector."""
    for pusher in world.point_pushers:
        pusher.thing = NONE
        for mobj in span(world.mobjs, 0, world.mobj_count):
            if mobj.sector == pusher.sector and world.kinds[mobj.kind].point_push != 0:
                pusher.thing, pusher.x, pusher.y = mobj.index, mobj.x, mobj.y


@part
def finish_loading(world: World) -> None:
    """Follows the spawning of everything."""


def start(fleet: Fleet, _unused: int) -> int:
    """Puts every world in its state after loading. Returns a spawn that found no room, or NONE."""
    for world in fleet.worlds:
        copy(world, world.scratch.no_progress)
        copy(world.rules, world.first_rules)
        world.next_event_tic = 0 if len(world.events) > 0 else NEVER
        empty_buckets(world)
        for word in range(len(world.awake)):
            world.awake[word] = 0
        for label in range(len(world.labelled)):
            world.labelled[label] = NONE
        for dial in world.dials:
            dial.is_turned = False
        crowded = _spawn_all(world)
        if crowded != NONE:
            return crowded
        world.map_mobj_count = world.mobj_count - world.setup.late_mobjs
        _find_point_sources(world)
        finish_loading(world)
    return NONE
