"""A file of cases for `mobjsim replay`, as a person might write it."""

import json
from pathlib import Path

import pyarrow.parquet
import pytest
from commands import answer
from mobjsim.scenarios.cases import read_cases
from mobjsim.sim import InputError
from support import DATA

FOLDER = DATA / "reference" / "boom"
FIRST = next(read_cases(FOLDER / "cases.jsonl"))
CASE = FIRST | {"id": "my/case", "map": str(FOLDER / FIRST["map"])}


def replayed(case, status=0):
    Path("cases.jsonl").write_text(json.dumps(case))
    return answer("replay cases.jsonl --out rows.parquet", status)["left_out"].get("my/case")


def test_capitals_and_quoted_numbers_give_the_same_rows():
    replayed(CASE)
    rows = pyarrow.parquet.read_table("rows.parquet")
    replayed(CASE | {"port": "BOOM", "commands": [list(map(str, one)) for one in CASE["commands"]]})
    assert rows.num_rows == CASE["tics"] + 1
    assert pyarrow.parquet.read_table("rows.parquet").equals(rows)


@pytest.mark.parametrize(
    ("case", "problem"),
    [
        (CASE | {"port": "boom."}, "port: unknown port 'boom.'. Did you mean 'boom'?"),
        ({key: value for key, value in CASE.items() if key != "rng"}, "rng: it is missing."),
        (CASE | {"mobjs": ["player"]}, "mobjs.0: it should be a table, not 'player'."),
        (CASE | {"commands": [[0, 70, 50]]}, "commands.0: it should be a list of at least 8 items, not [0, 70, 50]."),
        (CASE | {"events": [[0, "z", 0]]}, "events.0: after its tic and its op, it should have mobj and value."),
        (CASE | {"events": [[0, "z", 0, "up"]]}, "events.0.value: it should be a number, not 'up'."),
        ({"id": "my/case", "iwad": "a.wad", "demo": "a.lmp", "wads": "b.wad"}, "wads: it should be a list"),
        ({"id": "my/case", "iwad": "a.wad"}, "demo: it is missing."),
    ],
)
def test_a_mistake_is_named_by_its_key(case, problem):
    assert replayed(case, 1).startswith(f"my/case: {problem}")


@pytest.mark.parametrize(("text", "problem"), [("", "it is empty"), ("[\n{}\n]", "Each line should be one JSON")])
def test_a_file_that_has_no_cases(text, problem):
    Path("cases.jsonl").write_text(text)
    with pytest.raises(InputError, match=problem):
        answer("replay cases.jsonl --out rows.parquet")
