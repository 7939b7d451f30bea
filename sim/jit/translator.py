"""Finds every kernel that a program reaches, and translates each once for each combination of its arguments' types."""

import functools
import inspect
import re
import typing
from dataclasses import dataclass, field
from typing import Any

from numba import types
from numba.core import errors
from numba.core.registry import cpu_target
from numba.core.typing import templates

from .compiler import FORWARDS, Function, implementation
from .errors import CompileError
from .family import own_version
from .lowering import CALLEE, SELF, lowered
from .reuse import SavedTranslations
from .struct_lowering import RecordType
from .structs import Struct

Call = tuple[Function, tuple[Any, ...]]  # A kernel as its caller names it, and the types of the arguments.
_NUMBERS = {int: types.int64, bool: types.boolean, float: types.float64, type(None): types.none}
_PLACEHOLDER = re.compile(f'"({SELF}|{CALLEE.format("[0-9]+")})"')
_signature_of = functools.cache(inspect.signature)


@dataclass(eq=False)
class Translation:
    function: Function
    args: tuple[Any, ...]
    declared: Any  # The type of the result if a `forward` declares it, or None.
    symbol: str
    result: Any = None
    text: str | None = None
    calls: dict[Call, "Translation"] = field(default_factory=dict)  # The text refers to them by position.
    error: Exception | None = None
    has_failed_call: bool = False


def _declared(stub: Function, args: tuple[Any, ...]) -> Any:
    """Checks a call of a `forward`, and gives the type of its result.

    Arguments keep their own types, as for any kernel, so a family may pass subclasses, and doubles for integers.
    """
    hints = typing.get_type_hints(stub)
    names = list(_signature_of(stub).parameters)
    for name in [*names, "return"]:
        hint = hints.get(name)
        if hint not in _NUMBERS and not (isinstance(hint, type) and issubclass(hint, Struct)):
            raise CompileError(f"The forward {stub.__name__} must annotate `{name}` as a record, a number or None.")
    for name, given in zip(names, args, strict=True):
        is_number = isinstance(given, types.Number | types.Boolean)
        is_record = isinstance(given, RecordType) and issubclass(given.record, hints[name])
        if not (is_number if hints[name] in _NUMBERS else is_record):
            raise errors.TypingError(f"{stub.__name__} takes {hints[name].__name__} as `{name}`, and not {given}")
    return _NUMBERS.get(hints["return"]) or RecordType(own_version(hints["return"]))


class Translator:
    """Translates the program of the active family."""

    def __init__(self, saved: SavedTranslations, *, checked: bool) -> None:
        self._saved, self._checked = saved, checked
        self._all: dict[tuple[Any, ...], Translation] = {}
        self._open: list[Translation] = []  # The callers of the function that is being translated, and then itself.
        self._typing: Any = cpu_target.typing_context
        self._typing.signature_of_call = self._signature_of_call
        typing.cast(Any, cpu_target.target_context).refresh()

    def entry(self, function: Function, record: type, symbol: str) -> Translation:
        return Translation(function, (RecordType(record), types.int64), types.int64, symbol)

    def texts(self, entries: list[Translation]) -> list[str]:
        """Gives the IR of the entries and of all that they call, with every symbol in place."""
        reached, texts = list(entries), []
        seen = set(reached)
        for one in reached:
            self._translate(one)
            callees = {CALLEE.format(number): callee for number, callee in enumerate(one.calls.values())}
            texts.append(self._with_symbols(one, callees, reached, seen))
        return texts

    @staticmethod
    def _with_symbols(
        one: Translation, callees: dict[str, Translation], reached: list[Translation], seen: set[Translation]
    ) -> str:
        """Type inference also tries calls that are not made in the end, so only those in the text are reached."""
        symbols = {SELF: one.symbol}
        for name in dict.fromkeys(_PLACEHOLDER.findall(one.text or "")):
            if callee := callees.get(name):
                symbols[name] = callee.symbol
                if callee not in seen:
                    seen.add(callee)
                    reached.append(callee)
        # Two names may stand for one function, which LLVM lets a module declare only once, and not beside its body.
        lines, known = [], {one.symbol}
        for line in (one.text or "").splitlines():
            if line.startswith("declare") and (found := _PLACEHOLDER.search(line)):
                if symbols[found[1]] in known:
                    continue
                known.add(symbols[found[1]])
            lines.append(line)
        return _PLACEHOLDER.sub(lambda found: f'"{symbols[found[1]]}"', "\n".join(lines))

    def _signature_of_call(self, function: Function, args: Any, named: Any) -> Any:
        parameters = _signature_of(function)
        if named or len(args) != len(parameters.parameters):
            args = templates.fold_arguments(
                parameters,
                args,
                named,
                lambda _index, _parameter, given: given,
                lambda _index, _parameter, default: self._typing.resolve_value_type(default),
                None,
            )
        args, caller = tuple(types.unliteral(one) for one in args), self._open[-1]
        try:
            callee = caller.calls.get((function, args)) or self._callee(function, args)
        except errors.TypingError:
            caller.has_failed_call = True  # Inference may try again with wider types, and succeed.
            raise
        caller.calls[function, args] = callee
        return templates.signature(callee.result, *args).replace(pysig=parameters)

    def _callee(self, function: Function, args: tuple[Any, ...]) -> Translation:
        declared = _declared(function, args) if function in FORWARDS else None
        key = implementation(function), args, declared
        if key not in self._all:
            self._all[key] = Translation(*key, symbol=f"{key[0].__name__}.{len(self._all)}", result=declared)
        callee = self._all[key]
        if declared is None:  # The body behind a forward can wait, and must, since it may call its callers.
            if callee in self._open:
                loop = " -> ".join(one.function.__name__ for one in [*self._open[self._open.index(callee) :], callee])
                raise CompileError(f"Kernels may recurse only through a @forward, and these do not: {loop}.")
            self._translate(callee)
        return callee

    def _translate(self, one: Translation) -> None:
        if one.error:
            raise one.error
        if one.text is not None:
            return
        self._open.append(one)
        try:
            key = self._saved.key(one.function, (one.args, one.declared), with_source=self._checked)
            if not self._reuse(one, key):
                one.result, one.text = lowered(
                    one.function,
                    one.args,
                    one.declared,
                    lambda *call: list(one.calls).index(call),
                    checked=self._checked,
                )
                if not one.has_failed_call:
                    self._saved.keep(key, [(call, to.result) for call, to in one.calls.items()], one.result, one.text)
        except errors.TypingError as error:
            one.error = error
            raise
        finally:
            self._open.pop()

    def _reuse(self, one: Translation, key: str | None) -> bool:
        """A saved translation still holds if each call that it made returns the type that it did then."""
        calls: dict[Call, Translation] = {}

        def result_of(number: int, call: Call) -> Any:
            if number == 0:
                calls.clear()
            try:
                calls[call] = self._callee(*call)
            except errors.TypingError:
                return None
            return calls[call].result

        if found := self._saved.find(key, result_of):
            (one.result, one.text), one.calls = found, calls
        return found is not None
