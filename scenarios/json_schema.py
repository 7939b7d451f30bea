"""A JSON Schema of scenario files, with which editors complete and check them."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema

from ..sim.model import Model
from ..sim.registry import MODELS
from ..sim.schema import OneOf
from .axes import Range
from .guide import GUIDE
from .sweep import Design


class _ForToml(GenerateJsonSchema):
    """TOML has no null, and a sweep or a map's lumps may supply any setting, so none is required."""

    def nullable_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return {key: value for key, value in super().default_schema(schema).items() if value is not None}

    def bool_schema(self, schema: Any) -> JsonSchemaValue:
        return {"enum": [True, False, 1, 0]}

    def function_before_schema(self, schema: Any) -> JsonSchemaValue:
        check = schema["function"]["function"]
        return {"enum": list(check.known)} if isinstance(check, OneOf) else super().function_before_schema(schema)

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        return super().model_schema(schema) | {"additionalProperties": False}

    def model_fields_schema(self, schema: Any) -> JsonSchemaValue:
        generated = super().model_fields_schema(schema)
        if steps := generated["properties"].get("input"):
            generated["properties"]["input"] = {"anyOf": [steps, {"type": "string", "description": "A demo's path"}]}
        return generated

    def field_is_required(self, field: Any, total: bool) -> bool:
        return False

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _options(model: Model) -> dict[str, Any]:
    listings = (one for port in model.describe_ports() for one in model.describe(port.name) if one.title == "Options")
    known = {row[0]: {"description": row[-1]} for listing in listings for row in listing.rows}
    return {"type": "object", "properties": known, "additionalProperties": False}


def _ports(model: Model) -> list[Any]:
    ports = model.describe_ports()
    return [port.name for port in ports] + [level for port in ports for level in port.complevels]


def json_schema() -> dict[str, Any]:
    sections = [*(model.settings_type for model in MODELS), Design, Range]
    references, schema = models_json_schema([(one, "validation") for one in sections], schema_generator=_ForToml)
    *tables, design, range_ = references.values()
    definitions = schema["$defs"]

    def definition(reference: dict[str, str]) -> dict[str, Any]:
        return definitions[reference["$ref"].rpartition("/")[2]]

    definition(design)["additionalProperties"] = {"anyOf": [range_, {}]}
    for model, table in zip(MODELS, tables, strict=True):
        parts = definition(table)["properties"]
        parts |= {"port": {"enum": _ports(model)}, "sweep": {"anyOf": [design, {"type": "array", "items": design}]}}
        if "properties" not in parts["options"] and "$ref" not in parts["options"]:
            parts["options"] = _options(model)
        for name in parts.keys() & GUIDE.keys():
            parts[name].setdefault("description", GUIDE[name])
    return {"$schema": _ForToml.schema_dialect, "title": "mobjsim scenario", "anyOf": tables, "$defs": definitions}
