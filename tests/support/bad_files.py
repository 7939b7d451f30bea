"""Damages text files, and runs scenarios under a cap on memory and time."""

import re

CAPPED = """
import resource, sys
from mobjsim.runners import simulate
from mobjsim.sim import InputError
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + (400 << 20),) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for path in sys.argv[1:]:
    try:
        simulate(path, trace=True)
    except InputError as error:
        print(error)
"""
WORDS = (
    b"",
    b"-1",
    b"0",
    b"1",
    b"7",
    b"223",
    b"32767.9",
    b"-32768",
    b"2147483647",
    b"1e999",
    b"true",
    b'"',
    b"/*",
    b"}",
)


def with_words_changed(content, chance):
    parts = re.split(rb"(-?\b\d[\d.]*|true|false)" if chance.random() < 0.8 else rb"(\w+|\S)", content)
    for _ in range(chance.choice([1, 1, 3])):
        parts[chance.randrange(1, len(parts), 2)] = chance.choice([*WORDS, chance.choice(parts[1::2])])
    return b"".join(parts)
