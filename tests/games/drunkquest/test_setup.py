"""The deal, the stand-in box and the defaults (D1, D2)."""

from collections import Counter

import pytest

import simulate
from simulate.planning.plans import make_rules
from tests.games.drunkquest.props import monster, treasure
from tests.sampling import chance

NO_CIRCLE = {"monsters": [monster("ghost", effects="on_reveal: monster discard_monster")], "detail": "cards"}


@pytest.mark.parametrize(("settings", "cards"), [({}, 5), ({"hand_size": 2}, 2), ({"hand_size": 0}, 0)])
def test_d1_each_is_dealt_hand_size_treasures(plain_run, settings, cards):
    results = plain_run(games=1, set={"max_reveals": 1, **settings}, **NO_CIRCLE)
    received = results.table("cards").groupby("seat").times_received.sum()
    assert received.reindex(range(3), fill_value=0).tolist() == [cards] * 3


def test_d1_permanents_may_be_laid_before_the_first_monster(plain_run):
    ring = treasure("ring", "permanent", "turn_start: self drink 1", slot="ring", copies=3)
    results = plain_run(games=1, set={"max_reveals": 1, "hand_size": 1}, treasures=[ring], **NO_CIRCLE)
    assert results.seats.drinks.tolist() == [1, 0, 0]


@pytest.mark.parametrize("column", ["hero", "realm"])
def test_d1_each_gets_a_different_hero_and_realm_at_random(column):
    options = {"games": 2000, "players": 6, "set": {"max_reveals": 1}, "seed": 1, "jobs": 1}
    seats = simulate.run("drunkquest", strategies="chugger", **options).seats
    assert set(seats.groupby("game")[column].nunique()) == {6}
    for seat in (0, 5):
        assert seats[seats.seat == seat][column].value_counts(normalize=True).tolist() == [chance(1 / 8, 2000)] * 8


@pytest.mark.parametrize(("realms", "drinks"), [("passive", [25, 20, 20]), ("off", [30, 24, 24])])
def test_d1_realms_act_unless_they_are_off(plain_run, realms, drinks):
    spring = {"id": "spring", "copies": 3, "effects": "on_fight: self reduce_drinks 1"}
    assert plain_run(games=1, set={"realms": realms}, realms=[spring]).seats.drinks.tolist() == drinks


@pytest.mark.parametrize(
    ("settings", "turns", "levels"),
    [({}, 13, [6, 5, 5]), ({"win_level": 10}, 25, [10, 9, 9]), ({"start_level": 4}, 4, [6, 5, 5])],
)
def test_d2_seat_0_starts_and_all_climb_from_start_level_to_win_level(plain_run, settings, turns, levels):
    results = plain_run(games=1, set=settings)
    assert (results.games.turns[0], results.seats.level.tolist()) == (turns, levels)


@pytest.mark.parametrize("players", [2, 7])
def test_there_are_3_to_6_players(players):
    with pytest.raises(simulate.InputError, match="from 3 to 6"):
        simulate.run("drunkquest", games=1, players=players)


def test_each_switch_defaults_to_its_first_value():
    first = {
        "moved_level_to": "holder",
        "move_reset": "retrigger",
        "min_level": 1,
        "floor_when": "each_card",
        "hero_is_action": True,
        "instants_after_close": True,
        "lock_rule": "last_wins",
        "trading": "neither_in_combat",
        "boss_refuser_paid": False,
        "baited_boss_social": False,
        "win_by": "any_level",
        "helper_permanents": True,
        "realms": "passive",
        "capacity_model": "none",
    }
    settings = make_rules("drunkquest", None, None, None).settings
    assert {switch: settings[switch] for switch in first} == first


def test_the_stand_in_box_has_the_specified_cards():
    cards, counts = make_rules("drunkquest", None, None, None).cards, Counter()
    for row in cards["treasures"]:
        counts[row["slot"] or row["kind"]] += row.copies
    assert counts == {"action": 54, "instant": 32, "interrupt": 16, "weapon": 4, "helmet": 4, "ring": 4, "shoes": 4}
    drinks = {
        boss: [row["drinks"] for row in cards["monsters"] if row["boss"] == boss for _ in range(row.copies)]
        for boss in (False, True)
    }
    assert [(len(each), min(each), max(each)) for each in drinks.values()] == [(60, 2, 10), (6, 10, 15)]
    assert sum(drinks[False]) == 6 * 60
    assert [sum(row.copies for row in cards[table]) for table in ("heroes", "realms")] == [8, 8]
