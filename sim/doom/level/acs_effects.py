"""Follows every branch of an ACS script, without running it, to find what it could change and how soon.

The p-codes have the numbers of ZDoom 2.8.1's p_acs.h. Only those listed here are understood. Any other could change
anything.
"""

import heapq
import itertools
import struct
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..formats.acs import Module, Script
from ..ports.hexen_numbering import HARMLESS_IN_SCRIPTS, SURFACE_SPECIALS
from .unknown_lines import Reach, reach_of_special

MOST_STEPS = 200_000  # Scripts that take longer to follow could change anything.
DEEPEST_STACK = 8

TERMINATE, GOTO, IFGOTO, DELAY, RESTART, IFNOTGOTO, CASEGOTO = 1, 52, 53, 55, 69, 79, 84
DELAYDIRECT, DELAYDIRECTB, CHANGEFLOOR, CHANGEFLOORDIRECT, PUSHBYTES = 56, 173, 65, 66, 175
CALL, CALLDISCARD, RETURNVOID, RETURNVAL, CASEGOTOSORTED, LSPEC5RESULT, CALLFUNC = 203, 204, 205, 206, 256, 263, 351
_LONG_PCODES = 240  # In a compact module, the p-codes from here on take two bytes.

# Each letter is an operand. `i` is a word and `B` a byte. `b` and `h` are words, unless the module is compact.
_PUSHES = {3: "i", 167: "B", 176: "BB", 177: "BBB", 178: "BBBB", 179: "BBBBB"}
# PCD_LSPEC1 to PCD_LSPEC5 take their arguments from the stack, and their DIRECT and DIRECTB forms from the code.
_STACKED_SPECIALS = {3 + count: count for count in range(1, 6)} | {LSPEC5RESULT: 5}
_DIRECT_SPECIALS = {8 + n: "b" + "i" * n for n in range(1, 6)} | {167 + n: "B" * (n + 1) for n in range(1, 6)}
# These give a value that is not known. Each has its operands, and the number of values that it takes from the stack.
_VALUES = {
    **dict.fromkeys((*range(14, 25), 57, *range(70, 75), 76, 77, 136, 137), ("", 2)),  # arithmetic and random
    **dict.fromkeys((75, 78, 220, 221, 330), ("", 1)),
    **dict.fromkeys((28, 29, 30, 182), ("b", 0)),  # variables
    58: ("ii", 0),
    174: ("BB", 0),
}
# These change only variables and what is seen or heard, or they wait, or ask a question.
_HARMLESS = {
    **dict.fromkeys((*range(25, 52), *range(181, 190), *range(207, 216), *range(226, 244), *range(291, 326)), "b"),
    **dict.fromkeys(range(364, 378), "b"),
    **dict.fromkeys((0, 2, 54, 61, 63, 81, 216, 217, 225, 257, 361), ""),  # waiting and the stack
    **dict.fromkeys((*range(85, 90), 101, 131, *range(157, 163), 165, 254, 270, 273, 274, 275, 333), ""),  # printing
    **dict.fromkeys((349, 350, 352, 353, 354, 355, 378, 379), ""),
    **dict.fromkeys((94, 95, 96, 100, 102, 103, 153, 155), ""),  # sound
    **dict.fromkeys((67, 97, 190, 191, 192, *range(199, 203), 266, 269, 341, 362), ""),  # pictures
    **dict.fromkeys((59, 80, *range(90, 94), 120, 121, 122, 135, 147, 196, 197, 198, 222, 223), ""),  # questions
    **dict.fromkeys((246, 247, 248, 250, 251, 253, 255, *range(258, 263), 264, 265, 267, 268, 271, 281, 282), ""),
    **dict.fromkeys((287, 288, 290, 326, 331, 338, 339, 340, 342, 343, 344, 347, 348), ""),
    **dict.fromkeys((62, 64, 82, 148, 166), "i"),
    **dict.fromkeys((60, 68), "ii"),
    **dict.fromkeys((154, 156), "iii"),
}
# PCD_CALLFUNC names one of these to ask a question, handle a string, or play a sound.
_HARMLESS_FUNCTIONS = {
    *range(1, 12),
    14,
    15,
    16,
    18,
    19,
    22,
    25,
    27,
    *range(29, 36),
    37,
    *range(46, 53),
    *range(61, 72),
}
_STARTING_SPECIALS, _STOPPING_SPECIALS = (80, 83, 84, 85, 226), (81, 82)

Stack = tuple[int | None, ...]  # These are the topmost values. None is one that is not known.


class Effect(NamedTuple):
    """Something that a script could do, once so many tics have passed."""

    tic: int
    reach: Reach
    tag: int = 0


class _Place(NamedTuple):
    module: Module
    address: int
    stack: Stack = ()


class _Step:
    """One p-code. Reading it fills in where the script could go next, how long it waits, and what it changes."""

    def __init__(self, place: _Place, scripts: dict[int, list[_Place]]) -> None:
        self._module, self._address, self._stack = place
        self._scripts, self.delay = scripts, 0
        self.next: list[_Place] = []
        self.changes: list[tuple[Reach, int]] = []

    def _take(self, letters: str) -> tuple[int, ...]:
        sizes = {"b": "B", "h": "H"} if self._module.is_compact else {"b": "i", "h": "i"}
        layout = "<" + "".join(sizes.get(letter, letter) for letter in letters)
        values = struct.unpack_from(layout, self._module.code, self._address)
        self._address += struct.calcsize(layout)
        return values

    def _top(self, count: int) -> Stack:
        return ((None,) * count + self._stack)[-count:]

    def _go_on(self, stack: Stack = ()) -> None:
        self.next.append(_Place(self._module, self._address, stack[-DEEPEST_STACK:]))

    def _jump(self, address: int) -> None:
        if address <= 0:
            self.changes.append((Reach.EVERYTHING, 0))
        else:
            self.next.append(_Place(self._module, address))

    def _change(self, reach: Reach, tag: int | None) -> None:
        """Hexen takes only a tag's low byte."""
        self.changes += [(Reach.EVERYTHING, 0)] if tag is None else [(reach, tag), (reach, tag & 0xFF)]

    def _special(self, special: int, first: int | None) -> None:
        if special in _STARTING_SPECIALS and first is not None:
            self.next += [place for number in {first, first & 0xFF} for place in self._scripts.get(number, ())]
        elif special not in (*HARMLESS_IN_SCRIPTS, *_STOPPING_SPECIALS):
            self._change(Reach.TAGGED if special in SURFACE_SPECIALS else reach_of_special(special), first)
        self._go_on()

    def _branch(self, pcode: int) -> None:
        if pcode == CASEGOTOSORTED:
            self._address += -self._address % 4
            for _ in range(self._take("i")[0]):
                self._jump(self._take("ii")[1])
        elif pcode in (CALL, CALLDISCARD):
            (index,), functions = self._take("b"), self._module.functions
            self._jump(functions[index] if 0 <= index < len(functions) else 0)
        else:
            self._jump(self._take("ii" if pcode == CASEGOTO else "i")[-1])
        if pcode != GOTO:
            self._go_on()

    def _pcode(self) -> int:
        (pcode,) = self._take("b")
        if self._module.is_compact and pcode >= _LONG_PCODES:
            return _LONG_PCODES + (pcode - _LONG_PCODES << 8) + self._take("B")[0]
        return pcode

    def read(self) -> None:
        pcode = self._pcode()
        if pcode in _PUSHES or pcode == PUSHBYTES:
            self._go_on(self._stack + self._take(_PUSHES.get(pcode) or "B" * self._take("B")[0]))
        elif pcode in _VALUES:
            operands, taken = _VALUES[pcode]
            self._take(operands)
            self._go_on((*self._stack[: max(len(self._stack) - taken, 0)], None))
        elif pcode in _HARMLESS:
            self._take(_HARMLESS[pcode])
            self._go_on()
        elif pcode in _STACKED_SPECIALS:
            self._special(self._take("b")[0], self._top(_STACKED_SPECIALS[pcode])[0])
        elif pcode in _DIRECT_SPECIALS:
            self._special(*self._take(_DIRECT_SPECIALS[pcode])[:2])
        elif pcode in (DELAY, DELAYDIRECT, DELAYDIRECTB):
            (tics,) = self._top(1) if pcode == DELAY else self._take("i" if pcode == DELAYDIRECT else "B")
            self.delay = max(tics or 0, 0)
            self._go_on()
        elif pcode in (CHANGEFLOOR, CHANGEFLOORDIRECT):  # A flat can be ice, or can hurt.
            self._change(Reach.TAGGED, (self._top(2) if pcode == CHANGEFLOOR else self._take("ii"))[0])
            self._go_on()
        elif pcode in (GOTO, IFGOTO, IFNOTGOTO, CASEGOTO, CASEGOTOSORTED, CALL, CALLDISCARD):
            self._branch(pcode)
        elif pcode == CALLFUNC and self._take("bh")[1] in _HARMLESS_FUNCTIONS:
            self._go_on()
        elif pcode not in (TERMINATE, RESTART, RETURNVOID, RETURNVAL):
            self.changes.append((Reach.EVERYTHING, 0))


def effects_of(starting: Iterable[tuple[Module, Script]], modules: Sequence[Module]) -> Iterator[Effect]:
    """Yields what these scripts, and those that they start, could do, soonest first. Nothing follows `EVERYTHING`."""
    scripts: dict[int, list[_Place]] = {}
    for module in modules:
        for script in module.scripts:
            scripts.setdefault(script.number, []).append(_Place(module, script.address))
    order, seen = itertools.count(), set()
    waiting = [(0, next(order), _Place(module, script.address)) for module, script in starting]
    while waiting:
        tic, _, place = heapq.heappop(waiting)
        if place in seen:
            continue
        seen.add(place)
        step = _Step(place, scripts)
        try:
            step.read()
        except struct.error:
            step.changes.append((Reach.EVERYTHING, 0))
        for one in step.next:
            heapq.heappush(waiting, (tic + step.delay, next(order), one))
        if next(order) > MOST_STEPS or any(reach is Reach.EVERYTHING for reach, _ in step.changes):
            yield Effect(tic, Reach.EVERYTHING)
            return
        yield from (Effect(tic, *change) for change in step.changes)
