"""`mobjsim schema`."""

from .output import print_json


def command() -> None:
    """Print the JSON Schema of scenario files, for an editor."""
    from ...scenarios.json_schema import json_schema

    print_json(json_schema())
