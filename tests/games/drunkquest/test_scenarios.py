"""The worked scenarios of the rules, with the default switches."""

import pytest


def test_scenario_1_boozeblood_and_thirst_quencher_make_5_drinks_7(table):
    played = table().reveals("drinks_5").has_laid(0, "thirst_quencher").slots(1, "boozeblood").turn()
    assert played.drinks == [7, 0, 0]


@pytest.mark.parametrize(("floor_when", "drinks"), [("each_card", 4), ("at_close", 2)])
def test_scenario_2_three_drinks_less_5_and_then_plus_4(table, floor_when, drinks):
    played = table(floor_when=floor_when).reveals("drinks_3").slots(0, "minus_5").slots(1, "boozeblood").turn()
    assert played.drinks == [drinks, 0, 0]


def test_scenario_3_a_fizzled_fizzle_leaves_boozeblood_standing(scene):
    played = (
        scene()
        .slots(1, "boozeblood")
        .replies_with(0, "fizzle", "boozeblood")
        .replies_with(2, "fizzle", "fizzle")
        .turn()
    )
    assert (played.drinks, played.discards) == ([10, 0, 0], ["boozeblood", "fizzle", "fizzle"])


def test_scenario_4_a_fizzled_action_on_brandy_orc_still_costs_a_drink_and_the_slot(table):
    played = table(**{"monsters.brandy_orc.drinks": 6}).reveals("brandy_orc").slots(1, "boozeblood")
    played.replies_with(2, "fizzle", "boozeblood").turn()
    assert (played.drinks, played.hand(1), played.summary.slots) == ([6, 1, 0], [], 4)


def test_scenario_5_the_revealer_closes_and_the_taker_drinks_and_levels(table):
    played = table().moves(1, to=1).turn()
    assert (played.tally("passes"), played.drinks, played.levels) == ([2, 1, 1], [0, 6, 0], [1, 2, 1])
    assert played.table.mover == 1


def test_scenario_6_shield_keeps_the_monster(table):
    played = table().moves(1, to=1).replies_with(0, "shield", "move_monster").turn()
    assert (played.drinks, played.levels) == ([6, 0, 0], [2, 1, 1])


@pytest.mark.parametrize(("to", "drinks"), [(0, [8, 1, 0]), (2, [1, 1, 7])])
def test_scenario_6_porcelain_god_sends_it_on_after_it_has_moved(table, to, drinks):
    played = table().reveals("toaster").moves(1, to=1).replies_with(2, "porcelain_god", "move_monster")
    assert played.answers(2, "move_monster", to).turn().drinks == drinks


@pytest.mark.parametrize(("level", "face", "after"), [(3, 3, 2), (3, 4, 3), (1, 3, 1)])
def test_scenario_7_running(table, level, face, after):
    played = table().at_levels(level, 1, 1).runs(0).turn(face)
    assert (played.levels, played.drinks) == ([after, 1, 1], [0, 0, 0])


def test_scenario_8_half_help_for_one_treasure(table):
    played = table().reveals("rich").answers(0, "request_help", 4).offers(1, share=4, fee=1).turn()
    assert (played.drinks, played.levels, played.hand_sizes) == ([5, 4, 0], [2, 1, 1], [2 + 2, 1 + 1, 1])
    assert max(played.offered(1, "offer_share")[0]) == 8


def test_scenario_9_a_boss_that_one_player_refuses(table):
    played = table(max_reveals=1).at_levels(1, 1, 2).reveals("boss").slots(1, "one_more_treasure").refuses(2).turn()
    assert (played.drinks, played.levels, played.hand_sizes) == ([10, 10, 0], [1, 1, 1], [2 + 3, 3, 1])


def test_scenario_9_the_revealer_reveals_again(table):
    played = table().at_levels(1, 1, 2).reveals("boss").slots(1, "one_more_treasure").refuses(2).turn()
    assert (played.drinks, played.levels) == ([10 + 6, 10, 0], [2, 1, 1])


def test_scenario_10_a_baited_boss_is_faced_alone_for_two_levels(table):
    played = table().reveals("drinks_4", "boss").slots(1, "brew_bait").turn()
    assert (played.drinks, played.levels) == ([14, 0, 0], [3, 1, 1])


def test_scenario_11_a_permanent_drawn_to_a_full_hand_is_laid(table):
    played = table().holds(1, *["blank"] * 7).draws("blank", "ring")
    played.answers(1, "play_now", "ring").turn()
    assert (played.laid(1), played.hand(1), played.discards) == (["ring"], ["blank"] * 7, [])
