"""A small Quacks expansion, kept in git through the pull requests of its life."""

import json
from pathlib import Path

import pytest

import simulate
from tests.charms import GAME, edit_sheet, worth
from tests.gate.conftest import rewrite, rows, summary

EFFECTS = '''
from simulate.games.quacks.modding import Colour, Moment, book, gain_points


ECHO = "echo"


@book(Colour.BLUE, ECHO, Moment.PLACED)
def placed(game, seat, points):
    """Each blue scores `points`."""
    gain_points(game, seat, points)
'''
NUMBERS = 'books.blue = "echo"\nprices.blue.echo = [9, 14, 20]\namounts.blue.echo.points = 1\n'
GATE = """
game = "quacks"
strategies = ["threshold"]
rules = ["echo"]

[[check]]
name = "no seat is favoured"
metric = "win_rate"
by = "seat"
between = [0.2, 0.3]

[[check]]
name = "the book holds"
metric = "impact"
only = ["blue.echo"]
max_shift_if_edited = 0.05
"""
NUMBERS_FILE, EFFECTS_FILE = "echo/numbers.toml", "echo/effects.py"


@pytest.mark.slow
def test_an_expansion_through_a_harmless_edit_a_harmful_one_an_edit_to_code_and_a_rebalancing(cli, git):
    def check(*options):
        done = cli("check", "gate.toml", "--markdown", "summary.md", *options)
        return done.status, Path("summary.md").read_text("utf-8").replace("\\", "")

    Path("echo").mkdir()
    for name, text in {NUMBERS_FILE: NUMBERS, EFFECTS_FILE: EFFECTS, "gate.toml": GATE, ".gitignore": "*.md"}.items():
        Path(name).write_text(text)
    assert cli("check", "gate.toml", "--update").status == 0
    git.commit("first")

    rewrite(NUMBERS_FILE, "14, 20", "14, 21")
    status, page = check("--against", "HEAD")
    assert (status, "Balance gate: pass" in page, "prices.blue.echo" in page) == (0, True, True)
    git.commit("harmless")

    rewrite(EFFECTS_FILE, "Each blue", "Every blue")
    status, page = check("--against", "HEAD")
    assert (status, "no game was played" in page) == (0, True)

    rewrite(NUMBERS_FILE, "points = 1", "points = 4\nstarting_rubies = 2")
    status, page = check("--against", "HEAD")
    assert (status, "Of the 2 edits, it is caused by: amounts.blue.echo.points." in page) == (1, True)
    git("checkout", ".")

    rewrite(EFFECTS_FILE, "gain_points(game, seat, points)", "gain_points(game, seat, 4 * points)")
    status, page = check("--against", "HEAD")
    assert (status, "caused by: the code in effects.py (placed)" in page, "on the same games" in page) == (
        1,
        True,
        True,
    )
    status, page = check()
    assert (status, "on the same games" in page) == (1, False)
    git("checkout", ".")

    rewrite(NUMBERS_FILE, "points = 1", "points = 3")
    assert check()[0] == 1
    moved = cli("check", "gate.toml", "--update", "--json").json["files"][0]["moved"]
    assert [(row["group"], row["value"] > row["baseline"]) for row in moved] == [("blue.echo", True)]
    git.commit("rebalanced")
    status, page = check("--against", "harmless")
    assert (status, "It accepts the changes to: amounts.blue.echo.points" in page) == (0, True)
    assert git("status", "--porcelain") == ""

    versions = "rules=echo@first,echo@HEAD"
    table = simulate.impact("gate.toml", vary=versions, games=2000).table()
    assert (table["name"].tolist(), table["shift_low"][1] > 0.05) == (["blue.echo"] * 2, True)


@pytest.fixture
def kept(charms, git):
    check = '[[check]]\nmetric = "impact"\nonly = ["twig"]\nmax_shift = 0.05\n'
    Path("checks").mkdir()
    Path("checks/gate.toml").write_text(f"game = {json.dumps(str(Path(GAME).absolute()))}\n{check}")
    git.commit("first")


@pytest.mark.usefixtures("kept")
def test_an_own_game_s_earlier_code_and_sheet_are_played_with_no_baseline():
    edit_sheet("Twig,1,score: points 2", "Twig,1,score: points 3")
    rewrite(
        GAME,
        "g.fire_all(seat, ON_SCORE, HAND[seat])",
        "for _ in range(2):\n        g.fire_all(seat, ON_SCORE, HAND[seat])",
    )
    (row,) = rows(summary("checks/gate.toml", against="first"), "fail")
    assert row["shift_low"] <= worth(6) - worth(2) <= row["shift_high"]
    assert "the code in charms.py (play_turn)" in row["caused_by"]


@pytest.mark.usefixtures("kept")
def test_an_edit_to_the_game_s_code_that_kills_a_card_fails():
    rewrite("checks/gate.toml", "max_shift = 0.05", "max_shift_if_edited = 0.2")
    rewrite(GAME, "g.fire_all(seat, ON_SCORE, HAND[seat])", "pass")
    assert [
        (row["group"], "dead card" in row["text"]) for row in rows(summary("checks/gate.toml", against="first"), "fail")
    ] == [("twig", True)]


@pytest.mark.usefixtures("kept")
@pytest.mark.parametrize("ref", ["absent", "--all", ""])
def test_an_unknown_commit_is_refused(cli, ref):
    done = cli("check", "checks/gate.toml", f"--against={ref}")
    assert (done.status, f'git knows no commit "{ref}"' in done.err) == (2, True)


@pytest.mark.usefixtures("kept")
def test_rules_are_read_as_they_were_at_a_commit(cli, git):
    def toll(rules):
        return simulate.run(GAME, rules=rules, games=2).manifest["rules"]["toll"]

    Path("a@b").mkdir()
    Path("a@b/game.toml").write_text("toll = 7")
    git.commit("v1/final")
    Path("a@b/game.toml").write_text("tol = 8")
    git.commit("broken")
    Path("a@b/game.toml").write_text("toll = 9")
    assert [toll(each) for each in ("a@b", "a@b@v1/final", "a@b/game.toml@HEAD~1")] == [9, 7, 7]
    causes = {"a@b@broken": "a@b@broken", "a@b@first": "first has no a@b", "a@b@v9": 'no commit "v9"'}
    for rules, cause in causes.items():
        done = cli("run", GAME, "--rules", rules)
        assert (done.status, cause in done.err) == (2, True)
