import shlex
from pathlib import Path

import pytest
from commands import answer, command, write_scenario
from mobjsim.runners import simulate
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from mobjsim.scenarios import from_dict
from mobjsim.sim import InputError
from mobjsim.sim.doom.api import demo_bytes

# As dsda-doom writes them, with each level's default options.
DOOM = bytes.fromhex("6d020101000000000001000000")
MBF = bytes.fromhex("cb1d4d4246e6000002010100000101000100010000000000000000010000000080000101000100").ljust(54, b"\0")
MBF = (MBF + b"\1").ljust(77, b"\0") + b"\1".ljust(32, b"\0")
MBF21_START = bytes.fromhex("dd1d4d4246e600020101000001000100000000000000010000800001010001" + "00")
MBF21_FLAGS = bytes.fromhex("00000000000000000000000001000001000000000001010001")
MBF21_PLAYERS = b"\1".ljust(32, b"\0")
RUN, END = bytes([50, 0, 0, 0]), b"\x80"
STATE = ["x", "y", "z", "angle"]


def played(content, **settings):
    Path("run.lmp").write_bytes(content)
    scenario = from_dict({"mobjs": {"me": {"kind": "player", "input": "run.lmp"}}} | settings)
    return scenario, scenario._study.validated({})[1]


def test_the_header_gives_the_port_the_options_and_the_length():
    header = MBF[:14] + b"\0" + MBF[15:]
    _, settings = played(header + RUN * 30 + bytes([0, 216, 255, 0]) + END + b"a footer")
    assert (settings.port, settings.tics, settings.options["variable_friction"]) == ("mbf", 31, False)
    assert settings.options["monster_friction"]
    assert settings.mobjs["me"].input.steps[["tics", "side", "turn"]].tolist() == [(30, 0, 0), (1, -40, -256)]


def test_version_200_has_a_longer_header():
    header = b"\xc8\x1dBoom\xe6\0" + MBF[8:77] + bytes(192) + MBF[77:]
    _, settings = played(header + RUN * 3 + END)
    assert (settings.port, settings.tics) == ("boom201", 3)


def test_the_scenario_wins_and_only_changed_options_go_to_another_port():
    header = MBF[:16] + b"\0" + MBF[17:]
    scenario, settings = played(header + RUN + END, port="zdoom", tics=5, options={"gravity": 2})
    assert (settings.tics, settings.options) == (5, {"allow_pushers": False, "gravity": 2})
    assert "run.lmp: it was recorded under mbf, and is run under zdoom." in scenario.notes


@pytest.mark.parametrize("count", [25, 23])
def test_mbf21_has_long_turns_and_a_count_of_flags(count):
    header = MBF21_START + bytes([count]) + MBF21_FLAGS[:count] + MBF21_PLAYERS
    _, settings = played(header + bytes([50, 0, 0x34, 0x12, 0]) + END)
    assert (settings.port, settings.mobjs["me"].input.steps["turn"][0]) == ("mbf21", 0x1234)
    assert (settings.options["comp_ledgeblock"], settings.options["comp_reservedlineflag"]) == (True, count == 25)


def test_paused_tics_and_other_players_are_left_out():
    pause, idle = bytes([0, 0, 0, 0x81]), bytes(4)
    header = DOOM[:8] + bytes([1, 1, 1, 0, 0])
    scenario, settings = played(header + idle + RUN + (pause + RUN + (idle + RUN) * 5 + pause + RUN) + END, game=False)
    assert settings.mobjs["me"].input.steps[["tics", "forward", "paused_tics"]].tolist() == [(1, 50, 0), (1, 50, 6)]
    assert any("only the one who recorded it" in note for note in scenario.notes)


def test_the_header_chooses_among_maps():
    for name, x in ("MAP01", 10), ("MAP07", 70):
        Path(f"{name}.wad").write_bytes(wad_of(strip_map([Strip(512)], 512, [(x, 0, 1)]), name))
    scenario, settings = played(
        DOOM[:1] + bytes([4, 1, 7]) + DOOM[4:] + bytes(4) + END, map={"wad": ["MAP01.wad", "MAP07.wad"]}
    )
    assert (simulate(scenario)["x"].to_pylist(), settings.map.skill) == ([70], 5)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no header"),
        (b"PWAD", "version 80"),
        (b"\x6e" + DOOM[1:] + END, "TASDoom"),
        (b"\xff\x1dDSDA\xe6", "an extended header"),
        (MBF[:50], "cut off within its header"),
        (DOOM + RUN * 3, "no end marker"),
        (DOOM[:9] + bytes(4) + END, "not in the game"),
        (bytes([2, 1, 1, 1, 0, 0, 0]) + END, "give port"),
        (b"\xd2" + MBF[1:] + END, "version 210 are from an engine that is not simulated"),
        (MBF21_START + b"\x20" + bytes(99), "32 compatibility flags"),
    ],
)
def test_bad_demos(content, message):
    with pytest.raises(InputError, match=f"mobjs.me.input: run.lmp: .*{message}"):
        played(content)


@pytest.mark.parametrize(
    ("port", "lines", "step"),
    [
        ("doom", "", "turn = 123"),
        ("boom201", "floor.length = 40", "turn = -256"),
        ("boom", "floor = { surface = 'ice', wind = { x = 9 } }\noptions.allow_pushers = false", "turn = 512"),
        ("mbf", "floor.conveyor.y = -50", "side = 24"),
        ("prboom", "floor = { length = 70, current = { y = 30 } }", "turn = -1"),
        ("mbf21", "options.comp_ledgeblock = false", "turn = 32767"),
        ("heretic", "floor.surface = 'ice'", "turn = 256"),
        ("strife", "", "jump = true"),
    ],
)
def test_a_written_demo_gives_the_same_path(port, lines, step):
    runner = (
        f"mobjs.me = {{ kind = 'player', x = 9, angle = 47.8125, input = [{{ tics = 90, move = 'run', {step} }}] }}"
    )
    write_scenario(lines, port=port, runner=runner)
    written = answer("demo my.toml")
    settings = {"map": {"wad": written["wad"]}} | ({"port": port} if port == "heretic" else {})
    scenario, _ = played(Path(written["demo"]).read_bytes(), **settings)
    assert simulate(scenario, trace=True)[1:].select(STATE).equals(simulate("my.toml", trace=True)[1:].select(STATE))


def test_a_default_header_is_the_engines_own():
    write_scenario(tics=1)
    command("demo my.toml --out my.lmp")
    assert Path("my.lmp").read_bytes() == MBF + RUN + END


def test_names_stay_single_words_and_inputs_are_never_overwritten():
    write_scenario()
    printed = command("demo my.toml --out='-a b;c.lmp'").stdout.splitlines()[-1]
    assert shlex.split(printed)[-1] == str(Path("-a b;c.lmp").absolute())
    write_scenario(runner="mobjs.me = { kind = 'player', input = '-a b;c.lmp' }")
    with pytest.raises(InputError, match="would be overwritten"):
        command("demo my.toml --out='-a b;c.lmp'")


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("mobjs.runner.input.0.turn=100", r"mobjs.runner.input \(its turns are multiples of 256\)"),
        ("mobjs.runner.input.0.forward=-128", "moves are from -127 to 127"),
        ("mobjs.runner.angle=10", "multiples of 1.40625 degrees"),
        ("mobjs.runner.x=0.5", "mobjs.runner.x"),
        ("mobjs.runner.momy=1", "mobjs.runner.momy"),
        ("options.base_friction=0.95", "options.base_friction"),
        ("floor.friction=0.95", "floor.friction"),
        ("'mobjs.imp={kind=\"imp\", x=300}'", "mobjs.imp .* changes at tic"),
        ('\'events=[{op="mom", mobj="runner", tic=9}]\'', "events .* changes at tic 10"),
        ("port=legacy", "cannot be written for port legacy"),
        ("seed=1,2", "Choose it with --run"),
        ("tics=9000 --set mobjs.runner.input.0.tics=9000", "too much for a map"),
    ],
)
def test_what_a_demo_cannot_express_is_named(setting, message):
    write_scenario()
    with pytest.raises(InputError, match=message):
        command(f"demo my.toml --set {setting}")
    assert not Path("my.lmp").exists()


def test_the_whole_header_the_buttons_and_the_footer_are_kept():
    header = MBF[:8] + b"\3" + MBF[9:19] + bytes([1, 0, 1, 0, 0xDE, 0xAD, 0xBE, 0xEF]) + MBF[27:]
    content = header + RUN + bytes([50, 0, 0, 0x01]) * 2 + bytes([50, 0, 0, 0x16]) + END
    given = played(content + b"a footer")[1].mobjs["me"].input
    facts = [given.demo.header[name] for name in ("skill", "respawn", "fast", "no_monsters")]
    assert (facts, given.demo.seed, given.demo.players) == ([3, 1, 0, 1], 0xDEADBEEF, [0])
    assert given.steps[["tics", "buttons"]].tolist() == [(1, 0), (2, 0x01), (1, 0x16)]
    assert (demo_bytes(given.demo), given.demo.footer) == (content, b"a footer")


def test_ravens_options_are_read_from_the_first_players_byte():
    header = played(bytes([2, 1, 1, 0x23, 0, 0, 0]) + END, port="heretic")[1].mobjs["me"].input.demo.header
    assert (header["no_monsters"], header["respawn"]) == (1, 1)


def test_a_demo_moves_its_player_as_the_same_steps_do():
    steps = [{"tics": 9, "forward": 50}, {"tics": 5, "side": -40, "turn": -256}]
    keys_alone = {"port": "doom", "tics": 30, "game": False}
    other = {"kind": "player", "y": 900, "input": [{"tics": 3, "move": "walk"}]}
    Path("run.lmp").write_bytes(DOOM + RUN * 9 + bytes([0, 216, 255, 2]) * 5 + END)
    written, recorded = (
        simulate(from_dict(keys_alone | {"mobjs": {"a": other, "b": {"kind": "player", "input": one}}}))
        for one in (steps, "run.lmp")
    )
    assert written.equals(recorded) and recorded["x"][1].as_py() > 50


def test_only_dooms_ports_read_demos():
    with pytest.raises(InputError, match=r"mobjs\.me\.input: it should be a list"):
        played(DOOM + RUN + END, port="lomm", tics=1)


def test_a_demo_past_the_limit_is_refused():
    with pytest.raises(InputError, match="more than the limit of 10,000,000 tics"):
        played(DOOM + bytes(4 * 10_000_001) + END)
