"""Cat Quest. This module is all that a bot imports."""

from simulate.engine.params import Param
from simulate.engine.primitives import clear, members
from simulate.engine.records import Array, Record
from simulate.engine.tabletop import has
from simulate.framework.definition import StrategyMaker
from simulate.games.catquest.kernel.bot_helpers import any_option, first_card, most_wounded, punch, threat, weakest
from simulate.games.catquest.kernel.components import CATS, COLUMNS, NO_CARD, NO_CAT, PLACES_PER_CAT, RAINBOW, TEAM_SIZE
from simulate.games.catquest.kernel.interface import KERNEL
from simulate.games.catquest.kernel.state import Cat, View
from simulate.games.catquest.kernel.vocabulary import Kind, Move, Stat, Status

strategy = StrategyMaker(KERNEL)

__all__ = [
    "CATS",
    "COLUMNS",
    "NO_CARD",
    "NO_CAT",
    "PLACES_PER_CAT",
    "RAINBOW",
    "TEAM_SIZE",
    "Array",
    "Cat",
    "Kind",
    "Move",
    "Param",
    "Record",
    "Stat",
    "Status",
    "View",
    "any_option",
    "clear",
    "first_card",
    "has",
    "members",
    "most_wounded",
    "punch",
    "strategy",
    "threat",
    "weakest",
]
