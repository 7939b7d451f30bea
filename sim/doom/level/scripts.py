"""What a map's scripts and definitions could change without being set off. None of them is run."""

import math
from dataclasses import dataclass, field

from ..formats.acs import Module, read_module
from ..formats.actor_names import ACTOR_TYPES
from ..formats.fragglescript import acts_at_start
from ..formats.lumps import Contents, MapLumps
from ..formats.thing_definitions import (
    EDF_LUMPS,
    ZDOOM_LUMPS,
    Redefinitions,
    read_edf_definitions,
    read_zdoom_definitions,
)
from ..info.doom import ENGINE_KINDS
from ..ports.loading import Language, Loading
from .acs_effects import Effect, effects_of
from .unknown_lines import Reach

OPEN, DEATH, ENTER, LIGHTNING, KILL = 1, 3, 4, 12, 17  # These types of script start by themselves in single player.
MOST_LIBRARIES = 256
# A script's first turn may come in the tic before a run's first, in which the engine spawns the player.
HEAD_START = 1
_LANGUAGE_OF_LUMP = {
    **dict.fromkeys(ZDOOM_LUMPS, Language.DECORATE),
    **dict.fromkeys(EDF_LUMPS, Language.EDF),
    "LOADACS": Language.ACS_LIBRARIES,
}
_RADII = {name: math.ceil(facts.radius) for name, facts in zip(ACTOR_TYPES, ENGINE_KINDS.values(), strict=False)}


@dataclass
class Scripts:
    effects: list[Effect] = field(default_factory=list)
    follows_players_death: bool = False  # A script that changes something starts when a player dies.
    follows_other_deaths: bool = False
    redefinitions: Redefinitions = field(default_factory=Redefinitions)


def _modules(lumps: MapLumps, contents: Contents, loading: Loading) -> list[Module] | None:
    """Gives the map's own module and its libraries, or None if one is missing or damaged."""
    if not (own := read_module(lumps.lumps.get("BEHAVIOR", b""))):
        return None
    if Language.ACS_LIBRARIES not in loading.languages:
        return [own]
    lines = (line for _, text in contents.texts("LOADACS") for line in text.upper().decode("latin-1").splitlines())
    waiting = own.imports + [word.strip('"') for line in lines for word in line.partition("//")[0].split()]
    modules = {"": own}
    while waiting:
        if (name := waiting.pop()) not in modules:
            found = contents.texts(f"ACS/{name}.O") or contents.texts(name[:8])
            if len(modules) > MOST_LIBRARIES or not found or not (module := read_module(found[-1][1])):
                return None
            modules[name] = module
            waiting += module.imports
    return list(modules.values())


def _read_acs(modules: list[Module] | None, first_tic: int) -> Scripts:
    if modules is None:
        return Scripts([Effect(0, Reach.EVERYTHING)])

    def effects(*types: int) -> list[Effect]:
        starting = [(module, script) for module in modules for script in module.scripts if script.type in types]
        return list(effects_of(starting, modules))

    timed = [one._replace(tic=max(one.tic + first_tic - HEAD_START, 0)) for one in effects(OPEN, ENTER, LIGHTNING)]
    return Scripts(timed, bool(effects(DEATH)), bool(effects(KILL)))


def _note(lumps: MapLumps, contents: Contents, loading: Loading, scripts: Scripts) -> None:
    for lump in contents.lumps:
        if lump.size and lump.name in _LANGUAGE_OF_LUMP and _LANGUAGE_OF_LUMP[lump.name] not in loading.languages:
            lumps.notes.append(f"{lump.file}: this port's engine ignores {lump.name}.")
    if soonest := next((one for one in scripts.effects if one.reach is Reach.EVERYTHING), None):
        when = f"after tic {soonest.tic:,}" if soonest.tic else "at once"
        lumps.note(f"has a script that starts by itself and could change anything, so a run ends {when}.")
    elif scripts.effects:
        lumps.note("has a script that starts by itself and changes sectors, so a run ends if it meets one of them.")
    if scripts.redefinitions.changes_everything:
        lumps.note("comes with definitions that could change the player or the rules, so a run ends at once.")


def read_scripts(lumps: MapLumps, contents: Contents, loading: Loading) -> Scripts:
    scripts, languages = Scripts(), loading.languages
    if Language.ACS in languages:
        scripts = _read_acs(_modules(lumps, contents, loading), loading.first_script_tic)
    if Language.FRAGGLESCRIPT in languages:
        header = lumps.header or b"".join(text for _, text in contents.texts("FSGLOBAL")[-1:])
        scripts.effects[:0] = [Effect(0, Reach.EVERYTHING)] * acts_at_start(header)
    if Language.DECORATE in languages:
        scripts.redefinitions = read_zdoom_definitions(contents, dict(_RADII))
    if Language.EDF in languages:
        scripts.redefinitions = read_edf_definitions(contents, dict(_RADII))
    _note(lumps, contents, loading, scripts)
    return scripts
