"""Lengths of time, in words."""

UNITS = {"years": 31_557_600, "days": 86_400, "hours": 3600, "minutes": 60}


def time_text(seconds: float, *, is_estimate: bool = False) -> str:
    if not 0.1 <= seconds < 1e14:
        return "under 0.1 s" if seconds < 0.1 else "millions of years"
    name, length = next(((name, length) for name, length in UNITS.items() if seconds >= 2 * length), ("s", 1))
    return f"{'about ' * is_estimate}{seconds / length:,.1f} {name}"
