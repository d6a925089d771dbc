"""Shows what one ingredient can do."""

from typing import Any

from simulate.games import quacks
from simulate.games.quacks import Colour, Param, View

from . import odds
from ._judgement import best_purchase
from ._valuation import Worths, appraise

INGREDIENTS = {colour.name.lower(): int(colour) for colour in Colour if colour != Colour.WHITE}

bot = quacks.strategy(
    "specialist",
    "Plays like `odds`, but builds its bag round one ingredient.",
    base=odds.bot,
    colour=Param("blue", about="the ingredient", choices=INGREDIENTS),
    loyalty=Param(3.0, 1.0, 100.0, "how many times their worth it thinks its own chips are"),
)


@bot.decides
def buy(view: View, params: Any, worths: Worths) -> int:
    appraise(view, params, worths)
    return best_purchase(view, worths, params.colour, params.loyalty)
