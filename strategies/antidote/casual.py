"""Someone at their first game."""

from typing import Any

from simulate.games import antidote
from simulate.games.antidote import NO_CARD, Moment, Param, View

from ._adventurer import adventurer

bot = antidote.strategy(
    "casual",
    "Goes for the nearest ingredient next, never retreats, and plays its cards when the whim takes it.",
    base=adventurer.tuned("wanderer", "", plans_ahead=False),
    whim=Param(0.01, 0.0, 1.0, "the chance that it plays a card in any one window"),
    alertness=Param(0.5, 0.0, 1.0, "the chance that it tries a card on a rival's winning arrival, or in reply to one"),
)
bot.ignores_value = True


@bot.decides
def play_card(view: View, params: Any) -> int:
    is_urgent = view.table.moment >= Moment.ARRIVAL and view.me.to_go > 0
    if view.random() >= (params.alertness if is_urgent else params.whim):
        return NO_CARD
    return view.options[1 + view.random_below(len(view.options) - 1)]


@bot.decides
def collect_unneeded(view: View) -> bool:
    return view.random() < 0.5


@bot.decides
def give(view: View) -> int:
    """What it does not need, to whoever does."""
    for gift in view.options:
        if (view.table.pawns[view.subject].recipe & ~view.hand.recipe) >> gift & 1:
            return gift
    return view.options[-1]
