"""Bosses, revealed and baited (D18-D24)."""

import pytest


@pytest.fixture
def boss(table):
    """A Boss of 10 drinks and 2 Treasures, with which the game stops."""
    return lambda players=3, **settings: table(players, max_reveals=1, **settings).reveals("boss")


def test_d18_a_boss_has_the_usual_circle_and_all_commit_clockwise_from_its_revealer(table):
    played = table(max_reveals=2).turn().reveals("boss")
    played.asked.clear()
    assert (played.turn().seats_asked("use_slot"), played.seats_asked("fight_boss")) == ([1, 2, 0, 1], [1, 2, 0])


def test_d18_a_boss_cannot_be_moved_or_helped_with(boss):
    played = boss().tries(1, "move_monster").answers(1, "move_monster", 1)
    played.answers(0, "request_help", 5).offers(2, 5, 1).turn()
    assert (played.drinks, played.summary.moves, played.summary.negotiations) == ([10, 10, 10], 0, 0)


def test_d19_each_drinks_the_full_total_less_their_own_permanents(boss):
    played = boss(4).slots(1, "boozeblood").has_laid(2, "thirst_quencher").turn()
    assert played.drinks == [14, 14, 12, 14]


def test_d20_nobody_runs_and_a_refuser_loses_a_level_without_a_roll(boss):
    played = boss().at_levels(3, 1, 3).runs(0).refuses(0, 1).turn()
    assert (played.levels, played.drinks, played.dice) == ([2, 1, 3], [0, 0, 10], [])
    assert (played.tally("boss_refusals"), played.tally("runs")) == ([1, 1, 0], [0, 0, 0])


def test_d20_the_level_goes_before_the_next_player_commits(boss):
    seen = []
    played = boss().at_levels(3, 1, 1).refuses(0)
    played.answers(1, "fight_boss", lambda view: seen.append(view.table.players[0].level) or True).turn()
    assert seen == [2]


@pytest.mark.parametrize("paid", [False, True])
def test_d20_d23_if_all_refuse_it_is_discarded_and_the_revealer_reveals_again(table, paid):
    played = table(boss_refuser_paid=paid).at_levels(3, 3, 3).reveals("boss").refuses(0, 1, 2).turn()
    assert (played.levels, played.drinks, played.hand_sizes) == ([3, 2, 2], [6, 0, 0], [4 + 2, 2, 2])


def test_d21_a_boss_awards_no_level(boss):
    assert boss().turn().levels == [1, 1, 1]


def test_d21_an_added_level_goes_to_each_who_fights(boss):
    assert boss().at_levels(2, 2, 2).slots(1, "one_more_level").refuses(2).turn().levels == [3, 3, 1]


@pytest.mark.parametrize(("card", "each"), [("blank", 2), ("one_more_treasure", 3), ("ruin", 0)])
def test_d22_each_gets_the_whole_treasure_total(boss, card, each):
    assert boss().slots(1, card).turn().hand_sizes == [2 + each, each, 1 + each]


@pytest.mark.parametrize(("paid", "cards"), [(False, 0), (True, 2)])
def test_d22_boss_refuser_paid(boss, paid, cards):
    assert boss(boss_refuser_paid=paid).refuses(2).turn().hand_sizes == [2 + 2, 1 + 2, 1 + cards]


def test_d23_two_bosses_running_do_not_use_up_the_turn(table):
    played = table().reveals("boss", "boss").turn()
    assert (played.drinks, played.levels) == ([26, 20, 20], [2, 1, 1])
    assert (played.summary.reveals, played.summary.bosses, played.table.turn, played.table.mover) == (3, 2, 1, 1)


@pytest.mark.parametrize(
    ("social", "drinks", "levels", "cards"),
    [(False, [14, 0, 0], [3, 1, 1], [6, 0, 1]), (True, [14, 14, 14], [3, 3, 3], [6, 4, 5])],
)
def test_d24_a_baited_boss_adds_its_numbers_and_a_level_and_the_turn_ends(table, social, drinks, levels, cards):
    played = table(baited_boss_social=social).reveals("drinks_4", "boss").slots(1, "brew_bait").turn()
    assert (played.drinks, played.levels, played.hand_sizes) == (drinks, levels, cards)
    assert (played.summary.reveals, played.summary.bosses, played.table.mover) == (1, 1, 1)


def test_d24_the_holder_may_run_from_a_baited_boss(table):
    played = table().at_levels(3, 1, 1).reveals("drinks_4", "boss").slots(1, "brew_bait").runs(0).turn(4)
    assert (played.drinks, played.levels) == ([0, 0, 0], [3, 1, 1])


def test_d24_a_boss_baited_into_a_boss_fight_adds_a_level_too(boss):
    played = boss().reveals("boss").slots(1, "brew_bait").turn()
    assert (played.drinks, played.levels) == ([20, 20, 20], [2, 2, 2])


def test_d24_a_boss_cannot_be_replaced(boss):
    assert boss().holds(1, "swap", "blank").turn().cards_offered(1, "use_slot") == [["blank"]]
