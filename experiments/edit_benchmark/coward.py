from typing import Any

from simulate.games import drunkquest
from simulate.games.drunkquest import Param, View

bot = drunkquest.strategy("coward", "Runs whenever it has laid one card.", base="chugger", card=Param(0, 0, 999))


@bot.decides
def fight(view: View, params: Any) -> bool:
    has_it = False
    for card in view.me.laid:
        has_it |= card == params.card
    return not has_it
