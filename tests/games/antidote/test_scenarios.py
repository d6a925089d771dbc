"""The worked scenarios of the rules, with the default switches."""

import pytest


def test_scenario_1_a_fight_on_the_first_step_leaves_three_and_the_far_red_space_starts_none(scene):
    steps_left = []
    played = scene().at(0, "r4").deck(0, "grey_wolf", "bog_toad")
    played.walks(0, "r5", lambda view: steps_left.append(view.me.steps_left) or "r6", "r7").turn(4, 3, 6)
    assert (played.breaths[0], steps_left, played.space(0), len(played.game.decks[0])) == (47, [3], "r7", 1)


def test_scenario_2_a_fight_on_the_last_step_has_no_retreat_and_the_next_crossing_is_free(scene):
    played = scene().at(0, "r3").deck(0, "manticore", "bog_toad").walks(0, "r4", "r5").turn(2, 8, 9)
    assert (played.offered(0, "keep_fighting"), played.space(0), played.breaths[0]) == ([], "r5", 47)
    played.turn(1).walks(0, "r6", "r7").turn(2)
    assert (played.space(0), played.breaths[0], played.monsters(0)) == ("r7", 46, ["bog_toad"])


def test_scenario_3_a_retreat_at_once_costs_nothing_and_leaves_the_monster_face_up(scene):
    played = scene().at(0, "r4").deck(0, "dragophant", "bog_toad").answers(0, "keep_fighting", False)
    played.walks(0, "r5").turn(3)
    assert (played.breaths[0], played.space(0), played.face_up(0)) == (49, "r4", "dragophant")


def test_scenario_4_cashing_at_48_gives_50(scene):
    played = scene().breathes(1, 48).holds(1, "ambush").answers(1, "cash_card", "ambush").turn(1)
    assert (played.breaths[1], played.hand(1)) == (50, [])


def duel_at_20_each(scene, *faces):
    """After a move of one step, which takes the challenger from 21 to 20."""
    played = scene().at(0, "n4", 21).at(1, "n5", 20).carries(1, 0)
    return played.walks(0, "n5").answers(0, "duel", 1, 1).turn(1, *faces)


def test_scenario_5_a_tied_duel_costs_the_challenger_6_and_there_is_no_rematch(scene):
    played = duel_at_20_each(scene, 7, 7)
    assert (played.breaths, played.held(1), len(played.offered(0, "duel"))) == ([14, 19], [0], 1)


def test_scenario_6_a_won_duel_costs_each_1_and_the_ingredient_changes_hands(scene):
    played = duel_at_20_each(scene, 8, 3)
    assert (played.breaths, played.held(0), played.held(1)) == ([19, 19], [0], [])


@pytest.mark.parametrize(("settings", "faces", "wins"), [({}, (), False), ({"last_breath": "roll_counts"}, (1,), True)])
def test_scenario_7_the_last_breath_one_step_from_victory(scene, settings, faces, wins):
    played = scene(set=settings).at(0, "n1", 1).carries(0, 0, 1, 2, 3).walks(0, "hut").turn(*faces)
    assert (played.alive[0], played.winner == 0) == (wins, wins)


def test_scenario_8_a_body_gives_one_of_its_three_things_this_turn(scene):
    played = scene().at(1, "n1").carries(1, 0, 1).holds(1, "wyvern_wing").expired(1)
    played.walks(0, "n1").answers(0, "pick_prize", "wyvern_wing").turn(1)
    assert [len(options) for options in played.offered(0, "pick_prize")] == [3]
    assert (played.hand(0), played.held(0), played.held(1)) == (["wyvern_wing"], [], [0, 1])


def test_scenario_9_condition_worsens_answers_a_winning_arrival(scene):
    played = scene().at(0, "n1").carries(0, 0, 1, 2, 3).holds(1, "condition_worsens")
    played.plays(1, "condition_worsens", "arrival").walks(0, "hut").turn(1)
    assert (played.space(0), played.game.is_over, len(played.recipe(0))) == ("hut", False, 5)


def test_scenario_10_coming_back_by_the_same_entrance_does_not_open_the_hut(scene):
    played = scene().no_monsters().at(0, "n3").carries(0, 0, 1, 2, 3).holds(1, "the_doctor_is_out")
    played.plays(1, "the_doctor_is_out").walks(0, "n4", "n3", "n2", "n1", "hut").turn(5)
    assert (played.space(0), played.game.is_over) == ("hut", False)


def test_scenario_11_a_cooperative_round_of_four_leaves_21_breaths(scene):
    assert scene(variant="cooperative", players=4).turn(1).turn(2).turn(3).turn(4).breaths == [21] * 4
