"""Doom's states and kinds, as states.toml and things.toml give them."""

import enum
import tomllib
from pathlib import Path
from typing import Any

import numpy as np

from ...batch.values import NONE
from ...jit.structs import allocate
from ..state import flags as flag_bits
from ..state.info import Action, State
from .kinds import KindFacts

_RUNS = tomllib.loads(Path(__file__).with_name("states.toml").read_text("utf-8"))
_THINGS = tomllib.loads(Path(__file__).with_name("things.toml").read_text("utf-8"))

# The engine's code, and not its table, makes these kinds special.
_SPECIAL_CASES: dict[str, dict[str, Any]] = {
    "player": {"is_player": True, "slides": True},
    "lost_soul": {"is_monster": True, "stays_weightless": True},
    "point_pusher": {"point_push": 1},
    "point_puller": {"point_push": -1},
}


def state_number(name: str) -> int:
    """`name` is that of a run of states, such as "SKULL_ATK1", or of a later state in it, such as "SKULL_ATK1+2"."""
    run, _, place = name.partition("+")
    return _RUNS[run]["number"] + int(place or 0)


def _states() -> np.ndarray:
    rows = []
    for run in _RUNS.values():
        actions, last = run.get("actions", {}), len(run["tics"]) - 1
        for place, tics in enumerate(run["tics"]):
            following = state_number(run.get("next", "NULL")) if place == last else run["number"] + place + 1
            rows.append((tics, Action[actions.get(str(place), "NULL")], following, run.get("sprite", NONE)))
    states = allocate(State, len(rows))
    states["tics"], states["action"], states["nextstate"], states["sprite"] = np.array(rows).T
    states["number"] = np.arange(len(rows))
    return states


def _bits(prefix: str, names: str) -> int:
    return sum(getattr(flag_bits, prefix + name) for name in names.split())


def _kind(row: int, name: str, entry: dict[str, Any]) -> KindFacts:
    flags = _bits("MF_", entry.get("flags", ""))
    converted = {
        "type": row,
        "number": entry.get("number"),
        "flags": flags,
        "flags2": _bits("MF2_", entry.get("flags2", "")),
        "states": {role: state_number(state) for role, state in entry.get("states", {}).items()},
        "is_monster": flags & flag_bits.MF_COUNTKILL != 0,
    }
    given = {key: value for key, value in entry.items() if key not in ("engine_name", "game_only")}
    return KindFacts(**given | converted | _SPECIAL_CASES.get(name, {}))


DOOM_STATES = _states()
FAST_STATES = [run["number"] + place for run in _RUNS.values() if run.get("fast") for place in range(len(run["tics"]))]

ENGINE_KINDS = {name: _kind(row, name, entry) for row, (name, entry) in enumerate(_THINGS.items())}
BOOM_KINDS = {name: facts for name, facts in ENGINE_KINDS.items() if not _THINGS[name].get("game_only")}
DOOM_KINDS = {name: facts for name, facts in BOOM_KINDS.items() if not facts.point_push}

# These are the engine's mobjtype_t. They are rows of `World.mobjinfo` in the families that have every kind.
MT: Any = enum.IntEnum("MT", {entry["engine_name"]: row for row, entry in enumerate(_THINGS.values())})
