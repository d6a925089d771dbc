"""Winning, going out and timing out (D2, D32)."""

import pytest

from tests.sampling import mean_of


@pytest.fixture
def frail(table):
    """All are out above 6 drinks."""
    return lambda players=3, **settings: table(players, capacity_model="fixed", fixed_capacity=6, **settings)


def winners(played):
    return [seat for seat, won in enumerate(played.finish().tally("won")) if won]


def test_d2_level_6_wins_before_any_treasure_is_drawn(table):
    played = table().at_levels(5, 1, 1).turn()
    assert (played.outcome, winners(played), played.hand_sizes[0]) == ("win", [0], 2)


def test_d2_level_5_does_not_win(table):
    assert table().at_levels(4, 1, 1).turn().outcome is None


def test_d2_simultaneous_winners_share_the_win(table):
    played = table().at_levels(5, 4, 5).reveals("boss").slots(1, "one_more_level").turn()
    assert (played.outcome, winners(played), played.summary.reveals) == ("shared_win", [0, 2], 1)


@pytest.mark.parametrize(("win_by", "level", "outcome"), [("any_level", 6, "win"), ("own_kill", 5, None)])
class TestWinBy:
    def test_d2_a_card(self, table, win_by, level, outcome):
        played = table(win_by=win_by).at_levels(1, 5, 1).plays(1, "promotion").turn()
        assert (played.levels[1], played.outcome) == (level, outcome)

    def test_d21_a_boss_level(self, table, win_by, level, outcome):
        played = table(win_by=win_by).at_levels(1, 5, 1).reveals("boss").slots(1, "one_more_level").turn()
        assert (played.levels[1], played.outcome) == (level, outcome)

    def test_d24_a_social_baited_boss(self, table, win_by, level, outcome):
        played = table(win_by=win_by, baited_boss_social=True).at_levels(4, 1, 1).reveals("plain", "boss")
        assert (played.slots(1, "brew_bait").turn().levels[0], played.outcome) == (level, outcome)

    def test_d27_a_monster_that_another_defeats(self, table, win_by, level, outcome):
        played = table(win_by=win_by, moved_level_to="revealer").at_levels(5, 1, 1).moves(1, to=1).turn()
        assert (played.levels[0], played.outcome) == (level, outcome)


def test_d2_with_own_kill_the_holder_of_a_moved_monster_wins(table):
    played = table(win_by="own_kill").at_levels(1, 5, 1).moves(1, to=1).turn()
    assert (played.outcome, winners(played)) == ("win", [1])


def test_d2_max_reveals_counts_bosses_and_nobody_wins_a_timeout(table):
    played = table(max_reveals=2).reveals("boss").turn()
    assert (played.outcome, winners(played), played.table.turn) == ("timeout", [], 1)


def test_d2_a_win_on_the_last_reveal_is_no_timeout(table):
    assert table(max_reveals=1).at_levels(5, 1, 1).turn().outcome == "win"


def test_d2_monsters_of_no_level_time_out_at_500(plain_run):
    games = plain_run(monsters=[{"id": "nobody", "drinks": 1, "treasures": 0, "levels": 0}]).games
    assert (set(games.outcome), set(games.reveals), set(games.winners)) == ({"timeout"}, {500}, {0})


def test_d32_by_default_nobody_goes_out(table):
    played = table().reveals("drinks_500").turn()
    assert (played.drinks[0], played.players[0].is_in) == (500, True)


@pytest.mark.parametrize(("drinks", "is_in"), [(96, True), (97, False)])
def test_d32_a_fixed_capacity_is_96_and_must_be_exceeded(scene, drinks, is_in):
    played = scene(set={"capacity_model": "fixed", "monsters.plain.drinks": drinks}).turn()
    assert played.players[0].is_in == is_in


def test_d32_who_goes_out_discards_everything_and_earns_nothing(frail):
    played = frail().at_levels(5, 1, 1).reveals("drinks_7").holds(0, "fizzle").has_laid(0, "ring").turn()
    assert (played.levels[0], played.hand(0), played.laid(0), played.outcome) == (5, [], [], None)
    assert sorted(played.discards) == ["blank", "blank", "fizzle", "ring"]


def test_d32_who_is_out_has_no_more_turns_or_slots(frail):
    played = frail().reveals("drinks_7", "drinks_1", "drinks_1")
    assert [played.turn().table.mover for _ in range(3)] == [1, 2, 1]
    assert (played.summary.slots, played.hand_sizes[0]) == (4 + 3 + 3, 0)


def test_d32_a_monster_whose_holder_goes_out_is_discarded(frail):
    played = frail()
    played.players[0].drinks = 6
    played.aims(1, "copper", 0).turn()
    assert (played.drinks, played.levels, played.summary.slots, played.table.mover) == ([7, 0, 0], [1, 1, 1], 0, 1)


def test_d32_a_helper_who_stays_in_is_still_paid(frail):
    played = frail().reveals("rich").answers(0, "request_help", 2).offers(1, 2, 2).turn()
    assert (played.hand_sizes, played.levels) == ([0, 1 + 2, 1], [1, 1, 1])


def test_d32_a_helper_who_goes_out_earns_nothing(frail):
    played = frail().reveals("rich").answers(0, "request_help", 7).offers(1, 7, 1).turn()
    assert (played.hand_sizes, played.levels) == ([2 + 2, 0, 1], [2, 1, 1])


def test_d32_the_last_player_left_wins_at_any_level(frail):
    played = frail().at_levels(5, 5, 1).reveals("boss").slots(1, "one_more_level").refuses(2).turn()
    assert (played.outcome, winners(played), played.tally("eliminated")) == ("last_standing", [2], [1, 1, 0])


def test_d32_if_a_boss_leaves_nobody_all_are_out(frail):
    played = frail().reveals("boss").turn()
    assert (played.outcome, winners(played)) == ("all_out", [])


def test_d32_if_a_card_leaves_nobody_all_are_out(table):
    played = table(capacity_model="fixed", fixed_capacity=2).plays(1, "round").turn()
    assert (played.outcome, played.drinks) == ("all_out", [3, 3, 3])


@pytest.mark.parametrize(
    ("bounds", "least", "most"), [({}, 48, 144), ({"least_capacity": 10, "most_capacity": 30}, 10, 30)]
)
def test_d32_uniform_capacities_cover_their_range_and_decide_who_goes_out(plain_run, bounds, least, most):
    seats = plain_run(games=1000, set={"capacity_model": "uniform", **bounds}).seats
    assert set(seats.capacity) == set(range(least, most + 1))
    assert seats.capacity.mean() == mean_of(seats.capacity.tolist(), (least + most) / 2)
    assert (seats.eliminated == (seats.drinks > seats.capacity)).all()
