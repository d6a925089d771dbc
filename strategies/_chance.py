"""The `random` bot, which is the same in every game."""

from simulate.engine.bots.strategy import Strategy
from simulate.engine.view import View
from simulate.framework.definition import StrategyMaker


def anything(view: View) -> int:
    return view.random_option()


def random_bot(strategy: StrategyMaker) -> Strategy:
    bot = strategy("random", "Picks any legal option, each as likely as the next.")
    bot.decides_the_rest(anything)
    bot.ignores_value = True
    return bot
