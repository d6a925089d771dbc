"""The seven statuses and their clocks (C12-C19)."""

import pytest

from simulate.games.catquest import Move
from simulate.testing.catquest import HEADS, TAILS
from tests.games.catquest.props import STATUSES, kit

TIMED = [status for status in STATUSES if status != "confusion"]


def last_turn_with(played, status, all_turns=False):
    """Cat 6 is given it on turn 1, and then everybody idles. At the end of which turn does it go?"""
    played.attack(0, status, 6)
    while played.statuses(6) and played.table.turn < 20:
        flips = status == "poison" and (all_turns or played.table.mover == 1)
        played.idles(played.table.mover, *[TAILS] * flips)
    return played.table.turn


def test_c12_attacks_abilities_and_items_inflict_statuses(duel):
    played = duel({0: "gives_freezing", 6: "toxic"}, ["torch"]).attack(1, "jab", 6, 1).attack(0, "freezing", 7, TAILS)
    played.move(0, Move.USE_ITEM, TAILS, pick_item="torch")
    assert [played.statuses(cat) for cat in (1, 7, 8, 9)] == [["poison"], ["burning", "freezing"], ["burning"], []]


@pytest.mark.parametrize("status", TIMED)
def test_c12_a_status_lasts_three_of_its_owners_turns(duel, status):
    assert last_turn_with(duel({0: f"gives_{status}"}), status) == 6


@pytest.mark.parametrize("status", TIMED)
def test_c12_with_all_turns_a_status_lasts_the_next_three_turns(duel, status):
    assert last_turn_with(duel({0: f"gives_{status}"}, status_clock="all_turns"), status, all_turns=True) == 4


@pytest.mark.parametrize("status", STATUSES)
def test_c12_each_status_has_its_own_setting_for_its_turns(duel, status):
    played = duel({0: f"gives_{status}"}, set={f"{status}.turns": 2}, confusion_clock="three_turns")
    assert last_turn_with(played, status) == 4


@pytest.mark.parametrize(
    ("status_clock", "hp"), [("owner_turns", [45, 45, 30, 30, 15, 15, 15]), ("all_turns", [45, 30, 15, 15, 15, 15, 15])]
)
def test_c12_status_clock_says_in_whose_turns_burning_ticks(duel, status_clock, hp):
    played = duel({0: "gives_burning"}, status_clock=status_clock).attack(0, "burning", 6)
    assert played.hp(6) == [60]
    assert [played.idles(turn % 2).cats[6].hp for turn in range(1, 8)] == hp


def test_c12_a_status_neither_ticks_nor_counts_down_in_the_turn_it_was_applied(duel):
    played = duel({0: "arsonist"})
    assert [played.idles(0).cats[0].hp for _ in range(5)] == [60, 45, 30, 15, 15]


@pytest.mark.parametrize(("status_reapply", "ticks"), [("refresh", 5), ("ignore", 3)])
def test_c12_the_same_status_again_never_ticks_twice_a_turn(duel, status_reapply, ticks):
    played = duel({0: "gives_burning", 6: "giant"}, status_reapply=status_reapply)
    played.attack(0, "burning", 6).idles(1).idles(1).attack(0, "burning", 6)
    assert played.idles(1).hp(6) == [500 - 3 * 15]
    assert played.idles(1).idles(1).idles(1).hp(6) == [500 - ticks * 15]


def test_c12_different_statuses_coexist_and_run_on_in_the_back_line(duel):
    played = duel({0: "giant"}).suffers(0, "burning", "poison").swap(0, 3, HEADS).idles(0, HEADS).idles(0, HEADS)
    assert (played.hp(0), played.statuses(0)) == ([500 - 6 * 15], [])


@pytest.mark.parametrize("halver", ["freezing", "enchanting"])
@pytest.mark.parametrize(("halve_status_damage", "each"), [(True, 8), (False, 15)])
def test_c12_halve_status_damage_covers_burning_and_poison(duel, halver, halve_status_damage, each):
    played = duel(halve_status_damage=halve_status_damage).suffers(0, halver, "burning", "poison")
    assert played.idles(0, HEADS).hp(0) == [60 - 2 * each]


@pytest.mark.parametrize(("settings", "damage"), [({}, 15), ({"burning.damage": 4}, 4)])
def test_c13_burning_hurts_on_three_turns_through_armour(duel, settings, damage):
    played = duel({0: kit("plate")}, set=settings).suffers(0, "burning")
    assert [60 - played.idles(0).cats[0].hp for _ in range(4)] == [damage, 2 * damage, 3 * damage, 3 * damage]


def test_c13_halved_burning_can_round_down(duel):
    assert duel(rounding="down").suffers(0, "burning", "freezing").idles(0).hp(0) == [53]


@pytest.mark.parametrize(("settings", "damage"), [({}, 15), ({"poison.damage": 4}, 4)])
def test_c14_poison_flips_on_three_turns_and_hurts_through_armour(duel, settings, damage):
    played = duel({0: kit("plate")}, set=settings).suffers(0, "poison")
    assert [60 - played.idles(0, coin).cats[0].hp for coin in (HEADS, TAILS, HEADS)] == [damage, damage, 2 * damage]
    assert played.idles(0).dice == [2, 2, 2]


@pytest.mark.parametrize(("settings", "damage"), [({}, 15), ({"confusion.damage": 4}, 4)])
def test_c15_a_failed_flip_hurts_the_cat_through_armour_and_does_nothing_else(duel, settings, damage):
    played = duel({0: {"cat": "scorcher", "items": ["vest"]}}, set=settings).suffers(0, "confusion")
    played.suffers(6, "asleep").attack(0, "scorch", 6, TAILS)
    assert (played.hp(0, 6), played.statuses(6), played.dice) == ([60 - damage, 60], ["asleep"], [2])


@pytest.mark.parametrize(("settings", "attempts"), [({}, 2), ({"confusion.attacks": 3}, 3)])
def test_c15_confusion_counts_only_that_cats_attempts(duel, settings, attempts):
    played = duel({6: "giant"}, set=settings).suffers(0, "confusion")
    for _ in range(attempts):
        assert played.idles(0).attack(1, "jab", 6, 1).statuses(0) == ["confusion"]
        played.attack(0, "jab", 6, HEADS, 1)
    assert (played.statuses(0), played.hp(0, 6)) == ([], [60, 500 - 40 * attempts])


def test_c15_with_three_turns_confusion_outlasts_two_attempts(duel):
    played = duel(confusion_clock="three_turns").suffers(0, "confusion")
    assert played.attack(0, "jab", 6, TAILS).attack(0, "jab", 6, TAILS).statuses(0) == ["confusion"]
    assert played.idles(0).statuses(0) == []


def test_c15_a_failed_sleep_flip_is_no_attempt(duel):
    played = duel().suffers(0, "confusion", "asleep").attack(0, "jab", 6, TAILS).attack(0, "jab", 6, HEADS, TAILS)
    assert (played.statuses(0), played.hp(0), played.energy(0)) == (["confusion", "asleep"], [45], [9])


@pytest.mark.parametrize(("halve_status_damage", "hp"), [(True, 52), (False, 45)])
def test_c15_the_blow_to_itself_is_status_damage(duel, halve_status_damage, hp):
    played = duel(halve_status_damage=halve_status_damage).suffers(0, "confusion", "enchanting")
    assert played.attack(0, "jab", 6, TAILS).hp(0) == [hp]


@pytest.mark.parametrize("status", ["paralysis", "freezing"])
def test_c16_c17_the_cat_neither_attacks_nor_is_either_side_of_a_swap(duel, status):
    played = duel().suffers(1, status).suffers(5, status)
    assert [played.usable(cat) for cat in range(6)] == [["jab"], [], ["jab"], ["jab"], ["jab"], []]
    assert played.pairs(0) == {(0, 3), (3, 4)}


@pytest.mark.parametrize("status", ["paralysis", "freezing"])
def test_c16_c17_the_cat_still_eats_levels_and_changes_items(duel, status):
    played = duel({0: kit("snack")}, ["vest"]).has(0, hp=10).suffers(0, status)
    assert played.eat(0).level_up(0).statuses(0) == [status]
    assert (played.equip(0, "vest").items(0), played.hp(0)) == (["vest"], [10 + 20 + 50])


def test_c16_paralysis_halves_nothing(duel):
    assert duel().suffers(6, "paralysis").attack(0, "jab", 6, 1).hp(6) == [40]


@pytest.mark.parametrize(("rounding", "hp"), [("half_up", 47), ("down", 48)])
def test_c17_a_frozen_cat_takes_half(duel, rounding, hp):
    played = duel({0: "hits_25"}, rounding=rounding, halve_status_damage=False).suffers(6, "freezing")
    assert played.attack(0, "hit_25", 6, 1).hp(6) == [hp]


@pytest.mark.parametrize(("halving_stacks", "damage"), [(True, 6), (False, 13)])
def test_c17_c19_frozen_and_enchanted_together_is_rounded_once(duel, halving_stacks, damage):
    played = duel({0: "hits_25"}, halving_stacks=halving_stacks).suffers(6, "freezing", "enchanting")
    assert played.attack(0, "hit_25", 6, 1).hp(6) == [60 - damage]


def test_c18_a_failed_flip_wastes_the_turn_but_no_energy(duel):
    played = duel().suffers(0, "asleep").attack(0, "jab", 6, TAILS)
    assert (played.hp(6), played.energy(0), played.table.mover, played.tallies[0].wasted_turns) == ([60], [10], 1, 1)


@pytest.mark.parametrize(("sleep_ends", "statuses"), [("timer", ["asleep"]), ("on_success", [])])
def test_c18_sleep_ends(duel, sleep_ends, statuses):
    played = duel(sleep_ends=sleep_ends).suffers(0, "asleep")
    assert played.attack(0, "jab", 6, TAILS).statuses(0) == ["asleep"]
    assert (played.attack(0, "jab", 6, HEADS, 1).statuses(0), played.hp(6)) == (statuses, [40])


@pytest.mark.parametrize("faces", [0, 4, 6])
def test_c18_catching_faces_says_on_which_rolls_the_attacker_falls_asleep(duel, faces):
    played = duel(set={"asleep.catching_faces": faces})
    caught = [played.afresh().suffers(6, "asleep").attack(0, "jab", 6, 1, face).statuses(0) for face in range(1, 7)]
    assert caught == [["asleep"]] * faces + [[]] * (6 - faces)


def test_c18_the_attacker_rolls_even_if_the_sleeper_died(duel):
    played = duel().has(6, hp=20).suffers(6, "asleep").attack(0, "jab", 6, 3, 1)
    assert (played.hp(6), played.statuses(0)) == ([0], ["asleep"])


def test_c18_only_an_enemy_that_was_already_asleep_is_catching(duel):
    played = duel({0: "gives_asleep"}).attack(0, "asleep", 6)
    assert (played.dice, played.statuses(0), played.statuses(6)) == ([], [], ["asleep"])
    assert played.attack(9, "jab", 6, 1).statuses(9) == []
    assert played.attack(0, "asleep", 6, 1).statuses(0) == ["asleep"]


def test_c18_a_sleeper_can_be_swapped_without_a_flip(duel):
    assert duel().suffers(0, "asleep").swap(0, 3).line(0) == [3, 1, 2, 0, 4, 5]


@pytest.mark.parametrize(("settings", "bonus"), [({}, 5), ({"enchanting.bonus": 12}, 12)])
def test_c19_an_enchanted_cat_deals_more_and_takes_half_for_three_turns(duel, settings, bonus):
    played = duel({0: "giant", 6: "giant"}, set=settings).suffers(0, "enchanting")
    for _ in range(4):
        played.attack(6, "jab", 0, 1).attack(0, "jab", 6, 1)
    assert played.hp(0, 6) == [500 - 3 * 10 - 20, 500 - 4 * 20 - 3 * bonus]
