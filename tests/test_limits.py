"""The limits of docs/reference/limits.md: at each, just past it, and far past it."""

import json
import shutil
from pathlib import Path

import pytest

import simulate
from simulate.engine.run.match import Match
from simulate.rules.layers import parse_toml
from tests import ROOT

GAME = """from typing import Annotated
from simulate.kit import *
class T(Record):
    a: int
{records}
game = Game("g", {options})
@game.defines
def play_turn(g, seat): pass
@game.defines
def finished(g): return True
@game.defines
def score(g, seat): return seat
{bots}
"""
CHECK = '[[check]]\nname = "c{}"\nmetric = "share(win)"\nat_most = 0.9\n'


class Accepted(BaseException):
    """Every command checks all its input before it builds a match."""


@pytest.fixture(autouse=True)
def no_play(monkeypatch):
    def stop(*arguments, **options):
        raise Accepted

    monkeypatch.setattr(Match, "__init__", stop)


def file(name, text):
    Path(name).write_text(text)
    return name


def game(records="", options="table=T", bots=""):
    return "run", file("g.py", GAME.format(records=records, options=options, bots=bots))


def array(items):
    return f"class T(Record):\n    a: Annotated[Array[int], {items}]"


def nested(levels, hint="T"):
    return f"for _ in range({levels - 1}):\n    class U(Record):\n        a: {hint}\n    T = U"


def fields(count):
    return "class T(Record):\n" + "".join(f"    a{number}: int\n" for number in range(count))


def params(count):
    return f"**{{f'p{{n}}': Param(1, 0, 2) for n in range({count})}}"


def with_memory(records):
    return game(records, "", "game.strategy('b', memory=T)")


def padded(command, size):
    with Path(command[-1]).open("a") as source:
        source.write("#" * (size - source.tell()))
    return command


# The most, a count far past it, what the refusal says, and the command for a count.
CASES = {
    "table": (3_999_997, 500_000_000, "most is 16,000,000", lambda n: game(array(n))),
    "hands": (499_999, 10**15, "8 hands", lambda n: game(array(n), "hand=T")),
    "nesting": (32, 500, "32 deep", lambda n: game(nested(n))),
    "nested arrays": (16, 20, "32 deep", lambda n: game(nested(n, "Annotated[Array[T], 1]"))),
    "fields": (10_000, 12_000, "10,000 fields", lambda n: game(fields(n))),
    "tally": (250, 3000, "250 fields", lambda n: game(fields(n), "tally=T")),
    "settings": (5000, 50_000, "5,000 settings", lambda n: game(options=params(n))),
    "decisions": (64, 10**9, "64 dec", lambda n: game(bots=f"for n in range({n}): game.decision(f'd{{n}}', '?')")),
    "bots": (1000, 10**9, "1,000 bots", lambda n: game(bots=f"for n in range({n}): game.strategy(f'b{{n}}')")),
    "parameters": (32, 10_000, "32 parameters", lambda n: game(bots=f"game.strategy('b', {params(n)})")),
    "memory": (4096, 10**12, "16,384 bytes", lambda n: with_memory(array(n))),
    "nested memory": (32, 500, "32 deep", lambda n: with_memory(nested(n))),
    "wide setting": (2**31 - 1, 10**11, "2147483647", lambda n: (*game("", "x=Param(1, 0, 1e12)"), "--set", f"x={n}")),
    "source": (10**7, 3 * 10**7, "10,000,000 bytes", lambda n: padded(game(), n)),
    "games": (10**12, 10**99, "1,000,000,000,000", lambda n: ("run", "catquest", "-n", n)),
    "line-up": (32, 1000, "most is 32", lambda n: ("run", "catquest", *["-s", "brawler"] * n)),
    "impact": (16, 32, "16 strategies", lambda n: ("impact", "catquest", "--only", "swap", *["-s", "brawler"] * n)),
    "set": (5000, 10**5, "5,000 characters", lambda n: ("run", "catquest", "--set", "item_limit=1".ljust(n))),
    "checks": (
        1000,
        4000,
        "most in one file is 1,000",
        lambda n: ("check", file("c.toml", 'game = "catquest"\n' + "".join(map(CHECK.format, range(n))))),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(("most", "far", "cause", "command"), CASES.values(), ids=CASES)
def test_the_most_is_accepted_and_more_is_refused(cli, most, far, cause, command):
    with pytest.raises(Accepted):
        cli(*command(most))
    for count in (most + 1, far):
        done = cli(*command(count))
        assert (done.status, done.err.count("\n")) == (2, 1)
        assert cause in done.err


@pytest.mark.parametrize(
    ("most", "cause", "text"),
    [
        (32, "32 levels", lambda n: "a." * (n - 1) + "a = 1"),
        (31, "32 levels", lambda n: "[" + "a." * (n - 1) + "a]\nb = 1"),
        (31, "32 levels", lambda n: "a = " + "[" * n + "]" * n),
        (19_999, "20,000 values", lambda n: "a = [" + "1," * n + "]"),
        (500, "500 characters", lambda n: "k" * n + " = 1"),
    ],
)
def test_a_toml_file_is_held_to_its_limits(most, cause, text):
    assert parse_toml(text(most), Path("r.toml")).values
    for count in (most + 1, 50_000):
        with pytest.raises(simulate.InputError, match=f"^r.toml.*{cause}"):
            parse_toml(text(count), Path("r.toml"))


def test_the_line_of_a_key_is_found_among_thousands_like_it():
    text = 'about = """\n[t2999]\nk = 1\n"""\n' + "".join(f"[t{n}]\nk = [\n[1],\n]\n" for n in range(3000))
    assert parse_toml(text, Path("r.toml")).place("t2999.k") == f"r.toml, line {4 + 4 * 2999 + 2}"


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ("1..1002:1", "1000 steps"),
        ("1.." + "9" * 400, "1000 steps"),
        (",".join(map(str, range(2001))), "most is 2,000"),
        (",".join(map(str, range(20_000))), "20,000 characters"),
    ],
    ids=range(4),
)
def test_too_many_values_to_vary_are_refused(cli, values, cause):
    done = cli("sweep", "catquest", "--vary", f"max_turns={values}")
    assert done.status == 2 and cause in done.err


def test_settings_that_hold_themselves_are_refused():
    settings = {}
    settings["a"] = settings
    with pytest.raises(simulate.InputError, match="32 levels"):
        simulate.list_rules("catquest", set=settings)


@pytest.mark.parametrize("expression", ["1+" * 50_000, "-" * 50_000], ids=["long", "deep"])
def test_an_expression_that_python_cannot_compile_is_named(cli, expression):
    done = cli(*game(f"x = {expression}1"))
    assert done.status == 2 and "g.py: an expression" in done.err


def test_lookahead_refuses_more_long_stacks_than_it_can_copy(cli):
    records = "class T(Record):\n    a: Annotated[Array[Annotated[Stack[int], 100]], 4097]"
    done = cli(*game(records), "-s", "lookahead")
    assert done.status == 2 and "4,096 long stacks" in done.err


@pytest.mark.parametrize(
    ("name", "most", "command"),
    [
        ("manifest.json", 10**8, "report r"),
        ("study.json", 10**9, "export r --out out"),
        ("progress.json", 10**9, "impact catquest --out r"),
    ],
)
def test_stored_json_is_held_to_its_limits(cli, name, most, command):
    Path("r").mkdir()
    for levels in (33, 100_000):
        Path("r", name).write_text("[" * levels + "]" * levels)
        assert f"{name}: its lists or objects are nested more than 32 deep" in cli(*command.split()).err
    with Path("r", name).open("wb") as sparse:
        sparse.truncate(most + 1)
    done = cli(*command.split())
    assert done.status == 2 and f"larger than {most:,} bytes" in done.err


def test_a_manifest_with_too_many_strategies_is_refused(tmp_path):
    manifest = shutil.copytree(ROOT / "tests/fixtures/release_0_1/own/results", tmp_path / "r") / "manifest.json"
    facts = json.loads(manifest.read_text())
    manifest.write_text(json.dumps(facts | {"line_up": facts["line_up"][:1] * 33}))
    with pytest.raises(simulate.InputError, match="more than 32 entries"):
        simulate.load(manifest.parent)
