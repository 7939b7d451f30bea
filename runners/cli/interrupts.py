"""Ending promptly on Ctrl-C.

Python raises KeyboardInterrupt only between its own steps, so a long call into LLVM, a kernel or Ray would delay it.
"""

import contextlib
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from typing import NoReturn

from .output import INTERRUPTED

GRACE_SECONDS = 0.5  # for the main thread to end by itself


def exit_now() -> NoReturn:
    """Skips the interpreter's own shutdown, which takes a second once numba and Ray are loaded."""
    for stream in sys.stdout, sys.stderr:
        with contextlib.suppress(OSError, ValueError):
            stream.flush()
    os._exit(INTERRUPTED)


@contextlib.contextmanager
def ended_promptly(last_words: Callable[[], None]) -> Iterator[None]:
    """Ends the process if the block is still running soon after Ctrl-C. Use it only for work that may be killed."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    (reader, writer), is_over = socket.socketpair(), threading.Event()

    def watch() -> None:
        while numbers := reader.recv(1):
            if numbers[0] == signal.SIGINT and not is_over.wait(GRACE_SECONDS):
                last_words()
                exit_now()

    writer.setblocking(False)
    earlier, watcher = signal.set_wakeup_fd(writer.fileno()), threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        is_over.set()
        signal.set_wakeup_fd(earlier)
        writer.shutdown(socket.SHUT_WR)
        watcher.join()
        reader.close()
        writer.close()
