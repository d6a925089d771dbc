"""Studies that train a bot on request."""

from pathlib import Path

import pytest

import simulate
from tests.learning.conftest import bought

pytestmark = pytest.mark.slow

MINUTES = 0.02


def test_exploit_finds_what_no_script_does_and_keeps_its_winner(shop):
    options = {"strategies": "saver", "only": "saver", "budget": 1000, "games": 1000}
    assert not simulate.exploit(shop, **options).summary()["has_edge"]
    found = simulate.exploit(shop, learn=MINUTES, iterate=2, out="found", **options).summary()
    assert (found["winner"], [each["has_edge"] for each in found["rounds"]]) == ("learner-1.bot", [True, False])
    assert found["rounds"][0]["win_rate"] > 0.97
    assert bought("found/learner-1.bot")["keys"] > 0.9


def test_a_trained_bot_can_be_the_table(shop, trained):
    assert not simulate.exploit(shop, strategies=trained, budget=1000, games=1000).summary()["has_edge"]


def test_the_ladder_gets_a_last_rung(shop):
    rung = simulate.tournament(shop, games=4000, ladder=0, learn=MINUTES).summary()["ladder"][-1]
    assert (rung["name"], rung["win_rate"] > 0.97) == ("self-taught for 0.02 minutes", True)


def test_tune_judges_each_candidate_with_a_bot_that_has_learned_it(shop):
    """Five chests score 20, or 15 if each is worth 3. At 2 they lose to six coins, and an unused card is no fix."""
    check = '[[check]]\nname = "score"\nmetric = "score"\nat_most = 16\n'
    Path("gate.toml").write_text(f"game = '{shop}'\nstrategies = ['saver']\nmax_games = 20000\n{check}")
    options = {"vary": "cards.chest.points=2,3,4"}
    assert simulate.tune("gate.toml", **options).summary()["fix"] == {}
    assert simulate.tune("gate.toml", learn=0.06, **options).summary()["fix"] == {"cards.chest.points": 3}
    assert "untested card chest" in repr(simulate.tune("gate.toml", learn=0.02, vary="cards.chest.points=0,4"))
