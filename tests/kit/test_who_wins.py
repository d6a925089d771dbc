"""Co-operative and solo games, teams, factions, scores, tie-breakers, endings and labels."""

from functools import cache

import numpy as np
import pytest

import simulate
from tests import ROOT
from tests.kit.small_games import small_game

GAMES = ROOT / "tests/own_games"


def covers(row, truth, key="win_rate"):
    """With the interval half as wide again, so that a seed seldom fails."""
    return abs(row[key] - truth) <= 0.75 * (row["high"] - row["low"])


@cache
def chance_to_save_all(saved=0, fires=0):
    return 0 if fires >= 8 else 1 if saved == 7 else sum(chance_to_save_all(saved + 1, fires + n) for n in range(4)) / 4


@pytest.mark.parametrize("players", [1, 3])
def test_a_team_or_a_solo_player_wins_as_often_as_the_dice_say(players):
    results = simulate.run(GAMES / "fires.py", players=players, games=40_000)
    summary = results.summary()
    assert covers(summary["team"], chance_to_save_all())
    assert results.win_rates("seat").win_rate.tolist() == [summary["team"]["win_rate"]] * players
    assert summary["outcomes"]["loss"] == 40_000 - summary["outcomes"]["win"]


def test_studies_and_the_gate_judge_a_solo_game_by_its_wins(cli):
    game = GAMES / "fires.py"
    assert simulate.exploit(game, players=1, only="reckless", budget=20_000, trials=20, games=4000).summary()[
        "has_edge"
    ]
    simulate.new_check(game, "gate.toml", players=1, games=4000)
    assert cli("check", "gate.toml", "--only", "the team wins as often as it did", "--set", "limit=10").status == 1


@pytest.mark.parametrize(("edge", "lone"), [(0, 1 / 2), (1, (21 + 5 / 2) / 36)])
def test_each_member_has_the_team_s_whole_win(edge, lone):
    results = simulate.run(GAMES / "one_against_three.py", games=40_000, set={"edge": edge})
    teams = results.win_rates("team").set_index("team")
    assert covers(teams.loc["lone"], lone)
    assert covers(teams.loc["pack"], 1 - lone)
    assert results.win_rates("seat").win_rate.tolist()[1:] == pytest.approx([teams.win_rate["pack"]] * 3)
    assert bool(results.report().findings) == bool(edge)


def chance_with_lead(lead):
    """Five d20s and this lead, against five d20s. A tie counts half."""
    odds = np.ones(1)
    for _ in range(10):
        odds = np.convolve(odds, np.full(20, 1 / 20))
    return odds[96 - lead :].sum() + odds[95 - lead] / 2


def test_factions_have_win_rates_and_a_table_of_match_ups():
    results = simulate.run(GAMES / "factions.py", games=60_000)
    pairs = {(row["name"], row["against"]): row for row in results.summary()["match_ups"]}
    assert covers(pairs["orcs", "dwarves"], chance_with_lead(20))
    assert covers(pairs["dwarves", "elves"], chance_with_lead(10))
    assert covers(results.win_rates("faction").set_index("faction").loc["orcs"], (1 + chance_with_lead(20)) / 3)
    assert results.report().findings[0].startswith("The faction orcs wins 62.")


def test_a_faction_is_fixed_by_the_line_up_and_replays(cli):
    bots = ["random:faction=orcs", "random:faction=Elves"]
    seats = simulate.run(GAMES / "factions.py", games=20, strategies=bots, out="fixed").seats
    assert set(zip(seats.strategy, seats.faction, strict=True)) == {(bots[0], "orcs"), (bots[1], "elves")}
    assert cli("replay", "fixed", 3).status == 0
    assert 'unknown faction "ork"' in cli("run", GAMES / "factions.py", "-s", "random:faction=ork").err


@pytest.mark.parametrize("how", ["", ", chosen=True"])
def test_dealt_or_chosen_factions_are_each_taken_once(cli, plain_python, how):
    file = small_game("pass", top='from enum import IntEnum\nRace = IntEnum("Race", "ELF ORC")')
    file.write_text(file.read_text().replace("SAY =", f"game.factions(Race{how})\nSAY ="))
    tables = simulate.run(file, games=20).seats.groupby("game").faction.agg(lambda pair: " ".join(pair.astype(str)))
    assert set(tables) == {"elf orc", "orc elf"}


def test_a_game_for_score_is_judged_by_its_mean_score(cli):
    game = ROOT / "experiments/own_games/kuhn.py"
    assert covers(simulate.run(game, games=100_000).win_rates("seat").iloc[0], -1 / 18, "mean_score")
    assert not simulate.exploit(game, budget=40_000, trials=20).summary()["has_edge"]
    # Against one who always calls with the Queen, it pays never to bluff.
    found = simulate.exploit(game, strategies="mixed:doubt=1", only="mixed", budget=80_000, trials=20)
    assert found.summary()["has_edge"]
    assert simulate.tournament(game, games=20_000, ladder=0).summary()["dominant"] == "mixed"
    simulate.new_check(game, "gate.toml", strategies="mixed", minutes=0.2)
    assert simulate.check("gate.toml").verdict == "pass"
    assert (
        simulate.check(
            "gate.toml", strategies="mixed:bluff=1,doubt=0", only="seat 0 stays behind, as it is today"
        ).verdict
        == "fail"
    )


def declared(lines, turn="pass", **more):
    file = small_game(turn, **more)
    file.write_text(file.read_text().replace("SAY =", f"{lines}\nSAY ="))
    return file


def test_tie_breakers_count_in_their_order(cli, plain_python):
    breaks = "@game.tie_break\ndef a(g, seat):\n    return seat % 2\n@game.tie_break\ndef b(g, seat):\n    return seat"
    seats = simulate.run(declared(breaks, score="return seat < 4", players=5), games=1).seats
    assert (seats["rank"].tolist(), seats.score.tolist()) == ([4, 2, 3, 1, 5], [1, 1, 1, 1, 0])


def test_a_named_ending_is_the_outcome(cli, plain_python):
    endings = 'GOAL, FLOOD = game.ending("goal"), game.ending("flood", nobody_wins=True)'
    results = simulate.run(declared(endings, "g.end(GOAL if g.roll(seat, 2) == 1 else FLOOD)\ng.end(GOAL)"), games=40)
    won = results.seats.groupby("game").won.any()
    assert set(zip(results.games.outcome, won, results.games.turns, strict=True)) == {
        ("goal", True, 1),
        ("flood", False, 1),
    }


def test_a_tally_may_be_a_label_a_flag_or_empty(cli, plain_python):
    top = 'from enum import IntEnum\nPlan = IntEnum("Plan", "RUSH TURTLE")\nclass Tally(kit.Record):\n    plan: Plan\n'
    top += "    is_bold: bool\n    when: kit.Maybe"
    turn = "if seat == 1:\n    g.tallies[1].plan, g.tallies[1].is_bold, g.tallies[1].when, g.tally.plan = 2, True, 0, 1"
    results = simulate.run(
        declared("game.tally(Tally)", turn, score="return seat", top=top, parts="tally=Tally, "), games=30
    )
    seats = results.seats[:2]
    assert (seats.plan.isna().tolist(), seats.when.isna().tolist()) == ([True, False], [True, False])
    assert (seats.is_bold.tolist(), set(results.games.plan), results.games.when.isna().all()) == (
        [False, True],
        {"rush"},
        True,
    )
    assert results.win_rates("plan")[["plan", "win_rate"]].values.tolist() == [["turtle", 1.0]]
    assert "Win rate by plan" in set(results.report().table("views").view)


HIDDEN = "game.teams(Side, hidden=True, know_each_other=[Side.SPY])"
KNOWN = "spy = game.strategy('spy')\n@spy.decides\ndef pick(view):\n"
KNOWN += "    return sum([view.team_of(seat) >= 0 for seat in range(4)])"


def test_hidden_teams_are_known_only_to_those_who_may_know(cli, plain_python):
    setup, top = (
        "g.teams[0] = g.teams[1] = 1\ng.show_team(3, 2)",
        'from enum import IntEnum\nSide = IntEnum("Side", "LOYAL SPY", start=0)',
    )
    turn, end = "table.points[seat] = g.pick_number(seat, PICK, 0, 4)", "return g.turn == 4"
    file = declared(HIDDEN, turn, setup=setup, top=top, players=4, finished=end, end=KNOWN)
    assert simulate.run(file, games=1).seats.score.tolist() == [2, 2, 2, 1]


def test_one_player_needs_something_to_play_for(cli):
    assert "use @game.cooperative or game.played_for_score" in cli("run", small_game("pass", players=1)).err
