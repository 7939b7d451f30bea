"""What can go wrong in compiling kernels, and in running them."""

import ctypes
import enum

import numpy as np


class CompileError(RuntimeError):
    """The kernels could not be compiled."""


class KernelError(IndexError):
    """A compiled kernel failed.

    With NUMBA_BOUNDSCHECK=1, the message names the index and each call that led to it, and `records` has the class
    name and the address of each record that those calls were given, innermost first.
    """

    records: tuple[tuple[str, int], ...] = ()

    def name_world(self, worlds: np.ndarray, first_number: int = 0) -> None:
        """Adds a note of which of these worlds the failed calls were given, and of its `tic` if it has one."""
        for _, address in self.records:
            position = (address - worlds.ctypes.data) // worlds.strides[0]
            if 0 <= position < len(worlds):
                tic = f", at tic {worlds['tic'][position]}" if "tic" in (worlds.dtype.names or ()) else ""
                self.add_note(f"It was in world {first_number + position}{tic}.")
                return


class Detail(enum.IntEnum):
    """What a checked kernel says of a failure as it returns. Each detail comes with a text and two numbers."""

    FAULT = 0  # The text has two `{}` for the numbers.
    PLACE = 1  # The text names a function and a line.
    RECORD = 2  # The text is a record's class, and the first number is its address.


REPORTER = ctypes.CFUNCTYPE(None, ctypes.c_int64, ctypes.c_char_p, ctypes.c_int64, ctypes.c_int64)


class Failure(ctypes.Structure):
    """Every kernel is passed the address of this, as the place where numba's calling convention puts an exception."""

    _fields_ = (("exception", ctypes.c_void_p), ("report", REPORTER))


def kernel_error(entry: str, details: list[tuple[int, bytes, int, int]]) -> KernelError:
    told = [(kind, text.decode(), first, second) for kind, text, first, second in details]
    fault = next((text.format(first, second) for kind, text, first, second in told if kind == Detail.FAULT), None)
    places = [f"  in {text}" for kind, text, _, _ in told if kind == Detail.PLACE]
    opening = f"The kernel {entry} failed: {fault}." if fault else f"The kernel {entry} failed."
    error = KernelError("\n".join([opening, *(places or ["Run it with NUMBA_BOUNDSCHECK=1 to see where."])]))
    error.records = tuple(dict.fromkeys((text, address) for kind, text, address, _ in told if kind == Detail.RECORD))
    return error
