"""What a scenario does to a world just before a tic: its events, and changes of the players' input."""

from ...batch.values import NEVER, NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import copy, quotient, words
from ..fixed import ORIG_FRICTION
from ..observe.tallies import note_push
from ..observe.unknowns import forget_sectors
from ..state.flags import MF_CORPSE, MIF_CHASES, MIF_REMOVED
from ..state.mobj import Mobj
from ..state.player import Player
from ..state.script import Event, Op
from ..state.world import DueEvent, World
from .combat.damage import damage_mobj
from .combat.missiles import charge_at, spawn_missile
from .hooks import disturb, disturb_all
from .map.sectors import sectors_with_tag
from .monsters.move import step_in_direction
from .spawn import info_of, is_sentient
from .states import set_mobj_state


@inlined
def _is_earlier(due: DueEvent, tic: int, event: int) -> bool:
    return due.tic < tic or (due.tic == tic and due.event < event)


@kernel
def schedule_event(world: World, tic: int, event: int) -> None:
    """Adds to the heap of events. Python cannot sort them, because a sweep can give each world its own order."""
    heap, place = world.due_events, world.due_event_count
    world.due_event_count += 1
    while place > 0 and not _is_earlier(heap[(place - 1) >> 1], tic, event):
        copy(heap[place], heap[(place - 1) >> 1])
        place = (place - 1) >> 1
    heap[place].tic, heap[place].event = tic, event


@inlined
def _take_earliest_event(world: World) -> int:
    heap, count, earliest = world.due_events, world.due_event_count - 1, world.due_events[0].event
    world.due_event_count, place = count, 0
    while 2 * place + 1 < count:
        child = 2 * place + 1
        child += child + 1 < count and _is_earlier(heap[child + 1], heap[child].tic, heap[child].event)
        if not _is_earlier(heap[child], heap[count].tic, heap[count].event):
            break
        copy(heap[place], heap[child])
        place = child
    copy(heap[place], heap[count])
    return earliest


@inlined
def _present(world: World, label: int) -> int:
    """Gives the mobj that has a label, unless it has been removed or is yet to come."""
    index = NONE if label == NONE else world.tallies[label].mobj
    return NONE if index == NONE or world.mobjs[index].intflags & MIF_REMOVED else index


@part
def give_wings(world: World, mobj: Mobj) -> None:
    """Only some ports have flight."""


@kernel
def _command_monster(world: World, event: Event, mobj: Mobj, target: int) -> None:
    if event.op == Op.WALK:
        step_in_direction(world, mobj, event.value)
    elif event.op == Op.CHARGE:
        charge_at(world, mobj, world.mobjs[target])
    else:
        mobj.target = target
        mobj.intflags |= MIF_CHASES
        set_mobj_state(world, mobj, info_of(world, mobj).seestate)


@kernel
def _act_on(world: World, event: Event, mobj: Mobj, other: int, ordinal: int) -> None:
    """`ordinal` counts the times that the event has acted on any mobj."""
    disturb(world, mobj)
    if event.op == Op.ANGLE:
        mobj.angle = event.value
    elif event.op == Op.Z:
        mobj.z = event.z
    elif event.op == Op.HEALTH:
        mobj.health = event.value
        if mobj.player != NONE:
            world.players[mobj.player].health = max(event.value, 0)
    elif event.op == Op.MOM:
        mobj.momx, mobj.momy, mobj.momz = event.momx, event.momy, event.momz
        note_push(world, mobj)
    elif event.op == Op.DAMAGE:
        damage_mobj(world, mobj, other, other, event.value)
    elif event.op == Op.MISSILE:
        spawn_missile(world, mobj, world.mobjs[other], event.kind, event.label + ordinal)
    elif event.op == Op.FLY:
        give_wings(world, mobj)
    elif info_of(world, mobj).is_monster and is_sentient(world, mobj) and not mobj.flags & MF_CORPSE:
        _command_monster(world, event, mobj, other)


@inlined
def _set_friction(world: World, event: Event) -> None:
    """ZDoom's Sector_SetFriction."""
    for index in sectors_with_tag(world, event.tag):
        sector = world.sectors[index]
        sector.friction, sector.move_factor = event.value, event.move_factor
        sector.has_friction = event.value != ORIG_FRICTION


@part
def change_world(world: World, event: Event) -> None:
    """Does an event that names no mobj."""
    disturb_all(world)
    if event.op == Op.OPTION:
        words(world.rules)[event.rule] = event.value
    else:
        _set_friction(world, event)


@kernel
def _happen(world: World, event: Event, repetition: int) -> None:
    if event.op == Op.FORGET:
        forget_sectors(world, event.tag, int(event.z), event.value)
    elif event.first == NONE:
        change_world(world, event)
    for member in range(event.count):
        index, other = _present(world, event.first + member), _present(world, event.other)
        if index != NONE and (other != NONE or event.other == NONE):
            _act_on(world, event, world.mobjs[index], other, repetition * event.count + member)


@inlined
def _next_event_tic(world: World) -> int:
    return world.due_events[0].tic if world.due_event_count > 0 else NEVER


@inlined
def _run_events(world: World) -> None:
    while _next_event_tic(world) <= world.tic:
        index = _take_earliest_event(world)
        event, world.last_event_tic = world.events[index], world.tic
        repetition = quotient(world.tic - event.tic, event.every)
        _happen(world, event, repetition)
        if repetition + 1 < event.times:
            schedule_event(world, world.tic + event.every, index)


@inlined
def _read_input(world: World, player: Player) -> None:
    while player.next_step_tic <= world.tic:
        if player.next_step == player.end_step:
            player.forward = player.side = player.turn = player.jump = player.fly = player.buttons = 0
            player.next_step_tic = NEVER
        else:
            copy(player, world.steps[player.next_step])
            player.next_step_tic += world.steps[player.next_step].tics
            world.clock_offset += world.steps[player.next_step].paused_tics
            player.next_step += 1
    disturb(world, world.mobjs[player.mobj])


@kernel
def take_cues(world: World) -> None:
    _run_events(world)
    world.next_cue = _next_event_tic(world)
    for player in world.players:
        _read_input(world, player)
        world.next_cue = min(world.next_cue, player.next_step_tic)
