"""What several workloads have in common."""

import random

PORT, DSDA = "mbf", "dsda-doom"
PLAYER, BARREL = 1, 2035
REAL_MAPS, REAL_MAP_TICS = ("MAP01", "MAP02", "MAP03"), 2000


def spread_of_angles(count: int) -> dict[str, float]:
    return {"from": 0.0, "to": 360 - 360 / count, "count": count}


def wandering(tics: int, seed: int = 0) -> list[dict[str, int]]:
    """Running all the time, straight on or in a curve, with a change every second or so."""
    chance, steps = random.Random(seed), []
    while tics > 0:
        turn, side = chance.choice([0, 0, 0, 256, -256, 512, -512, 1024, -1024]), chance.choice([0, 0, 0, 40, -40])
        steps.append({"tics": min(chance.randint(10, 50), tics), "forward": 50, "side": side, "turn": turn})
        tics -= steps[-1]["tics"]
    return steps
