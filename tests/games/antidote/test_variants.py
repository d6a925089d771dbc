"""The seven variants (A23-A29)."""

import pytest

from simulate.games.antidote import INGREDIENTS, members
from simulate.games.antidote.kernel.components import FACE_DOWN
from simulate.games.antidote.kernel.vocabulary import Outcome
from simulate.testing.antidote import bits
from tests.games.antidote.made_up import loot

SITES = ("nightcap", "foxglove", "witch_hazel", "eelgrass", "firemoss")
SITES += ("goldroot", "snowbell", "toadflax", "marsh_mint", "ironbark")
BLIND = {"flip_recipe": "blind"}


def visit(played, seat, space):
    """A turn in which the seat steps on this ingredient's space, or on the hut."""
    beside = "n1" if space == "hut" else f"r{10 * SITES.index(space) + 1}"
    return played.at(seat, beside).walks(seat, space).turn(1, seat=seat)


def last_of(played, seat):
    """A26's starting ingredient, and the other nine. Call it before the pawn moves."""
    start = SITES.index(played.space(seat))
    return start, [ingredient for ingredient in range(10) if ingredient != start]


def test_a23_kid_friendly_has_no_meddling_but_all_the_rest(scene):
    dealt = scene(variant="kid_friendly", dealt=True)
    assert (dealt.hand(0), dealt.hand(1), len(dealt.game.meddling)) == ([], [], 0)
    assert (dealt.breaths, len(dealt.recipe(0)), all(dealt.table.corners)) == ([50, 50], 4, True)
    assert dealt.needs(0, 0, 1).carries(1, 0).answers(0, "duel", 1).turn(8, 3, 1).held(0) == [0]


@pytest.mark.parametrize("players", [2, 6])
def test_a24_the_team_starts_at_the_hut_with_25_breaths_and_one_ingredient_each_to_fetch(scene, players):
    dealt = scene(variant="cooperative", players=players, dealt=True)
    assert len(dealt.recipe(0)) == players
    for seat in range(players):
        assert (dealt.space(seat), dealt.breaths[seat], dealt.hand(seat)) == ("hut", 25, [])
        assert dealt.recipe(seat) == dealt.recipe(0)
    assert sorted(errand for pawn in dealt.pawns for errand in members(pawn.errands)) == dealt.recipe(0)


def test_a24_coop_breaths_is_a_setting_and_the_cap_stays_50(scene):
    played = scene(variant="cooperative", set={"coop_breaths": 45})
    assert played.breaths == [45, 45]
    assert played.holds(0, "healing_tonic").plays(0, "healing_tonic").turn(1).breaths == [49, 49]


def test_a24_the_team_wins_when_all_is_delivered_and_only_carriers_need_return(scene):
    played = scene(variant="cooperative").at(1, "r22")
    first, second = played.recipe(0)
    visit(visit(played, 0, SITES[first]), 0, "hut")
    assert (played.held(0), played.game.is_over) == ([], False)
    visit(visit(played, 0, SITES[second]), 0, "hut")
    assert (played.game.is_over, played.game.summary.outcome, played.space(1)) == (True, Outcome.WIN, "r22")


def test_a24_delivery_is_on_entering_the_hut_and_lasts(scene):
    played = scene(variant="cooperative")
    first, second = played.recipe(0)
    played.carries(0, first).at(0, "n1").walks(0, "hut", "s1").turn(2)
    assert visit(played, 1, SITES[first]).held(1) == []
    assert visit(played.carries(1, second), 1, "hut").game.is_over


def test_a24_there_are_no_duels_and_no_rivals(scene):
    played = scene(variant="cooperative").at(0, "n5").at(1, "n5")
    played.carries(1, played.recipe(0)[0]).holds(0, "manticore_sting").tries(0, "manticore_sting").turn(1)
    assert (played.offered(0, "duel"), played.breaths, played.hand(0)) == ([], [24, 24], ["manticore_sting"])


def test_a24_the_team_expires_together(scene):
    played = scene(variant="cooperative", players=3).breathes(0, 1).turn()
    assert (played.alive, played.game.summary.outcome) == ([False] * 3, Outcome.ALL_EXPIRED)


@pytest.mark.parametrize(("idle", "faces", "breaths"), [("must_roll", (1,), 24), ("may_pass", (), 25)])
def test_a24_coop_idle_says_whether_a_player_with_nothing_to_do_must_roll(scene, idle, faces, breaths):
    played = scene(variant="cooperative", set={"coop_idle": idle})
    played.pawns[0].errands, played.pawns[1].errands = 0, played.table.unique
    assert played.turn(*faces).breaths == [breaths] * 2


def test_a24_a_player_with_an_errand_or_something_to_carry_is_not_idle(scene):
    played = scene(variant="cooperative", set={"coop_idle": "may_pass"}).at(1, "n5")
    played.pawns[0].errands, played.pawns[1].errands = played.table.unique, 0
    played.carries(1, played.recipe(0)[0]).turn(1).turn(1)
    assert (played.breaths, played.offered(0, "sit_out"), played.offered(1, "sit_out")) == ([23, 23], [], [])


def test_a25_monsters_and_meddling_are_face_up_and_loot_and_recipes_face_down(scene):
    dealt = scene(variant="flip_flop", dealt=True)
    assert [dealt.face_up(deck) for deck in range(10)] == [dealt.monsters(deck)[0] for deck in range(10)]
    assert {dealt.ids[card] for card in dealt.pawns[1].face_up} == set(dealt.hand(1))
    assert (list(dealt.table.corners), [pawn.recipe for pawn in dealt.pawns]) == ([FACE_DOWN] * 4, [0, 0])


def test_a25_the_next_monster_shows_when_the_top_one_is_gone(scene):
    played = scene(variant="flip_flop").deck(0, "bog_toad", "grey_wolf").at(0, "r4").walks(0, "r5")
    assert (played.face_up(0), played.turn(1, 2).face_up(0)) == ("bog_toad", "grey_wolf")


def test_a25_loot_is_public_once_taken(scene):
    played = scene(variant="flip_flop", dealt=True)
    hidden = played.game.corners[0]
    played.at(0, "a3").walks(0, "a4").turn(1)
    assert [item.card for item in played.worker.views[1].table.pawns[0].items] == [hidden]


@pytest.mark.parametrize(("switch", "known"), [("owner_sees", 4), ("blind", 0)])
def test_a25_flip_recipe_says_whether_the_owner_sees_the_recipe(scene, switch, known):
    dealt = scene(variant="flip_flop", dealt=True, set={"flip_recipe": switch})
    assert list(members(dealt.game.hands[0].recipe)) == dealt.recipe(0)[:known]


def test_a25_visiting_a_space_shows_all_whether_it_is_in_the_recipe(scene):
    played = visit(visit(scene(variant="flip_flop", set=BLIND), 0, "foxglove"), 0, "goldroot")
    pawn = played.pawns[0]
    assert (played.held(0), pawn.recipe, pawn.ruled_out) == ([1], bits([1]), bits([5]))
    assert played.game.hands[0].recipe == bits([1])


def test_a25_a20_adds_a_random_ingredient_face_down(scene):
    played = scene(variant="flip_flop").holds(0, "condition_worsens").plays(0, "condition_worsens").turn(1)
    assert (played.offered(0, "pick_ingredient"), len(played.recipe(1)), played.pawns[1].recipe) == ([], 5, 0)


@pytest.mark.parametrize(("settings", "offers"), [({}, 1), (BLIND, 0)])
def test_a25_a_blind_player_duels_and_loots_only_for_what_it_knows_that_it_needs(scene, settings, offers):
    played = scene(variant="flip_flop", players=3, set=settings).carries(1, 0).carries(2, 1).expired(2).turn(1)
    assert (len(played.offered(0, "duel")), len(played.offered(0, "loot_body"))) == (offers, offers)


def test_a25_a_blind_player_may_win_back_what_it_once_held(scene):
    played = scene(variant="flip_flop", set=BLIND).carries(0, 0).carries(1, 0)
    played.pawns[0].held = 0
    assert played.answers(0, "duel", 1).turn(8, 3, 1).held(0) == [0]


def test_a26_pawns_start_on_different_random_ingredient_spaces_and_need_all_ten(scene):
    starts = set()
    for dealt in scene(variant="around_the_world", players=6).deals(80):
        assert len({dealt.space(seat) for seat in range(6)}) == 6
        assert (dealt.recipe(0), dealt.held(0), len(dealt.hand(0))) == (list(range(10)), [], 3)
        starts.add(dealt.space(0))
    assert starts == set(SITES)


def test_a26_the_starting_ingredient_comes_last_and_wins_on_the_spot(scene):
    played = scene(variant="around_the_world")
    start, others = last_of(played, 0)
    assert visit(played.carries(0, *others[1:]), 0, SITES[start]).held(0) == others[1:]
    assert visit(played, 0, SITES[others[0]]).winner is None
    assert visit(played, 0, SITES[start]).winner == 0


def test_a26_world_needs_hut_adds_the_way_home(scene):
    played = scene(variant="around_the_world", set={"world_needs_hut": True})
    start, others = last_of(played, 0)
    assert visit(played.carries(0, *others), 0, SITES[start]).winner is None
    assert visit(played, 0, "hut").winner == 0


def test_a26_no_duel_body_or_card_gives_the_starting_ingredient_early(scene):
    played = scene(variant="around_the_world", players=3, **loot("gift", "play: self gain_ingredient", uses=1))
    start, others = last_of(played, 0)
    played.at(0, "n5").at(1, "n5").at(2, "n5").carries(1, start).carries(2, start).expired(2)
    played.holds(0, "gift").plays(0, "gift").turn(1)
    assert (played.offered(0, "duel"), played.offered(0, "loot_body")) == ([], [])
    assert played.offered(0, "pick_ingredient") == [others]


@pytest.mark.parametrize(("needs_hut", "playable"), [(False, {"ambush"}), (True, {"ambush", "the_doctor_is_out"})])
def test_a26_a20_can_only_be_cashed_as_can_a21_if_the_hut_is_not_needed(scene, needs_hut, playable):
    hand = {"condition_worsens", "the_doctor_is_out", "ambush"}
    played = scene(variant="around_the_world", set={"world_needs_hut": needs_hut}).holds(0, *sorted(hand)).turn(1)
    assert {played.ids[card] for card in played.offered(0, "play_card")[0] if card} == playable
    assert {played.ids[card] for card in played.offered(0, "cash_card")[0] if card} == hand


def test_a27_there_are_no_duels_but_bodies_may_be_looted(scene):
    played = scene(variant="sweet", players=3).carries(1, 0).carries(2, 1).expired(2).turn(1)
    assert (played.offered(0, "duel"), played.held(0)) == ([], [1])


@pytest.mark.parametrize(("takes", "held"), [(True, [5]), (False, [])])
def test_a27_an_unneeded_ingredient_may_be_collected(scene, takes, held):
    assert visit(scene(variant="sweet").answers(0, "collect_unneeded", takes), 0, "goldroot").held(0) == held


def test_a27_ingredients_may_be_given_to_somebody_on_the_space_who_lacks_them(scene):
    played = scene(variant="sweet", players=3).at(2, "n5").carries(0, 0, 1, 5).carries(1, 1)
    played.answers(0, "give", 5, INGREDIENTS).turn(1)
    assert played.offered(0, "give") == [[0, 5, INGREDIENTS], [0, INGREDIENTS]]
    assert [played.held(seat) for seat in range(3)] == [[0, 1], [1, 5], []]


def test_a27_a_gift_at_the_hut_may_win_the_game_for_its_receiver(scene):
    assert scene(variant="sweet").carries(0, 0).carries(1, 1, 2, 3).answers(0, "give", 0).turn().winner == 1


@pytest.mark.parametrize("card", ["healing_tonic", "basilisk_eye"])
def test_a28_a_duel_may_be_for_loot_or_a_drop_but_not_for_meddling(scene, card):
    played = scene(variant="sour").holds(1, card, "ambush").answers(0, "duel", 1).turn(8, 3, 1)
    assert (played.hand(0), played.hand(1), len(played.offered(0, "duel"))) == ([card], ["ambush"], 1)


@pytest.mark.parametrize(("ingredient", "destroys"), [(9, False), (9, True), (0, True)])
def test_a28_any_ingredient_may_be_won_and_kept_or_destroyed(scene, ingredient, destroys):
    played = scene(variant="sour").needs(1, 0, 9).carries(1, ingredient)
    played.answers(0, "duel", 1).answers(0, "destroy", destroys).turn(8, 3, 1)
    assert (played.held(0), played.held(1)) == ([] if destroys else [ingredient], [])
    assert visit(played, 1, SITES[ingredient]).held(1) == [ingredient]


def test_a28_a_won_ingredient_that_the_winner_already_holds_is_destroyed(scene):
    played = scene(variant="sour").carries(0, 0).carries(1, 0).answers(0, "duel", 1).turn(8, 3, 1)
    assert (played.held(0), played.held(1), played.offered(0, "destroy")) == ([0], [], [])


def test_a28_a_body_still_gives_no_unneeded_ingredient(scene):
    assert scene(variant="sour").carries(1, 9).expired(1).turn(1).held(0) == []


def test_a29_all_share_one_recipe_of_four(scene):
    recipes = set()
    for dealt in scene(variant="winner_take_all", players=4).deals(5):
        assert len(dealt.recipe(0)) == 4
        assert [dealt.recipe(seat) for seat in range(4)] == [dealt.recipe(0)] * 4
        recipes.add(tuple(dealt.recipe(0)))
    assert len(recipes) > 1


def test_a29_the_first_arrival_takes_the_ingredient_and_others_must_duel_for_it(scene):
    played = visit(visit(scene(variant="winner_take_all"), 0, "foxglove"), 1, "foxglove")
    assert (played.held(0), played.held(1)) == ([1], [])
    played.answers(1, "duel", 0).turn(8, 3, 1, seat=1)
    assert (visit(played, 0, "foxglove").held(0), played.held(1)) == ([], [1])


def test_a29_an_ingredient_on_a_body_is_not_back_on_its_space(scene):
    played = scene(variant="winner_take_all").carries(1, 1).expired(1)
    assert visit(played, 0, "foxglove").held(0) == []
    assert visit(played, 0, "hut").held(0) == [1]


def test_a29_all_four_must_be_brought_to_the_hut(scene):
    played = scene(variant="winner_take_all").carries(0, 0, 1, 2)
    assert visit(played, 0, "hut").winner is None
    assert visit(visit(played, 0, "eelgrass"), 0, "hut").winner == 0


def test_a29_a20_adds_a_private_ingredient_which_does_not_run_out(scene):
    played = scene(variant="winner_take_all", players=3)
    for seat in (0, 1):
        played.holds(seat, "condition_worsens").plays(seat, "condition_worsens")
        played.answers(seat, "pick_rival", 1 - seat).answers(seat, "pick_ingredient", 7)
    played.turn(1)
    assert [visit(played, seat, "toadflax").held(seat) for seat in range(3)] == [[7], [7], []]
