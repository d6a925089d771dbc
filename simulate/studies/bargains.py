"""What is too cheap: a piece that the best reply gains by taking at every chance."""

from dataclasses import replace

from simulate.analysis.ratios import Pair
from simulate.engine.bots.strategy import Contestant
from simulate.framework.reporting.items import FAVOURED
from simulate.planning.items import items_of
from simulate.planning.plans import configured
from simulate.playing.challenges import Challenge
from simulate.studies.best_reply import FreshGames

FEWEST_GAMES = 200


def bargains(challenge: Challenge, bot: Contestant, fresh: FreshGames, budget: float) -> dict[str, Pair]:
    """By title, for each piece on offer under these rules: the bot never taking it, and always. A table that has found
    the same bargain hides it from the edge, but not from this."""
    settings = configured(challenge.plan).settings
    offered = [
        item
        for item in items_of(challenge.plan)
        if item.method == FAVOURED and not item.untested and item.is_in_play(settings)
    ]
    found, games = {}, fresh.take(max(budget / 2 / max(len(offered), 1), FEWEST_GAMES))
    for item in offered:
        challenge.runner.say(f"taking {item.title} at every chance")
        never, always = replace(bot, treatment=item.without_it), replace(bot, treatment=item.with_it)
        found[item.title] = challenge.gain(never, always, games)
    return found
