"""Shows whether levelling dominates."""

from typing import Any

from simulate.games import catquest
from simulate.games.catquest import (
    CATS,
    COLUMNS,
    NO_CAT,
    RAINBOW,
    Move,
    Param,
    View,
    any_option,
    first_card,
    has,
    members,
    punch,
    threat,
)

from ._tactics import attack_or_pass, can_win_now

bot = catquest.strategy(
    "evolver",
    "Raises one front cat to its top level, timing each upgrade as a heal or a refill.",
    danger=Param(0.9, 0.0, 9.0, "it levels a cat whose HP is at most this many of the enemy's hardest blows"),
    looks=Param(12, 1, 99, "how many families it compares for each front place"),
)


def can_level(view: View, number: int) -> bool:
    card, upgrades = view.rules.cards[view.table.cats[number].card], view.gear(number).upgrades
    is_ready = view.rules.rainbow_from_any or card.level == view.rules.families[card.family].top_level
    return (card.level + 1 < RAINBOW and has(upgrades, card.level + 1)) or (is_ready and has(upgrades, RAINBOW))


def champion(view: View) -> int:
    """The front cat that has come furthest; before any has, the one that can go furthest."""
    best, most = NO_CAT, 0
    for number in members(view.friends & view.table.front):
        promise = 64 * view.rules.cards[view.table.cats[number].card].level + view.gear(number).upgrades
        if promise > most and can_level(view, number):
            best, most = number, promise
    return best


@bot.decides
def pick_move(view: View, params: Any) -> int:
    number = champion(view)
    if number != NO_CAT and not can_win_now(view):
        cat = view.table.cats[number]
        is_drained = punch(view, cat) < view.rules.cards[cat.card].best_damage
        if cat.hp <= params.danger * threat(view) or is_drained or Move.ATTACK not in view.options:
            return Move.LEVEL_UP
    return attack_or_pass(view)


@bot.decides
def pick_level_up(view: View) -> int:
    number = champion(view)
    if number == NO_CAT:
        return view.options[0]
    return number if number in view.options else CATS + number


@bot.decides
def draft_cat(view: View, params: Any) -> int:
    best, most = view.options[0], -1e30
    for _ in range(params.looks):
        family = any_option(view, 0, len(view.rules.families))
        worth = first_card(view, family).worth + (
            10.0 * view.rules.families[family].upgrades if view.subject < COLUMNS else 0.0
        )
        if worth > most:
            best, most = family, worth
    return best


@bot.decides
def bring_upgrade(view: View) -> bool:
    return True
