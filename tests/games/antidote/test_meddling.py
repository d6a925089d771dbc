"""Playing and cashing Meddling, and the three named cards (A15, A20, A21)."""

from collections import Counter

import pytest

from simulate.games.antidote import NO_CARD, Moment
from tests.sampling import chance

DOCTOR = "the_doctor_is_out"


def polled(played):
    """The list that it returns is filled with (seat, moment) whenever somebody may play a card."""
    polls = []
    played.quiet["play_card"] = lambda view: polls.append((view.seat, Moment(view.table.moment).name)) or NO_CARD
    return polls


@pytest.fixture
def shut_out(scene):
    """Seat 0 has a complete recipe, and is hit by The Doctor is Out as its next turn starts."""

    def arrange(space, **options):
        return scene(**options).at(0, space).at(1, "r1").carries(0, 0, 1, 2, 3).holds(1, DOCTOR).plays(1, DOCTOR)

    return arrange


@pytest.fixture
def debris(scene):
    """Seat 0 puts the debris on n5 in its first turn."""

    def arrange(**options):
        played = scene(**options).holds(0, "fallen_debris").plays(0, "fallen_debris")
        return played.answers(0, "place_debris", "n5")

    return arrange


def test_a15_a_played_card_hits_the_chosen_rival_and_leaves_the_game(scene):
    played = scene(players=3).holds(0, "coughing_fit").plays(0, "coughing_fit").answers(0, "pick_rival", 2)
    undealt = len(played.game.meddling)
    played.turn(1)
    assert (played.offered(0, "pick_rival"), played.breaths) == ([[1, 2]], [49, 50, 46])
    assert (played.hand(0), len(played.game.meddling)) == ([], undealt)


@pytest.mark.parametrize(("settings", "gain"), [({}, 5), ({"cash_breaths": 0}, 0), ({"cash_breaths": 8}, 8)])
def test_a15_a_cashed_card_gives_cash_breaths_and_has_no_other_effect(scene, settings, gain):
    played = scene(set=settings).breathes(1, 20).holds(1, "coughing_fit").answers(1, "cash_card", "coughing_fit")
    assert (played.turn(1).breaths, played.hand(1)) == ([49, 20 + gain], [])


def test_a15_any_moment_is_five_windows(scene):
    played = scene().at(0, "r4").at(1, "r5").carries(0, 1, 2, 3).carries(1, 0).holds(1, "coughing_fit")
    polls = polled(played)
    played.walks(0, "r5").answers(0, "duel", 1).turn(1, 2, 8, 3)
    played.at(0, "n1").walks(0, "hut").turn(1, seat=0)
    moments = ["TURN_START", "MOVE_ROLL", "REVEAL", "DUEL_ROLL", "TURN_START", "MOVE_ROLL", "ARRIVAL"]
    assert polls == [(1, moment) for moment in moments]


def test_a15_players_are_polled_clockwise_from_the_mover(scene):
    played = scene(players=3).holds(0, "ambush").holds(1, "coughing_fit").holds(2, "coughing_fit")
    polls = polled(played)
    played.turn(1, seat=1)
    assert [seat for seat, _ in polls] == [1, 2, 0, 1, 2, 0]


def test_a15_a_window_takes_one_card_from_each_whether_played_or_cashed(scene):
    played = scene().holds(1, "coughing_fit", "coughing_fit", "ambush")
    played.plays(1, "coughing_fit").tries(1, "coughing_fit").turn(1)
    assert (played.breaths[0], played.hand(1)) == (45, ["coughing_fit", "ambush"])
    assert len(played.offered(1, "cash_card")) == 1  # after the movement roll only


def test_a15_cashing_is_offered_before_a_roll_that_would_reach_0(scene):
    played = scene().breathes(0, 1).holds(0, "ambush").answers(0, "cash_to_live", "ambush").turn(1)
    assert (played.alive[0], played.breaths[0], played.hand(0)) == (True, 5, [])


def test_a15_as_many_cards_may_be_cashed_as_it_takes_to_survive_a_loss(scene):
    played = scene().breathes(1, 1).holds(1, "ambush", "wrong_turn", "wrong_turn").holds(0, "bitter_draught")
    played.plays(0, "bitter_draught").turn(1)
    assert (played.breaths[1], len(played.hand(1))) == (1 + 5 + 5 - 6, 1)


def test_a15_cashing_is_offered_before_a_fatal_duel_penalty(scene):
    played = scene().breathes(0, 6).holds(0, "ambush").carries(1, 0).answers(0, "duel", 1).turn(3, 8, 1)
    assert (played.breaths[0], played.hand(0)) == (6 - 1 + 5 - 5 - 1, [])


def test_a15_an_expired_player_neither_plays_nor_is_a_target(scene):
    played = scene(players=4).holds(1, "ambush").expired(1).holds(0, "coughing_fit").plays(0, "coughing_fit").turn(1)
    assert (played.offered(0, "pick_rival"), played.offered(1, "play_card")) == ([[2, 3]], [])


@pytest.mark.parametrize(("trigger", "breaths"), [("on_meddled", 46), ("on_expire", 0)])
def test_a15_a_reply_cannot_itself_be_answered(scene, trigger, breaths):
    spite = {"id": "spite", "name": "Spite", "copies": 1, "effects": f"{trigger}: rival breaths -7"}
    played = scene(meddling=[spite]).holds(0, "coughing_fit", "warding_bell").holds(1, "spite")
    played.breathes(1, breaths + 4).answers(1, "cash_to_live", NO_CARD).answers(0, "use_card", True)
    played.plays(0, "coughing_fit").plays(1, "spite", trigger).turn(1)
    assert (played.breaths, played.hand(0)) == ([42, breaths], ["warding_bell"])


def test_a20_the_meddler_chooses_one_of_the_six_unused_ingredients(scene):
    played = (
        scene().holds(0, "condition_worsens").plays(0, "condition_worsens").answers(0, "pick_ingredient", 7).turn(1)
    )
    assert played.offered(0, "pick_ingredient") == [[4, 5, 6, 7, 8, 9]]
    assert (played.recipe(0), played.recipe(1)) == ([0, 1, 2, 3], [0, 1, 2, 3, 7])
    assert played.at(1, "r71").walks(1, "toadflax").turn(1).held(1) == [7]


def test_a20_worsens_pick_random_draws_evenly_from_the_unused(scene):
    played, added = scene(set={"worsens_pick": "random"}), Counter()
    for _ in range(180):
        played.afresh().holds(0, "condition_worsens").plays(0, "condition_worsens").turn(1)
        assert played.offered(0, "pick_ingredient") == []
        added.update(played.recipe(1)[4:])
    assert {ingredient: count / 180 for ingredient, count in added.items()} == dict.fromkeys(
        range(4, 10), chance(1 / 6, 180)
    )


def test_a20_a_recipe_of_all_ten_cannot_grow(scene):
    played = scene().needs(1, *range(10)).holds(0, "condition_worsens").plays(0, "condition_worsens").turn(1)
    assert (played.pawns[1].recipe_size, played.hand(0)) == (10, [])


def test_a21_the_target_may_cross_the_hut_but_not_win_there(shut_out):
    played = shut_out("n1").walks(0, "hut", "s1").turn(2)
    assert (played.winner, played.space(0)) == (None, "s1")


def test_a21_defeating_a_monster_opens_the_hut(shut_out):
    played = shut_out("r4").walks(0, "r5").turn(1, 2)
    assert played.at(0, "n1").walks(0, "hut").turn(1, seat=0).winner == 0


def test_a21_a_victory_by_a_card_counts(shut_out):
    played = shut_out("r4").holds(0, "silver_arrow").answers(0, "use_card", True).walks(0, "r5").turn(1)
    assert played.at(0, "n1").walks(0, "hut").turn(1, seat=0).winner == 0


def test_a21_neither_a_retreat_nor_a_rivals_victory_opens_the_hut(shut_out):
    played = shut_out("r4").walks(0, "r5").answers(0, "keep_fighting", False).turn(2)
    played.at(1, "r4").walks(1, "r5").turn(1, 2)
    assert played.at(0, "n1").walks(0, "hut").turn(1).winner is None


@pytest.mark.parametrize(("monsters", "winner"), [((), 0), (("bog_toad",), None)])
def test_a21_another_entrance_opens_the_hut_only_if_the_board_has_no_monster(shut_out, monsters, winner):
    played = shut_out("n3").no_monsters().deck(7, *monsters).walks(0, "n4").turn(1)
    assert played.at(0, "e4").walks(0, "e3", "e2", "e1", "hut").turn(4, seat=0).winner == winner


def test_a21_visiting_another_entrance_from_inside_town_is_not_enough(shut_out):
    assert shut_out("hut").no_monsters().walks(0, "e1", "e2", "e3", "e2", "e1", "hut").turn(6).winner is None


def test_a21_a_pawn_that_left_town_by_a_card_may_come_back_by_any_entrance(shut_out):
    played = shut_out("n3").no_monsters().walks(0, "n4", "n3").turn(2)
    played.holds(1, "wrong_turn").plays(1, "wrong_turn").answers(1, "pick_space", "n4")
    assert played.walks(0, "n3", "n2", "n1", "hut").turn(4, seat=0).winner == 0


def test_debris_blocks_its_space_for_everybody(debris):
    played = debris().at(0, "n4").at(1, "n6")
    seen = [played.looks_around(0), played.looks_around(1)]
    played.turn(1).turn(1)
    assert seen == [{"stop", "n3"}, {"stop", "n7"}]


@pytest.mark.parametrize(("settings", "turns"), [({}, 2), *(({"debris_turns": turns}, turns) for turns in (0, 1, 3))])
def test_debris_goes_when_its_players_turn_has_come_round_debris_turns_times(debris, settings, turns):
    played = debris(set=settings)
    after_each_turn = [played.turn(1).debris for _ in range(7)]
    assert after_each_turn == ["n5" if taken < 2 * turns else None for taken in range(1, 8)]


def test_debris_goes_on_time_even_if_its_player_has_expired(debris):
    played = debris().turn(1).expired(0)
    assert [played.turn(1).debris for _ in range(2)] == ["n5", None]


def test_debris_goes_on_no_special_or_occupied_space_and_cuts_no_living_pawn_off(debris):
    played = debris(players=4).at(1, "a3").at(2, "b3").expired(2).at(3, "r22").turn(1)
    (offered,) = played.offered(0, "place_debris")
    paths = {row.id for row in played.rules.cards["board"] if row["kind"] == "path"}
    occupied, way_out_of_the_spur = {"a3", "b3", "r22"}, {"a2", "a1", "r13"}
    assert {played.spaces[space] for space in offered} == paths - occupied - way_out_of_the_spur
