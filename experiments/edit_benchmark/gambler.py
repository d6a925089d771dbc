from simulate.games import drunkquest
from simulate.games.drunkquest import NO_CARD, USE_HERO, View

bot = drunkquest.strategy("gambler", "Uses its Hero on its own monster, and otherwise passes.", base="chugger")


@bot.decides
def use_slot(view: View) -> int:
    return USE_HERO if USE_HERO in view.options and view.fight.holder == view.seat else NO_CARD
