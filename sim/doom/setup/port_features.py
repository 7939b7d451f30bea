"""What happens when a scenario asks a port for something that it lacks."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ...batch.values import Value
from ...errors import SettingError, listing
from ..ports.control_lines import Control
from ..ports.options import OPTIONS
from ..ports.port import Port
from ..ports.registry import PORTS

ABILITY_NAMES = {
    "charge": "charging monsters",
    "fly": "flight",
    "jump": "jumping",
    "sector_friction": "Sector_SetFriction",
    "xg": "XG types",
}


@dataclass
class PortFeatures:
    port: Port
    lenient: bool  # In a sweep over ports, a run ignores what its port lacks. Otherwise that is refused.
    ignored: list[str] = field(default_factory=list)

    def has(self, key: str, what: str, test: Callable[[Port], bool]) -> bool:
        """Says whether the port passes `test`. If it does not, `key` is refused, or is listed as ignored."""
        if test(self.port):
            return True
        if not self.lenient:
            others = [name for name, port in PORTS.items() if test(port)]
            verb = "has" if len(others) == 1 else "have"
            raise SettingError(key, f"port {self.port.name} has no {what}. Only {listing(others)} {verb} that.")
        if key not in self.ignored:
            self.ignored.append(key)
        return False

    def rules_of_option(self, key: str, name: str, value: Value) -> dict[str, Value]:
        """Gives the rules that an option sets. There are none if the port ignores the option."""
        option = OPTIONS[name]
        if not self.has(key, f"option {name}", lambda port: name in port.options):
            return {}
        if not self.lenient and np.isin(value, option.further).any():
            what = f"{name} of {listing(option.further, 'or')}"
            self.has(key, what, lambda port: name in port.options and port.options[name].takes_further)
        return self.port.options[name].rules(option.to_rule(value))

    def can(self, key: str, ability: str) -> bool:
        return self.has(key, ABILITY_NAMES[ability], lambda port: ability in port.abilities)

    def has_lines(self, key: str, control: Control) -> bool:
        return self.has(key, control.value, lambda port: control in port.loading.control_lines.values())
