"""Seats that are out or protected, and picks among seats."""

import pytest

import simulate
from tests.kit.card_games import card_game, scores

pytestmark = pytest.mark.usefixtures("plain_python", "cli")

WHOM = 'WHOM = game.decision("whom", "Whom?", kit.Seat)'


@pytest.mark.parametrize(
    ("setup", "effects", "gold"),
    [
        ("g.knock_out(1)", "all gold 1; others gold 2; left gold 4; right gold 8; chosen gold 16", [1, 0, 31]),
        ("g.protect(2)", "others gold 2; chosen gold 16", [0, 18, 2]),
        ("g.protect(2)\ng.knock_out(1)", "chosen gold 16; gold 1", [1, 0, 0]),
        ("g.protect(2)\ng.knock_out(1)", "chosen gold 16 if=self.gold<5 else gold 1", [1, 0, 0]),
        ("g.protect(2)\ng.protect(2, False)\ng.knock_out(1)", "chosen gold 16", [0, 0, 16]),
        ("g.knock_out(1)\ng.knock_out(2)", "left gold 4; all gold 1", [1, 0, 0]),
        ("g.knock_out(1)\ng.bring_back(1)", "left gold 4", [0, 4, 0]),
    ],
)
def test_effects_pass_over_them(setup, effects, gold):
    assert scores(card_game(effects, setup=setup)) == gold


def test_a_seat_that_a_card_knocks_out_is_spared_the_rest_of_it_and_the_replay_says_so():
    top = '@game.effect\ndef kill(g, user, target):\n    "{target} is out."\n    g.knock_out(target)'
    game = card_game("chosen kill; chosen gold 1", setup="g.protect(2)\ng.protect(2)", top=top)
    told = str(simulate.replay(game, 0))
    assert scores(game) == [0, 0, 0]
    assert (told.count("Seat 1 (random) is out."), told.count("Seat 2 (random) is protected.")) == (1, 1)


@pytest.mark.parametrize(("asked", "gold"), [("is_out(1)", 1), ("is_out(2)", 0), ("is_protected(2)", 1)])
def test_a_bot_sees_them(asked, gold):
    bot = f"bot = game.strategy('bot')\n@bot.decides\ndef say(view):\n    return view.{asked}"
    steps = {"turn": "g.resources[0][GOLD] = g.confirm(0, SAY)", "setup": "g.knock_out(1)\ng.protect(2)"}
    assert scores(card_game(**steps, top='SAY = game.decision("say", "?")', end=bot))[0] == gold


def test_turns_pass_over_a_seat_that_is_out_and_each_game_starts_with_all_in():
    turn = "g.resources[seat][GOLD] += g.players_left()\nif g.turn == 1:\n    g.knock_out(1)"
    seats = simulate.run(card_game(turn=turn), games=2, set={"turns": 4}).seats
    assert seats.score.tolist() == [3 + 2, 0, 2 + 2] * 2


@pytest.mark.parametrize(("setup", "picked"), [("g.knock_out(1)", 2), ("g.knock_out(2)\ng.protect(1)", -1)])
def test_a_rival_is_picked_among_the_rest(setup, picked):
    game = card_game(turn="g.resources[0][GOLD] = g.pick_rival(0, WHOM)", setup=setup, top=WHOM)
    assert scores(game)[0] == picked


def test_a_seat_that_is_out_has_no_answer_when_all_choose_at_once():
    top = 'BID = game.decision("bid", "?", int)\ndef five(g, seat):\n    return 1 << 5'
    turn = "bids = g.choose_at_once(BID, five)\nfor each in range(3):\n    g.resources[each][GOLD] = bids[each]"
    assert scores(card_game(turn=turn, setup="g.knock_out(1)", top=top)) == [5, -1, 5]


def test_a_bot_that_leaves_out_a_pick_of_a_seat_favours_none():
    game = card_game(turn="g.resources[g.pick_rival(0, WHOM)][GOLD] = 1", top=WHOM, end="game.strategy('idle')")
    seats = simulate.run(game, games=400).seats
    assert seats.score[seats.seat == 1].mean() == pytest.approx(0.5, abs=0.1)
