import tomllib
from pathlib import Path

import pytest

import simulate
from tests.kit.small_games import small_game

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("plain_python")]


@pytest.fixture
def first_wins(cli):
    """Whoever is rolled to start takes the only point."""
    setup = "g.next_seat = g.roll(0, g.players) - 1"
    return small_game("table.points[seat] += g.turn == 1", setup, "return g.turn >= 3", players=3)


def test_win_rates_are_given_in_turn_order(cli, first_wins):
    assert simulate.run(first_wins, games=300).win_rates(by="turn_position").win_rate.tolist() == [1, 0, 0]
    assert "osition 0" in cli("run", first_wins, "-n", 300).out
    assert "turn positions are least even" in cli("sweep", first_wins, "-n", 300, "--vary", "zero=0,1").out


def test_the_starter_gate_pins_the_first_player_s_edge(cli, first_wins):
    assert cli("check", "--init", first_wins, "-n", 100).status == 0
    checks = {check["name"]: check for check in tomllib.loads(Path("small-balance.toml").read_text())["check"]}
    assert checks["turn position 0 stays ahead, as it is today"]["by"] == "turn_position"


@pytest.mark.parametrize("out", [0, 1, 2])
def test_the_lead_is_followed_whoever_is_out(cli, out):
    """After the opening round the two who are left take the lead by turns, a round each."""
    turn = f"""\
rounds = (g.turn - 2) // 2
if seat != {out} and g.turn > 3 and (seat == max(s for s in range(3) if s != {out})) == (rounds % 2 == 0):
    table.points[seat] = g.turn
if g.turn >= 3 and g.next_seat == {out}:
    g.next_seat = (g.next_seat + 1) % 3"""
    played = simulate.run(small_game(turn, finished="return g.turn >= 23", players=3), games=1)
    assert played.games.lead_changes[0] == pytest.approx(9, abs=1)
