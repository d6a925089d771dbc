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
        (" or ".join(["self draw 1"] * 7), "the most is 6"),
    ],
)
def test_nonsense_is_refused_with_its_cell(effects, cause):
    with pytest.raises(simulate.InputError, match=rf"treasures.thirst_quencher.effects.*{cause}"):
        rules_with(effects)
