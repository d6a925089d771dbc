"""Quest for the Antidote. This module is all that a bot imports."""

from simulate.engine.host import NOBODY
from simulate.engine.params import Param
from simulate.engine.primitives import clear, members
from simulate.engine.records import Array, Record, Short, Stack
from simulate.engine.tabletop import has
from simulate.games.antidote.components import DECKS, INGREDIENTS, MEAN_ROLL, MOST_SPACES, NO_CARD, NOWHERE, STOP
from simulate.games.antidote.helpers import (
    burden,
    deck_price,
    distance,
    helps_now,
    nearest_to_winning,
    towards,
    usual_goal,
)
from simulate.games.antidote.kernel import KERNEL
from simulate.games.antidote.routes import tour_cost
from simulate.games.antidote.state import View
from simulate.games.antidote.vocabulary import Ground, Kind, Moment, Target, Variant, Verb
from simulate.games.definition import StrategyMaker

strategy = StrategyMaker(KERNEL)

__all__ = [
    "DECKS",
    "INGREDIENTS",
    "MEAN_ROLL",
    "MOST_SPACES",
    "NOBODY",
    "NOWHERE",
    "NO_CARD",
    "STOP",
    "Array",
    "Ground",
    "Kind",
    "Moment",
    "Param",
    "Record",
    "Short",
    "Stack",
    "Target",
    "Variant",
    "Verb",
    "View",
    "burden",
    "clear",
    "deck_price",
    "distance",
    "has",
    "helps_now",
    "members",
    "nearest_to_winning",
    "strategy",
    "tour_cost",
    "towards",
    "usual_goal",
]
