"""The public face of a scenario."""

from .checked_scenario import CheckedScenario


class Scenario:
    """What to simulate, and the sweep over it. Make one with `load` or `from_dict`.

    Attributes
    ----------
    name : str
        The file's name without its extension.
    runs : int
        The number of runs in the sweep.
    swept_keys : list of str
        The dotted paths that it varies.
    notes : list of str
        What a user should know about it, such as settings that one of its ports ignores.
    """

    def __init__(self, study: CheckedScenario) -> None:
        self._study = study
        self.name, self.runs, self.swept_keys, self.notes = study.name, study.runs, study.swept_keys, study.notes

    def __repr__(self) -> str:
        return f"<Scenario {self.name}: {self.runs:,} runs>"
