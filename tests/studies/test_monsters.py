"""A monster's trial: the treated seat meets it first, against whatever the deck would have given."""

from pathlib import Path

import numpy as np
import pytest

import simulate
from simulate.planning.items import items_of, matching
from simulate.planning.setups import setup_for
from tests.studies.planted import near, row
from tests.studies.test_interventions import arms

# Nobody has a card, a fight is free, and any kill but the Dud's wins.
PRIZE_OR_DUD = "id,name,copies,drinks,treasures,levels\nprize,Prize,500,0,0,5\ndud,Dud,500,0,0,0\n"
BARE = {"hand_size": 0, "realms": "off"}


@pytest.mark.slow
def test_a_monster_has_the_effect_that_the_rules_give(tmp_path):
    # Each reveal wins with a chance of a half. Seat k of 3 has its first turn with a chance of 2**-k, so a seat's
    # chance is 7/12 on average. It then wins 4/7 of games, but all with the Prize and 1/7 with the Dud.
    (tmp_path / "monsters.csv").write_text(PRIZE_OR_DUD)
    blank = {f"heroes.{item.name}.{side}": "" for item in items("drunkquest", "hero") for side in ("minus", "plus")}
    blank |= {f"treasures.{item.name}.copies": 0 for item in items("drunkquest", "treasure")}
    options = {"rules": tmp_path / "monsters.csv", "set": BARE | blank, "strategies": "party", "players": 3}
    table = simulate.impact("drunkquest", only="monster", games=6000, **options).table()
    assert list(table.name) == ["prize", "dud"]
    assert near(row(table, name="prize"), "effect", 7 / 12 * 3 / 7)
    assert near(row(table, name="dud"), "effect", -7 / 12 * 3 / 7)


def items(game, kind=None, **options):
    return [item for item in items_of(setup_for("impact", game, options).plan()) if kind in (None, item.kind)]


def test_only_the_treated_seat_meets_it_and_only_once(tmp_path):
    # Toads give nothing. The Hag, who is one card in 500, gives 7 breaths to whoever beats her.
    (tmp_path / "monsters.csv").write_text("id,name,copies,level,bonus_breaths\ntoad,Toad,499,2,0\nhag,Hag,1,2,7\n")
    options = {"rules": tmp_path / "monsters.csv", "variant": "kid_friendly", "set": {"max_breaths": 999}}
    options["set"] |= {f"loot.{item.name}.copies": 0 for item in items("antidote", "loot")}
    without, given, treated = arms("antidote", "hag", **options)
    gained, fights = given["seats"]["gained"], given["seats"]["fights"]
    assert (fights[treated] > 1).mean() > 0.5
    assert (gained[treated & (fights > 0)] == 7).mean() > 0.9
    assert (gained[~treated] == 0).mean() > 0.9
    assert (without["seats"]["gained"] == 0).mean() > 0.9


@pytest.mark.parametrize(
    ("game", "table"),
    [
        ("antidote", "id,name,copies,level\none,One,25,5\ntwin,Twin,25,5\n"),
        ("drunkquest", "id,name,copies,drinks,treasures\none,One,400,5,2\ntwin,Twin,400,5,2\n"),
    ],
)
def test_the_arms_share_their_luck(tmp_path, game, table):
    (tmp_path / "monsters.csv").write_text(table)
    without, given, _ = arms(game, "twin", rules=tmp_path / "monsters.csv")
    assert all(
        np.array_equal(without["seats"][name], given["seats"][name], equal_nan=True) for name in given["seats"].columns
    )


@pytest.mark.parametrize(("game", "card"), [("antidote", "dragophant"), ("drunkquest", "hangover_titan")])
def test_a_replay_shows_it(cli, game, card):
    title = next(item.title for item in items(game) if item.name == card)
    assert title in cli("replay", game, "0", "--item", card).out
    assert title not in cli("replay", game, "0", "--item", card, "--without").out


def test_a_monster_hides_no_card_whose_name_starts_with_its_own():
    assert {item.name for item in matching(items("antidote"), ["wyvern"])} == {"wyvern", "wyvern_wing"}


def test_a_monster_leaves_another_card_its_name(cli):
    Path("monsters_additions.csv").write_text("id,name,drinks,treasures\nmage,Mage,3,1\n")
    kinds = {item.name: item.kind for item in items("drunkquest", rules="monsters_additions.csv")}
    assert (kinds["mage"], kinds["monster.mage"]) == ("hero", "monster")
    for name in ("mage", "monster.mage"):
        assert (
            f"with {name}:" in cli("replay", "drunkquest", "0", "--rules", "monsters_additions.csv", "--item", name).out
        )
