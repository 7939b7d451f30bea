"""Where a job runs, and where its rows go."""

from dataclasses import dataclass
from pathlib import Path

from ...sim.errors import InputError, unknown

RUNNERS = ("auto", "local", "ray")


@dataclass(frozen=True)
class Choices:
    out: Path | None = None
    runner: str = "auto"
    workers: int | None = None
    address: str | None = None
    store: str | None = None
    resume: bool = False
    overwrite: bool = False

    def __post_init__(self) -> None:
        if self.runner not in RUNNERS:
            raise InputError(f"--runner: {unknown('runner', self.runner, RUNNERS)}")
        if self.workers is not None and self.workers < 1:
            raise InputError(f"--workers should be at least 1, not {self.workers}.")
        if self.address and self.runner == "local":
            raise InputError("--address names a Ray cluster, so it cannot go with --runner local.")
        if self.resume and self.overwrite:
            raise InputError("give either --resume or --overwrite, not both.")

    @property
    def insists_on_ray(self) -> bool:
        return self.runner == "ray" or bool(self.address)

    def folder_for(self, name: str) -> Path:
        return self.out or Path("out", name)
