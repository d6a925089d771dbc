"""Counters on cards, floors, and differences."""

import re

import pytest

from tests.effects.made_up import attack, drunkquest, instant, loot, meddling, meets_a_wolf


def test_every_two_notches_add_to_a_battle_roll(scene):
    table = loot(scene, "turn_start: self add_counters 3; battle_roll: self roll_bonus 1 per=self.counters/2")
    assert meets_a_wolf(table).turn(1, 5).monsters(0) == []
    assert any("now has 3 counters" in line for line in table.story())


def test_every_third_pass_draws_a_card_and_each_player_counts_alone(scene):
    effects = "on_pass: self add_counters; self draw 1 and self add_counters -3 if=self.counters>=3"
    table = scene("drunkquest", realms=[{"id": "halls", "effects": effects}], set={"hand_limit": 99})
    table.has_laid(0, "halls").has_laid(1, "halls").turn().turn(seat=0)
    assert table.hand_sizes == [4 + 4 + 1, 2, 2]


def test_each_card_has_its_own_counters(scene):
    other = {"id": "other", "kind": "permanent", "slot": "shoes", "effects": "on_pass: self add_counters 5"}
    table = drunkquest(scene, "permanent", "on_pass: self add_counters; self drink self.counters", treasures=[other])
    assert table.has_laid(1, "trick", "other").turn().turn(seat=0).drinks[1] == 1 + 2


def test_counters_cannot_be_spent_before_they_are_there(scene):
    table = drunkquest(scene, "permanent", "on_pass: self add_counters -2 and self drink 5 or self add_counters")
    table.has_laid(1, "trick").answers(1, "pick_effect", 0)
    assert [table.turn(seat=0).drinks[1] for _ in range(4)] == [0, 0, 5, 5]


def test_counters_can_be_kept_for_each_target(scene):
    table = attack(scene, "target add_counters; target damage 5 per=target.counters", damage=10)
    assert table.attack(0, "trick", 6, 1).attack(0, "trick", 6, 1).attack(0, "trick", 7, 1).hp(6, 7) == [25, 45]


@pytest.mark.parametrize(("face", "drinks"), [(1, 3), (5, 5)])
def test_a_roll_has_a_floor(scene, face, drinks):
    assert instant(scene, "self drink d6 at_least=3").turn(face).drinks[1] == drinks


def test_a_loss_has_a_floor_even_with_nothing_to_count(scene):
    assert meddling(scene, "rival breaths -2 per=rival.ingredients at_least=3").turn(1).breaths[1] == 47


@pytest.mark.parametrize(("faces", "drinks"), [((5, 2), [0, 3]), ((2, 6), [4, 0]), ((3, 3), [0, 0])])
def test_the_lower_roller_drinks_the_difference(scene, faces, drinks):
    table = instant(scene, "chosen drink self.d6-chosen.d6 and self drink chosen.d6 - self.d6", at=2)
    assert table.turn(*faces).drinks[1:] == drinks


def test_a_difference_can_be_each_targets_own(scene):
    table = instant(scene, "all drink 2 per=each.level-self.level", players=4).at_levels(1, 2, 3, 5)
    assert table.turn().drinks == [6, 0, 2, 6]


def test_a_waterfall_grows_round_the_table(scene):
    assert instant(scene, "all drink each.seats_away+1", players=4).turn().drinks == [6 + 4, 1, 2, 3]


@pytest.mark.parametrize("effects", ["rival breaths -4", "rival breaths -2 per=players"])
def test_a_reflected_card_lands_on_the_meddler_however_it_is_written(scene, effects):
    mirror = {"id": "mirror", "uses": 1, "effects": "on_meddled: self reflect"}
    table = meddling(scene, effects, loot=[mirror]).holds(1, "mirror").turn(1)
    assert table.breaths == [45, 50]
    assert any("turns it back" in line for line in table.story())


def test_a_counter_carries_a_count_past_the_effect_that_changes_it(scene):
    effects = "self add_counters self.cards; self discard self.cards; self draw self.counters; self add_counters -99"
    table = instant(scene, effects).holds(1, "thirst_quencher", "thirst_quencher").turn()
    assert re.findall(r"(?i)seat 1\b.* (discards|draws) ", "\n".join(table.story()))[:4] == 2 * ["discards"] + 2 * [
        "draws"
    ]
    assert table.hand_sizes[1] == 2 + 1
