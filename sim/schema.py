"""What the tables of every scenario share: strict keys, and one plain message for the first mistake."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from .errors import SettingError, unknown


class Section(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            raise ValueError(f"it should be a table, not {given!r}.")
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in given:
            if key not in known:
                raise ValueError(key, unknown("key", key, known))
        return given


S = TypeVar("S", bound=Section)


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
    wanted = error["msg"].replace("Input", "it").replace("a valid ", "a ").split(", ")[0].replace("a int", "an int")
    raise SettingError(".".join(key), f"{wanted[0].lower()}{wanted[1:]}, not {error['input']!r}.")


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
