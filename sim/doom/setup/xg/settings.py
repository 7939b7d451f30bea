"""`[xg]`: Doomsday's sector and line types. Their keys are the labels of its definition files."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, create_model

from ....schema import Section
from ...families.doomsday.xg_records import STEPS_OF_A_SEQUENCE

CHAINS = ("floor", "ceiling", "inside", "ticker")  # A sector tries them in this order.
_C_INTEGER = re.compile(r"([-+]?)(?:(0x[\da-f]+)|(0[0-7]*)|([1-9]\d*))(?:\.\d*)?", re.I)


def _c_integer(given: Any) -> Any:
    """Reads text as C reads an integer. A leading 0 means octal, and a fraction is dropped."""
    if not (isinstance(given, str) and (found := _C_INTEGER.fullmatch(given))):
        return given
    sign, hexadecimal, octal, decimal = found.groups()
    return int(sign + (hexadecimal or octal or decimal), 16 if hexadecimal else 8 if octal else 10)


def _names(given: Any) -> Any:
    """Reads names from a list, or from text split at bars or blanks. Prefixes such as stf_ are dropped."""
    words = given if isinstance(given, list) else re.split(r"[\s|]+", str(given))
    return [
        re.sub(r"^(stf|scef|ltf2?|ltc|lat|l[sp]ref|spref|chsf)_", "", str(word).lower())
        for word in words
        if word not in ("", "0")
    ]


Whole = Annotated[int, Field(ge=-(2**31), lt=2**31), BeforeValidator(_c_integer)]
Number = Annotated[float, Field(ge=-30_000, le=30_000)]
Seconds = Annotated[float, Field(ge=-10_000_000, le=10_000_000)]
Names = Annotated[list[str], BeforeValidator(_names, json_schema_input_type=list[str] | str | int)]


def _section(name: str, about: str, types: dict[str, Any]) -> Any:
    """As in the engine, every field defaults to 0 or to nothing."""
    fields: Any = {key: (kind, {Names: [], Whole: 0}.get(kind, 0.0)) for key, kind in types.items()}
    return create_model(name, __base__=Section, __doc__=about, **fields)


_CHAIN_FIELDS = {
    "chain": Whole,
    "chain_flags": Names,
    "chain_count": Whole,
    **dict.fromkeys(("chain_start_time", "chain_end_time", "chain_min_interval", "chain_max_interval"), Seconds),
}
SectorDefinition = _section(
    "SectorDefinition",
    "An XG sector type.",
    {
        "flags": Names,
        "act_tag": Whole,
        **dict.fromkeys(("friction", "gravity", "wind_angle", "wind_speed", "vertical_wind"), Number),
        **{f"{chain}_{key}": kind for chain in CHAINS for key, kind in _CHAIN_FIELDS.items()},
    },
)
LineDefinition = _section(
    "LineDefinition",
    "An XG line type.",
    {
        **dict.fromkeys(("class", "type", "flags", "flags2", "target_ref", "mimic_ref", "chain_flags"), Names),
        **dict.fromkeys(("count", "act_chain", "deact_chain", "ticker_tics"), Whole),
        **dict.fromkeys(("target_num", "sector_type", "mimic_num"), Whole),
        **dict.fromkeys(("time", "ticker_start_time", "ticker_end_time"), Seconds),
        **{f"line_type_{step}": Whole for step in range(STEPS_OF_A_SEQUENCE)},
        **{f"fp{step}": Seconds for step in range(STEPS_OF_A_SEQUENCE + 1)},
    },
)
Id = Annotated[str, Field(pattern=r"^[1-9][0-9]{0,8}$")]


class Xg(Section):
    files: list[str] = Field(default_factory=list)
    sector_types: dict[Id, SectorDefinition] = Field(default_factory=dict)  # pyright: ignore[reportInvalidTypeForm]
    line_types: dict[Id, LineDefinition] = Field(default_factory=dict)  # pyright: ignore[reportInvalidTypeForm]
