"""Quest for the Antidote. This module is all that a bot imports."""

from simulate.engine.params import Param
from simulate.engine.primitives import clear, members
from simulate.engine.records import Array, Record, Short, Stack
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import has
from simulate.framework.definition import StrategyMaker
from simulate.games.antidote.kernel.bot_helpers import (
    burden,
    deck_price,
    distance,
    helps_now,
    nearest_to_winning,
    towards,
    usual_goal,
)
from simulate.games.antidote.kernel.components import DECKS, INGREDIENTS, MEAN_ROLL, MOST_SPACES, NO_CARD, NOWHERE, STOP
from simulate.games.antidote.kernel.interface import KERNEL
from simulate.games.antidote.kernel.routes import tour_cost
from simulate.games.antidote.kernel.state import View
from simulate.games.antidote.kernel.vocabulary import Ground, Kind, Moment, Target, Variant, Verb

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
