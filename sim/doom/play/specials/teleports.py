"""Teleporters: the engine's p_telept.c, and P_TeleportMove."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import fixed_mul, i32, span
from ...fixed import ANGLE_90, ANGLE_180, FRACUNIT, MAXRADIUS
from ...info.doom import MT
from ...level.records import Line
from ...observe.tallies import mark_position, note_leaving
from ...state.flags import MF_MISSILE, MF_SHOOTABLE, MIF_DOLL
from ...state.mobj import Mobj
from ...state.specials import Effect, LineType, LiveWorld
from ...state.world import Function
from ..combat.damage import FATAL_DAMAGE, damage_mobj
from ..fixed_math import cosine, fixed_div, point_to_angle, sine
from ..hooks import disturb
from ..map.blockmap_lines import column_of, row_of
from ..map.blockmap_things import NEWEST, Footprint, next_after, next_in_block
from ..map.position import set_thing_position
from ..map.sectors import sector_at
from ..map.sides import point_on_line_side
from ..player.view import calc_height, has_view
from ..spawn import spawn_mobj
from .movers import Activation
from .searches import lines_with_tag

TELEFRAGGING_MAP = 30
FOG_DISTANCE = 20
FROZEN_TICS = 18
FUDGEFACTOR = 10


@inlined
def _stomp_things(world: LiveWorld, radius: int, x: int, y: int, telefrags: bool) -> bool:
    """Doom's PIT_StompThing, for all that are in the way. From Boom on, linking a dropped item disturbs the search."""
    probe, reach = world.scratch.probe, radius + MAXRADIUS
    rows = range(row_of(world, y - reach), row_of(world, y + reach) + 1)
    for column in range(column_of(world, x - reach), column_of(world, x + reach) + 1):
        for row in rows:
            index = next_in_block(world, column, row, NEWEST, Footprint(probe.thing, x, y, radius))
            while index != NONE:
                victim, spawned = world.mobjs[index], world.spawned
                if victim.flags & MF_SHOOTABLE:
                    if not telefrags:
                        return False
                    damage_mobj(world, victim, probe.thing, probe.thing, FATAL_DAMAGE)
                if world.spawned != spawned and world.rules.drops_move_telefrags:
                    x, y, radius = victim.x, victim.y, world.mobjs[probe.thing].radius
                index = next_after(world, index, Footprint(probe.thing, x, y, radius))
    return True


@kernel
def teleport_move(world: LiveWorld, mobj: Mobj, x: int, y: int, is_boss: bool) -> bool:
    """Doom's P_TeleportMove. It tests no lines and no heights, and drops the special lines that were yet to fire."""
    probe, sector = world.scratch.probe, world.sectors[sector_at(world, x, y)]
    probe.thing, probe.x, probe.y, probe.ceilingline, probe.numspechit = mobj.index, i32(x), i32(y), NONE, 0
    probe.floorz, probe.dropoffz, probe.ceilingz = sector.floor, sector.floor, sector.ceiling
    is_allowed = world.game.map == TELEFRAGGING_MAP if world.rules.monsters_telefrag_on_map_30 else is_boss
    if not _stomp_things(world, mobj.radius, x, y, mobj.player != NONE or is_allowed):
        return False
    disturb(world, mobj)
    note_leaving(world, mobj)
    mobj.floorz, mobj.dropoffz, mobj.ceilingz = probe.floorz, probe.dropoffz, probe.ceilingz
    set_thing_position(world, mobj, x, y)
    mark_position(world, mobj)
    return True


@kernel
def _find_landing(world: LiveWorld, tag: int) -> int:
    """Gives the earliest teleport landing in the first sector with this tag that has one, or NONE."""
    found = NONE
    for thinker in span(world.thinkers, 0, world.thinker_count):
        if thinker.function == Function.MOBJ and world.mobjs[thinker.index].type == MT.TELEPORTMAN:
            sector = world.mobjs[thinker.index].sector
            if world.sector_defs[sector].tag == tag and (found == NONE or sector < world.mobjs[found].sector):
                found = thinker.index
    return found


@inlined
def _is_real_player(mobj: Mobj) -> bool:
    return mobj.player != NONE and not mobj.intflags & MIF_DOLL


@inlined
def _teleport_with_fog(world: LiveWorld, mobj: Mobj, landing: Mobj) -> bool:
    """Doom's EV_Teleport."""
    x, y, z = mobj.x, mobj.y, mobj.z
    if not teleport_move(world, mobj, landing.x, landing.y, False):
        return False
    if not world.rules.teleports_keep_height:
        mobj.z = mobj.floorz
    spawn_mobj(world, MT.TFOG.value, x, y).z = z
    x, y = (
        landing.x + FOG_DISTANCE * cosine(world, landing.angle),
        landing.y + FOG_DISTANCE * sine(world, landing.angle),
    )
    spawn_mobj(world, MT.TFOG.value, i32(x), i32(y)).z = mobj.z
    mobj.angle = landing.angle
    mobj.momx = mobj.momy = mobj.momz = 0
    if mobj.player != NONE:
        mobj.reactiontime = FROZEN_TICS
    if _is_real_player(mobj):
        player = world.players[mobj.player]
        player.bob_momx = player.bob_momy = 0
        player.viewz = mobj.z + player.viewheight if has_view(world, mobj) else player.viewz
    return True


@kernel
def _arrive_silently(world: LiveWorld, mobj: Mobj, z: int, turn: int) -> None:
    """Turns the mobj and its momentum. Even a turn of 0 changes the momentum a little."""
    momx, momy, along, across = mobj.momx, mobj.momy, cosine(world, turn), sine(world, turn)
    mobj.momx = fixed_mul(momx, along) - fixed_mul(momy, across)
    mobj.momy = fixed_mul(momy, along) + fixed_mul(momx, across)
    mobj.z, mobj.angle = z, mobj.angle + turn
    if has_view(world, mobj):
        player = world.players[mobj.player]
        rising, player.deltaviewheight = player.deltaviewheight, 0
        calc_height(world, player, mobj)
        player.deltaviewheight = rising


@inlined
def _bearing(world: LiveWorld, line: Line) -> int:
    return point_to_angle(world, line.dx, line.dy)


@inlined
def _teleport_silently(world: LiveWorld, mobj: Mobj, landing: Mobj, line: Line) -> bool:
    """Boom's EV_SilentTeleport."""
    height = mobj.z - mobj.floorz
    if not teleport_move(world, mobj, landing.x, landing.y, False):
        return False
    _arrive_silently(world, mobj, mobj.floorz + height, _bearing(world, line) - landing.angle + ANGLE_90)
    return True


@inlined
def _place_on_line(world: LiveWorld, line: Line, fraction: int, is_behind: bool) -> tuple[int, int]:
    """Gives the point that is so far back from the line's end, nudged on to the wanted side."""
    x = i32(line.x + line.dx - fixed_mul(fraction, line.dx))
    y = i32(line.y + line.dy - fixed_mul(fraction, line.dy))
    for _ in range(FUDGEFACTOR):
        if point_on_line_side(world, line, x, y) == is_behind:
            break
        if abs(line.dx) > abs(line.dy):
            y += 1 if (line.dx < 0) != is_behind else -1
        else:
            x += -1 if (line.dy < 0) != is_behind else 1
    return x, y


@inlined
def _teleport_to_line(world: LiveWorld, mobj: Mobj, entry: Line, way_out: Line, is_reversed: bool) -> bool:
    """Boom's EV_SilentLineTeleport."""
    if abs(entry.dx) > abs(entry.dy):
        fraction = fixed_div(i32(mobj.x - entry.x), entry.dx)
    else:
        fraction = fixed_div(i32(mobj.y - entry.y), entry.dy)
    front, back = world.sectors[way_out.front].floor, world.sectors[way_out.back].floor
    is_behind = is_reversed or (_is_real_player(mobj) and front < back)
    x, y = _place_on_line(world, way_out, i32(FRACUNIT - fraction) if is_reversed else fraction, is_behind)
    height = mobj.z - mobj.floorz
    if not teleport_move(world, mobj, x, y, False):
        return False
    turn = _bearing(world, way_out) - _bearing(world, entry) + (0 if is_reversed else ANGLE_180)
    _arrive_silently(world, mobj, max(front, back) + height, turn)
    return True


@inlined
def _teleport_by_kind(world: LiveWorld, mobj: Mobj, kind: LineType, activation: Activation) -> bool:
    lines = world.level.lines
    if kind.effect == Effect.LINE_TELEPORT:
        for index in lines_with_tag(world, activation.tag):
            if index != activation.line and lines[index].back != NONE:
                return _teleport_to_line(world, mobj, lines[activation.line], lines[index], kind.is_reversed)
    elif (landing := _find_landing(world, activation.tag)) != NONE:
        if kind.effect == Effect.TELEPORT:
            return _teleport_with_fog(world, mobj, world.mobjs[landing])
        return _teleport_silently(world, mobj, world.mobjs[landing], lines[activation.line])
    return False


@kernel
def teleport(world: LiveWorld, kind: LineType, activation: Activation) -> bool:
    """No teleporter works from behind, or for a missile."""
    if activation.mobj == NONE or activation.line == NONE or activation.side != 0:
        return False
    mobj = world.mobjs[activation.mobj]
    if mobj.flags & MF_MISSILE or not _teleport_by_kind(world, mobj, kind, activation):
        return False
    mark_position(world, mobj)
    return True
