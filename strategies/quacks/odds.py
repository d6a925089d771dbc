"""A careful counter: the default bot."""

from typing import Any

from simulate.games import quacks
from simulate.games.quacks import Param, View, chance_to_explode, lead

from ._expansions import judgement

LATE = 2  # rounds left

bot = quacks.strategy(
    "odds",
    "Draws while the exact chance of exploding is at most `risk`, and dares more when it trails late. Uses the "
    "flask, and values chips by the books in play.",
    base=judgement,
    risk=Param(0.3, 0.0, 1.0, "the highest chance of exploding at which it still draws"),
    catch_up=Param(0.02, 0.0, 0.2, "added to the risk per point that it trails by, in the last three rounds"),
)


@bot.decides
def keep_drawing(view: View, params: Any) -> bool:
    if view.me.pot.position == view.rules.last_space or view.me.pot.is_rescued:
        return chance_to_explode(view.me) == 0  # the bowl pays too little for any risk, and a rescue cost a penny
    trailing = max(-lead(view), 0) if view.rounds_left <= LATE else 0
    return view.me.pot.is_shielded or bool(chance_to_explode(view.me) <= params.risk + params.catch_up * trailing)
