"""What the rows count: drinks by source, beers and the estimated length (D30, D31)."""

import pytest

SECONDS = ("reveal_seconds", "slot_seconds", "card_seconds", "negotiation_seconds", "drink_seconds")


def busy_turn(played):
    """A Boss of 10; then a monster of 6, of which a helper takes 4. Two Instants, of which one is Fizzled."""
    played.reveals("boss").has_laid(0, "thirst_quencher").slots(1, "blank").plays(1, "ring")
    played.aims(1, "copper", 2).plays(2, "draw_2").replies_with(0, "fizzle", "draw_2")
    return played.answers(0, "request_help", 4).offers(1, 4, 1).turn()


def test_d30_the_size_of_a_beer_is_a_setting(plain_run):
    assert plain_run(games=1, set={"drinks_per_beer": 12}).seats.beers.tolist() == [2.5, 2, 2]


def test_d30_drinks_are_counted_by_source(table):
    played = table().reveals("boss", "toaster").aims(1, "copper", 2).answers(0, "request_help", 2).offers(1, 2, 1)
    by_source = [list(sources) for sources in played.turn().tally("drinks_from")]
    assert by_source == [[4, 10, 0, 0, 1], [0, 10, 2, 0, 0], [0, 10, 0, 1, 0]]
    assert (played.drinks, played.tally("largest_fight")) == ([15, 12, 11], [10, 10, 10])


@pytest.mark.parametrize(("setting", "count"), list(zip(SECONDS, (2, 8, 3, 1, 10 + 1 + 4), strict=True)))
def test_d31_each_timing_counts_its_own_events(table, setting, count):
    assert busy_turn(table(**dict.fromkeys(SECONDS, 0) | {setting: 7})).summary.est_seconds == 7 * count


def test_d31_the_stand_in_timings(table):
    assert busy_turn(table()).summary.est_seconds == 2 * 10 + 8 * 8 + 3 * 5 + 20 + 15 * 2


def test_d31_a_round_of_drinks_takes_as_long_as_one_share(table):
    played = table(**dict.fromkeys(SECONDS, 0) | {"drink_seconds": 1}).plays(1, "round").turn()
    assert played.summary.est_seconds == 3 + 6


def test_a_win_that_the_table_stops_is_counted(table):
    assert table().at_levels(5, 1, 1).moves(1, to=1).turn().summary.wins_blocked == 1


def test_a_lead_changes_when_another_player_is_alone_in_front(table):
    played = table().turn()
    assert [played.turn().game.lead.changes, played.moves(1, to=1).turn().game.lead.changes] == [0, 1]
