"""Running scenarios: in this process or on Ray, from Python or from the command line."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import Estimate, estimate, run, simulate
    from .batch import Batch
    from .demos.playing import PlayedDemo, play
    from .searching.api import search
    from .searching.runs import Found

__all__ = ["Batch", "Estimate", "Found", "PlayedDemo", "estimate", "play", "run", "search", "simulate"]
_MODULES = {
    "Found": ".searching.runs",
    "search": ".searching.api",
    "Batch": ".batch",
    "PlayedDemo": ".demos.playing",
    "play": ".demos.playing",
}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `mobjsim --help` does not wait for numpy and Arrow."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_MODULES.get(name, ".api"), __name__), name)
