"""Confidence intervals over seeds. Only seeds are independent, and not the mobjs or the settings within one."""

import math

CONFIDENCE = 0.95


def student_factor(seeds: int) -> float:
    """Gives what turns the root of the seeds' squared deviations into the margin of their total, by Student's t."""
    from scipy.special import stdtrit

    return float(stdtrit(seeds - 1, (1 + CONFIDENCE) / 2)) * math.sqrt(seeds / (seeds - 1))


def mean_with_interval(totals: list[float], counts: list[int]) -> tuple[float, float | None, float | None]:
    """Takes each seed's total and number of values. A seed weighs as much in the interval as it does in the mean."""
    present = [(total, count) for total, count in zip(totals, counts, strict=True) if count]
    mean = math.fsum(total for total, _ in present) / sum(counts)
    if len(present) < 2:
        return mean, None, None
    squares = math.fsum((total - mean * count) ** 2 for total, count in present)
    margin = student_factor(len(present)) * math.sqrt(squares) / sum(counts)
    return mean, mean - margin, mean + margin
