"""The exact figures of the rules, from every face of the dice put through the kernel, or from seeded samples."""

from collections import Counter
from fractions import Fraction
from itertools import product
from statistics import mean

import pytest

import simulate
from simulate.testing.catquest import HEADS, TAILS
from simulate.testing.rows import write_table
from tests.games.catquest.props import kit
from tests.sampling import ERRORS, chance

D6, COIN = range(1, 7), (HEADS, TAILS)


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def by_face(duel, damage, *statuses):
    """What a blow deals to a cat with these statuses, for each face of the die."""
    played = duel({0: f"hits_{damage}"})
    return [60 - played.afresh().suffers(6, *statuses).attack(0, f"hit_{damage}", 6, face).cats[6].hp for face in D6]


@pytest.mark.parametrize(("damage", "critical"), [(5, 8), (10, 15), (15, 23), (20, 30), (25, 38), (35, 53)])
def test_c10_one_blow_in_six_is_critical_and_halves_round_up(duel, damage, critical):
    assert shares(by_face(duel, damage)) == {damage: Fraction(5, 6), critical: Fraction(1, 6)}


@pytest.mark.parametrize(("damage", "exact"), [(10, "65/6"), (15, "49/3"), (20, "65/3")])
def test_c10_the_mean_damage(duel, damage, exact):
    assert Fraction(sum(by_face(duel, damage)), 6) == Fraction(exact)


@pytest.mark.parametrize("status", ["freezing", "enchanting"])
def test_c17_c19_halved_15_is_8_halved_25_is_13_and_a_halved_critical_15_is_11(duel, status):
    assert (by_face(duel, 15, status), by_face(duel, 25, status)[0]) == ([8] * 5 + [11], 13)


@pytest.mark.parametrize(("others", "total"), [((), 45), (("freezing",), 24), (("enchanting",), 24)])
def test_c13_burning_totals_45_or_24_if_halved_throughout(duel, others, total):
    assert duel().suffers(0, "burning", *others).idles(0).idles(0).idles(0).idles(0).hp(0) == [60 - total]


def poisonings(played, hp):
    """What is lost, for each way that three coins can fall. The dead flip no more."""
    for coins in product(COIN, repeat=3):
        played.afresh().has(0, hp=hp).suffers(0, "poison")
        for coin in coins:
            played.idles(0, *[coin] * (played.cats[0].hp > 0))
        yield hp - played.idles(0).cats[0].hp


def test_c14_poison_totals_45_halves_on_average_and_kills_30_hp_half_the_time(duel):
    played = duel()
    totals = list(poisonings(played, 60))
    assert shares(totals) == {0: Fraction(1, 8), 15: Fraction(3, 8), 30: Fraction(3, 8), 45: Fraction(1, 8)}
    assert mean(totals) == Fraction(45, 2)
    assert shares(poisonings(played, 30))[30] == Fraction(1, 2)


def test_c15_a_confused_cat_deals_itself_15_on_average(duel):
    played, totals = duel({0: "hits_0"}), []
    for first, second in product(COIN, COIN):
        played.afresh().suffers(0, "confusion").attack(0, "hit_0", 6, first).attack(0, "hit_0", 6, second)
        totals.append(60 - played.attack(0, "hit_0", 6).cats[0].hp)
    assert (shares(totals), mean(totals)) == ({0: Fraction(1, 4), 15: Fraction(1, 2), 30: Fraction(1, 4)}, 15)


def test_c18_a_sleeper_that_tries_on_all_three_turns_attacks_3_halves_times(duel):
    played, blows = duel({0: "hits_10"}), []
    for coins in product(COIN, repeat=3):
        played.afresh().suffers(0, "asleep")
        for coin in coins:
            played.attack(0, "hit_10", 6, coin, *[1] * (coin == HEADS))
        assert played.statuses(0) == []
        blows.append(Fraction(60 - played.cats[6].hp, 10))
    assert mean(blows) == Fraction(3, 2)


def test_c18_a_sleepers_attacker_falls_asleep_one_time_in_three(duel):
    played = duel()
    rolls = [
        faces
        for faces in product(D6, D6)
        if played.afresh().suffers(6, "asleep").attack(0, "jab", 6, *faces).statuses(0)
    ]
    assert (Fraction(len(rolls), 36), {second for _, second in rolls}) == (Fraction(1, 3), {1, 2})


@pytest.mark.parametrize(
    ("maximum", "after"),
    [(100, {60: 100, 59: 100, 50: 100, 40: 90, 1: 51}), (150, {60: 150, 59: 134}), (95, {20: 68})],
)
def test_c27_the_hp_after_levelling_from_a_maximum_of_60(duel, maximum, after):
    played = duel({0: kit()}, set={"cats.kit_2.hp": maximum})
    assert {hp: played.afresh().has(0, hp=hp).level_up(0).cats[0].hp for hp in after} == after


def attacks_to_kill(played, hp):
    left = [played.afresh().has(6, hp=hp).attack(0, "jab", 6, face).cats[6].hp for face in D6]
    return 1 + sum(share * attacks_to_kill(played, rest) for rest, share in shares(left).items() if rest)


def test_c10_the_mean_20_damage_attacks_to_kill_60_and_50_hp(duel):
    played = duel()
    assert (attacks_to_kill(played, 60), attacks_to_kill(played, 50)) == (Fraction(107, 36), Fraction(97, 36))


@pytest.mark.parametrize(("hp", "starter_wins", "turns"), [(60, 0.904334, 22.673974), (50, 0.650484, 19.910646)])
def test_c5_the_mirror_match(tmp_path, hp, starter_wins, turns):
    write_table(tmp_path / "cats.csv", [{"id": "twin", "hp": hp, "energy": 1, "attacks": "swipe"}])
    write_table(tmp_path / "attacks.csv", [{"id": "swipe", "cost": 0, "damage": 20}])
    (tmp_path / "items.csv").write_text("id,kind\n", encoding="utf-8")
    games = simulate.run("catquest", games=200_000, strategies="brawler", rules=tmp_path, seed=1, jobs=1).games
    assert set(games.outcome) == {"win"}
    assert (games.winner == 0).mean() == chance(starter_wins, len(games))
    assert games.turns.mean() == pytest.approx(turns, abs=ERRORS * games.turns.sem())
