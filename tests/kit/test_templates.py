"""The games that `new game` writes, the kit's types, and the cache of users' code."""

import subprocess
import sys
from pathlib import Path

import pytest

import simulate
from simulate.runs.browsing import GENRES
from tests import ROOT
from tests.kit.small_games import small_game

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("like", GENRES)
def test_each_kind_of_game_is_worth_playing(cli, like):
    """A run first plays it compiled and as plain Python, and would be refused if they differed."""
    assert cli("new", "game", "mine", "--like", like).status == 0
    assert not [text for text in (f"{like}.py", f"{like}_cards", f'"{like}",\n') if text in Path("mine.py").read_text()]
    bot = simulate.list_strategies("mine.py")["default"]
    summary = cli("run", "mine.py", "-n", 2000, "--json").json
    assert (summary["game"], summary["outcomes"]["timeout"], summary["caveats"]) == ("mine", 0, [])
    assert bool(summary["stand_ins"]) == Path("mine_cards.csv").exists() == (like in ("deck", "draft", "coop"))
    mixed = simulate.run("mine.py", games=4000, strategies=[bot, "random"]).win_rates().set_index("strategy")
    rivals = (
        mixed.high["random"]
        if like != "coop"
        else simulate.run("mine.py", strategies="random").summary()["team"]["high"]
    )
    assert mixed.low[bot] > rivals
    assert simulate.run("mine.py", games=2, strategies="lookahead:rollouts=6").summary()["games"] == 2
    assert "Seat 0" in cli("replay", "mine.py", 0).out


def test_an_unknown_kind_and_a_sheet_that_is_there_already_are_refused(cli):
    assert 'Did you mean "draft"' in cli("new", "game", "mine", "--like", "drafting").err
    Path("mine_cards.csv").write_text("precious")
    assert cli("new", "game", "mine", "--like", "deck").status == 2
    assert (Path("mine_cards.csv").read_text(), Path("mine.py").exists()) == ("precious", False)


def test_mypy_finds_a_misspelt_field(tmp_path):
    file = simulate.new_game(tmp_path / "mine", "deck")
    file.write_text(file.read_text().replace("rules.goal", "rules.gaol").replace("].cost <=", "].cots <="))
    found = subprocess.run([sys.executable, "-m", "mypy", file], cwd=ROOT, capture_output=True, text=True).stdout
    assert '"Rules" has no attribute "gaol"' in found
    assert '"Card" has no attribute "cots"' in found


def test_cached_code_follows_every_value_that_it_names(cli):
    """The file stays the same, and reads its number from elsewhere."""
    top = "import numpy as np\nimport helper\nPRIZES = np.array([int(open('prize.txt').read())])"
    file = small_game("if prize := PRIZES[0]:\n    table.points[seat] = helper.boost(prize)", top=top)
    for prize, boost, expected, compiles in [
        (3, "+ 1", 4, True),
        (5, "+ 1", 6, True),
        (5, "* 2", 10, True),
        (3, "+ 1", 4, False),
    ]:
        Path("prize.txt").write_text(str(prize))
        Path("helper.py").write_text(f"def boost(points):\n    return points {boost}\n")
        done = cli("run", file, "-n", 1, "--json")
        assert simulate.load(done.json["folder"]).seats.score[0] == expected
        assert ("Compiling the small kernel" in done.err) == compiles
