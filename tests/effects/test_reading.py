"""How effects are said back, and which are refused."""

import pytest

import simulate
from simulate.planning.plans import make_rules


def rules_with(effects):
    return make_rules("drunkquest", None, None, {"treasures.thirst_quencher.effects": effects})


@pytest.mark.parametrize(
    ("effects", "words"),
    [
        ("monster add_drinks 2d6", ["2d6 more drinks"]),
        ("self draw 3-self.cards", ["draws X cards, where X is 3 less the number of cards"]),
        ("self drink 2*3heads", ["drinks 2 for each of the heads on 3 coins"]),
        ("all drink 1 if=each.cards==most.cards", ["is the highest among them of the number of cards"]),
        ("monster add_drinks 1 per=holder.level", ["1 more drink", "for each", "holder's level"]),
        ("self draw 2 if=self.level<=2 else self draw 1", ["level is at most 2", "draws 2", "otherwise", "draws 1"]),
        ("chosen drink 3 or chosen discard 1 chooser=target", ["picks one", "drinks 3", "or", "discards 1"]),
        ("chosen drink 1 duration=3", ["drinks 1", "at the start of each of their next 3 turns"]),
        ("chosen hand_limit -2 until=on_defeat", ["hand limit", "2", "until they defeat"]),
        ("self drink d6 and left drink d6", ["drinks d6", "drinks X, where X is that roll of d6"]),
        ("self drink 1 if=d6<3 else self draw 1 if=d6>4", ["a roll of d6", "otherwise if that roll of d6"]),
        ("self discard 1 and self draw self.cards", ["discards 1", "and then", "draws 1"]),
        ("self drink self.level/2-chosen.level/2", ["level divided by 2 less", "level divided by 2"]),
        ("self drink d6; self draw d6", ["drinks d6", "draws d6"]),
        ("self drink d6 at_least=2 at_most=4", ["but at least 2 and at most 4"]),
        ("chosen drink self.level duration=2", ["drinks X at the start", "level when this starts"]),
        ("chosen drink self.d6-chosen.d6", ["X is its player's roll of d6 less the chosen player's roll of d6"]),
        ("chosen drink 2 whenever=chosen.on_pass times=1", ["the next time that a chosen player passes, the chosen"]),
        ("self draw 1 whenever=others.on_run until=end_of_turn", ["any other player runs (until this turn ends)"]),
        ("self draw 1 delay=2", ["has started 2 more turns", "draws 1"]),
        ("all hand_limit -1 until=self.turn_start", ["until its player starts a turn"]),
        ("monster forbid what=run", ["each player is forbidden to run"]),
        ("all drink 1 per=each.permanents", ["the Permanents that player has laid"]),
        ("self draw 1; unmodelled: all sing", ["draws 1", "Not modelled: all sing"]),
    ],
)
def test_a_sentence_says_each_part_in_order(effects, words):
    rest = rules_with(effects).card_sentences()["treasures"]["thirst_quencher"]
    for word in words:
        assert word in rest
        rest = rest.partition(word)[2]


@pytest.mark.parametrize(
    ("effects", "cause"),
    [
        ("self draw 1 if=d6>6", "never so"),
        ("self draw 1 if=2d6>=2", "always so"),
        ("self draw 1 else self draw 2", "always acts"),
        ("self draw 1 if=self.last else self draw 2 or self draw 3", "cannot be mixed"),
        ("monster add_drinks 1 duration=2", "only an effect on a player can last"),
        ("self draw 1 per=self.levle", 'unknown quantity "levle"'),
        ("self draw 1 per=level", "say whose"),
        ("self draw 1 if=self.hero==nobody_at_all", 'unknown hero "nobody_at_all"'),
        ("self draw 1 chooser=target", "needs effects to choose from"),
        ("self drink 21d6", "1 to 20 dice"),
        ("self draw 1 at_least=1", "limits an amount that is rolled or counted"),
        ("self draw d6 at_least=4 at_most=3", "above the most"),
        ("self draw 1 less=self.level", "taken off a count"),
        ("self draw 1 times=2", "with whenever="),
        ("self draw 1 whenever=on_pass", "say whose"),
        ("self draw 1 whenever=self.on_pas", 'Did you mean "on_pass"'),
        ("self draw 1 whenever=self.on_pass until=on_pass", "times=1"),
        ("self draw 1 whenever=self.on_pass delay=1", "either"),
        ("self draw 1 until=left.on_pass", "self.TRIGGER"),
        ("self draw 1 until=end_of_turn", "cannot end with this one"),
        ("self draw 1 whose=rival", "goes with these triggers"),
        ("monster add_drinks 1 delay=1", "when it would act"),
        ("self keep_level whenever=left.on_failed_run", "of its own player"),
        ("self discard 1 pick=top", "only pick=random"),
        (" or ".join(["self draw 1"] * 7), "the most is 6"),
    ],
)
def test_nonsense_is_refused_with_its_cell(effects, cause):
    with pytest.raises(simulate.InputError, match=rf"treasures.thirst_quencher.effects.*{cause}"):
        rules_with(effects)


def sentence(game, table, card, **cells):
    changes = {f"{table}.{card}.{column}": text for column, text in cells.items()}
    return make_rules(game, None, None, changes).card_sentences()[table][card]


def test_a_heros_two_results_are_told_apart():
    told = sentence("drunkquest", "heroes", "mage", minus="self draw 1", plus="self draw 2")
    assert told == "On a minus: its player draws 1 card. On a plus: its player draws 2 cards."


def test_a_monster_has_one_name_for_its_fighter_and_its_levels_come_first():
    told = sentence("antidote", "monsters", "grey_wolf", effects="self breaths -1 per=self.loot min_level=5")
    assert told.startswith("When a monster is met: against a monster of level 5 or more, the fighter loses 1 breath")
    assert "its player" not in told


@pytest.mark.parametrize(
    ("game", "cell", "effects", "cause"),
    [
        ("drunkquest", "treasures.splash", "self discard_this", "only for a Permanent"),
        ("drunkquest", "treasures.thirst_quencher", "passive: monster add_drinks monster.drinks", "cannot depend"),
        ("antidote", "meddling.coughing_fit", "self discard_this", "only for Loot and Drops"),
        ("antidote", "monsters.grey_wolf", "on_defeat: self breaths 1 whose=rival", "keeps in play"),
        ("antidote", "meddling.coughing_fit", "rival steps -2 at_least=1", "write leaving="),
        ("antidote", "meddling.coughing_fit", "rival steps 2 leaving=1", "must be negative"),
        ("catquest", "attacks.claw_1", "self taunt", "needs a duration"),
        ("catquest", "attacks.claw_1", "self heal 5 whenever=self.on_dying", "when it would act"),
        ("catquest", "attacks.claw_1", "target damage 5 whenever=self.on_eat", 'no living "target"'),
    ],
)
def test_what_a_card_of_its_kind_cannot_do_is_refused(game, cell, effects, cause):
    with pytest.raises(simulate.InputError, match=rf"{cell}.effects.*{cause}"):
        make_rules(game, None, None, {f"{cell}.effects": effects})
