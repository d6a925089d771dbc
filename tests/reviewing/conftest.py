import simulate
from tests.charms import GAME

GAMES = 300_000


def holds(finding, truth):
    """Within four standard errors."""
    return abs(finding["effect"] - truth) <= finding["high"] - finding["low"]


def review(**options):
    return simulate.review(GAME, **{"games": GAMES, **options}).summary()


def problems(found):
    every = ((each["kind"], *each["items"]) for each in found["findings"])
    return [each for each in every if each[0] not in ("untested", "bots_disagree")]
