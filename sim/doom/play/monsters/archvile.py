"""The archvile's raising of corpses, and its fire."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import quotient
from ...fixed import FRACUNIT, MAXRADIUS
from ...info.doom import MT, state_number
from ...state.flags import MF_CORPSE, MF_SOLID
from ...state.game import GameWorld
from ...state.info import FOR_EVER, S_NULL
from ...state.mobj import Mobj
from ..combat.damage import damage_mobj
from ..combat.game_blasts import blast_around
from ..fixed_math import polar, wrapped
from ..hooks import disturb
from ..map.blockmap_lines import column_of, row_of
from ..map.blockmap_things import FAR, NEWEST, Footprint, next_after, next_in_block, note_new_radius
from ..map.position import displace_thing, set_thing_position
from ..map.sight import check_sight
from ..map.try_move import check_position
from ..patch_limits import note_undefined
from ..spawn import info_of, spawn_mobj_at
from ..states import set_mobj_state
from .chase import a_chase, a_face_target
from .move import DI_NODIR, step_vector
from .sides import file_by_side, take_side_of

S_VILE_HEAL1 = state_number("VILE_HEAL1")
FIRE_DISTANCE = 24 * FRACUNIT


@inlined
def _has_room_to_rise(world: GameWorld, corpse: Mobj) -> bool:
    """With comp_vile, a crushed corpse is tested with no size, and comes back as a ghost."""
    info, height, radius = info_of(world, corpse), corpse.height, corpse.radius
    if world.rules.viles_raise_ghosts:
        corpse.height = height << 2
    else:
        corpse.height, corpse.radius, corpse.flags = info.height, info.radius, corpse.flags | MF_SOLID
    has_room = check_position(world, corpse, corpse.x, corpse.y)
    corpse.height, corpse.radius = height, radius
    if not world.rules.viles_raise_ghosts:
        corpse.flags &= ~MF_SOLID
    return has_room


@kernel
def _can_be_raised(world: GameWorld, corpse: Mobj, x: int, y: int, reach: int) -> bool:
    """Doom's PIT_VileCheck."""
    info = info_of(world, corpse)
    if not corpse.flags & MF_CORPSE or corpse.tics != FOR_EVER or info.raisestate == S_NULL:
        return False
    if max(abs(corpse.x - x), abs(corpse.y - y)) > info.radius + reach:
        return False
    disturb(world, corpse)
    corpse.momx = corpse.momy = 0
    return _has_room_to_rise(world, corpse)


@inlined
def _raise(world: GameWorld, healer: Mobj, corpse: Mobj, heal_state: int) -> None:
    info, target, healer.target = info_of(world, corpse), healer.target, corpse.index
    a_face_target(world, healer)
    healer.target = target
    set_mobj_state(world, healer, heal_state)
    set_mobj_state(world, corpse, info.raisestate)
    if world.rules.viles_raise_ghosts:
        corpse.height <<= 2
    else:
        corpse.height, corpse.radius = info.height, info.radius
        note_new_radius(world, corpse)
    corpse.flags, corpse.health, corpse.target = info.flags, info.spawnhealth, NONE
    take_side_of(corpse, healer)
    if world.rules.has_friends:
        corpse.lastenemy = NONE
    file_by_side(world, corpse)


@kernel
def heal_corpse(world: GameWorld, healer: Mobj, reach: int, heal_state: int) -> bool:
    """MBF21's P_HealCorpse, which is the first half of A_VileChase. It looks one step ahead."""
    if healer.movedir == DI_NODIR:
        return False
    dx, dy = step_vector(healer.movedir, info_of(world, healer).speed)
    x, y = wrapped(world, healer.x + dx), wrapped(world, healer.y + dy)
    everywhere = Footprint(NONE, x, y, FAR)
    for column in range(column_of(world, x - 2 * MAXRADIUS), column_of(world, x + 2 * MAXRADIUS) + 1):
        for row in range(row_of(world, y - 2 * MAXRADIUS), row_of(world, y + 2 * MAXRADIUS) + 1):
            index = next_in_block(world, column, row, NEWEST, everywhere)
            while index != NONE:
                if _can_be_raised(world, world.mobjs[index], x, y, reach):
                    _raise(world, healer, world.mobjs[index], heal_state)
                    return True
                index = next_after(world, index, everywhere)
    return False


@inlined
def a_vile_chase(world: GameWorld, vile: Mobj) -> None:
    if not heal_corpse(world, vile, world.mobjinfo[MT.VILE.value].radius, S_VILE_HEAL1):
        a_chase(world, vile)


@kernel
def a_fire(world: GameWorld, fire: Mobj) -> None:
    """The fire keeps in front of its victim for as long as the archvile can see that."""
    if fire.tracer == NONE or fire.target == NONE:
        return
    victim = world.mobjs[fire.tracer]
    if check_sight(world, world.mobjs[fire.target], victim):
        dx, dy = polar(world, FIRE_DISTANCE, victim.angle)
        fire.z = victim.z
        set_thing_position(world, fire, wrapped(world, victim.x + dx), wrapped(world, victim.y + dy))


@inlined
def a_vile_target(world: GameWorld, vile: Mobj) -> None:
    victim = world.mobjs[vile.target]
    a_face_target(world, vile)
    y = victim.x if world.rules.vile_fire_confuses_axes else victim.y
    fire = spawn_mobj_at(world, MT.FIRE.value, victim.x, y, victim.z)
    vile.tracer, fire.target, fire.tracer = fire.index, vile.index, victim.index
    a_fire(world, fire)


@inlined
def a_vile_attack(world: GameWorld, vile: Mobj) -> None:
    a_face_target(world, vile)
    if not check_sight(world, vile, world.mobjs[vile.target]):
        return
    damage_mobj(world, world.mobjs[vile.target], vile.index, vile.index, 20)
    if vile.target == NONE:
        return
    victim = world.mobjs[vile.target]
    disturb(world, victim)
    if info_of(world, victim).mass == 0:
        note_undefined(world)
    victim.momz = quotient(1000 * FRACUNIT, info_of(world, victim).mass)
    if vile.tracer != NONE:
        fire, (dx, dy) = world.mobjs[vile.tracer], polar(world, FIRE_DISTANCE, vile.angle)
        disturb(world, fire)
        displace_thing(world, fire, wrapped(world, victim.x - dx), wrapped(world, victim.y - dy))
        blast_around(world, fire, vile.index, 70, 70)
