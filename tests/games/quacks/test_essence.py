"""Choosing patients, the essence phase, and what its spaces pay."""

from collections import Counter

import pytest

from simulate.errors import InputError
from simulate.games.quacks import Patient
from simulate.testing.quacks import names

SEVEN = ("white 3", "white 2", "white 2")
EXPLOSION = (*SEVEN, "white 1")
EVERY_PATIENT = [patient.name.lower() for patient in Patient]


def on_space(scene, patient, space, chip="orange 1", set=None, **options):
    """Seat 0 is about to draw one coloured chip, which is made worth `space` essence."""
    settings = {"amounts.essence.per_colour": space, **(set or {})}
    return scene(patients=[patient], set=settings, **options).draws(0, chip)


def stop(game, *chips):
    """Seat 0 stops after its first chip; `chips` are what comes out of its bag later."""
    return game.draws(0, *chips).answers(0, "keep_drawing", False)


def essences(game):
    return [seat.essence for seat in game.seats]


def on_offer(game):
    return {patient.name.lower() for patient in Patient if game.game.summary.offered[patient]}


def test_q8_three_of_the_eight_patients_are_drawn_and_each_seat_picks_among_them(scene):
    seen = set()
    for seed in range(20):
        game = scene(variant="alchemists", players=4, seed=seed)
        drawn = sorted(Patient[name.upper()] for name in on_offer(game))
        assert len(drawn) == 3
        assert [game.offered(seat, "pick_patient") for seat in range(4)] == [[drawn]] * 4
        assert essences(game) == [0] * 4
        seen.update(drawn)
    assert len(seen) == 8


def test_q8_several_may_pick_the_same_patient_and_keep_it(scene):
    game = scene(players=3, patients=["vampirism", "wing_ears"]).play().play()
    assert [seat.patient for seat in game.seats] == [Patient.VAMPIRISM, Patient.WING_EARS, Patient.WING_EARS]
    assert len(game.offered(0, "pick_patient")) == 1


@pytest.mark.parametrize(("variant", "essence"), [("base", 0), ("herb_witches", 0), ("alchemists", 1), ("all_in", 1)])
def test_q8_only_the_alchemists_bring_patients_and_essence(scene, variant, essence):
    game = scene(variant=variant).draws(0, "orange 1").brew()
    assert (len(game.offered(0, "pick_patient")), game.seats[0].essence) == (essence, essence)


def test_q8_a_fixed_patient_is_always_on_offer_and_a_banned_one_never(scene):
    settings = {"fixed_patients": ["ear_worm"], "banned_patients": ["vampirism", "wing_ears"]}
    offers = [on_offer(scene(variant="alchemists", set=settings, seed=seed)) for seed in range(20)]
    assert all(len(offer) == 3 and "ear_worm" in offer for offer in offers)
    assert set().union(*offers) == set(EVERY_PATIENT) - {"vampirism", "wing_ears"}


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"fixed_patients": EVERY_PATIENT[2:5]}, EVERY_PATIENT[2:5]),
        ({"fixed_patients": ["vampirism"], "patients_on_offer": 1}, ["vampirism"]),
        ({"banned_patients": EVERY_PATIENT[2:]}, EVERY_PATIENT[:2]),
    ],
)
def test_q8_fixing_or_banning_enough_patients_leaves_nothing_to_chance(scene, settings, expected):
    game = scene(variant="alchemists", set=settings)
    assert on_offer(game) == set(expected)
    assert {EVERY_PATIENT[seat.patient] for seat in game.seats} <= set(expected)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"fixed_patients": ["ear_worm"], "banned_patients": ["ear_worm"]}, "both fixed and banned"),
        ({"banned_patients": EVERY_PATIENT}, "every patient is banned"),
        ({"fixed_patients": EVERY_PATIENT[:4]}, "4 patients are fixed"),
        ({"fixed_patients": ["earworm"]}, "ear_worm"),
    ],
)
def test_q8_impossible_choices_of_patients_are_refused(scene, settings, message):
    with pytest.raises(InputError, match=message):
        scene(variant="alchemists", set=settings)


def test_q141_the_worked_example(scene):
    game = scene(players=3, patients=["wing_ears"], set={"books.blue": 3})
    game.draws(0, "red 1", "red 2", "orange 1", "blue 1", *SEVEN)
    assert game.draws(1, *EXPLOSION).brew().seats[0].essence == 5


@pytest.mark.parametrize(
    ("chips", "essence"),
    [
        (("white 3", "white 2", "white 1"), 0),
        (SEVEN, 1),
        (EXPLOSION, 0),
        (("green 1", "green 2", "green 4"), 1),
        (("green 1", "black", "purple", *EXPLOSION), 3),
    ],
)
def test_q141_colours_and_exactly_seven_count_exploded_or_not(scene, chips, essence):
    assert scene(patients=["wing_ears"]).draws(0, *chips).brew().seats[0].essence == essence


@pytest.mark.parametrize(
    ("exploding", "expected"),
    [([1], [1, 0]), ([0, 1], [1, 1]), ([1, 2], [2, 1, 1]), ([2], [0, 1, 0, 1]), ([1, 3], [2, 0, 2, 0])],
)
def test_q141_each_exploded_neighbour_counts_once(scene, exploding, expected):
    game = scene(players=len(expected), patients=["wing_ears"])
    for seat in exploding:
        game.draws(seat, *EXPLOSION)
    assert essences(game.brew()) == expected


def test_q141_op16_seven_stays_seven_under_a_raised_limit(scene):
    game = scene(patients=["wing_ears"], card="living_in_luxury").draws(0, *SEVEN).draws(1, *SEVEN, "white 2")
    assert essences(game.brew()) == [1, 0]


def test_q141_q144_essence_left_over_is_lost(scene):
    game = on_space(scene, "carrot_nose", 6).play()
    assert essences(game) == [6, 0]
    assert essences(game.draws(0, *SEVEN).brew()) == [1, 0]


def test_q142_the_track_ends_at_ten(scene):
    game = on_space(scene, "wing_ears", 6).draws(0, "green 1").brew()
    assert game.offered(0, "pick_essence") == [list(range(11))]
    assert (game.seats[0].essence, game.seats[0].score) == (10, 2)


@pytest.mark.parametrize(("space", "points", "rats"), [(9, 2, 0), (7, 1, 0), (5, 0, 1), (0, 0, 0)])
def test_q142_q143_only_the_space_settled_on_pays(scene, space, points, rats):
    game = on_space(scene, "carrot_nose", 9).answers(0, "pick_essence", space).brew()
    assert (game.seats[0].essence, game.seats[0].score) == (space, points)
    assert game.evaluate().close().brew().seats[0].pot.start == rats


def test_q143_op8_an_essence_rat_reaches_the_leader_for_one_round(scene):
    game = on_space(scene, "wing_ears", 1)
    game.seats[0].score = 20
    assert [game.play().seats[0].pot.start for _ in range(3)] == [0, 1, 0]


@pytest.mark.parametrize("before_card", [False, True])
@pytest.mark.parametrize(("card", "start"), [(None, 3), ("rat_infestation", 6)])
def test_op8_q100_an_essence_rat_joins_the_tails_before_the_card_acts(scene, before_card, card, start):
    game = on_space(scene, "wing_ears", 1, set={"summary.rats_before_card": before_card}).play()
    game.seats[1].score, game.card = 5, card
    assert game.brew().seats[0].pot.start == start


@pytest.mark.parametrize(("ruling", "points"), [({}, 3), ({"rulings.bonus_rats_score": False}, 2)])
def test_op8_q103_an_essence_rat_scores_beside_the_two_tails_unless_ruled_out(scene, ruling, points):
    game = on_space(scene, "wing_ears", 1, set=ruling).play()
    game.seats[0].score, game.seats[1].score, game.card = 0, 5, "rats_are_your_friends"
    game.answers(0, "pick_offer", 1).brew()
    assert (game.seats[0].score, game.seats[0].pot.start) == (points, 3)


def test_op8_q102_a_card_can_trade_an_essence_rat(scene):
    game = on_space(scene, "wing_ears", 1).play()
    game.card = "good_start"
    assert (game.brew().seats[0].pot.start, game.seats[0].rubies) == (0, 2)


@pytest.mark.parametrize("patient", EVERY_PATIENT)
def test_q145_the_last_round_pays_a_point_per_space_and_nothing_else(scene, patient):
    game = on_space(scene, patient, 10, round=9).brew()
    assert (game.seats[0].score, game.seats[0].tally.die_rolls, len(game.pot(0))) == (10, 0, 1)


@pytest.mark.parametrize(("options", "points"), [({"round": 8}, 0), ({"round": 3, "set": {"rounds": 3}}, 4)])
def test_q145_the_last_round_is_the_last_whatever_its_number(scene, options, points):
    assert on_space(scene, "wing_ears", 4, **options).brew().seats[0].score == points


@pytest.mark.parametrize(
    ("patient", "rat_spaces", "pays_points"),
    [
        ("nervousness", [1], False),
        ("ear_worm", [2, 4, 6, 8], False),
        ("carrot_nose", [1, 3, 5], True),
        ("wing_ears", [1], True),
        ("chicken_eyes", [], False),
        ("witchs_hump", [1, 3, 5], True),
        ("forgetfulness", [], True),
        ("vampirism", [1], False),
    ],
)
def test_q146_rats_and_points_by_space(scene, patient, rat_spaces, pays_points):
    for space, points in enumerate([0, 0, 0, 0, 0, 0, 1, 1, 2, 2], 1):
        game = on_space(scene, patient, space).brew()
        assert game.seats[0].score == points * pays_points, space
        assert game.close().seats[0].rats == (space in rat_spaces), space


@pytest.mark.parametrize(("space", "chips"), list(enumerate([0, 1, 2, 3, 4, 5, 6, 7, 8, 10], 1)))
def test_q146_q147_the_size_of_the_nervous_hand(scene, space, chips):
    game = on_space(scene, "nervousness", space).play().draws(0, *["green 1"] * 11)
    game.answers(0, "keep_drawing", False).brew()
    assert len(game.pot(0)) == max(chips, 1)
    assert len(game.offered(0, "place_chip")) == chips


@pytest.mark.parametrize(("space", "chips"), list(enumerate([1, 1, 2, 2, 3, 3, 4, 4, 5, 6], 1)))
def test_q146_q148_the_number_of_ear_worm_draws(scene, space, chips):
    assert len(on_space(scene, "ear_worm", space).brew().pot(0)) == 1 + chips


@pytest.mark.parametrize(
    ("space", "changes"),
    [
        (1, {"rubies": 1}),
        (2, {"orange 1": 1}),
        (3, {"green 2": 1, "green 1": -1}),
        (4, {"flask": 1}),
        (5, {"red 1": 1}),
        (6, {"rubies": 3}),
        (7, {"rolls": 2}),
        (8, {"droplet": 2}),
        (9, {"green 4": 1, "green 1": -1}),
        (10, {"rolls": 4}),
    ],
)
def test_q146_q151_chicken_eyes_pays_at_once(scene, space, changes):
    def holdings(seat):
        amounts = {"rubies": seat.rubies, "flask": seat.flask, "rolls": seat.tally.die_rolls, "droplet": seat.droplet}
        return Counter(names(seat.bag)) + Counter(amounts)

    game = on_space(scene, "chicken_eyes", space, "green 1")
    game.seats[0].flask = False
    before = holdings(game.seats[0])
    after = holdings(game.brew().close().seats[0])
    after.subtract(before)
    assert {name: change for name, change in after.items() if change} == changes


@pytest.mark.parametrize(
    ("ruling", "coins"), [("listed", [2, 4, 6, 8, 10, 12, 14, 16, 18]), ("space_number", [2, 3, 4, 5, 6, 7, 8, 9, 10])]
)
def test_q146_q154_op1_the_coins_of_vampirism(scene, ruling, coins):
    found = []
    for space in range(1, 11):
        game = on_space(scene, "vampirism", space, set={"rulings.vampirism_coins": ruling, "prices.orange": 1})
        game.answers(0, "buy", lambda view: found.append(view.me.coins) or 0).brew()
        assert game.close().seats[0].rats == (space == 1)
    assert found == coins
