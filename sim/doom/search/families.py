"""Each family of ports, with the hooks of a search. It is the attribute of this module that has the family's name."""

import importlib

from ...jit.family import Family
from ...search import hooks
from . import kernels

_HOOKS = (
    *("run_choice", "write_row", "hash_whole", "hash_tallies", "locate_player", "clear_leftovers"),
    *("save_player", "load_player", "extent_of_change", "load_surroundings", "hash_player"),
)
_PARTS = {getattr(hooks, name): getattr(kernels, name) for name in _HOOKS}


def __getattr__(name: str) -> Family:
    """A family is imported only when it is asked for, so that editing one does not recompile the others."""
    try:
        family = importlib.import_module(f"..families.{name}.family", __package__).FAMILY
    except ModuleNotFoundError:
        raise AttributeError(name) from None
    return Family(family.name, {**family.parts, **_PARTS}, family.records)
