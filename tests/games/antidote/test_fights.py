"""Facing monsters (A10-A14)."""

import pytest

from tests.games.antidote.made_up import loot


@pytest.fixture
def before(scene):
    """Seat 0 is about to step from r4 to r5, where deck 0 holds these monsters."""
    return lambda *monsters, **options: scene(**options).at(0, "r4").deck(0, *monsters).walks(0, "r5")


@pytest.mark.parametrize(("start", "red"), [("r4", "r5"), ("r7", "r6")])
def test_a10_entering_a_red_space_towards_the_deck_reveals_its_top_monster(scene, start, red):
    played, met = scene().at(0, start).deck(0, "cave_bat", "grey_wolf").walks(0, red), []
    played.answers(0, "keep_fighting", lambda view: met.append((played.space(0), played.ids[view.subject])) or True)
    played.turn(6, 4)
    assert (met, played.monsters(0), played.face_up(0)) == ([(red, "cave_bat")], ["grey_wolf"], None)


def test_a10_heading_away_from_the_deck_does_nothing(scene):
    played = scene().at(0, "r6").walks(0, "r7", "r8").turn(2)
    assert (played.space(0), played.breaths[0], len(played.monsters(0))) == ("r8", 49, 5)


def test_a10_an_empty_deck_is_crossed_freely_both_ways(before):
    played = before().walks(0, "r6", "r5", "r6", "r7").turn(5)
    assert (played.space(0), played.breaths[0]) == ("r7", 49)


def test_a10_turning_back_from_the_far_red_space_starts_a_new_fight(before):
    played = before("bog_toad", "cave_bat", "grey_wolf").walks(0, "r6", "r5", "r5").turn(3, 2, 4)
    assert (played.space(0), played.monsters(0), played.breaths[0]) == ("r5", ["grey_wolf"], 47)


def test_a11_the_player_rolls_until_the_level_is_reached_and_the_monster_is_discarded(before):
    played = before("grey_wolf", "bog_toad").turn(1, 5, 1, 5, 6)
    assert (played.breaths[0], played.monsters(0), played.tallies[0].fights) == (45, ["bog_toad"], 1)


def test_a11_a_10_on_the_die_wins_whatever_the_penalties(before):
    played = before("grey_wolf", **loot("curse", "passive: self roll_bonus -9")).holds(0, "curse").turn(1, 9, 10)
    assert (played.monsters(0), played.breaths[0]) == ([], 47)


def test_a12_a_retreat_may_come_between_rolls(before):
    played = before("grey_wolf").answers(0, "keep_fighting", True, True, False).turn(2, 1, 5)
    assert (played.space(0), played.breaths[0], played.monsters(0)) == ("r4", 47, ["grey_wolf"])


def test_a12_a_retreat_spends_a_step_back_and_the_rest_may_be_walked(before):
    played = before("grey_wolf").answers(0, "keep_fighting", False).walks(0, "r3", "r2").turn(3)
    assert (played.space(0), played.tallies[0].retreats) == ("r3", 1)


def test_a12_with_no_step_left_the_fight_is_to_the_death_and_the_monster_stays_face_up(before):
    played = before("grey_wolf", "bog_toad", set={"retreat_monster": "to_bottom"}).breathes(0, 5).turn(1, 1, 1, 1)
    assert (played.offered(0, "keep_fighting"), played.alive[0]) == ([], False)
    assert (played.face_up(0), played.monsters(0)) == ("grey_wolf", ["grey_wolf", "bog_toad"])


@pytest.mark.parametrize(
    ("switch", "deck", "shown"),
    [
        ("stays_face_up", ["grey_wolf", "cave_bat", "bog_toad"], "grey_wolf"),
        ("to_bottom", ["cave_bat", "bog_toad", "grey_wolf"], None),
    ],
)
def test_a12_retreat_monster_says_where_the_monster_goes(before, switch, deck, shown):
    played = before("grey_wolf", "cave_bat", "bog_toad", set={"retreat_monster": switch})
    played.answers(0, "keep_fighting", False).turn(2)
    assert (played.monsters(0), played.face_up(0)) == (deck, shown)


def test_a12_coming_back_after_a_retreat_meets_the_monster_again(before):
    played = before("grey_wolf").answers(0, "keep_fighting", False).walks(0, "r5").turn(3, 6)
    assert (played.space(0), played.monsters(0), played.breaths[0]) == ("r5", [], 48)


def test_a12_debris_behind_the_pawn_bars_the_retreat(before):
    played = before("grey_wolf").holds(1, "fallen_debris").plays(1, "fallen_debris", "reveal")
    played.answers(1, "place_debris", "r4").turn(4, 1, 6)
    assert (played.debris, played.offered(0, "keep_fighting"), played.monsters(0)) == ("r4", [], [])


def test_a12_a_pawn_that_came_from_across_the_deck_retreats_by_the_other_exit(before):
    played = before("bog_toad", "grey_wolf").walks(0, "r6", "r5").answers(0, "keep_fighting", True, False).turn(3, 2)
    assert (played.space(0), played.monsters(0)) == ("r7", ["grey_wolf"])


def test_a12_a_pawn_put_on_a_red_space_by_a_card_fights_to_cross_and_may_retreat(scene):
    played = scene().at(0, "r9").holds(1, "wrong_turn").plays(1, "wrong_turn").answers(1, "pick_space", "r5")
    played.walks(0, "r6").answers(0, "keep_fighting", False).turn(1)
    assert (played.space(0), played.face_up(0)) == ("r4", "bog_toad")


def test_a13_a_victor_goes_on_with_the_steps_left(before):
    assert before("cave_bat", "bog_toad").walks(0, "r6", "r7", "r8", "r9").turn(4, 1, 4).space(0) == "r8"


def test_a13_the_pass_lasts_while_the_pawn_waits_on_its_red_space(before):
    played = before("cave_bat", "bog_toad").turn(1, 4).turn(3, seat=0).walks(0, "r6").turn(1, seat=0)
    assert (played.space(0), played.monsters(0)) == ("r6", ["bog_toad"])


def test_a13_the_pass_ends_when_the_pawn_leaves_its_red_space(before):
    played = before("cave_bat", "bog_toad", "grey_wolf").walks(0, "r4", "r5").turn(3, 4, 2)
    assert played.monsters(0) == ["grey_wolf"]


def test_a13_the_pass_is_the_victors_alone(before):
    played = before("cave_bat", "bog_toad", "grey_wolf").turn(1, 4).at(1, "r4").walks(1, "r5").turn(1, 2)
    assert played.monsters(0) == ["grey_wolf"]


@pytest.mark.parametrize(("monster", "bonus"), [("grey_wolf", 0), ("marsh_hag", 2), ("stone_troll", 3)])
def test_a14_strong_monsters_award_breaths(before, monster, bonus):
    played = before(monster).breathes(0, 20).turn(1, 10)
    assert (played.breaths[0], played.hand(0)) == (18 + bonus, [])


def test_a14_awarded_breaths_stop_at_the_cap(before):
    assert before("stone_troll").turn(1, 10).breaths[0] == 50


def test_a14_each_level_9_or_10_awards_its_own_drop(scene):
    played, won = scene(), []
    strong = [row for row in played.rules.cards["monsters"] if row["level"] >= 9]
    for row in strong:
        won += played.afresh().at(0, "r4").deck(0, row.id).walks(0, "r5").turn(1, 10).hand(0)
    assert won == [row["drop"] for row in strong]
    assert len(set(won)) == 8


def test_a14_a_single_use_card_goes_and_a_lasting_one_stays(before):
    played = before("basilisk", "grey_wolf", "grey_wolf").holds(0, "silver_arrow", "lucky_charm")
    played.answers(0, "use_card", True).walks(0, "r4", "r5", "r4", "r5").turn(5, 1, 1)
    assert (played.monsters(0), played.hand(0)) == ([], ["lucky_charm", "basilisk_eye"])
