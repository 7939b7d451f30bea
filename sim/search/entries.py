"""The kernels that Python calls."""

from .exhaustive import begin_covering, cover
from .exploring import begin_exploring, choose_trials, merge_findings, replay, run_trials, settle
from .polishing import begin_polishing, polish

ENTRIES = {
    f"mobjsim_{entry.__name__}": entry
    for entry in (
        *(begin_covering, cover),
        *(settle, begin_exploring, choose_trials, run_trials, merge_findings, replay),
        *(begin_polishing, polish),
    )
}
