"""A turn: the reveal, the Circle, Heroes, and fighting or running (D3-D9, D11)."""

import pytest


def test_d3_a_monster_shows_its_drinks_and_treasures_and_is_worth_one_level(table):
    played = table().reveals("rich").turn()
    assert (played.drinks, played.hand_sizes, played.levels) == ([9, 0, 0], [2 + 3, 1, 1], [2, 1, 1])


def test_d3_its_ability_applies_before_the_first_slot(table):
    seen = []
    played = table().reveals("toaster").holds(0, "blank")
    played.answers(0, "use_slot", lambda view: seen.append(view.me.drinks) or "pass").turn()
    assert seen == [1]


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_d4_a_circle_has_a_slot_each_and_a_closing_one(table, players):
    played = table(players).reveals("drinks_0").slots(0, "pass")
    for seat in range(players):
        played.holds(seat, "blank")
    assert (played.turn().seats_asked("use_slot"), played.summary.slots) == ([*range(players), 0], players + 1)


def test_d4_the_circle_starts_from_the_revealer_wherever_the_monster_is(table):
    played = table(4).turn().moves(3, to=3)
    played.asked.clear()
    assert played.turn().seats_asked("use_slot") == [1, 2, 3, 0, 1]


@pytest.mark.parametrize("players", [3, 6])
def test_d5_if_all_pass_the_revealer_draws_2_and_the_others_1(table, players):
    assert table(players).runs(0).turn(6).hand_sizes == [2] + [1] * (players - 1)


def test_d5_a_slot_is_one_action_or_the_hero_and_then_no_card_is_drawn(table):
    played = table().hero(1, "champion").hero(2, "champion").slots(1, "boozeblood", "boozeblood").slots(2, "hero")
    assert (played.turn(4).drinks, played.hand(1), played.hand(2)) == ([6 + 4 + 3, 0, 0], ["boozeblood"], [])


def test_d6_the_revealer_cannot_use_its_hero_in_both_slots(table):
    played = table().hero(0, "champion").holds(0, "blank").slots(0, "hero").turn(1)
    assert played.cards_offered(0, "use_slot") == [["hero", "blank"], ["blank"]]


def test_d6_the_revealer_may_keep_its_hero_for_the_closing_slot(table):
    assert table().hero(0, "champion").slots(0, "pass", "hero").turn(1).drinks == [4, 0, 0]


def test_d6_a_hero_returns_after_each_circle_even_within_a_turn(table):
    played = table().hero(1, "champion").reveals("boss").slots(1, "hero", "hero").turn(1, 6)
    assert (played.drinks, played.tally("hero_uses")) == ([8 + 9, 8, 8], [0, 2, 0])


def test_d6_a_hero_is_answered_before_its_roll_and_stays_used(table):
    played = table().hero(0, "champion").holds(0, "blank").slots(0, "hero").replies_with(1, "fizzle", "champion")
    assert (played.turn().dice, played.drinks, played.discards) == ([], [6, 0, 0], ["fizzle"])
    assert played.cards_offered(0, "use_slot")[1] == ["blank"]


def test_d6_action_counters_miss_a_hero_that_is_no_action(table):
    played = table(hero_is_action=False).hero(0, "champion").slots(0, "hero").replies_with(1, "fizzle", "champion")
    assert (played.turn(6).drinks, played.offered(1, "reply")) == ([9, 0, 0], [])


@pytest.mark.parametrize(("hero_is_action", "tax"), [(True, 1), (False, 0)])
def test_d6_whether_brandy_orc_taxes_a_hero(table, hero_is_action, tax):
    played = table(hero_is_action=hero_is_action).reveals("brandy_orc").hero(1, "champion").slots(1, "hero")
    assert played.turn(1).drinks[1] == tax


@pytest.mark.parametrize("floor_when", ["each_card", "at_close"])
def test_d7_no_total_falls_below_0(table, floor_when):
    played = table(floor_when=floor_when).at_levels(3, 1, 1).slots(1, "ruin").turn()
    assert (played.drinks, played.hand_sizes, played.levels) == ([0, 0, 0], [2, 0, 1], [3, 1, 1])


@pytest.mark.parametrize(("floor_when", "cards", "level"), [("each_card", 1, 2), ("at_close", 0, 1)])
def test_d7_floor_when_covers_treasures_and_levels(table, floor_when, cards, level):
    played = table(4, floor_when=floor_when).slots(1, "ruin").slots(2, "one_more_treasure").slots(3, "one_more_level")
    assert (played.turn().hand_sizes[0], played.levels[0]) == (2 + cards, level)


@pytest.mark.parametrize(("first", "second", "drinks"), [("halve", "boozeblood", 8), ("boozeblood", "halve", 6)])
def test_d7_modifiers_apply_in_play_order_and_halving_rounds_up(table, first, second, drinks):
    assert table().reveals("drinks_7").slots(1, first).slots(2, second).turn().drinks[0] == drinks


def test_d7_totals_stop_at_999_drinks_60_treasures_and_99_levels(scene):
    heap = "play: " + "; ".join(["monster add_treasures 20"] * 2 + ["monster add_levels 9"] * 4)
    cards = [{"id": "heap", "kind": "action", "effects": heap}]
    played = scene(treasures=cards, monsters=[{"id": "vast", "drinks": 998, "treasures": 2}]).reveals("vast")
    seen = []
    played.slots(0, "heap", "boozeblood").slots(1, "heap").slots(2, "heap")
    played.answers(
        0, "fight", lambda view: seen.append((view.fight.drinks, view.fight.treasures, view.fight.levels)) or True
    )
    played.turn()
    assert seen == [(999, 60, 99)]


def test_d7_d11_actions_are_offered_only_in_their_players_own_slot(table):
    played = table().holds(1, "boozeblood", "copper", "fizzle").slots(2, "blank").turn()
    assert played.cards_offered(1, "use_slot") == [["boozeblood"]]
    assert {card for cards in played.cards_offered(1, "play_now") for card in cards} == {"copper"}
    assert played.cards_offered(1, "reply") == [["fizzle"]]


def test_d8_the_holder_drinks_and_gains_and_turns_go_clockwise(table):
    played = table()
    assert [played.turn().table.mover for _ in range(4)] == [1, 2, 0, 1]
    assert (played.drinks, played.levels, played.tally("kills")) == ([12, 6, 6], [3, 2, 2], [2, 1, 1])


def test_d8_a_monster_of_no_drinks_is_beaten_free(table):
    played = table().reveals("drinks_0").runs(0).turn()
    assert (played.levels[0], played.hand_sizes[0], played.offered(0, "fight")) == (2, 2 + 2, [])


@pytest.mark.parametrize(("face", "level", "failed"), [(3, 2, 1), (4, 3, 0)])
def test_d9_running_brings_no_drinks_or_rewards_and_ends_the_turn(table, face, level, failed):
    played = table().at_levels(3, 1, 1).runs(0).turn(face)
    assert (played.levels[0], played.drinks[0], played.hand_sizes[0], played.table.mover) == (level, 0, 2, 1)
    assert (played.dice, played.tally("runs")[0], played.tally("failed_runs")[0]) == ([6], 1, failed)


@pytest.mark.parametrize(("min_level", "level", "after"), [(1, 1, 1), (0, 1, 0), (0, 0, 0)])
def test_d9_nobody_falls_below_min_level(table, min_level, level, after):
    assert table(min_level=min_level).at_levels(level, 1, 1).runs(0).turn(1).levels[0] == after
