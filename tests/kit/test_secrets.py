"""`lookahead` is refused wherever it would gain from what its seat has not seen."""

import pytest

from tests.kit.small_games import place_of, small_game

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("plain_python")]

GUESS = "table.points[0 if g.confirm(0, SAY) == (COIN == 1) else 1] += 1"
DEAL = "for seat in range(2):\n    g.hands[seat].coin = g.roll(seat, 2)"


def with_hands(redeal):
    end = f"@game.defines\ndef redeal(g, seat):\n    {redeal}"
    turn = GUESS.replace("COIN", "g.hands[1].coin")
    return small_game(turn, DEAL, "return g.turn >= 1", parts="hand=Hand, ", end=end)


def run(cli, games=2):
    bots = ["-s", "lookahead:evidence=0,rollouts=24", "-s", "random"]
    return cli("run", "small.py", "-n", games, "--fixed-seats", *bots, "--json")


def assert_refused(cli, said):
    done = run(cli)
    assert done.status == 2
    assert said in done.err
    assert place_of("g.confirm(0, SAY)") in done.err


def test_a_sound_redeal_leaves_a_guess_to_chance(cli):
    with_hands("g.hands[1 - seat].coin = g.roll(1 - seat, 2)")
    rate = run(cli, 150).json["seats"][0]
    assert rate["low"] < 0.5 < rate["high"]


def test_a_field_that_redeal_forgets(cli):
    with_hands("pass")
    assert_refused(cli, "would know hands.coin")


def test_a_redeal_that_changes_the_seat_s_own_hand(cli):
    with_hands("g.hands[seat].coin = g.roll(seat, 2)")
    assert_refused(cli, "redeal changes hands[seat].coin")


def test_a_roll_that_waits_in_a_local_variable(cli):
    small_game("coin = g.roll(1, 2)\n" + GUESS.replace("COIN", "coin"))
    assert_refused(cli, "the local variable coin")


def test_a_choice_before_sealed_answers_are_shown(cli):
    turn = "picks = g.choose_at_once(PICK, both)\n" + GUESS.replace("COIN", "picks[1]")
    small_game(turn, top="def both(g, seat):\n    return 0b11")
    assert_refused(cli, "the answers of choose_at_once")


def test_a_roll_that_is_shown_as_the_subject_is_no_secret(cli):
    small_game("coin = g.roll(1, 2)\ntable.points[0 if g.confirm(0, SAY, coin) == (coin == 1) else 1] += 1")
    assert run(cli, 10).json["seats"][0]["win_rate"] == 1


@pytest.mark.parametrize("last", [30, 250])
def test_a_secret_from_the_setup_that_counts_only_in_the_last_turn(cli, last):
    early = f"if g.turn < {last}:\n    table.spare.worth += g.roll(seat, 6) + g.roll(seat, 6) + g.choose(seat, PICK, 3)"
    turn = f"{early}\nelse:\n    " + GUESS.replace("COIN", "g.hands[1].coin")
    end = "@game.defines\ndef redeal(g, seat):\n    pass"
    small_game(turn, DEAL, f"return g.turn >= {last}", parts="hand=Hand, ", end=end)
    assert "would know hands.coin" in run(cli).err


def test_a_redeal_that_only_shuffles_the_secret(cli):
    top = "class Secret(kit.Record):\n    first: int\n    second: int"
    setup = "g.secret.first, g.secret.second = g.roll(1, 6), g.roll(1, 6)"
    swap = "if g.roll(seat, 2) == 1:\n        g.secret.first, g.secret.second = g.secret.second, g.secret.first"
    turn = GUESS.replace("COIN == 1", "g.secret.first + g.secret.second > 6")
    small_game(turn, setup, top=top, parts="secret=Secret, ", end=f"@game.defines\ndef redeal(g, seat):\n    {swap}")
    assert_refused(cli, "would know secret")
