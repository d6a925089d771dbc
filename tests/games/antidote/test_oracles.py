"""The exact figures of the rules, from every face of the dice put through the kernel, or from seeded samples."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from statistics import fmean, mean, stdev

import pytest

from simulate.games.antidote import STOP
from simulate.games.antidote.kernel import turns
from simulate.games.antidote.kernel.components import AT_THE_HUT
from simulate.games.antidote.kernel.decisions import along_the_tour
from simulate.games.antidote.kernel.routes import STOP_BITS, plan_tour
from simulate.testing.antidote import bits
from simulate.testing.rows import write_table
from tests.games.antidote.made_up import loot
from tests.sampling import chance, mean_of

D6, D10 = range(1, 7), range(1, 11)


def one_roll_at(played, monster, face):
    """Whether the monster fell, and what that roll cost. A miss is followed by a retreat."""
    played.afresh().at(0, "r4").deck(0, monster).walks(0, "r5").answers(0, "keep_fighting", True, False).turn(2, face)
    assert played.dice == [6, 10]
    return not played.monsters(0), played.tallies[0].spent_fight


def mean_breaths_to_beat(played, monster):
    """The rolls are independent, so this is the cost of one over its chance to win."""
    wins, costs = zip(*(one_roll_at(played, monster, face) for face in D10), strict=True)
    return Fraction(sum(costs), sum(wins))


def test_a11_the_mean_breaths_to_beat_each_level_and_the_stand_in_monsters(scene):
    played = scene()
    rows = played.rules.cards["monsters"]
    by_level = {
        level: mean_breaths_to_beat(played, monster)
        for level, monster in {row["level"]: row.id for row in rows}.items()
    }
    figures = ["10/9", "5/4", "10/7", "5/3", "2", "5/2", "10/3", "5", "10"]
    assert by_level == dict(enumerate(map(Fraction, figures), 2))
    (dealt,) = played.deals(1)
    levels = [level for deck in range(10) for level in dealt.levels(deck)]
    assert mean(by_level[level] for level in levels if level < 10) == Fraction(4609, 2016)
    assert mean(by_level[level] for level in levels) == Fraction(5449, 2100)


@pytest.mark.parametrize(("last_breath", "power"), [("expire_first", 9), ("roll_counts", 10)])
def test_a12_the_chance_of_expiring_in_a_forced_level_10_fight_from_10_breaths(scene, last_breath, power):
    played, all_miss = scene(set={"last_breath": last_breath}), Fraction(1)

    def falls(*faces):
        """After these faces, every die shows 1."""
        played.afresh().at(0, "r4", 11).deck(0, "dragophant").walks(0, "r5").rolls(1, *faces, *[1] * 12)
        turns.play_turn(played.game)
        return not played.monsters(0)

    for misses in range(12):
        all_miss *= 1 - Fraction(sum(falls(*[1] * misses, face) for face in D10), 10)
    assert all_miss == Fraction(9, 10) ** power
    assert (falls(), played.alive[0]) == (False, False)


def every_duel(played, holder=None):
    """For each of the 100 pairs of faces: whether the challenger won, and what the duel cost it."""
    for faces in product(D10, D10):
        played.afresh().carries(1, 0).answers(0, "duel", 1)
        if holder is not None:
            played.holds(holder, "edge")
        played.turn(*faces, 1)
        yield played.held(0) == [0], 49 - played.breaths[0]


def test_a17_the_challenger_wins_9_in_20_and_pays_15_quarters_on_average(scene):
    wins, costs = zip(*every_duel(scene()), strict=True)
    assert (Fraction(sum(wins), 100), Fraction(sum(costs), 100)) == (Fraction(9, 20), Fraction(15, 4))


@pytest.mark.parametrize(("holder", "bonus", "wins"), [(0, 1, "11/20"), (0, 2, "16/25"), (1, 1, "9/25")])
def test_a17_the_challengers_chance_with_a_bonus_on_either_side(scene, holder, bonus, wins):
    played = scene(**loot("edge", f"passive: self roll_bonus {bonus}"))
    assert Fraction(sum(won for won, _ in every_duel(played, holder)), 100) == Fraction(wins)


def test_a7_the_mean_rolls_to_cover_a_distance(scene):
    played, road = scene(), [f"n{step}" for step in range(1, 12)]
    covered = [road.index(played.afresh().walks(0, *road).turn(face).space(0)) + 1 for face in D6]
    assert played.dice == [6]
    rolls = {}
    for steps in range(1, 21):
        rolls[steps] = 1 + mean(rolls.get(steps - moved, Fraction(0)) for moved in covered)
    assert [rolls[2], rolls[3], rolls[6]] == [Fraction(7, 6), Fraction(49, 36), Fraction(16807, 7776)]
    assert [round(float(rolls[steps]), 6) for steps in (10, 20)] == [3.323694, 6.190195]


def test_a2_a_given_level_10_lies_third_fourth_or_fifth_from_the_top(scene):
    depths, deals = Counter(), 1000
    for dealt in scene().deals(deals):
        decks = (dealt.monsters(deck) for deck in range(10))
        depths.update(deck.index("dragophant") + 1 for deck in decks if "dragophant" in deck)
    shares = {depth: count / deals for depth, count in depths.items()}
    assert shares == {3: chance(3 / 13, deals), 4: chance(5 / 13, deals), 5: chance(5 / 13, deals)}


def test_a1_two_recipes_overlap_13_times_in_14_and_by_8_fifths_on_average(scene):
    shared = [
        len({*dealt.recipe(seat)} & {*dealt.recipe(seat + 1)})
        for dealt in scene(players=6, variant="kid_friendly").deals(400)
        for seat in (0, 2, 4)
    ]
    assert fmean(map(bool, shared)) == chance(13 / 14, len(shared))
    assert fmean(shared) == mean_of(shared, 8 / 5)


def test_the_steps_from_the_hut_to_each_ingredient(scene):
    board = scene().game.rules.board
    assert [board.steps.cost[site][board.hut] for site in board.sites[:10]] == [14, 20, 20, 14, 24, 14, 20, 20, 14, 24]


def test_the_shortest_tours_of_all_210_recipes(scene):
    played = scene()
    board = played.game.rules.board
    tours = {
        bits(recipe): plan_tour(board, board.steps, board.hut, bits(recipe), AT_THE_HUT) >> STOP_BITS
        for recipe in combinations(range(10), 4)
    }
    assert (min(tours.values()), Fraction(sum(tours.values()), 210), max(tours.values())) == (
        58,
        Fraction(9448, 105),
        114,
    )
    for dealt in played.deals(20):
        assert dealt.tallies[0].shortest_tour == tours[bits(dealt.recipe(0))]


def test_a_lone_runner_takes_about_93_steps_5_fights_and_39_breaths(scene, stage, tmp_path):
    """With no cards, bonuses or retreats, and breath to spare. Its rival never leaves the hut."""
    monsters = [
        {"id": f"level_{n}", "name": f"Level {n}", "copies": 6 if n < 10 else 2, "level": n} for n in range(2, 11)
    ]
    rules = write_table(tmp_path / "monsters.csv", monsters)
    played = scene(variant="kid_friendly", dealt=True, rules=rules, set={"start_breaths": 999})
    stage.close()  # for the real dice
    played.quiet["step"] = lambda view: along_the_tour(view) if view.seat == 0 else STOP
    runs, runner = [], played.tallies[0]
    for number in range(200):
        played.worker.start_chunk(number)
        played.worker.play(number, 1)
        assert played.winner == 0
        runs.append((runner.steps, runner.fights, 999 - runner.breaths_left))
    steps, fights, breaths = zip(*runs, strict=True)
    assert played.game.rules.board.deck_cost == 8
    assert fmean(steps) == mean_of(steps, 93, rounding=0.5)
    assert fmean(fights) == mean_of(fights, 5.2, rounding=0.05)
    assert fmean(breaths) == mean_of(breaths, 39, rounding=0.5)
    assert stdev(breaths) == pytest.approx(8, abs=2)
    assert fmean(spent < 50 for spent in breaths) == chance(0.90, len(runs), rounding=0.005)
    assert fmean(spent < 35 for spent in breaths) == chance(0.32, len(runs), rounding=0.005)
