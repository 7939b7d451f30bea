"""What the tables of every scenario share: strict keys, and one plain message for the first mistake."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from .errors import SettingError, brief, unknown

# What a value should have been, by the type of pydantic's error or by the first word of that type.
_WANTED = {
    "bool": "a boolean",
    "int": "an integer",
    "float": "a number",
    "finite_number": "a finite number",
    "string": "a string",
    "list": "a list",
    "tuple": "a list",
    "dict": "a table",
    "model": "a table",
    "greater_than": "greater than {gt}",
    "greater_than_equal": "greater than or equal to {ge}",
    "less_than": "less than {lt}",
    "less_than_equal": "less than or equal to {le}",
    "too_short": "a list of at least {min_length} items",
}


class Section(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            raise ValueError(f"it should be a table, not {brief(given)}.")
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in given:
            if key not in known:
                raise ValueError(key, unknown("key", key, known))
        return given


S = TypeVar("S", bound=BaseModel)


def validated(section: type[S], given: Any, prefix: tuple[str, ...] = ()) -> S:
    """A validator may raise `ValueError(problem)`, or `ValueError(key, problem)` to blame one of its keys."""
    try:
        return section.model_validate(given)
    except ValidationError as errors:
        error = errors.errors()[0]
    key = [*prefix, *(str(part) for part in error["loc"] if part != "[key]")]
    if error["type"] == "value_error":
        *blamed, problem = error.get("ctx", {})["error"].args
        raise SettingError(".".join([*key, *map(str, blamed)]), problem)
    if error["type"] == "missing":
        raise SettingError(".".join(key), "it is missing.")
    if error["type"] == "too_long":
        count, limit = len(error["input"]), error.get("ctx", {})["max_length"]
        raise SettingError(".".join(key), f"it has {count:,} items, and the limit is {limit:,}.")
    if wanted := _WANTED.get(error["type"]) or _WANTED.get(error["type"].partition("_")[0]):
        problem = f"it should be {wanted.format(**error.get('ctx', {}))}, not {brief(error['input'])}."
        raise SettingError(".".join(key), problem)
    raise SettingError(".".join(key), f"{brief(error['input'])} cannot be used: {error['msg']}.")


def check_crowd_layout(mobj: Any) -> None:
    """Checks the keys with which a mobj's table in any model lays out a crowd."""
    given = [key for key in ("spacing", "columns", "scatter") if getattr(mobj, key) is not None]
    if given and mobj.count is None:
        raise ValueError(given[0], "it lays out a crowd, so give count too.")
    if "scatter" in given and len(given) > 1:
        raise ValueError("scatter", "spacing and columns are for a grid. Give either them or scatter.")


@dataclass(frozen=True)
class OneOf:
    what: str
    known: Collection[str]

    def __call__(self, word: Any) -> str:
        if str(word).lower() not in self.known:
            raise ValueError(unknown(self.what, word, self.known))
        return str(word).lower()


def one_of(what: str, known: Collection[str]) -> OneOf:
    """A validator for a word from a list, in any case."""
    return OneOf(what, tuple(known))
