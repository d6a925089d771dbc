"""The Quacks of Quedlinburg. This module is all that a bot imports."""

from simulate.engine.params import Param
from simulate.engine.primitives import clear, members
from simulate.engine.records import Array, Record
from simulate.framework.definition import StrategyMaker
from simulate.games.quacks.definition import named
from simulate.games.quacks.kernel.bot_helpers import (
    book_worth,
    chance_to_explode,
    dearest,
    in_play,
    lead,
    price,
    scoring_space,
)
from simulate.games.quacks.kernel.chips import (
    CHIP_LIMIT,
    COLOURS,
    Chip,
    Colour,
    chip_of,
    chips_in,
    colour_of,
    is_white,
    value_of,
)
from simulate.games.quacks.kernel.components import GUEST, HIGHEST_PRICE, MOST_SPACES, Reward
from simulate.games.quacks.kernel.interface import KERNEL
from simulate.games.quacks.kernel.outlook import Outlook, binomial_tail
from simulate.games.quacks.kernel.players import scoring_rats
from simulate.games.quacks.kernel.state import Shown, View
from simulate.games.quacks.kernel.vocabulary import Metal, Patient, Phase, Spend, Waiting

strategy = StrategyMaker(KERNEL)

__all__ = [
    "CHIP_LIMIT",
    "COLOURS",
    "GUEST",
    "HIGHEST_PRICE",
    "MOST_SPACES",
    "Array",
    "Chip",
    "Colour",
    "Metal",
    "Outlook",
    "Param",
    "Patient",
    "Phase",
    "Record",
    "Reward",
    "Shown",
    "Spend",
    "View",
    "Waiting",
    "binomial_tail",
    "book_worth",
    "chance_to_explode",
    "chip_of",
    "chips_in",
    "clear",
    "colour_of",
    "dearest",
    "in_play",
    "is_white",
    "lead",
    "members",
    "named",
    "price",
    "scoring_rats",
    "scoring_space",
    "strategy",
    "value_of",
]
