"""Someone at their third game."""

from typing import Any

from simulate.games import quacks
from simulate.games.quacks import Chip, Param, Phase, Spend, View, chance_to_explode, dearest

bot = quacks.strategy(
    "casual",
    "Remembers its bag badly, so it misjudges the risk, and buys on a whim.",
    nerve=Param(0.3, 0.0, 1.0, "the highest chance of exploding, as it judges it, at which it still draws"),
    blur=Param(0.25, 0.0, 1.0, "how far its judgement of that chance can be off, either way"),
    whim=Param(0.6, 0.0, 1.0, "how often it buys any chip rather than the dearest"),
)
bot.ignores_value = True


@bot.decides
def keep_drawing(view: View, params: Any) -> bool:
    risk = chance_to_explode(view.me)
    if view.me.pot.is_rescued:
        return risk == 0
    return risk == 0 or bool(risk + params.blur * (2 * view.random() - 1) <= params.nerve)


@bot.decides
def use_flask(view: View) -> bool:
    return view.chip in (Chip.WHITE_2, Chip.WHITE_3) and chance_to_explode(view.me) > 0


@bot.decides
def buy(view: View, params: Any) -> int:
    chip = view.random_option() if view.random() < params.whim else Chip.NONE
    return chip or dearest(view)


@bot.decides
def spend_rubies(view: View) -> int:
    if Spend.FLASK in view.options and view.random() < 0.5:
        return Spend.FLASK
    return view.options[-1]


@bot.decides
def call_witch(view: View) -> bool:
    """Whenever it happens to think of her, which is seldom while it is busy brewing."""
    return view.random() < (0.02 if view.table.phase == Phase.BREWING and not view.me.pot.exploded else 0.25)


@bot.decides
def pick_offer(view: View) -> int:
    return view.random_option() or view.options[-1]
