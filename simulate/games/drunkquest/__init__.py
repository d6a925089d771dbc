"""DrunkQuest. This module is all that a bot imports."""

from simulate.engine.params import Param
from simulate.engine.primitives import clear, members
from simulate.engine.records import Array, Record
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import has
from simulate.framework.definition import StrategyMaker
from simulate.games.drunkquest.kernel.bot_helpers import (
    beneficiary,
    drinks_after,
    highest_level,
    own_share,
    rivals,
    winner_if_held_by,
)
from simulate.games.drunkquest.kernel.components import MOST_DRINKS, NO_CARD, USE_HERO, Card
from simulate.games.drunkquest.kernel.interface import KERNEL
from simulate.games.drunkquest.kernel.state import View
from simulate.games.drunkquest.kernel.vocabulary import Kind, Slot, Stage, Window

strategy = StrategyMaker(KERNEL)

__all__ = [
    "MOST_DRINKS",
    "NOBODY",
    "NO_CARD",
    "USE_HERO",
    "Array",
    "Card",
    "Kind",
    "Param",
    "Record",
    "Slot",
    "Stage",
    "View",
    "Window",
    "beneficiary",
    "clear",
    "drinks_after",
    "has",
    "highest_level",
    "members",
    "own_share",
    "rivals",
    "strategy",
    "winner_if_held_by",
]
