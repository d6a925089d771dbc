"""Someone who is here for the noise."""

from typing import Any

from simulate.engine.primitives import bit_count
from simulate.games import drunkquest
from simulate.games.drunkquest import NO_CARD, USE_HERO, Param, View

from ._limits import drinker

bot = drunkquest.strategy(
    "party",
    "Plays whatever it can on random targets, and likes its Hero.",
    base=drinker.tuned("reveller", "", fight_limit=15, drinks_per_fee=999, helps_winners=True),
    heroics=Param(0.5, 0.0, 1.0, "how often it uses its Hero when it can"),
)
bot.ignores_value = True


def any_card(view: View, first: int) -> int:
    """A random option from `first` on, or NO_CARD."""
    skipped = bit_count(view.options.bits[0] & (1 << first) - 1)
    count = len(view.options) - skipped
    return view.options[skipped + view.random_below(count)] if count else NO_CARD


@bot.decides
def use_slot(view: View, params: Any) -> int:
    return USE_HERO if USE_HERO in view.options and view.random() < params.heroics else any_card(view, USE_HERO + 1)


@bot.decides
def play_now(view: View) -> int:
    return any_card(view, NO_CARD + 1)


@bot.decides
def activate(view: View) -> int:
    return any_card(view, NO_CARD + 1) if view.table.mover == view.seat else NO_CARD


@bot.decides
def reply(view: View) -> int:
    return any_card(view, NO_CARD + 1) if view.table.chain[-1].seat != view.seat else NO_CARD


@bot.decides
def pick_player(view: View) -> int:
    """Anybody else."""
    while True:
        seat = view.random_option()
        if seat != view.seat:
            return seat


@bot.decides
def move_monster(view: View) -> int:
    return view.random_option()


@bot.decides
def pay_for_benefit(view: View) -> bool:
    return True
