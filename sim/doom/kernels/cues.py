"""What a scenario does to a world just before a tic: its events, and changes of the players' input."""

from ...batch.values import NEVER, NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import copy, quotient, span, words
from ..state import Event, Mobj, Op, Player, World
from .actions import enter_frame
from .attacks import damage
from .lifetime import is_sentient
from .missiles import charge_at, launch
from .tally import note_push
from .waking import stir
from .walking import step


@inlined
def _present(world: World, label: int) -> int:
    index = NONE if label == NONE else world.labelled[label]
    return NONE if index == NONE or world.mobjs[index].is_removed else index


@part
def give_wings(world: World, mobj: Mobj) -> None:
    """Only some ports have flight."""


@kernel
def _command_monster(world: World, event: Event, mobj: Mobj, target: int) -> None:
    if event.op == Op.WALK:
        step(world, mobj, event.value)
    elif event.op == Op.CHARGE:
        charge_at(world, mobj, world.mobjs[target])
    else:
        mobj.target, mobj.is_chasing = target, True
        enter_frame(world, mobj, world.kinds[mobj.kind].walk_frame)


@kernel
def _act_on(world: World, event: Event, mobj: Mobj, other: int, ordinal: int) -> None:
    """`ordinal` counts the times that the event has acted on any mobj."""
    stir(world, mobj)
    if event.op == Op.ANGLE:
        mobj.angle = event.value
    elif event.op == Op.Z:
        mobj.z = event.z
    elif event.op == Op.HEALTH:
        mobj.health = event.value
    elif event.op == Op.MOM:
        mobj.momx, mobj.momy, mobj.momz = event.momx, event.momy, event.momz
        note_push(world, mobj)
    elif event.op == Op.DAMAGE:
        damage(world, mobj, event.value, other, other)
    elif event.op == Op.MISSILE:
        launch(world, mobj, world.mobjs[other], event.kind, event.label + ordinal)
    elif event.op == Op.FLY:
        give_wings(world, mobj)
    elif is_sentient(world, mobj) and not mobj.is_corpse:
        _command_monster(world, event, mobj, other)


@inlined
def _change_world(world: World, event: Event) -> None:
    if event.op == Op.OPTION:
        words(world.rules)[event.rule] = event.value
    else:
        dial = world.dials[event.dial]
        dial.friction, dial.move_factor, dial.is_turned = event.value, event.move_factor, True
    for mobj in span(world.mobjs, 0, world.mobj_count):
        stir(world, mobj)


@kernel
def _happen(world: World, event: Event, repetition: int) -> None:
    if event.op == Op.OPTION or event.op == Op.SECTOR_FRICTION:
        _change_world(world, event)
        return
    for member in range(event.count):
        index, other = _present(world, event.first + member), _present(world, event.other)
        if index != NONE and (other != NONE or event.other == NONE):
            _act_on(world, event, world.mobjs[index], other, repetition * event.count + member)


@kernel
def _run_events(world: World) -> None:
    """Events are not sorted, because a sweep can give each world its own order."""
    world.next_event_tic, world.last_event_tic = NEVER, world.tic
    for event in world.events:
        elapsed = world.tic - event.tic
        repetition = quotient(elapsed, event.every)
        if elapsed >= 0 and repetition < event.times and elapsed == repetition * event.every:
            _happen(world, event, repetition)
        following = 0 if elapsed < 0 else repetition + 1
        if following < event.times:
            world.next_event_tic = min(world.next_event_tic, event.tic + following * event.every)


@inlined
def _read_input(world: World, player: Player) -> None:
    while player.next_step_tic <= world.tic:
        if player.next_step == player.end_step:
            player.forward = player.side = player.turn = player.jump = player.fly = player.buttons = 0
            player.next_step_tic = NEVER
        else:
            copy(player, world.steps[player.next_step])
            player.next_step_tic += world.steps[player.next_step].tics
            player.next_step += 1
    stir(world, world.mobjs[player.mobj])


@kernel
def take_cues(world: World) -> None:
    if world.next_event_tic <= world.tic:
        _run_events(world)
    world.next_cue = world.next_event_tic
    for player in world.players:
        _read_input(world, player)
        world.next_cue = min(world.next_cue, player.next_step_tic)
