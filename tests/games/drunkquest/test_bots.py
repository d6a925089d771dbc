"""Each built-in bot does what docs/reference/drunkquest/bots.md says."""

import pytest

import simulate

LIMITS = {"lightweight": 6, "saboteur": 12, "merchant": 12, "party": 15}
SCHEMERS = ("chugger", "lightweight", "saboteur", "merchant")
WIN_PUSH = 10


def mixed_table(**settings):
    options = {"games": 1000, "players": 5, "set": settings, "seed": 1, "jobs": 1}
    return simulate.run("drunkquest", strategies=["chugger", *LIMITS], **options).seats


@pytest.fixture(scope="module")
def seats():
    return mixed_table()


@pytest.mark.parametrize(("bot", "limit"), LIMITS.items())
def test_in_whole_games_a_bot_oversteps_its_limit_only_to_win(seats, bot, limit):
    largest = seats[seats.strategy == bot].groupby("won").largest_fight.max()
    assert largest[False] == limit
    assert limit < largest[True] <= limit + WIN_PUSH


@pytest.mark.parametrize(("bot", "limit"), LIMITS.items())
@pytest.mark.parametrize(("level", "push"), [(1, 0), (5, WIN_PUSH)])
def test_a_bot_fights_up_to_its_limit_and_runs_above_it(table, bot, limit, level, push):
    def facing(drinks):
        return table(hand_limit=0, **{"monsters.plain.drinks": drinks}).at_levels(level, 1, 1).played_by(0, bot)

    assert facing(limit + push).turn().drinks[0] == limit + push
    assert facing(limit + push + 1).turn(6).tally("runs")[0] == 1


def test_the_limit_counts_drinks_after_permanents(table):
    assert table().reveals("drinks_8").has_laid(0, "thirst_quencher").played_by(0, "lightweight").turn().drinks[0] == 6


def test_fight_limit_and_win_push_are_parameters(table):
    played = table().at_levels(5, 1, 1).played_by(0, "lightweight", fight_limit=4, win_push=1)
    assert played.turn(6).tally("runs")[0] == 1


def test_only_the_chugger_takes_on_a_boss_of_16(table):
    played = table(5, max_reveals=1).reveals("big_boss")
    for seat, bot in enumerate(["chugger", *LIMITS]):
        played.played_by(seat, bot)
    assert played.turn().drinks == [16, 0, 0, 0, 0]


@pytest.mark.parametrize(("bot", "faces", "drinks"), [("saboteur", [6], 0), ("party", [6], 0), ("chugger", [], 6)])
def test_a_bot_with_a_limit_stays_within_its_capacity(table, bot, faces, drinks):
    assert table(capacity_model="fixed", fixed_capacity=5).played_by(0, bot).turn(*faces).drinks[0] == drinks


@pytest.mark.parametrize("moved_level_to", ["holder", "revealer", "nobody"])
def test_the_chugger_never_runs_or_refuses(moved_level_to):
    chuggers = mixed_table(moved_level_to=moved_level_to).query("strategy == 'chugger'")
    assert (chuggers.runs.sum(), chuggers.boss_refusals.sum()) == (0, 0)


def test_the_chugger_steals_monsters(table):
    played = table().reveals("drinks_25").holds(1, "move_monster").played_by(1, "chugger").turn()
    assert (played.drinks, played.levels) == ([0, 25, 0], [1, 2, 1])


@pytest.mark.parametrize("level", [1, 5])
def test_the_chugger_helps_anybody_for_one_treasure(table, level):
    fees = []
    played = table().at_levels(level, 1, 1).reveals("rich").answers(0, "request_help", 8).played_by(1, "chugger")
    played.answers(0, "accept_help", lambda view: fees.append(view.table.players[1].fee) or 1).turn()
    assert (played.drinks, fees) == ([1, 8, 0], [1])


def test_the_lightweight_shrinks_its_own_monsters(table):
    assert table().reveals("rich").holds(0, "minus_5", "boozeblood").played_by(0, "lightweight").turn().drinks[0] == 4


@pytest.mark.parametrize(
    ("monster", "drinks"), [("drinks_6", [6, 0, 0]), ("drinks_9", [5, 4, 0]), ("drinks_15", [6, 9, 0])]
)
def test_d26_the_lightweight_asks_for_half_rounded_down_or_for_what_it_needs(table, monster, drinks):
    assert table().reveals(monster).played_by(0, "lightweight").played_by(1, "chugger").turn().drinks == drinks


def test_the_lightweight_runs_if_the_help_is_not_enough(table):
    assert table().reveals("rich").played_by(0, "lightweight").offers(1, 2, 1).turn(6).drinks == [0, 0, 0]


@pytest.mark.parametrize(("levels", "drinks"), [((3, 1, 1), 10), ((1, 1, 3), 6)])
def test_the_saboteur_inflates_only_the_leaders_fights(table, levels, drinks):
    assert table().at_levels(*levels).holds(1, "boozeblood").played_by(1, "saboteur").turn().drinks[0] == drinks


@pytest.mark.parametrize(("level", "is_kept"), [(3, True), (5, False)])
def test_the_saboteur_saves_a_move_for_a_winning_attempt(table, level, is_kept):
    played = table().at_levels(level, 1, 1).holds(1, "move_monster").played_by(1, "saboteur").turn()
    assert ("move_monster" in played.hand(1), played.outcome) == (is_kept, None)


@pytest.mark.parametrize(("level", "is_kept"), [(2, True), (5, False)])
def test_the_saboteur_saves_a_counter_for_a_winning_attempt(table, level, is_kept):
    played = table().at_levels(1, 1, level).holds(1, "fizzle").played_by(1, "saboteur").moves(2, to=2).turn()
    assert ("fizzle" in played.hand(1), played.outcome) == (is_kept, None)


@pytest.mark.parametrize("bot", SCHEMERS)
def test_a_bot_tries_to_stop_a_rivals_winning_fight(table, bot):
    played = table().at_levels(5, 1, 1).holds(1, "nobody_saw_it").played_by(1, bot).turn()
    assert (played.levels[0], played.outcome) == (5, None)


def test_the_merchant_passes_for_cards_and_lays_permanents(table):
    played = table().at_levels(3, 1, 1).holds(1, "boozeblood", "ring").played_by(1, "merchant").turn()
    assert (played.hand(1), played.laid(1)) == (["blank", "boozeblood"], ["ring"])


def test_the_merchant_trades_more_than_any_other(seats):
    assert seats.groupby("strategy", observed=True).trades.sum().idxmax() == "merchant"


@pytest.mark.parametrize(("share", "fee"), [(1, 1), (3, 1), (4, 2), (6, 2), (7, 3)])
def test_the_merchant_charges_a_treasure_for_each_3_drinks(table, share, fee):
    played = table().reveals("rich").answers(0, "request_help", share).played_by(1, "merchant").turn()
    assert (played.drinks[1], played.hand_sizes[1]) == (share, 1 + fee)


def test_the_merchant_takes_no_more_drinks_than_the_award_pays_for(table):
    assert table().reveals("drinks_20").answers(0, "request_help", 10).played_by(1, "merchant").turn().drinks[1] == 6


def test_the_merchant_never_helps_a_would_be_winner(table):
    played = table().at_levels(5, 1, 1).answers(0, "request_help", 3).played_by(1, "merchant")
    assert played.turn().drinks == [6, 0, 0]


def test_the_party_bot_plays_whatever_it_can(table):
    played = table().holds(1, "boozeblood", "copper", "ring", "no_actions").slots(2, "halve").played_by(1, "party")
    assert (played.turn().hand(1), played.laid(1)) == ([], ["ring"])


def test_the_party_bot_spreads_its_cards_over_all_the_others(table):
    played = table(4, hand_limit=99).holds(1, *["copper"] * 40).played_by(1, "party").runs(0).turn(6)
    assert ([drinks > 0 for drinks in played.drinks], sum(played.drinks)) == ([True, False, True, True], 40)


def test_the_party_bot_uses_its_hero_more_than_any_other(seats):
    assert seats.groupby("strategy", observed=True).hero_uses.sum().idxmax() == "party"


def test_a_permanent_that_acts_only_when_laid_is_pointed_out():
    changes = {"treasures.beer_hat.effects": "self reduce_drinks 2"}
    assert "beer_hat acts only once" in simulate.run("drunkquest", games=1, set=changes).summary()["caveats"][0]
