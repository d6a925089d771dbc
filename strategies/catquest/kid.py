"""A child with a handful of cards."""

from typing import Any

from simulate.games import catquest
from simulate.games.catquest import Move, Param, View, has, members

from . import random
from ._tactics import attack_or_pass, support_options

bot = catquest.strategy(
    "kid",
    "Makes a random legal move, attacking an enemy four times in five, and never harms its own cats.",
    base=random.bot,
    eagerness=Param(0.8, 0.0, 1.0, "how often it attacks an enemy when it can"),
)
bot.ignores_value = True


def kindly_options(view: View) -> int:
    """The attacks of its back cats that would do a friend only good."""
    found = 0
    for option in members(support_options(view)):
        found |= view.attack_of(option).is_kindly << option
    return found


@bot.decides
def pick_move(view: View, params: Any) -> int:
    others = view.options.bits[0] & ~(1 << Move.ATTACK) & ~((kindly_options(view) == 0) << Move.SUPPORT)
    if others == 0 or (Move.ATTACK in view.options and view.random() < params.eagerness):
        return attack_or_pass(view)
    return any_of(view, others)


@bot.decides
def pick_support(view: View) -> int:
    return any_of(view, kindly_options(view) & view.options.bits[0] or view.options.bits[0])


def any_of(view: View, options: int) -> int:
    while True:
        option = view.random_option()
        if has(options, option):
            return option
