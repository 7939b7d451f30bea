"""Plays recorded cases with damaged patches, to find one that crashes or hangs a kernel.

    NUMBA_BOUNDSCHECK=1 python tests/support/fuzz_patches.py CASES.jsonl FIRST_SEED COUNT

It also requires the same rows with the short cuts on and off. Each finding belongs among the tests.
"""

import json
import random
import sys
from pathlib import Path

from mobjsim.runners.replay import replay
from mobjsim.scenarios.files import InputFiles
from mobjsim.sim import InputError
from mobjsim.sim.doom.formats.load_order import read_files
from mobjsim.sim.doom.state.info import Action
from patches import AWKWARD_NUMBERS, mutated

THING_KEYS = ("Width", "Height", "Mass", "Speed", "Missile damage", "Hit points", "Bits", "MBF21 Bits", "Melee range")
STATE_KEYS = ("Initial frame", "First moving frame", "Injury frame", "Death frame", "Far attack frame")
FRAME_KEYS = ("Duration", "Next frame", "Unknown 1", "Unknown 2", "Sprite number")
WITH_ARGUMENTS = ("SpawnObject", "MonsterProjectile", "RadiusDamage", "HealChase", "FindTracer", "AddFlags")
COMMON_THINGS = (1, 2, 3, 12, 13, 15, 19, 31, 32, 34, 35, 38, 39, 64)
COMMON_FRAMES = (*range(1, 30), *range(90, 100), *range(149, 206), *range(442, 462))


def random_block(chance):
    number = chance.choice((*AWKWARD_NUMBERS, chance.getrandbits(32), chance.randrange(1 << 23)))
    thing, frame = chance.choice(COMMON_THINGS), chance.choice(COMMON_FRAMES)
    return chance.choice(
        [
            f"Thing {thing}\n{chance.choice(THING_KEYS)} = {number}",
            f"Thing {thing}\n{chance.choice(STATE_KEYS)} = {chance.choice((0, frame))}",
            f"Frame {frame}\n{chance.choice(FRAME_KEYS)} = {chance.choice((0, 1, frame, number))}",
            f"[CODEPTR]\nFrame {frame} = {chance.choice(list(Action)).name}",
            f"[CODEPTR]\nFrame {frame} = {chance.choice(WITH_ARGUMENTS)}\n\n"
            f"Frame {frame}\nArgs1 = {chance.choice((thing, number))}\nArgs2 = {number}",
        ]
    ).encode()


def damaged_patch(case, folder, chance):
    files = [(path, (folder / path).read_bytes()) for path in case["wads"] + case["deh"]]
    own = b"\n\n".join(text for _, text in read_files(*files).texts("DEHACKED"))
    return b"\n\n".join([mutated(own, chance), *(random_block(chance) for _ in range(chance.randrange(6)))])


def play_damaged(cases, folder, seed):
    """Gives the rows with the short cuts on and off, or None if the patch is refused."""
    chance = random.Random(seed)
    case = chance.choice(cases)
    files = InputFiles(folder, {"damaged.deh": damaged_patch(case, folder, chance)})
    try:
        return [replay(case | {"deh": ["damaged.deh"]}, files, vector=vector) for vector in (True, False)]
    except InputError:
        return None


if __name__ == "__main__":
    listed, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    all_cases = [json.loads(line) for line in listed.read_text().splitlines()]
    for one in range(first, first + count):
        print(one, flush=True)
        tables = play_damaged(all_cases, listed.parent, one)
        assert tables is None or tables[0].equals(tables[1])
