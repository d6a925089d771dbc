from collections import Counter

import pytest

from simulate import GameError
from simulate.engine.bots.strategy import Contestant
from simulate.engine.bots.treatments import ItemOption, Treatment
from simulate.engine.jit.units import Build
from simulate.engine.run.match import Match, Plan
from simulate.engine.run.worker import Worker
from tests.engine import toy

DEFAULTS = toy.strategy("defaults")
RANDOM = toy.strategy("random")
RANDOM.decides_the_rest(lambda view: view.random_option())


def guesses(*entries, games=1, compiled=False):
    match = Match(Plan(toy.ToyRules(), entries, len(entries), fixed_seats=True), Build(compiled=compiled))
    worker = Worker(match, games)
    worker.play(0, games)
    return worker.cells()["seats"][1 + match.tables["seats"].place_of("score")].reshape(games, -1).tolist()


def entry(bot, **limits):
    item_options = {
        how: tuple(ItemOption(toy.Ask.GUESS, int(number)) for number in numbers) for how, numbers in limits.items()
    }
    return Contestant(bot.name, bot, {}, treatment=Treatment(**item_options))


def test_a_ban_or_a_forced_pick_binds_one_seat_only():
    seats = entry(DEFAULTS), entry(DEFAULTS, forbid=("1023",)), entry(DEFAULTS, force=("64", "3"))
    assert guesses(*seats) == [[1023, 200, 64]]


def test_a_ban_gives_way_when_it_would_leave_no_option():
    assert guesses(entry(DEFAULTS, forbid=("3", "64", "1023", "200")), entry(DEFAULTS)) == [[200, 1023]]


def test_a_bot_that_insists_on_what_it_is_forbidden_gets_the_first_option():
    stubborn = toy.strategy("stubborn")
    stubborn.decides_the_rest(lambda view: 200)
    assert guesses(entry(stubborn, forbid=(200,)), entry(stubborn)) == [[3, 200]]


def test_options_beyond_one_word_are_picked_evenly_and_alike_when_compiled():
    seats = entry(RANDOM), entry(RANDOM, forbid=("64",))
    games = guesses(*seats, games=4000, compiled=True)
    assert games[:50] == guesses(*seats, games=50)
    for seat, numbers in enumerate([(3, 64, 200, 1023), (3, 200, 1023)]):
        assert Counter(game[seat] for game in games) == pytest.approx(
            dict.fromkeys(numbers, 4000 / len(numbers)), abs=120
        )


@pytest.mark.parametrize("answer", [65, -1, 1024, 2**70])
def test_an_option_that_was_not_offered_is_illegal(answer):
    bot = toy.strategy("cheat")
    bot.decides_the_rest(lambda view: answer)
    with pytest.raises(GameError, match=r"bot cheat, game 0, seat 1, decision guess: .* were 3, 64, 200, 1023"):
        guesses(entry(DEFAULTS), entry(bot))
