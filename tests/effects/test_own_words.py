"""Effect words and quantities that a rules folder adds in Python."""

import pytest

import simulate
from tests import ROOT
from tests.manual.pages import examples_in

EXAMPLE = ROOT / "experiments/own_words"
ANTIDOTE = '''
from simulate.games.antidote.modding import change_breaths, effect, quantity

@effect(amount=(1, 9), worth=-1.0)
def drain(game, user, target, amount):
    """{target} gives {amount} breaths to {user}."""
    change_breaths(game, target, -amount)
    change_breaths(game, user, amount)

@quantity(usual=4)
def tens(game, pawn):
    """The number of whole tens of breaths that {who} has."""
    return pawn.breaths // 10
'''
CATQUEST = '''
from simulate.games.catquest.modding import change_hp, effect

@effect(worth=-20.0)
def halve(game, user, target):
    """{target} loses half of its HP."""
    change_hp(game, target, -(target.hp // 2), user)
'''
DRUNKQUEST = '''
from simulate.games.drunkquest.modding import NO_CARD, effect, receive, take_at_random

@effect
def filch(game, user, target):
    """{user} takes a card from {target}."""
    card = take_at_random(game, target)
    if card != NO_CARD:
        receive(game, user, card)
'''


def folder(tmp_path, source):
    (tmp_path / "words.py").write_text(source)
    return tmp_path


def test_the_manual_shows_the_example_whole():
    shown = [example.code for example in examples_in("docs/how-to/add-an-effect-word.md") if example.file]
    assert shown == [(EXAMPLE / name).read_text("utf-8") for name in ("words.py", "treasures_additions.csv")]


def test_a_word_in_drunkquest(scene):
    table = scene("drunkquest", rules=EXAMPLE, players=4).at_levels(1, 1, 2, 3).aims(1, "waterfall", 2)
    assert table.turn().drinks == [6, 0, 2, 2]


def test_a_word_and_a_quantity_in_antidote(scene, tmp_path):
    card = {"id": "leech", "effects": "rival drain 2 per=rival.tens"}
    table = scene("antidote", rules=folder(tmp_path, ANTIDOTE), meddling=[card]).breathes(0, 20).breathes(1, 39)
    assert table.holds(0, "leech").plays(0, "leech").turn(1).breaths == [20 + 6 - 1, 39 - 6]


def test_a_word_in_catquest(scene, tmp_path):
    cats = [{"id": "hero", "hp": 60, "energy": 10, "attacks": "trick"}]
    attacks = [{"id": "trick", "cost": 2, "damage": 20, "effects": "target halve"}]
    table = scene("catquest", rules=folder(tmp_path, CATQUEST), cats=cats, attacks=attacks, teams={0: "hero"})
    assert table.attack(0, "trick", 6, 1).hp(6) == [(60 - 20) // 2]


def test_a_word_is_said_back_by_its_docstring(cli):
    printed = " ".join(cli("rules", "drunkquest", "--rules", EXAMPLE).out.split())
    assert "drinks 2, and so does everyone of a higher level." in printed


def test_a_word_is_known_only_to_the_rules_of_its_folder():
    simulate.list_rules("drunkquest", rules=EXAMPLE)
    with pytest.raises(simulate.InputError, match='unknown effect "waterfall"'):
        simulate.list_rules("drunkquest", set={"treasures.splash.effects": "chosen waterfall 2"})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"""{target} loses half of its HP."""', "", "halve needs a docstring"),
        ("def halve", "def damage", '"damage" needs another name'),
        ("user, target)", "user, target, amount)", "for an amount, give amount="),
    ],
)
def test_a_mistake_is_refused_with_its_line(tmp_path, old, new, cause):
    with pytest.raises(simulate.InputError, match=rf"words.py, line 4: .*{cause}"):
        simulate.list_rules("catquest", rules=folder(tmp_path, CATQUEST.replace(old, new)))


STATEFUL = '''
from simulate.games.drunkquest.modding import change_counters, counters_on, drink, effect, quantity, roll

@effect
def pile_up(game, user, target, amount, effect):
    """{target} drinks all that was ever rolled for this card."""
    change_counters(game, user, effect.card, roll(game, user.index, 6))
    drink(game, target, counters_on(game, user, effect.card))

@quantity
def thirst(game, player):
    """The drinks of {who}."""
    return player.drinks
'''


def test_a_word_keeps_a_state_on_its_card_and_its_rolls_are_told(scene, tmp_path):
    realm = {"id": "keg", "effects": "on_pass: left pile_up"}
    table = scene("drunkquest", rules=folder(tmp_path, STATEFUL), realms=[realm]).has_laid(1, "keg")
    assert table.turn(2).turn(5, seat=0).drinks[2] == 2 + 7
    assert any(line.endswith("rolls 5 on a d6.") for line in table.story())


@pytest.mark.slow
def test_listing_the_rules_finds_a_misspelt_field(tmp_path):
    with pytest.raises(simulate.InputError, match=r"(?s)quantity thirst.*drunks"):
        simulate.list_rules("drunkquest", rules=folder(tmp_path, STATEFUL.replace("player.drinks", "player.drunks")))


def test_the_story_tells_of_a_card_that_a_word_moves(scene, tmp_path):
    card = {"id": "filch", "kind": "instant", "effects": "chosen filch"}
    table = scene("drunkquest", rules=folder(tmp_path, DRUNKQUEST), treasures=[card])
    story = "\n".join(table.holds(2, "thirst_quencher").aims(1, "filch", 2).turn().story())
    assert "gets Thirst Quencher" in story
