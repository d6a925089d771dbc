"""A treatment binds seat n % players in game n, and no other."""

from dataclasses import replace

import numpy as np
import pytest

from simulate.planning.items import items_of, matching
from simulate.planning.setups import setup_for
from simulate.playing.batch_runner import BatchRunner
from simulate.playing.trials import Trials
from simulate.runs.replaying import tell
from tests.studies.planted import CHEAP_BOTS

GAMES = 120


def arms(game, name, details=(), **options):
    """The games without the item and with it, and which rows of `seats` were treated."""
    setup = setup_for("impact", game, {"strategies": CHEAP_BOTS[game], "jobs": 1, **options})
    (item,) = (item for item in items_of(setup.plan()) if item.name == name)
    runner = BatchRunner(setup)
    plans = Trials(runner, setup).trial(item).plans
    without, given = (runner.play(runner.match(plan), range(GAMES), details) for plan in plans)
    return without, given, given["seats"]["game"] % given.players == given["seats"]["seat"]


def only_card(name, **settings):
    """Settings for a Quacks deck that holds nothing else."""
    cards = (item.name for item in items_of(setup_for("impact", "quacks", {}).plan()) if item.kind == "card")
    return {f"cards.{card}.copies": int(card == name) for card in cards} | settings


@pytest.mark.parametrize(
    ("game", "action", "column"), [("quacks", "red_1", "bought_red"), ("drunkquest", "use_hero", "hero_uses")]
)
def test_a_ban_binds_the_treated_seat_only(game, action, column):
    options = {"set": {"supply.red": [12, 0, 0]}} if game == "quacks" else {}
    without, given, treated = arms(game, action, **options)
    assert not without["seats"][column][treated].any()
    assert without["seats"][column][~treated].any()
    assert given["seats"][column][treated].any()


def test_a_seat_left_out_of_a_card_misses_its_gift():
    settings = only_card("just_in_time", **{"cards.just_in_time.rewards": ["20 vp"]})
    without, given, treated = arms("quacks", "just_in_time", set=settings)
    assert (given["seats"]["vp_cards"] == 20).all()
    assert (without["seats"]["vp_cards"] == 20 * ~treated).all()


def test_a_seat_left_out_of_a_card_misses_its_rule():
    # `threshold` stops at a white total of 8 at most, so it cannot explode under this card.
    without, given, treated = arms("quacks", "living_in_luxury", ["rounds"], set=only_card("living_in_luxury"))
    for chunk, exploders in ((given, 0 * treated), (without, treated)):
        rounds = chunk["rounds"]
        first = rounds["round"] == 1
        assert ((rounds["exploded"] == (rounds["white_total"] > 7) * exploders[rounds.seat_row]) | ~first).all()
    assert (without["rounds"]["exploded"] & (without["rounds"]["round"] == 1)).any()


def test_a_chip_that_a_seat_is_denied_stays_in_the_supply():
    # Round 1 gives away the only four black chips, and nothing else is for sale.
    gift = {"cards.just_in_time.rewards": ["black 1"], "supply.black": 4, "prices.black.base": 1, "rounds": 3}
    only_black = {f"unlock.{colour}": 9 for colour in ("orange", "green", "blue", "red", "yellow", "purple")}
    without, given, _ = arms("quacks", "just_in_time", set=only_card("just_in_time", **gift, **only_black))
    assert not given["seats"]["bought_black"].any()
    assert (without.by_seat(without["seats"]["bought_black"]).sum(axis=1) == 1).all()


def test_a_cat_joins_the_treated_team_only():
    without, given, treated = arms("catquest", "lynx_1")
    teams = [
        np.stack([c["seats"][name] for name in c["seats"].columns if name[:4] == "cat_"]) for c in (without, given)
    ]
    lynx = given["seats"].labels("cat_1").index("lynx")
    assert (teams[1] == lynx).any(axis=0)[treated].all()
    assert not (teams[0] == lynx).any(axis=0)[treated].all()
    assert ((teams[0] != teams[1]).sum(axis=0) <= treated).all()


@pytest.mark.parametrize(("column", "card"), [("hero", "mage"), ("realm", "old_abbey")])
def test_a_hero_or_realm_goes_to_the_treated_seat_in_exchange(column, card):
    without, given, treated = arms("drunkquest", card)
    assert (given["seats"].labelled(column, card) == treated).all()
    bystanders = ~treated & ~without["seats"].labelled(column, card)
    assert (without["seats"][column] == given["seats"][column])[bystanders].all()
    assert all(len(set(dealt)) == given.players for dealt in given.by_seat(given["seats"][column]))


@pytest.mark.parametrize(("game", "card"), [("antidote", "basilisk_eye"), ("drunkquest", "half_pint")])
def test_a_handed_card_reaches_the_treated_seat(game, card):
    _, given, treated = arms(game, card, ["cards"])
    cards = given["cards"]
    held = cards.per_seat(cards.labelled("card", card) * cards["times_received"]) > 0
    assert held[treated].all()
    assert held[~treated].mean() < 0.5


def test_every_bot_is_treated_in_every_seat_equally_often():
    setup = setup_for("impact", "quacks", {"strategies": ["threshold", "threshold:white=5"], "players": 3})
    plan = replace(setup.plan(), treatment=items_of(setup.plan())[0].with_it)
    games = range(6 * 3)  # each seating once for each seat
    treated = [(seat, entry) for game in games for seat, entry in enumerate(plan.seatings.at(game)) if entry >= 2]
    assert [seat for seat, _ in treated] == [game % 3 for game in games]
    assert {treated.count((seat, entry)) for seat in range(3) for entry in (2, 3)} == {len(treated) // 6}


def test_a_replay_says_when_a_study_leaves_a_seat_out_of_a_card():
    setup = setup_for("impact", "quacks", {"strategies": "threshold"})
    (item,) = matching(items_of(setup.plan()), ["pot_is_full"])
    without = Trials(BatchRunner(setup), setup).trial(item).plans[0]
    stories = (tell(without, game)[0] for game in range(30))
    assert any("is left out of the card by this study" in story for story in stories)
