"""What a release promises: its public names, its stored files and its results stay as they are."""

import contextlib
import dataclasses
import hashlib
import importlib
import inspect

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest
import typer
from commands import command
from mobjsim.results import open_results
from mobjsim.runners import Batch, run, simulate
from mobjsim.runners.cli import app
from mobjsim.runners.execution import blocks, sessions
from mobjsim.scenarios import load
from support import DATA, scenario

RELEASES = DATA / "releases"
PINNED_RUNS = [RELEASES / "fight.toml", RELEASES / "climb.toml"]
HASHES = {
    "doom": "246a1a87072ab91f",
    "heretic": "d8c9a922bf8d56b2",
    "hexen": "54b6a2dcc37f1c25",
    "strife": "f6bf7c1b01855760",
    "boom201": "60b43faf05285435",
    "boom": "60b43faf05285435",
    "mbf": "a4e9d5787a62418d",
    "prboom": "a4e9d5787a62418d",
    "mbf21": "a4e9d5787a62418d",
    "eternity": "a4e9d5787a62418d",
    "eternity-heretic": "a91934b6d6450ab2",
    "legacy": "ba1c8f1eb994bd1c",
    "zdoom": "f2bb82afee1a8645",
    "doomsday": "106c5383e74b8a26",
    "lomm": "e73c1b269d1dc20b",
}
HASHES_AMONG_WALLS = {  # of the ports that share a hash above
    "boom201": "1d2753215c046bd9",
    "boom": "bdb1d8550c092f21",
    "mbf": "e13af7a9673be872",
    "prboom": "91f2e0b4a24c42cb",
    "mbf21": "a0b20a23e4f1ec9c",
    "eternity": "7d7f0659d3c98a91",
}


def arguments_of(name, function):
    for position, one in enumerate(inspect.signature(function).parameters.values(), 1):
        place = f"argument {position}" if one.kind is one.POSITIONAL_OR_KEYWORD else one.kind.description
        yield f"{name}: {one.name}, {place}" + ("" if one.default is one.empty else f", default {one.default!r}")


def members_of(name, item):
    yield name
    if inspect.isfunction(item) or name.endswith(".Batch"):  # the other classes are made by functions
        yield from (line for line in arguments_of(name, item) if ": self," not in line)
    if inspect.isclass(item):
        fields = dict.fromkeys(one.name for one in dataclasses.fields(item)) if dataclasses.is_dataclass(item) else {}
        for member, value in (fields | vars(item)).items():
            if not member.startswith("_"):
                yield from members_of(f"{name}.{member}", value)


def public_surface():
    for package in "sim", "scenarios", "results", "runners":
        module = importlib.import_module(f"mobjsim.{package}")
        for name in module.__all__:
            yield from members_of(f"{module.__name__}.{name}", getattr(module, name))
    for made in scenario(), Batch(scenario()), open_results(RELEASES / "0.1.0" / "results"):
        yield from (f"{type(made).__name__}.{name}" for name in vars(made) if not name.startswith("_"))
    for name, one in typer.main.get_command(app).commands.items():
        yield f"mobjsim {name}"
        for parameter in one.params:
            yield from (f"mobjsim {name} {flag}" for flag in [*parameter.opts, *parameter.secondary_opts])


def test_the_public_names_arguments_and_flags():
    """A new one gets a line in public.txt. No line is ever changed or removed."""
    assert sorted(public_surface()) == sorted((RELEASES / "public.txt").read_text("utf-8").splitlines())


@pytest.mark.parametrize(
    "release", sorted(path.parent for path in RELEASES.glob("*/scenario.toml")), ids=lambda path: path.name
)
def test_what_was_stored_with_a_release_opens_whole(release):
    stored = open_results(release / "results")
    for table, trace in (stored.outcomes(), False), (stored.trace(), True):
        assert simulate(release / "scenario.toml", trace=trace).select(table.column_names).equals(table)
    if stored.manifest.get("triggers"):
        assert stored.triggers().num_rows > 0
        assert run(release / "scenario.toml", trace=True).triggers().equals(stored.triggers())
    assert stored.compare("port").ranking["changed"][0].as_py() > 0
    assert command(f"report '{release / 'results'}' --out page.html").exit_code == 0
    assert command(f"run '{release / 'results'}' --out again").exit_code == 0
    assert open_results("again").outcomes().select(stored.outcomes().column_names).equals(stored.outcomes())


def digest(trace):
    """To 1/65536, which is exact in fixed point, and spares the ports in doubles the last bit of another C library."""
    columns = [trace[name].to_numpy() for name in ("tic", "x", "y", "z", "momx", "momy", "momz", "health")]
    return hashlib.sha256(np.rint(np.array(columns) * 65536).astype("<i8").tobytes()).hexdigest()[:16]


def hash_of(name, port):
    """Boom runs beside it, since a port may lack what a scenario asks for only if another port of the sweep has it."""
    ports = [port] if port in ("boom", "lomm") else [port, "boom"]
    trace = simulate(load(RELEASES / name, {"port": ports}), trace=True)
    return digest(trace.filter(pc.equal(trace["port"].cast(pa.string()), port)))


@pytest.mark.quick
@pytest.mark.parametrize("port", HASHES)
def test_the_hashes_of_whole_runs(port):
    assert hash_of("climb.toml" if port == "lomm" else "fight.toml", port) == HASHES[port]
    if port in HASHES_AMONG_WALLS:
        assert hash_of("walls.toml", port) == HASHES_AMONG_WALLS[port]


def test_the_hashes_tell_every_port_from_every_other():
    assert len({(HASHES[port], HASHES_AMONG_WALLS.get(port)) for port in HASHES}) == len(HASHES)


@pytest.fixture(scope="module")
def traces():
    return [simulate(path, trace=True) for path in PINNED_RUNS]


@pytest.mark.parametrize(
    ("rows_in_a_shard", "choices"),
    [
        (1, {"runner": "local"}),
        (5000, {"runner": "local", "vector": False}),
        pytest.param(blocks.ROWS_IN_A_SHARD, {"runner": "ray", "workers": 1}, marks=pytest.mark.ray),
        pytest.param(1000, {"runner": "ray", "workers": 2}, marks=pytest.mark.ray),
    ],
)
def test_every_runner_gives_those_runs(traces, monkeypatch, rows_in_a_shard, choices):
    monkeypatch.setattr(blocks, "ROWS_IN_A_SHARD", rows_in_a_shard)
    with sessions.embedded(choices["workers"]) if choices["runner"] == "ray" else contextlib.nullcontext():
        for path, trace in zip(PINNED_RUNS, traces, strict=True):
            assert run(path, trace=True, **choices).trace().equals(trace)
