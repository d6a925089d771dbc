"""The example deck-builder, against published figures for Dominion."""

import shutil
from pathlib import Path

import pytest

import simulate
from tests import ROOT

pytestmark = pytest.mark.slow

GAME, SHEET = "deck_builder.py", Path("deck_builder_cards.csv")
BIG_SMITHY = """
from deck_builder import COPPER, DUCHY, ESTATE, GOLD, PROVINCE, SILVER, game
bot = game.strategy("big_smithy", base="money")
@bot.decides
def buy(view, params):
    owned, left, size = view.table.owned[view.seat], view.table.supply[PROVINCE], 0
    for card in view.cards_of(0):
        size += owned[card]
    smithy = params.card, owned[params.card] < (2 if size >= 16 else 1)
    greens = (PROVINCE, True), (DUCHY, left <= 5), (ESTATE, left <= 2)
    return view.first_wanted((*greens, (GOLD, True), smithy, (SILVER, True), (COPPER, left <= 3)))
"""
PROVINCES_ONLY = """
from deck_builder import GOLD, PROVINCE, SILVER, game
bot = game.strategy("plain", base="money")
@bot.decides
def buy(view, params):
    return view.first_wanted(((PROVINCE, params.copies > 0), (GOLD, params.copies > 0), (SILVER, params.copies > 0)))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The same for all, since the cache knows a file by its path."""
    return tmp_path_factory.mktemp("deck_builder")


@pytest.fixture(autouse=True)
def copied(cli, folder, monkeypatch):
    monkeypatch.chdir(folder)
    for name in (GAME, SHEET):
        shutil.copy(ROOT / "experiments/own_games" / name, name)


def test_it_is_short():
    assert len(Path(GAME).read_text().splitlines()) <= 150


def test_big_smithy_beats_big_money_as_in_dominiate():
    Path("smithy.py").write_text(BIG_SMITHY)
    rates = simulate.run(GAME, games=200_000, strategies=["smithy.py:card=smithy", "money"]).win_rates()
    assert rates.win_rate[0] == pytest.approx(0.692, abs=0.023)


def test_big_money_has_four_provinces_in_about_seventeen_turns():
    Path("plain.py").write_text(PROVINCES_ONLY)
    alone = {"strategies": ["plain.py", "plain.py:copies=0"], "fixed_seats": True, "set": {"cards.province.copies": 4}}
    assert (simulate.run(GAME, games=4000, **alone).games.turns.mean() + 1) / 2 == pytest.approx(17, abs=0.5)


def test_impact_ranks_witch_smithy_and_moat():
    found = simulate.impact(GAME, only="moat,smithy,witch", games=3000).table()
    assert found.name.tolist() == ["witch", "smithy", "moat"]
    assert (found.low[:2].to_numpy() > found.high[1:].to_numpy()).all()


def test_the_starter_gate_fails_a_smithy_that_draws_nine_and_tune_mends_a_copy_of_the_sheet(cli):
    simulate.new_check(GAME, "gate.toml", strategies="money", minutes=0.5)
    only = "--only", "no action card is broken"
    assert cli("check", "gate.toml", *only).status == 0
    sheet = SHEET.read_text()
    edited = sheet.replace("effects", "effects,My notes").replace(",,,cards 3", ",,,cards 9,too good?")
    SHEET.write_text(edited)
    done = cli("check", "gate.toml", *only)
    assert (done.status, "smithy" in done.out, "Compiling" in done.err) == (1, True, False)
    assert "the change is untested" not in " ".join((done.out + done.err).split())
    Path("one.toml").write_text(f'game = "{GAME}"\n[[check]]\nmetric = "impact"\nonly = "smithy"\nat_most = 0.3')
    tune = "tune", "one.toml", "--vary", "cards.smithy.effects=cards 3,cards 8", "--out"
    assert "name a file that ends in .csv" in cli(*tune, "fixed.xlsx").err
    assert cli(*tune, "fixed.csv").status == 0
    assert Path("fixed.csv").read_text("utf-8-sig") == edited.replace("cards 9", "cards 3")
