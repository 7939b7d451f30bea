"""deh_procFrame and PostProcessDeh: what a patch's `Frame`, `Pointer` and `[CODEPTR]` blocks do to the states."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ...batch.values import NONE
from ...jit.structs import allocate
from ..fixed import FRACUNIT
from ..formats.dehacked import Edit, Place
from ..state.info import FOR_EVER, MAXSTATEARGS, UNDEFINED_STATE, Action, State
from .doom import DOOM_STATES, FAST_STATES
from .patch_flags import FRAME_BITS, MBF21_THING_BITS, bits_of, known_bits
from .patch_numbers import KindRows, StateRows

_FIELD_OF_KEY = {
    "duration": "tics",
    "next frame": "nextstate",
    "sprite number": "sprite",
    "unknown 1": "misc1",
    "unknown 2": "misc2",
}
_ARGUMENT_OF_KEY = {f"args{place + 1}": place for place in range(MAXSTATEARGS)}
_ACTION_OF_NAME = {action.name.lower(): action for action in Action if action <= Action.GunFlashTo}

# These are the arguments that each of MBF21's actions takes, by their defaults.
_DEFAULT_ARGUMENTS = {
    Action.SpawnObject: (0,) * 8,
    Action.MonsterProjectile: (0,) * 5,
    Action.MonsterBulletAttack: (0, 0, 1, 3, 5),
    Action.MonsterMeleeAttack: (3, 8, 0, 0),
    Action.FindTracer: (0, 10),
    Action.JumpIfFlagsSet: (0, 0, 0),
    Action.WeaponProjectile: (0,) * 5,
    Action.WeaponBulletAttack: (0, 0, 1, 5, 3),
    Action.WeaponMeleeAttack: (2, 10, FRACUNIT, 0, 0),
    Action.ConsumeAmmo: (0,),
    **dict.fromkeys((Action.RadiusDamage, Action.HealChase, Action.SeekTracer, Action.JumpIfHealthBelow), (0, 0)),
    **dict.fromkeys((Action.JumpIfTargetInSight, Action.JumpIfTargetCloser, Action.JumpIfTracerInSight), (0, 0)),
    **dict.fromkeys((Action.JumpIfTracerCloser, Action.AddFlags, Action.RemoveFlags, Action.WeaponSound), (0, 0)),
    **dict.fromkeys((Action.WeaponJump, Action.CheckAmmo, Action.RefireTo, Action.GunFlashTo), (0, 0)),
}
# The first argument of each of these is a state, and that of each of the next is a thing.
_JUMPS = (
    *(Action.HealChase, Action.JumpIfHealthBelow, Action.JumpIfTargetInSight, Action.JumpIfTargetCloser),
    *(Action.JumpIfTracerInSight, Action.JumpIfTracerCloser, Action.JumpIfFlagsSet),
    *(Action.WeaponJump, Action.CheckAmmo, Action.RefireTo, Action.GunFlashTo),
)
_SPAWNS = (Action.SpawnObject, Action.MonsterProjectile, Action.WeaponProjectile)
_PLACE_OF_MBF21_BITS = {Action.AddFlags: 1, Action.RemoveFlags: 1, Action.JumpIfFlagsSet: 2}


@dataclass
class _Frame:
    """A state that a patch has named. Its references are still DeHackEd's numbers."""

    tics: int
    action: Action
    nextstate: int
    sprite: int
    is_fast: bool = False
    misc1: int = 0
    misc2: int = 0
    args: dict[int, tuple[int, Place]] = field(default_factory=dict)

    def arguments(self) -> list[int]:
        defaults = _DEFAULT_ARGUMENTS.get(self.action, ())
        values = [self.args[place][0] if place in self.args else usual for place, usual in enumerate(defaults)]
        return values + [0] * (MAXSTATEARGS - len(values))


def _unpatched(number: int) -> _Frame:
    if not 0 <= number < len(DOOM_STATES):
        return _Frame(FOR_EVER, Action.NULL, number, NONE)
    tics, action, following, sprite = DOOM_STATES[["tics", "action", "nextstate", "sprite"]][number].item()
    return _Frame(tics, Action(action), following, sprite, number in FAST_STATES)


class FramePatcher:
    def __init__(self, kinds: KindRows, problems: list[str]) -> None:
        self._kinds, self._problems = kinds, problems
        self.frames: dict[int, _Frame] = {}

    def apply(self, edit: Edit) -> None:
        """Like the engine, this ignores a frame whose number is negative."""
        if not 0 <= edit.number < UNDEFINED_STATE:
            return
        if edit.number not in self.frames:
            self.frames[edit.number] = _unpatched(edit.number)
        frame = self.frames[edit.number]
        if edit.block == "codeptr":
            frame.action = _ACTION_OF_NAME.get(edit.words or "", frame.action)
        elif edit.block == "pointer":
            if edit.key == "codep frame":
                frame.action = _unpatched(edit.value).action if edit.value >= 0 else Action.Undefined
        elif edit.key in _FIELD_OF_KEY:
            setattr(frame, _FIELD_OF_KEY[edit.key], edit.value)
        elif edit.key in _ARGUMENT_OF_KEY:
            frame.args[_ARGUMENT_OF_KEY[edit.key]] = edit.value, edit.place
        elif edit.key == "mbf21 bits":
            frame.is_fast = bits_of(edit, FRAME_BITS) != 0

    def mentioned(self) -> Iterator[int]:
        for number, frame in self.frames.items():
            yield from (number, frame.nextstate)
            if frame.action in _JUMPS or frame.action == Action.RandomJump:
                yield frame.arguments()[0] if frame.action in _JUMPS else frame.misc1

    def _check_arguments(self, number: int, frame: _Frame) -> None:
        count = len(_DEFAULT_ARGUMENTS.get(frame.action, ()))
        for place, (value, line) in frame.args.items():
            if value and place >= count:
                owner = f"its action, {frame.action.name}, takes {count or 'none'}" if frame.action else "no action"
                self._problems.append(str(line.error(f"frame {number} has Args{place + 1}, but {owner}.")))

    def _record(self, number: int, frame: _Frame, rows: StateRows) -> tuple[int, ...]:
        action, misc1, args, thing = frame.action, frame.misc1, frame.arguments(), 0
        if action == Action.RandomJump:
            misc1 = rows[misc1]
        elif action in _JUMPS:
            args[0] = rows[args[0]]
        elif action == Action.Spawn and (thing := misc1) > 0:
            misc1 = self._kinds.row(thing) + 1
        elif action in _SPAWNS and (thing := args[0]) > 0:
            args[0] = self._kinds.row(thing) + 1
        if place := _PLACE_OF_MBF21_BITS.get(action):
            args[place] = known_bits(args[place], MBF21_THING_BITS)
        action = Action.Undefined if thing < 0 else action
        return frame.tics, action, rows[frame.nextstate], frame.sprite, misc1, frame.misc2, *args

    def states(self, rows: StateRows) -> np.ndarray:
        states, old = allocate(State, len(rows.numbers)), len(DOOM_STATES)
        states[:old], added = DOOM_STATES, states[old:]
        states["number"] = rows.numbers
        added["tics"], added["nextstate"], added["sprite"] = FOR_EVER, np.arange(old, len(states)), NONE
        if rows.numbers[-1] == UNDEFINED_STATE:  # A spawn state's action is not run, so this one enters itself again.
            states["tics"][-1], states["action"][-1] = 1, Action.Undefined
        numbers = sorted(self.frames)
        for number in numbers:
            self._check_arguments(number, self.frames[number])
        records = np.array([self._record(number, self.frames[number], rows) for number in numbers], np.int32)
        records, chosen = records.reshape(len(numbers), 6 + MAXSTATEARGS), [rows[number] for number in numbers]
        for column, name in enumerate(("tics", "action", "nextstate", "sprite", "misc1", "misc2")):
            states[name][chosen] = records[:, column]
        states["args"][chosen] = records[:, -MAXSTATEARGS:]
        has_line = states["action"] == Action.LineEffect
        states["args"][has_line, 0] = np.arange(has_line.sum())  # This is its row of `GameWorld.line_effects`.
        return states

    def fast_states(self, rows: StateRows) -> tuple[int, ...]:
        kept = [number for number in FAST_STATES if number not in self.frames]
        return tuple(sorted(kept + [rows[number] for number, frame in self.frames.items() if frame.is_fast]))
