"""Which model runs which port."""

from .doom_engine import DoomEngineModel
from .errors import SettingError, listing, unknown
from .lomm.model import LommModel
from .model import Model

MODELS: tuple[Model, ...] = (DoomEngineModel(), LommModel())


def model_of(port: object) -> Model:
    for model in MODELS:
        if model.port_name(port):
            return model
    ports = [port for model in MODELS for port in model.describe_ports()]
    if port is None:
        raise SettingError("port", f"it is missing. Use {listing((name for name, _, _ in ports), 'or')}.")
    if str(port).lstrip("-").isdigit():
        levels = listing((f"{aliases} ({name})" for name, aliases, _ in ports if aliases), "or")
        raise SettingError("port", f"complevel {port} is not simulated. Use {levels}.")
    raise SettingError("port", unknown("port", port, (name for name, _, _ in ports)))
