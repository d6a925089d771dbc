"""What breath is spent on, and expiring (A6)."""

import pytest

ROLL_COUNTS = {"last_breath": "roll_counts"}


def test_a6_each_d6_and_each_d10_costs_its_roller_one_breath(scene):
    played = scene().at(0, "r4").deck(0, "grey_wolf").walks(0, "r5").turn(1, 2, 5, 6)
    assert (played.dice, played.breaths) == ([6, 10, 10, 10], [46, 50])
    assert (played.tallies[0].spent_move, played.tallies[0].spent_fight) == (1, 3)


def test_a6_a_player_at_0_expires_and_takes_no_more_turns(scene):
    played = scene(players=3).breathes(0, 1).turn()
    assert played.alive == [False, True, True]
    assert played.turn(1).turn(1).turn(1).breaths == [0, 48, 49]


def test_a6_the_last_breath_of_a_fight_is_spent_without_a_roll(scene):
    played = scene().at(0, "r4", 3).deck(0, "grey_wolf").walks(0, "r5").turn(1, 5)
    assert (played.alive[0], played.space(0), played.monsters(0)) == (False, "r5", ["grey_wolf"])


@pytest.mark.parametrize(
    ("settings", "breaths"),
    [({}, 50), ({"max_breaths": 51}, 51), ({"max_breaths": 60}, 53), ({"start_breaths": 49}, 49)],
)
def test_a6_breath_never_exceeds_the_cap_which_follows_the_start_unless_set(scene, settings, breaths):
    played = scene(set=settings).breathes(1, 48).holds(1, "ambush")
    played.answers(1, "cash_card", "ambush").turn(1)
    assert (played.breaths[1], played.tallies[1].gained) == (breaths, breaths - 48)


def test_a6_roll_counts_lets_the_last_move_be_made_and_then_expires_the_player(scene):
    played = scene(set=ROLL_COUNTS).at(0, "r1", 1).walks(0, "nightcap").turn(1)
    assert (played.held(0), played.alive[0]) == ([0], False)


def test_a6_roll_counts_spares_a_player_who_regains_breath_in_time(scene):
    played = scene(set=ROLL_COUNTS).at(0, "r4", 2).deck(0, "stone_troll").walks(0, "r5").turn(1, 8)
    assert (played.alive[0], played.breaths[0]) == (True, 3)


def test_a6_roll_counts_gives_no_second_roll_at_0(scene):
    played = scene(set=ROLL_COUNTS).at(0, "r4", 1).walks(0, "r5").turn(1)
    assert (played.alive[0], played.breaths[0], played.space(0), played.dice) == (False, 0, "r5", [6])


def test_a6_a_loss_to_a_card_that_reaches_0_is_fatal_at_once_even_if_the_roll_counts(scene):
    played = scene(set=ROLL_COUNTS).at(0, "n1", 4).carries(0, 0, 1, 2, 3).holds(1, "bitter_draught")
    played.plays(1, "bitter_draught", "move_roll").walks(0, "hut").turn(1)
    assert (played.alive[0], played.space(0), played.winner, played.tallies[0].lost_cards) == (False, "n1", None, 3)


def test_a6_a_duel_penalty_that_reaches_0_is_fatal_at_once_even_if_the_roll_counts(scene):
    played = scene(set=ROLL_COUNTS).breathes(0, 6).carries(1, 0).answers(0, "duel", 1).turn(1, 2)
    assert (played.alive[0], played.breaths[0], played.dice) == (False, 0, [10, 10])
