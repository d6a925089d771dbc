"""The worked scenarios of the rules, with the default switches."""

import pytest

from simulate.games.catquest import PLACES_PER_CAT, Kind, Move
from simulate.testing import SceneError
from simulate.testing.catquest import FALLBACK, HEADS, TAILS
from tests.games.catquest.props import kit


def test_scenario_1_energy_2_with_attacks_costing_3_and_4_leaves_the_fallback(duel):
    played = duel({0: "costly"}).has(0, energy=2)
    assert played.usable(0) == [FALLBACK]
    assert (played.attack(0, FALLBACK, 6, 1).hp(6), played.energy(0)) == ([50], [2])


def test_scenario_2_a_burning_40_hp_cat_dies_on_its_third_turn_and_the_cat_behind_attacks(duel):
    played = duel({0: "gives_burning"}).has(6, hp=40).attack(0, "burning", 6)
    assert [played.idles(1).idles(0).cats[6].hp for _ in range(2)] == [25, 10]
    played.attack(9, "jab", 1, 1)
    assert (played.hp(6, 1), played.line(1)[0], played.energy(9), played.table.turn) == ([0, 40], 9, [9], 6)


def test_scenario_3_paralysed_on_turn_1_a_cat_is_free_on_turn_8(duel):
    played, usable = duel({0: "gives_paralysis", 1: "giant"}).attack(0, "paralysis", 6), {}
    for _ in range(4):
        usable[played.table.turn + 1] = played.usable(6)
        played.attack(7, "jab", 1, 1).idles(0)
    assert (usable, played.hp(1)) == ({2: [], 4: [], 6: [], 8: ["jab"]}, [420])


def test_scenario_4_an_enchanted_critical_20_on_a_frozen_cat_in_armour_5_deals_14(duel):
    played = duel({6: kit("vest")}).suffers(0, "enchanting").suffers(6, "freezing")
    assert played.attack(0, "jab", 6, 6).hp(6) == [60 - 14]


def test_scenario_5_a_confused_cat_that_fails_pays_is_hurt_and_has_one_attempt_left(duel):
    played = duel({0: "costly"}).suffers(0, "confusion").attack(0, "heavy", 6, TAILS)
    assert (played.energy(0), played.hp(0, 6), played.statuses(0)) == ([7], [45, 60], ["confusion"])
    assert played.attack(0, "heavy", 6, HEADS, 1).statuses(0) == []


def test_scenario_6_hitting_a_sleeper_and_rolling_2_leaves_both_asleep(scene):
    played = scene().suffers(6, "asleep").attack(0, "jab", 6, 1, 2)
    assert (played.hp(6), played.statuses(0), played.statuses(6)) == ([40], ["asleep"], ["asleep"])


def test_scenario_7_levelling_from_20_of_60_hp_and_no_energy(duel):
    played = duel({0: kit()}).has(0, hp=20, energy=0).level_up(0)
    assert (played.hp(0), played.energy(0), played.table.mover) == ([70], [10], 1)


def test_scenario_8_changing_armour_takes_two_turns_with_none_worn_between(duel):
    played = duel({0: kit("vest")}, ["plate"])
    with pytest.raises(SceneError):
        played.equip(0, "plate")
    played.afresh().unequip(0, Kind.ARMOR).attack(6, "jab", 0, 1)
    assert (played.items(0), played.hp(0)) == ([], [40])
    assert (played.equip(0, "plate").items(0), played.supply(0)) == (["plate"], ["vest"])


def test_scenario_8_changing_weapon_takes_one_turn_in_the_same_slot(duel):
    played = duel({0: kit("club", weapon_replaces="heavy")}, ["spear"]).equip(0, "spear")
    assert (played.usable(0), played.table.turn, played.offered(0, "pick_replaced")) == (["jab", "thrust"], 1, [])


def test_scenario_9_a_second_food_cannot_be_eaten_even_after_levelling(duel):
    played = duel({0: kit("snack")}, ["feast"]).eat(0).equip(0, "feast")
    assert (played.items(0), Move.EAT in played.moves(0)) == (["feast"], False)
    with pytest.raises(SceneError):
        played.level_up(0).eat(0)


@pytest.mark.parametrize(("kill_count", "result"), [("cumulative", ("win", [1])), ("dead_now", None)])
def test_scenario_10_three_kills_a_revival_and_one_more_kill(duel, kill_count, result):
    played = duel(supply=["elixir"], kill_count=kill_count).loses(0, 1, 2).revive(0, "elixir")
    assert played.has(4, hp=20).attack(6, "jab", 4, 1).result == result


@pytest.mark.parametrize(
    ("move", "answers"),
    [
        (Move.ATTACK, {"pick_attack": 3 * PLACES_PER_CAT, "pick_target": 6}),
        (Move.SUPPORT, {"pick_support": 3 * PLACES_PER_CAT, "pick_friend": 6}),
        (Move.ATTACK, {"pick_attack": 0, "pick_target": 1}),
        (Move.SUPPORT, {"pick_support": 0, "pick_friend": 1}),
    ],
)
def test_scenario_11_a_back_cat_cannot_target_an_enemy_nor_a_front_cat_a_friend(duel, move, answers):
    with pytest.raises(SceneError):
        duel().move(0, move, 1, **answers)
