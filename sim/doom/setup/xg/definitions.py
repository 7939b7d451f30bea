"""Gathering XG types from a map's lumps, from definition files and from the scenario."""

import re
from dataclasses import dataclass, field
from typing import Any

from ....errors import InputError, SettingError
from ....model import Files
from ....schema import Section, validated
from ...families.doomsday.xg_records import STEPS_OF_A_SEQUENCE
from ...formats.ded import Definition, definitions_in
from ...level.loading import LoadedLevel
from ...ports.port import Port
from .settings import LineDefinition, SectorDefinition, Whole, Xg

# The names of the integer parameters of the classes that are simulated, from Ip0 on.
PARAMETERS = {
    "sector_type": ("target_ref", "target_num", "sector_type"),
    "mimic_sector": ("target_ref", "target_num", "mimic_ref", "mimic_num"),
    "plane_move": ("target_ref", "target_num"),
    "chain_sequence": ("chain_flags", *(f"line_type_{step}" for step in range(STEPS_OF_A_SEQUENCE))),
}
_IDLE_LABELS = {
    "sector": re.compile(
        r"id|comment|ambient_(sound|m(in|ax)_interval)|(light|red|green|blue|floor|ceiling)_fn(_m(in|ax)_tics)?"
        r"|(floor|ceiling)_(fn_scale|fn_offset|(tex|material)move_(angle|speed))"
    ),
    "line": re.compile(
        r"id|comment|flags3|act_tag|[ais]p\d+|(health|power)_(above|below)|line_(in)?act_lrefd?|color|thing_type"
        r"|(de)?act_(sound|message|tex|material|type)|event_chain|wall_section|(tex|material)move_(angle|speed)"
    ),
}
_NEW_TYPES_OF_A_MOVE = ("start_type_ref", "end_type_ref", "ip11", "ip13")
_OTHER_DEFINITIONS = {"thing": "Thing", "mobj": "Thing", "state": "State", "includeif": "IncludeIf", "skipif": "SkipIf"}


class _Identity(Section):
    id: Whole = 0


@dataclass
class XgType:
    values: dict[str, Any]  # A sweep may have made any number an array.
    unsimulated: list[str] = field(default_factory=list)
    moves_planes: bool = False  # It has a function for the height of a floor or a ceiling.
    sees_every_event: bool = False  # It has an event chain.


@dataclass
class XgTypes:
    sectors: dict[int, XgType] = field(default_factory=dict)
    lines: dict[int, XgType] = field(default_factory=dict)
    is_all_unknown: bool = False  # The files have definitions that are not read, and could change anything.
    notes: list[str] = field(default_factory=list)


def _unsimulated(values: dict[str, str]) -> list[str]:
    """Names whatever could set off chains or change types in ways that are not simulated, so a run ends at once."""
    labels = ["event_chain", "act_type", "deact_type"]
    labels += _NEW_TYPES_OF_A_MOVE if values.get("class", "").lower().endswith("plane_move") else ()
    found = [label for label in labels if values.get(label, "0").lower() not in ("0", "none", "spref_none")]
    found += [f"the chain in its {label}" for label, text in values.items() if label.endswith("_fn") and "!" in text]
    return [one.replace("_", " ") for one in found]


def _line_values(values: dict[str, str]) -> dict[str, str]:
    """The parameters of a class that is not simulated are not looked at."""
    names = PARAMETERS.get(values.get("class", "").lower().removeprefix("ltc_"))
    if names is None and "class" in values:
        own = {name for parameters in PARAMETERS.values() for name in parameters}
        return {label: text for label, text in values.items() if label in LineDefinition.model_fields.keys() - own}
    by_number = {f"ip{number}": name for number, name in enumerate(names or ())}
    named = {by_number.get(label, label): text for label, text in values.items()}
    is_move = names == PARAMETERS["plane_move"]  # Only its target matters.
    return {label: text for label, text in named.items() if label in LineDefinition.model_fields or not is_move}


def _checked(definition: Definition) -> tuple[int, XgType]:
    is_sector, idle = definition.kind == "sector", _IDLE_LABELS[definition.kind]
    values = definition.values if is_sector else _line_values(definition.values)
    try:
        number = validated(_Identity, {"id": definition.values.get("id", 0)}).id
        given = {label: text for label, text in values.items() if not idle.fullmatch(label)}
        checked = validated(SectorDefinition if is_sector else LineDefinition, given)
    except SettingError as error:
        raise InputError(f"{definition.place}: {definition.kind.title()} Type: {error}") from None
    return number, XgType(
        vars(checked),
        _unsimulated(definition.values),
        moves_planes=any(definition.values.get(label) for label in ("floor_fn", "ceiling_fn")),
        sees_every_event=definition.values.get("event_chain", "0") != "0",
    )


def _note_on(definition: Definition, has_gravity: bool) -> str | None:
    file = definition.place.rpartition(": line")[0]
    if definition.kind == "map" and "gravity" in definition.words and not has_gravity:
        return f"{file}: the Gravity of a Map Info is not read, so a run ends at once. Give options.gravity."
    name = _OTHER_DEFINITIONS.get(definition.kind)
    return name and f"{file}: {name} definitions are not simulated."


def _read(path: str, files: Files) -> tuple[str, bytes]:
    try:
        return path, files.read(path)
    except OSError as error:
        raise SettingError("xg.files", str(error)) from None


def gather_types(xg: Xg, level: LoadedLevel, files: Files, *, has_gravity: bool = False) -> XgTypes:
    """A later type replaces one with the same ID. A scenario changes only the keys that it gives."""
    types = XgTypes(
        notes=[f"{file}: its DDXGDATA lump is not read, so a run ends at once." for file, _ in level.texts("DDXGDATA")]
    )
    texts = [*level.texts("DD_DEFNS"), *(_read(path, files) for path in xg.files)]
    for definition in definitions_in(texts, files.read):
        if definition.kind in _IDLE_LABELS:
            number, checked = _checked(definition)
            (types.sectors if definition.kind == "sector" else types.lines)[number] = checked
        elif (note := _note_on(definition, has_gravity)) and note not in types.notes:
            types.notes.append(note)
    types.is_all_unknown = bool(types.notes)
    for known, given in (types.sectors, xg.sector_types), (types.lines, xg.line_types):
        for number, written in given.items():
            values = known.setdefault(int(number), XgType(dict(vars(written)))).values
            values |= {key: vars(written)[key] for key in written.model_fields_set}
        known.pop(0, None)  # Type 0 is always ordinary.
    return types


def sector_types_in_lumps(port: Port, level: LoadedLevel, files: Files) -> dict[int, XgType]:
    """Gives the XG sector types that a map's own lumps define. Only a port with XG has any."""
    return gather_types(Xg(), level, files).sectors if "xg" in port.abilities else {}
