"""A user's game takes seconds to compile for each command, so most of these run it as plain Python."""

import re
import signal
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

import pytest

import simulate
from simulate import kit
from simulate.framework.entry_points import entry_hash
from simulate.kit.game import FUNCTIONS
from simulate.kit.kernel.state import State
from simulate.registry import installed_game
from tests import ROOT
from tests.manual.pages import PAGES
from tests.processes import started, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("plain_python")]

PIG, BIDS = ROOT / "experiments/own_games/pig.py", ROOT / "tests/own_games/bids.py"


@pytest.fixture
def race(cli):
    assert cli("new", "game", "race").status == 0
    return Path("race.py")


def edit(file, old, new):
    """Returns the line at which the new text starts."""
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")
    return text[: text.index(old)].count("\n") + 1


def succeeds(done):
    assert done.status == 0, done.err
    return done.out


def test_a_new_game_is_played_replayed_and_reported(cli, race):
    summary = cli("run", race, "-n", 60, "-s", "careful", "-s", "random", "--out", "out", "--json").json
    assert [row["name"] for row in summary["strategies"]] == ["careful", "random"]
    assert simulate.load("out").seats["falls"].sum() > 0
    story = succeeds(cli("replay", "out", 7))
    assert "Dash, rather than walk? yes" in story
    assert re.search(r"moves \d to space 2\d", story)
    succeeds(cli("report", "out"))
    assert "Race" in Path("out/report.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("impact race.py -n 60", "dash"),
        ("exploit race.py -n 40 --budget 120 --trials 3", "careful"),
        ("explain race.py -n 60 -s careful -s random", "dash"),
        ("tournament race.py -n 40 --ladder 0", "random"),
        ("sweep race.py -n 40 --vary length=5,9", "length"),
        ("run race.py -n 2 -s lookahead:rollouts=4 -s careful --set length=6", "lookahead"),
        ("rules race.py", "setback"),
        ("strategies race.py", "near"),
    ],
    ids=lambda value: value.split()[0],
)
def test_a_new_game_needs_no_further_code(cli, race, arguments, said):
    assert said in succeeds(cli(*arguments.split())).lower()


def test_a_new_game_is_checked_and_tuned(cli, race):
    succeeds(cli("check", "--init", race, "-n", 100, "-s", "careful", "--set", "length=6"))
    verdicts = cli("check", "race-balance.toml", "-n", 100)
    assert verdicts.status in (0, 3), verdicts.err  # so few games may settle nothing
    assert "timeout" in verdicts.out
    Path("short.toml").write_text('game = "race.py"\n[[check]]\nname = "short"\nmetric = "mean(turns)"\nat_most = 9\n')
    assert cli("check", "short.toml", "-n", 1000).status == 1
    succeeds(cli("tune", "short.toml", "--vary", "length=3,20", "-n", 4000, "--out", "fix.toml"))
    assert tomllib.loads(Path("fix.toml").read_text())["length"] == 3
    succeeds(cli("check", "short.toml", "-n", 4000, "--rules", "fix.toml"))


def test_a_new_bot_plays_as_its_base_until_it_decides(cli, race):
    succeeds(cli("new", "strategy", race, "mine"))

    def falls(bot):
        return simulate.run(race, games=30, strategies=[bot]).seats["falls"].tolist()

    assert falls("mine.py") == falls("careful")
    Path("mine.py").write_text(re.sub(r"# (@|def|    )", r"\1", Path("mine.py").read_text()))
    assert falls("mine.py") == falls("careful:near=0") != falls("careful:near=30")
    ruff = subprocess.run([sys.executable, "-m", "ruff", "check", "--isolated", "."], capture_output=True, text=True)
    assert ruff.returncode == 0, ruff.stdout


@pytest.mark.parametrize("name", ["Race", "my-game", "2fast"])
def test_a_bad_name_writes_nothing(cli, name):
    assert cli("new", "game", name).status == 2
    assert not list(Path().iterdir())


def test_hands_secrets_and_extra_turns():
    played = simulate.run(BIDS, games=80, players=3, strategies=["eager", "random"])
    seats = played.seats
    assert (seats["shown"] == seats["dealt"]).all()
    assert {cards.bit_count() for cards in seats.groupby("game")["dealt"].sum()} == {9}  # no card is dealt twice
    assert seats["dealt"].nunique() > 150
    swept = seats[(seats["seat"] == 0) & (seats["strategy"] == "eager") & (seats["score"] == 3)]
    assert len(swept)
    moves = [line for line in str(played.replay(swept["game"].iloc[0])).splitlines() if " shows " in line]
    assert len({line.split(" shows ")[0] for line in moves[:3]}) == 1
    assert "Show a card? show" in str(played.replay(0))


def test_named_options_are_items(cli):
    assert "move: show" in succeeds(cli("impact", BIDS, "-n", 20, "--set", "max_turns=30")).lower()


def test_compiled_games_are_those_of_plain_python(monkeypatch):
    options = {"games": 6, "strategies": ["lookahead:rollouts=4", "random"], "jobs": 1}
    monkeypatch.delenv("NUMBA_DISABLE_JIT")
    fast = simulate.run(BIDS, **options)
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert fast.seats.equals(simulate.run(BIDS, **options).seats)


def test_lookahead_is_refused_without_redeal(cli):
    Path("bids.py").write_text(BIDS.read_text().replace("@game.defines\ndef redeal", "def unused"))
    done = cli("run", "bids.py", "-n", 2, "-s", "lookahead")
    assert done.status == 2
    assert "redeal(g, seat)" in done.err
    succeeds(cli("run", "bids.py", "-n", 2))


def test_a_bot_sees_no_secret(cli):
    file = Path("bids.py")
    file.write_text(BIDS.read_text())
    line = edit(file, "    best = 0", "    best = view.secret.bar")
    assert_one_message(cli("run", file, "-n", 2), f"bids.py, line {line}", "secret")


def assert_one_message(done, *parts):
    (message,) = [line for line in done.err.splitlines() if not re.match(r"Compiling|.* \d+ games", line)]
    assert done.status in (2, 4)
    assert [part for part in parts if part not in message] == [], message


SCORE = "    return g.table.positions[seat]\n"
# The text to replace, its replacement, how many lines from there the message points, and what it says.
MISTAKES = {
    "field": ("g.table.positions[seat] = max", "g.table.postions[seat] = max", 0, "postions"),
    "index": ("g.tallies[seat].falls", "g.tallies[seat + 50].falls", 0, "IndexError"),
    "decision": ("g.confirm(seat, DASH)", "g.confirm(seat, 7)", 0, "game.decision"),
    "random": ("g.roll(seat, 6)", "random.randint(1, 6)", 0, "g.roll"),
    "randint": ("g.roll(seat, 6)", "randint(1, 6)", 0, "g.roll"),
    "numpy": ("g.roll(seat, 6)", "np.random.randint(1, 7)", 0, "g.roll"),
    "text": (SCORE, "    return 'many'\n", -3, "must return a whole number, not 'many'"),
    "float": (SCORE, "    return g.table.positions[seat] / 2\n", -3, "must return a whole number, not 0.0"),
    "no_return": ("    return furthest >= g.rules.length\n", "", -5, "finished must return True or False"),
    "step_name": ("@game.defines\ndef finished", "@game.defines\ndef finish", 0, 'Did you mean "finished"'),
    "no_step": ("@game.defines\ndef finished", "def finished", 13, "needs finished(g)"),
    "stray_step": ("@game.defines\ndef setup", "def setup", 0, "@game.defines above setup"),
    "stray_decision": ("@careful.decides\n", "", 0, "decides above dash"),
}


def make_mistake(cli, race, name):
    old, new, offset, said = MISTAKES[name]
    edit(
        race,
        "from simulate import kit",
        "import random, numpy as np\nfrom random import randint\nfrom simulate import kit",
    )
    line = edit(race, old, new)
    assert_one_message(cli("run", race, "-n", 20), f"race.py, line {line + offset}", said)
    assert not Path("runs").exists()


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_placed(cli, race, name):
    make_mistake(cli, race, name)


@pytest.mark.parametrize("name", ["field", "index", "float"])
def test_a_mistake_is_placed_in_compiled_code(cli, race, name, monkeypatch):
    monkeypatch.delenv("NUMBA_DISABLE_JIT")
    make_mistake(cli, race, name)


def test_a_score_may_rely_on_the_setup(cli, race):
    edit(race, "def setup(g: G) -> None:\n", "def setup(g):\n    g.table.positions[7] = 1\n")
    edit(race, SCORE, f"    while g.table.positions[7] == 0:\n        pass\n{SCORE}")
    succeeds(cli("run", race, "-n", 5))


def test_ctrl_c_ends_an_endless_compiled_loop(race, monkeypatch):
    monkeypatch.delenv("NUMBA_DISABLE_JIT")
    edit(
        race,
        "    steps = g.rules.walk",
        "    print(1)\n    while g.rules.walk:\n        g.table.positions[0] ^= 1\n    steps = 0",
    )
    with started("run", race, "-n", 1, "-s", "random", "--out", "out", PYTHONUNBUFFERED="1") as process:
        wait_until(lambda: process.out, process)
        done = process.stop(signal.SIGINT)
    assert (done.status, done.err.splitlines()[-1]) == (130, "Interrupted.")
    assert "Traceback" not in done.err
    assert not Path("out").exists()


def test_a_game_that_never_finishes_times_out(race):
    edit(race, "return furthest >= g.rules.length", "return False")
    played = simulate.run(race, games=5, set={"max_turns": 40})
    assert played.games[["outcome", "turns"]].to_numpy().tolist() == [["timeout", 40]] * 5
    assert not played.seats["won"].any()


@pytest.fixture
def package(race, tmp_path, monkeypatch):
    """As pip would leave it."""
    site, info = tmp_path / "site", tmp_path / "site/racing-1.0.dist-info"
    info.mkdir(parents=True)
    race.rename(site / "racing.py")
    (site / "racing_bots.py").write_text(
        "from racing import game\nfrom simulate.games import catquest\n"
        'walker = game.strategy("never")\nidler = catquest.strategy("idler")\n'
    )
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: racing\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[simulate.games]\nrace = racing:game\n[simulate.strategies]\n"
        "race.walker = racing_bots:walker\ncatquest.idler = racing_bots:idler\n"
    )
    monkeypatch.syspath_prepend(site)
    yield site
    forget_package()


def forget_package():
    installed_game.cache_clear()
    entry_hash.cache_clear()
    for name in ("racing", "racing_bots"):
        sys.modules.pop(name, None)


def test_a_package_registers_games_and_bots(cli, package):
    assert "race" in [game["name"] for game in simulate.list_games()]
    assert "idler" in succeeds(cli("strategies", "catquest"))
    succeeds(cli("run", "race", "-n", 30, "-s", "walker", "-s", "careful", "--out", "out"))
    falls = simulate.load("out").seats.groupby("strategy", observed=True)["falls"].sum()
    assert falls["walker"] == 0 < falls["careful"]
    succeeds(cli("replay", "out", 3))
    succeeds(cli("new", "strategy", "race", "mine"))
    succeeds(cli("run", "race", "-n", 3, "-s", "mine.py"))


def test_a_run_is_not_resumed_after_its_package_has_changed(cli, package):
    succeeds(cli("run", "race", "-n", 5, "--out", "out"))
    edit(package / "racing.py", "g.roll(seat, 6)", "g.roll(seat, 12)")
    forget_package()
    done = cli("run", "race", "-n", 9, "--out", "out", "--resume")
    assert done.status == 2
    assert "the code of" in done.err


@pytest.mark.parametrize(
    ("entry", "said"),
    [("gone:game", "cannot be loaded"), ("racing:careful", "is not a Game"), ("racing:game", "the name of its game")],
)
def test_a_broken_entry_point_is_named(cli, package, entry, said):
    edit(package / "racing-1.0.dist-info/entry_points.txt", "race =", f"other = {entry}\nrace =")
    assert_one_message(cli("run", "other", "-n", 5), "other", said)
    listing = cli("games")
    assert "race" in succeeds(listing)
    assert said in listing.err


def test_the_walk_through_is_the_file():
    def lines(text):
        return [line for line in text.splitlines() if line]

    page = PAGES["docs/how-to/write-your-own-game.md"]
    assert lines("".join(re.findall(r"```py\n(.*?)```", page, re.S))) == lines(PIG.read_text("utf-8"))


def first_player_wins(goal=100, hold=20):
    """Exactly, for two who hold at `hold` or the goal."""

    @cache
    def banked(limit, total=0):
        if total >= limit:
            return {total: 1.0}
        chances = {0: 1 / 6}
        for face in range(2, 7):
            for points, chance in banked(limit, total + face).items():
                chances[points] = chances.get(points, 0) + chance / 6
        return chances

    def turn(mine, theirs):
        """The chance of a bust, and that of winning by way of anything else."""
        chances = banked(min(hold, goal - mine))
        after = {n: 1 if mine + n >= goal else 1 - wins(theirs, mine + n) for n in chances if n}
        return chances[0], sum(chances[n] * won for n, won in after.items())

    @cache
    def wins(mine, theirs):
        # After two busts in a row the position is the same, which makes two linear equations.
        (bust, rest), (their_bust, their_rest) = turn(mine, theirs), turn(theirs, mine)
        return (rest + bust * (1 - their_rest - their_bust)) / (1 - bust * their_bust)

    return wins(0, 0)


def test_pig_agrees_with_neller(monkeypatch):
    monkeypatch.delenv("NUMBA_DISABLE_JIT")
    exact, games = first_player_wins(), 1_000_000
    assert round(exact, 4) == 0.5347
    first = simulate.run(PIG, games=games).summary()["seats"][0]
    assert first["win_rate"] == pytest.approx(exact, abs=3.3 * 0.5 / games**0.5)


def test_the_reference_has_every_public_name():
    def public(record):
        own = (name for owner in record.__mro__ if "_hints_" in vars(owner) for name in vars(owner))
        return [name for name in own if name[0] != "_" and name not in ("engine", "fired")]

    methods = [name for owner in (kit.Game, *kit.Game.__bases__) for name in vars(owner)]
    internal = ("add_zone", "check_parts", "complete", "kernel", "known_setting", "may_look_ahead")
    names = [*kit.__all__, *FUNCTIONS, *(f"g.{name}" for name in public(State))]
    names += [f"game.{name}" for name in methods if name[0] != "_" and name not in internal]
    pages = PAGES["docs/reference/kit.md"] + PAGES["docs/how-to/decide-who-wins.md"]
    assert "g.deal" in names
    assert [name for name in names if not re.search(rf"(`|kit\.|@|= |\n){name}\b", pages)] == []


def test_lookahead_cannot_see_a_choice_made_at_once(monkeypatch):
    monkeypatch.delenv("NUMBA_DISABLE_JIT")
    bots = ["random", "lookahead:base=random,evidence=0,rollouts=40"]
    seats = simulate.run(ROOT / "tests/own_games/hands.py", games=1500, strategies=bots, fixed_seats=True).seats
    assert seats.groupby("seat").score.mean().tolist() == pytest.approx([1 / 3, 1 / 3], abs=0.04)


def test_a_change_to_the_rules_lasts_for_one_game(race):
    edit(race, "    steps = g.rules.walk\n", "    steps = g.rules.walk\n    g.rules.length += g.turn == 1\n")
    changed = simulate.run(race, games=30, jobs=1).seats
    edit(race, "    g.rules.length += g.turn == 1\n", "")
    assert changed.equals(simulate.run(race, games=30, set={"length": 21}).seats)


def test_a_number_too_large_for_its_field_stops_the_run(cli, race, monkeypatch):
    monkeypatch.delenv("NUMBA_DISABLE_JIT")
    edit(race, ".falls += 1", ".falls += 2_000_000_000")
    assert_one_message(cli("run", race, "-n", 200), "the field falls holds at most")


def test_a_new_bot_is_written_beside_its_game(cli):
    assert [cli("new", "game", name).status for name in ("queue", "games/race")] == [2, 0]
    assert cli("new", "strategy", "games/race.py", "mine").status == 0
    assert cli("run", "games/race.py", "-s", "games/mine.py", "-n", 3).status == 0
    assert cli("new", "strategy", "games/race.py", "other/mine").status == 2
