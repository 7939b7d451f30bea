"""Which model runs which port."""

from typing import Any

from .doom.model import DoomEngineModel
from .errors import SettingError, listing, unknown
from .lomm.model import LommModel
from .model import Files, Model, spelt

_DOOM = DoomEngineModel()
MODELS: tuple[Model, ...] = (_DOOM, LommModel(_DOOM))


def model_of(port: object) -> Model:
    for model in MODELS:
        if model.port_name(port):
            return model
    ports = [one for model in MODELS for one in model.describe_ports()]
    names = [one.name for one in ports]
    if port is None:
        raise SettingError("port", f"it is missing. Use {listing(names, 'or')}.")
    if str(port).lstrip("-").isdigit():
        levels = listing((f"{spelt(one.complevels)} ({one.name})" for one in ports if one.complevels), "or")
        raise SettingError("port", f"complevel {port} is not simulated. Use {levels}.")
    raise SettingError("port", unknown("port", port, names))


def completed(settings: dict[str, Any], files: Files, notes: list[str]) -> dict[str, Any]:
    """Has the port's model fill in what a scenario leaves open. With no port, each model in turn may supply one."""
    if "port" in settings:
        return model_of(settings["port"]).complete(settings, files, notes)
    attempts = (model.complete(settings, files, notes) for model in MODELS)
    return next((attempt for attempt in attempts if "port" in attempt), settings)
