"""The cookbook and the friction table show what their commands print, and that is what is known to be so.

After a change of output, `python tests/support/manual.py` rewrites both pages.
"""

import re
from pathlib import Path

import pytest
from mobjsim.runners.engines.dsda import Dsda, find_iwad
from pages import COOKBOOK, SESSION, TABLE, prepare_folder, printed, with_current_table

KNOWN_ANSWERS = {
    "How fast is the player": [
        r"56 +mbf .* 0\.25 ",
        r"56 +boom .* 1\.99 ",
        r"57 +boom, mbf .* 2\.23 ",
        r"46 +boom +\w+ +-3 ",
    ],
    "Which line length": [r"mbf +nearest +144 "],
    "My ice does nothing": ["line-without-bit", "bit-without-line", "no effect in doom"],
    "How wide a gap": [r"sr40 .* 181 ", r"sr50 .* 196 "],
    "How long does a conveyor": [r"boom +32 +barrel +1 ", r"boom +21 +barrel +0\.06"],
    "Can a rocket": [r"fits +boom .*\nfits +mbf .*\nfits +zdoom .*\n\n"],
    "Does `monster_friction`": ["of chaser", "same for bait and victim"],
    "How much harder": [r"damage_taken +200 .* 1\d\.\d+ to 1\d\.\d+ "],
    "When does my voodoo doll": [r"mbf21 +155 +thing\[0\] +6 ", r"boom +391 +thing\[0\] +7 +52 "],
    "Can the player get from the switch": [r"fits +97 to 189 "],
    "Same map, same inputs": ["diverge at tic", "rules.splits_negative_moves"],
    "Does my port match": ["diverge at tic 1, on x"],
    "What do another": [r"runner +160\.\d+ +57 ", r"jumper .* 36 ", r"jumper .* 45 "],
    "Here are frame": [r"run_speed +7\.3[34]", r"jump_speed +5\.(19|20)"],
    "Which inputs": ["Wrote best.lmp"],
    "Can I glide": [r"impossible .* 3,125\n", r"best +5 +21 +exhaustive +4,084,101\n"],
    "Which compatibility flags": [r"monster_friction +0 +MAP01 +\d+\n"],
    "Do these 300 demos": [r"1415 +0:40\.43"],
    "How does the jump": ["Wrote ledge.gif", "diverge"],
    "Is there a route": [r"found +\d+ +\d+ +guided", "Wrote route.lmp"],
}


def sections():
    return {text.partition("\n")[0]: text for text in COOKBOOK.read_text("utf-8").split("\n### ")[1:]}


@pytest.mark.parametrize(
    "question",
    [
        pytest.param(question, marks=[pytest.mark.slow] if "$ mobjsim verify" in text else [])
        for question, text in sections().items()
        if SESSION.search(text)
    ],
)
def test_the_output_is_real(question):
    if not all(Path(wad).is_file() for wad in re.findall(r'wad = "(/.+?)"', sections()[question])):
        pytest.skip("freedoom is not installed where Debian puts it")
    if "$ mobjsim play" in sections()[question] and not find_iwad():
        pytest.skip("freedoom is not installed")
    prepare_folder(sections()[question])
    for line, output in SESSION.findall(sections()[question]):
        if line.startswith("verify") and not Dsda.find():
            pytest.skip("dsda-doom and freedoom are not installed")
        assert printed(line) == output


@pytest.mark.parametrize("opening", KNOWN_ANSWERS)
def test_the_known_answers_come_out(opening):
    (text,) = (text for question, text in sections().items() if question.startswith(opening))
    output = "".join(output for _, output in SESSION.findall(text))
    assert [pattern for pattern in KNOWN_ANSWERS[opening] if not re.search(pattern, output)] == []


def test_the_friction_table_is_current():
    assert with_current_table(TABLE.read_text("utf-8")) == TABLE.read_text("utf-8")
