"""A fixed reference, which the C baseline plays too. Never improve it."""

from typing import Any

from simulate.games import quacks
from simulate.games.quacks import Param, View

bot = quacks.strategy(
    "threshold",
    "Stops at a white total, buys the dearest chips and never uses the flask: every decision's default.",
    white=Param(6, 1, 99, "it stops once its whites add up to this"),
)


@bot.decides
def keep_drawing(view: View, params: Any) -> bool:
    return bool(view.me.pot.white_total < params.white)
