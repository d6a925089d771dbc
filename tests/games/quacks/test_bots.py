import pytest
from numba.extending import register_jitable

import simulate
from simulate.engine.bots.strategy import Contestant
from simulate.engine.bots.treatments import Treatment
from simulate.engine.run.match import Match
from simulate.framework.bots import built_in_bot
from simulate.games import quacks
from simulate.games.quacks.kernel.interface import KERNEL
from simulate.planning.plans import make_plan, make_rules


def win_rate(bot, rival, games=4000, **options):
    rates = simulate.run("quacks", games=games, strategies=[bot, rival, rival, rival], **options).win_rates()
    return rates.set_index("strategy").loc[bot]


def means(bot, games=1000, **changes):
    results = simulate.run("quacks", games=games, strategies=[bot, "threshold", "casual", "random"], set=changes)
    return results.seats.groupby("strategy").mean(numeric_only=True).loc[getattr(bot, "label", bot)]


@pytest.mark.parametrize("white", [5, 6, 7, 8])
def test_one_expectimax_wins_55_percent_against_three_of_any_threshold(white):
    assert win_rate("expectimax", f"threshold:white={white}").low > 0.55


@pytest.mark.parametrize(("stronger", "weaker"), [("expectimax", "odds"), ("odds", "casual"), ("casual", "random")])
def test_the_ladder_of_skill(stronger, weaker):
    assert win_rate(stronger, weaker).low > 0.25


@pytest.mark.parametrize(
    ("colour", "change"),
    [
        ("green", {"prices.green.1": [2, 3, 6]}),
        ("yellow", {"prices.yellow.1": [3, 5, 9]}),
        ("green", {"amounts.green.1.rubies": 6}),
        ("red", {"amounts.red.1.bonus": 5, "amounts.red.1.bonus_for_many": 6}),
        ("purple", {"amounts.purple.1.rewards": ["4 vp", "8 vp", "12 vp"]}),
    ],
)
def test_expectimax_buys_more_of_a_chip_made_cheaper_or_stronger(colour, change):
    assert means("expectimax", **change)[f"bought_{colour}"] > means("expectimax")[f"bought_{colour}"] + 0.5


@pytest.mark.parametrize("colour", ["orange", "green", "blue", "red", "yellow", "purple", "black"])
def test_the_specialist_buys_more_of_its_colour(colour):
    assert means(f"specialist:colour={colour}")[f"bought_{colour}"] > means("odds")[f"bought_{colour}"] + 0.5


def test_odds_never_explodes_at_no_risk_unless_it_trails_late_and_uses_the_flask():
    careful = means("odds:risk=0,catch_up=0", fortune_cards=False)
    assert careful.explosions == 0
    assert careful.flask_uses > 0
    assert means("odds:risk=0,catch_up=0.2", fortune_cards=False).explosions > 0


def test_a_colour_can_be_forbidden_to_one_seat_or_forced_on_it():
    odds = built_in_bot(KERNEL, "odds")
    item_options = {item.name: item.item_options for item in make_rules("quacks", None, None, None).items()}
    banned = Contestant("banned", odds, {}, treatment=Treatment(forbid=item_options["blue.1"] + item_options["flask"]))
    assert means(banned)[["bought_blue", "flask_uses"]].sum() == 0
    assert means(Contestant("forced", odds, {}, treatment=Treatment(force=item_options["green.1"]))).bought_green > 5


@pytest.mark.parametrize(
    ("bot", "watches"),
    [("threshold", (False, False)), ("casual", (False, False)), ("odds", (True, False)), ("expectimax", (True, True))],
)
def test_pots_are_brewed_in_step_whenever_a_bot_looks_at_its_rivals_pots(bot, watches):
    match = Match(make_plan(make_rules("quacks", None, None, None), [bot, "threshold"], 4, 0, False))
    assert (match.blank_state.rules.is_watched, match.blank_state.rules.pots_are_watched) == watches


@pytest.mark.parametrize("bot", ["odds", "specialist", "casual"])
def test_q129_a_pot_that_late_flask_has_saved_is_not_risked_again(bot):
    changes = {"silver_witch": "late_flask", "fortune_cards": False}
    results = simulate.run("quacks", variant="herb_witches", games=500, strategies=bot, set=changes, detail="rounds")
    calls = results.seats[["game", "seat", "called_silver"]].rename(columns={"called_silver": "round"})
    saved = results.table("rounds").merge(calls)
    assert len(saved) > 50
    assert not saved.exploded.any()


def test_q129_a_bot_that_prizes_its_flask_still_spends_it_on_late_flask():
    """Two rubies refill it, which is far less than an explosion costs."""
    changes = {"silver_witch": "late_flask"}
    seats = simulate.run("quacks", variant="herb_witches", games=500, strategies="expectimax", set=changes).seats
    assert (seats.called_silver > 0).mean() > 0.15


def test_d5_no_bot_settles_for_a_refill_after_its_last_brew():
    changes = {"fixed_patients": ["chicken_eyes"], "patients_on_offer": 1, "rounds": 2}
    changes["patient.chicken_eyes.essence"] = ["1 refill", *["1 ruby"] * 9]
    results = simulate.run("quacks", variant="all_in", games=4, strategies="expectimax", set=changes)
    last_rounds = [results.replay(game).story.partition("Round 2.")[2] for game in range(4)]
    assert any("uses the flask" in story for story in last_rounds)
    assert not any("settles for the reward of space 1" in story for story in last_rounds)


def through_a_name_that_may_be_none(view):
    rival = view.table.players[0] if view.seat else None
    return rival is not None and rival.position > 9


def by_the_name_of_the_field(view):
    return getattr(view.table.players[0], "position") > 9  # noqa: B009


@register_jitable
def position_of_the_first(view):
    return view.table.players[0].position


def in_a_helper_that_numba_compiles(view):
    return position_of_the_first(view) > 9


@pytest.mark.parametrize(
    "looks", [through_a_name_that_may_be_none, by_the_name_of_the_field, in_a_helper_that_numba_compiles]
)
def test_a_users_bot_sees_the_rivals_pots_however_it_reads_them(looks):
    bot = quacks.strategy("looker")
    bot.decides_the_rest(looks)
    match = Match(make_plan(make_rules("quacks", None, None, None), [bot, "threshold"], 4, 0, False))
    assert match.blank_state.rules.is_watched
    assert match.blank_state.rules.pots_are_watched
