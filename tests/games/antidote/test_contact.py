"""Duels and bodies (A17-A19)."""

import pytest

from tests.games.antidote.made_up import loot


@pytest.fixture
def rivals(scene):
    """Both have 20 breaths and share a space. Seat 1 carries these, and seat 0 challenges it before moving."""

    def arrange(*ingredients, **options):
        return scene(**options).at(0, "n5", 20).at(1, "n5", 20).carries(1, *ingredients).answers(0, "duel", 1)

    return arrange


@pytest.fixture
def body(scene):
    """Seat 1 has expired on n1 with these ingredients and cards, and seat 0 is about to step there."""

    def arrange(ingredients, cards=(), **options):
        return scene(**options).at(1, "n1").carries(1, *ingredients).holds(1, *cards).expired(1).walks(0, "n1")

    return arrange


@pytest.mark.parametrize(("faces", "winner"), [((6, 5), 0), ((5, 5), 1), ((4, 5), 1), ((10, 10), 1)])
def test_a17_the_higher_d10_wins_and_the_defender_wins_ties(rivals, faces, winner):
    played = rivals(0).turn(*faces, 1)
    assert (played.held(winner), played.held(1 - winner), played.dice) == ([0], [], [10, 10, 6])


def test_a17_a_duel_may_come_in_mid_move_and_costs_no_step(rivals):
    played = rivals(0).at(0, "n4").walks(0, "n5", "n6", "n7", "n8").turn(3, 8, 3)
    assert (played.held(0), played.space(0)) == ([0], "n7")


def test_a17_a_duel_may_follow_the_last_step(rivals):
    assert rivals(0).at(0, "n4").walks(0, "n5").turn(1, 8, 3).held(0) == [0]


def test_a17_no_duel_is_offered_across_spaces_or_for_what_is_not_needed(rivals):
    assert rivals(0).at(0, "n4").turn(1).offered(0, "duel") == []
    assert rivals(0, 9).carries(0, 0).holds(1, "lucky_charm").turn(1).offered(0, "duel") == []


def test_a17_only_the_mover_may_challenge(rivals):
    played = rivals(0).turn(1, seat=1)
    assert (played.offered(0, "duel"), played.offered(1, "duel")) == ([], [])


def test_a17_a_duel_may_be_declined(scene):
    played = scene().carries(1, 0).answers(0, "duel", 0).turn(1)
    assert (played.offered(0, "duel"), played.breaths, played.held(1)) == ([[0, 1]], [49, 50], [0])


def test_a17_the_challenger_names_the_prize(rivals):
    played = rivals(0, 2, 9).answers(0, "pick_prize", 2).turn(8, 3, 1)
    assert (played.offered(0, "pick_prize"), played.held(0), played.held(1)) == ([[0, 2]], [2], [0, 9])


@pytest.mark.parametrize(("holder", "faces"), [(0, (3, 5)), (1, (8, 5))])
def test_a17_either_side_uses_its_loot(rivals, holder, faces):
    assert rivals(0).holds(holder, "lucky_charm").turn(*faces, 1).held(holder) == [0]


@pytest.mark.parametrize(("payers", "spent"), [("both", [1, 1]), ("challenger", [1, 0]), ("none", [0, 0])])
def test_a17_duel_roll_cost_says_who_pays(rivals, payers, spent):
    played = rivals(0, set={"duel_roll_cost": payers}).turn(8, 3, 1)
    assert played.breaths == [19 - spent[0], 20 - spent[1]]
    assert [tally.spent_duel for tally in played.tallies[:2]] == spent


def test_a17_the_challenger_pays_first_and_its_expiry_cancels_the_duel(rivals):
    played = rivals(0).breathes(0, 1).breathes(1, 1).turn()
    assert (played.alive, played.breaths, played.held(1)) == ([False, True], [0, 1], [0])


def test_a17_the_defenders_expiry_cancels_the_duel_and_leaves_a_body_to_loot(rivals):
    played = rivals(0).breathes(1, 1).turn(1)
    assert (played.alive, played.breaths, played.dice) == ([True, False], [18, 0], [6])
    assert (played.held(0), played.tallies[0].duels_won, played.tallies[0].bodies_looted) == ([0], 0, 1)


def test_a17_a_card_that_parts_the_two_calls_the_duel_off(rivals):
    played = rivals(0).holds(1, "wrong_turn").plays(1, "wrong_turn", "duel_roll").answers(1, "pick_space", "n9").turn(1)
    assert (played.space(0), played.breaths, played.held(1)) == ("n9", [19, 20], [0])


def test_a17_a_card_that_removes_the_prize_calls_the_duel_off(rivals):
    played = rivals(0, **loot("hole", "play: self lose_ingredient", uses=1)).holds(1, "hole")
    played.plays(1, "hole", "duel_roll").turn(1)
    assert (played.breaths, played.held(0), played.held(1)) == ([19, 20], [], [])


@pytest.mark.parametrize(("repeat", "faces", "won"), [(True, (8, 3, 8, 3), 2), (False, (8, 3), 1)])
def test_a18_duel_repeat_says_whether_a_winner_may_challenge_again(rivals, repeat, faces, won):
    played = rivals(0, 1, set={"duel_repeat": repeat}).answers(0, "duel", 1).turn(*faces, 1)
    assert len(played.held(0)) == won


@pytest.mark.parametrize("first_duel", [(8, 3), (3, 8)])
def test_a18_a_bar_on_duelling_again_concerns_only_that_rival(rivals, first_duel):
    played = rivals(0, 1, players=3, set={"duel_repeat": False}).at(2, "n5").carries(2, 3).answers(0, "duel", 2)
    played.turn(*first_duel, 8, 3, 1)
    assert (played.offered(0, "duel"), played.held(2)) == ([[0, 1, 2], [0, 2]], [])


def test_a18_the_victim_may_win_the_ingredient_back(rivals):
    played = rivals(0).turn(8, 3, 1).answers(1, "duel", 0).turn(2, 1, 1)
    assert (played.held(0), played.held(1)) == ([], [0])


def test_a18_the_victim_may_fetch_the_ingredient_again(rivals):
    played = rivals(0).turn(8, 3, 1).at(1, "r1").walks(1, "nightcap").turn(1)
    assert (played.held(0), played.held(1)) == ([0], [0])


@pytest.mark.parametrize(("settings", "penalty"), [({}, 5), ({"duel_penalty": 0}, 0), ({"duel_penalty": 9}, 9)])
def test_a18_a_losing_challenger_pays_the_duel_penalty(rivals, settings, penalty):
    assert rivals(0, set=settings).turn(3, 8, 1).breaths == [18 - penalty, 19]


def test_a18_a_loser_gets_no_rematch_until_a_later_turn_even_by_stepping_away(rivals):
    played = rivals(0).answers(0, "duel", 1).walks(0, "n6", "n5").turn(3, 8, 2)
    assert len(played.offered(0, "duel")) == 1
    assert played.turn(1).turn(8, 3, 1).held(0) == [0]


def test_a19_a_body_stays_put_with_its_goods_but_not_its_meddling(scene):
    played = scene().at(0, "n5", 1).carries(0, 2).holds(0, "ambush", "lucky_charm")
    played.answers(0, "cash_to_live", 0).turn().turn(1)
    assert (played.alive[0], played.space(0), played.held(0), played.hand(0)) == (False, "n5", [2], ["lucky_charm"])


def test_a19_only_needed_ingredients_loot_and_drops_may_be_taken(body):
    played = body([0, 1, 9], ["healing_tonic", "basilisk_eye", "ambush"], set={"body_loot": "all"})
    played.carries(0, 1).turn(1)
    assert (played.held(0), sorted(played.hand(0))) == ([0, 1], ["basilisk_eye", "healing_tonic"])
    assert (played.held(1), played.hand(1)) == ([1, 9], [])


def test_a19_a_spent_card_is_not_on_the_body(scene):
    played = scene().holds(1, "healing_tonic").plays(1, "healing_tonic").turn(1).expired(1).turn(1, seat=0)
    assert (played.offered(0, "loot_body"), played.hand(0)) == ([], [])


def test_a19_one_item_a_turn_however_often_the_pawn_comes_by(body):
    played = body([0, 1, 2]).walks(0, "n2", "n1").turn(3)
    assert len(played.held(0)) == 1
    assert len(played.turn(1).held(0)) == 2


def test_a19_looting_costs_no_step_or_breath_and_is_no_duel(body):
    played = body([0]).walks(0, "n2", "n3").turn(2)
    assert (played.held(0), played.space(0), played.breaths[0], played.offered(0, "duel")) == ([0], "n2", 49, [])


def test_a19_looting_may_be_declined(body):
    played = body([0]).answers(0, "loot_body", False).turn(1)
    assert (played.held(0), played.held(1)) == ([], [0])


def test_a19_each_body_may_be_looted_once_in_the_turn(body):
    played = body([0, 1], players=3).at(2, "n1").carries(2, 2, 3).expired(2).answers(0, "pick_prize", 1, 3).turn(1)
    assert played.held(0) == [1, 3]
