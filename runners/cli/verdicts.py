"""How `solve`, `fit`, `diff`, `verify`, `demo` and `inspect` end their output."""

import os
import sys
from collections.abc import Sequence
from typing import Any

from .output import print_caveats, print_json, say_caveats


def _share_a_stream() -> bool:
    try:
        return os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno())
    except OSError:  # They are not real files, as in a notebook.
        return False


def finish_text(caveats: Sequence[str]) -> None:
    """Caveats stay with the text. If that goes to a file or a pipe, they are shown on standard error too."""
    print_caveats(caveats)
    if not _share_a_stream():
        say_caveats(caveats)


def finish_json(answer: dict[str, Any], caveats: Sequence[str]) -> None:
    say_caveats(caveats)
    print_json(answer | {"caveats": list(caveats)})
