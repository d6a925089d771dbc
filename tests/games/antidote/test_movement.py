"""Moving, and what a pawn finds where it lands (A7-A9, A16)."""

import pytest

from simulate.games.antidote import NO_CARD

BOAT = "my_kingdom_for_a_boat"
EXACT, END_OF_MOVE = {"movement": "exact"}, {"collect_on": "end_of_move"}
NORTH = [f"n{step}" for step in range(1, 12)]


@pytest.mark.parametrize("face", [1, 3, 6])
def test_a7_the_d6_gives_that_many_steps_and_no_more(scene, face):
    played = scene().walks(0, *NORTH).turn(face)
    assert (played.space(0), played.breaths[0]) == (f"n{face}", 49)


def test_a7_a_pawn_may_reverse_in_mid_move(scene):
    played = scene().walks(0, "n1", "n2", "n1", "n2", "n3", "n4").turn(5)
    assert played.space(0) == "n3"


def test_a7_up_to_lets_a_pawn_stop_short_and_the_rest_is_lost(scene):
    played = scene().walks(0, "n1").turn(6)
    assert played.space(0) == "n1"
    assert played.walks(0, "n2", "n3").turn(1, seat=0).space(0) == "n2"


def test_a7_exact_never_offers_a_stop(scene):
    played, offers = scene(set=EXACT).at(0, "n5"), []

    def noting(space):
        return lambda view: offers.append(played.ways(view)) or space

    played.walks(0, noting("n6"), noting("n5")).turn(2)
    assert offers == [{"n4", "n6"}, {"n5", "n7"}]


def test_a7_exact_stops_a_pawn_that_has_no_open_exit(scene):
    played = scene(set=EXACT).at(0, "a4")
    played.table.debris, played.table.debris_turns = played.spaces.index("a3"), 2
    assert (played.turn(4).space(0), played.breaths[0]) == ("a4", 49)


def test_a7_a_move_of_no_steps_lands_where_it_stands(scene):
    assert scene().at(0, "nightcap").turn(3).held(0) == [0]


def test_a7_pawns_never_block(scene):
    played = scene(players=3).at(1, "n1").at(2, "n3").walks(0, *NORTH).turn(3)
    assert [played.space(seat) for seat in range(3)] == ["n3", "n1", "n3"]


def test_a8_the_hut_takes_a_step(scene):
    assert scene().at(0, "n1").walks(0, "hut", "s1", "s2").turn(2).space(0) == "s1"


def test_a8_a_crossing_is_one_step_from_red_to_red(scene):
    assert scene().at(0, "r4").walks(0, "r5", "r6", "r7", "r8").turn(3, 2).space(0) == "r7"


def test_a8_the_gap_before_a_loot_space_adds_no_step(scene):
    assert scene().at(0, "r13").walks(0, "a1", "a2", "a3", "a4").turn(4).space(0) == "a4"


@pytest.mark.parametrize(("holder", "ways"), [(0, {"stop", "r7", "r9", "boat1"}), (1, {"stop", "r7", "r9"})])
def test_a9_only_the_holder_of_the_boat_may_step_on_a_boat_space(scene, holder, ways):
    played = scene().at(0, "r8").holds(holder, BOAT)
    seen = played.looks_around(0)
    played.turn(1)
    assert seen == ways


def test_a9_boating_is_one_step_between_any_two_boat_spaces(scene):
    played = scene().at(0, "r8").holds(0, BOAT).walks(0, "boat1", "boat3")
    seen = played.looks_around(0)
    played.turn(3)
    assert (played.space(0), seen) == ("boat3", {"stop", "r58", "boat1", "boat2", "boat4"})


def test_a9_a_pawn_that_loses_the_boat_afloat_may_only_step_ashore(scene):
    played = scene().at(0, "boat1").holds(0, BOAT).holds(1, "butterfingers").plays(1, "butterfingers")
    seen = played.looks_around(0)
    played.turn(1)
    assert (played.hand(0), seen) == ([], {"stop", "r8"})


@pytest.mark.parametrize(("settings", "held"), [({}, [1]), (END_OF_MOVE, [])])
def test_a16_collect_on_says_whether_passing_through_collects(scene, settings, held):
    played = scene(set=settings).at(0, "r9").walks(0, "foxglove", "r11").turn(2)
    assert (played.held(0), played.space(0)) == (held, "r11")


@pytest.mark.parametrize("face", [1, 5])
def test_a16_end_of_move_collects_where_the_pawn_stops(scene, face):
    assert scene(set=END_OF_MOVE).at(0, "r9").walks(0, "foxglove").turn(face).held(0) == [1]


def test_a16_an_unneeded_ingredient_is_not_collected(scene):
    assert scene().at(0, "r41").walks(0, "firemoss").turn(1).held(0) == []


def test_a16_an_ingredient_space_never_runs_out_and_gives_each_player_one(scene):
    played = scene().at(0, "r9").at(1, "r9").walks(0, "foxglove", "r9", "foxglove").walks(1, "foxglove")
    played.turn(3).turn(1).finish()
    assert (played.held(0), played.held(1), played.tallies[0].ingredients_held) == ([1], [1], 1)


def test_a16_a_corners_loot_goes_to_the_first_arrival_only(scene):
    played = scene().corner(0, "healing_tonic").at(0, "a3").at(1, "a3").walks(0, "a4").walks(1, "a4").turn(1).turn(1)
    assert (played.hand(0), played.hand(1), played.table.corners[0]) == (["healing_tonic"], [], NO_CARD)


@pytest.mark.parametrize(("settings", "hand"), [({}, ["healing_tonic"]), (END_OF_MOVE, [])])
def test_a16_collect_on_covers_loot(scene, settings, hand):
    assert scene(set=settings).corner(0, "healing_tonic").at(0, "a3").walks(0, "a4", "a3").turn(2).hand(0) == hand


def test_a16_loot_may_be_used_in_another_players_turn(scene):
    played = scene().breathes(1, 20).holds(1, "healing_tonic").plays(1, "healing_tonic", "move_roll").turn(1)
    assert (played.breaths[1], played.hand(1)) == (28, [])
