"""What happens when a scenario asks a port for something that it lacks."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..errors import SettingError, listing
from ..rules.port import Port
from ..rules.ports import PORTS

ABILITY_NAMES = {"charge": "charging monsters", "fly": "flight", "jump": "jumping"}


@dataclass
class Abilities:
    port: Port
    lenient: bool  # across ports, a run ignores what its engine would; asked for directly, it is refused
    ignored: list[str] = field(default_factory=list)

    def has(self, key: str, what: str, test: Callable[[Port], bool]) -> bool:
        if test(self.port):
            return True
        if not self.lenient:
            others = [name for name, port in PORTS.items() if test(port)]
            verb = "has" if len(others) == 1 else "have"
            raise SettingError(key, f"port {self.port.name} has no {what}. Only {listing(others)} {verb} that.")
        if key not in self.ignored:
            self.ignored.append(key)
        return False

    def has_option(self, key: str, name: str) -> bool:
        return self.has(key, f"option {name}", lambda port: name in port.options)

    def can(self, key: str, ability: str) -> bool:
        return self.has(key, ABILITY_NAMES[ability], lambda port: ability in port.abilities)

    def has_control_lines(self, key: str, what: str) -> bool:
        return self.has(key, what, lambda port: port.loading.has_control_lines)
