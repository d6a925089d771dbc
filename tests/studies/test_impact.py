"""Planted cards: impact finds the strong, and clears the idle."""

from math import comb

import pytest

import simulate
from tests.studies.planted import CHEAP_BOTS, near, row

WINDFALL = {"cards.just_in_time.rewards": ["90 vp", "90 vp"], "cards.just_in_time.copies": 3, "rats.tails": []}
# For each game: the planted card, the change that makes it far too strong, and an ordinary card beside it.
OVERPOWERED = {
    "quacks": ("just_in_time", WINDFALL, "charity"),
    "antidote": ("walking_staff", {"loot.walking_staff.effects": "passive: self steps 15"}, "lucky_charm"),
    "catquest": ("lynx_1", {"cats.lynx_1.hp": 500, "attacks.nip_1.damage": 200}, "tiger_1"),
    "drunkquest": ("copper", {"treasures.copper.effects": "play: self level 4"}, "silver"),
}


@pytest.mark.parametrize("game", OVERPOWERED)
def test_an_overpowered_card_comes_first(game):
    card, change, ordinary = OVERPOWERED[game]
    study = simulate.impact(game, only=[ordinary, card], set=change, strategies=CHEAP_BOTS[game], games=600)
    first, second = study.table().itertuples()
    assert (first.name, first.is_clear) == (card, True)
    assert first.low > max(0.1, second.high)
    assert first.title in study.findings[0]


def test_an_effect_has_the_size_that_the_rules_give():
    # A seat that misses 90 points loses its quarter of the wins, whenever one of 3 cards in 26 is among the 9 drawn.
    card = row(simulate.impact("quacks", only="just_in_time", set=WINDFALL, strategies="threshold", games=4000).table())
    assert near(card, "effect", (1 - comb(23, 9) / comb(26, 9)) / 4)


def test_a_card_that_does_nothing_is_cleared_although_its_holders_win():
    # The Eye does nothing, but whoever wins it has just gained 40 breaths from the Basilisk.
    basilisk = {"monsters.basilisk.level": 2, "monsters.basilisk.bonus_breaths": 40, "drops.basilisk_eye.effects": ""}
    options = {"set": {**basilisk, "start_breaths": 35, "max_breaths": 100}, "players": 4, "games": 1500}
    study = simulate.impact("antidote", only="basilisk_eye", strategies="racer", **options)
    card = row(study.table(), name="basilisk_eye")
    assert card.held_low > 0.4  # fair is at most 0.25
    assert -0.01 < card.low <= 0 <= card.high < 0.01
    assert not card.is_clear


def test_what_a_bot_never_uses_or_always_takes_is_flagged():
    # By its definition, `threshold` leaves the flask alone and puts its rubies into the droplet.
    study = simulate.impact("quacks", only="flask,buy_droplet", strategies="threshold", games=300)
    flask, droplet = (row(study.table(), name=name) for name in ("flask", "buy_droplet"))
    assert (flask.flag, flask.effect, flask.taken_share) == ("never used", 0, 0)
    assert flask.low < 0 < flask.high
    assert (droplet.flag, droplet.taken_share) == ("always taken", 1)
    assert study.findings[-2:] == [
        "Always taken by these bots: buying droplet moves.",
        "Untested, since these bots hardly ever used them: using the flask.",
    ]


@pytest.mark.parametrize(
    ("game", "item", "bot", "is_blind"),
    [
        ("quacks", "flask", "threshold", True),
        ("drunkquest", "run", "party", True),
        ("antidote", "duel", "racer", False),
    ],
)
def test_bots_that_ignore_value_are_warned_of(game, item, bot, is_blind):
    warnings = simulate.impact(game, only=item, strategies=bot, games=4).summary()["warnings"]
    assert any(f"ignore value ({bot})" in warning for warning in warnings) == is_blind


def test_a_chip_that_is_far_too_cheap_breaks_even_above_its_price():
    study = simulate.impact("quacks", only="red_4", set={"prices.red.1": [6, 10, 1]}, strategies="threshold", games=800)
    chip = row(study.table(), name="red_4")
    assert chip.price == 1
    assert chip.low > 0.1
    assert 5 < chip.break_even_low <= chip.break_even <= chip.break_even_high
    assert "It costs 1" in study.findings[0]
    assert "compare chips with each other" in study.summary()["warnings"][0]


def test_a_kind_that_is_not_in_play_is_refused_with_those_that_are(cli, no_play):
    assert "action, book, card, chip" in cli("impact", "quacks", "--only", "witch").err


def test_a_misspelt_item_is_refused(cli, no_play):
    done = cli("impact", "quacks", "--only", "flask", "--only", "lucky_devl")
    assert done.status == 2
    assert "lucky_devil" in done.err


@pytest.mark.slow
def test_a_worth_that_another_bot_disputes_is_published_with_that():
    # `brawler` never levels on purpose, and `evolver` builds its game on it.
    study = simulate.impact("catquest", only="spark_2", strategies="brawler", games=4000)
    assert row(study.table(), name="spark_2").disputed_by == "evolver"
    assert "evolver" in study.findings[0]
