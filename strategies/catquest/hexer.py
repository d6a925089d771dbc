"""Shows what statuses are worth."""

from typing import Any

from simulate.games import catquest
from simulate.games.catquest import Cat, Param, Stat, Status, View, any_option, first_card, members, punch, threat

TICKING = 1 << Status.BURNING | 1 << Status.POISON

bot = catquest.strategy(
    "hexer",
    "Spreads burning and poison, and disables the hardest hitter.",
    spite=Param(1.2, 0.0, 9.0, "how much it values statuses, against plain damage"),
    looks=Param(4, 1, 99, "how many families it compares for each place"),
)


def gain(view: View, params: Any, option: int, enemy: Cat) -> float:
    """Damage counts most on a cat near death; ticking damage on one that will live to take it."""
    attack = view.attack_of(option)
    blow = max(attack.punch + view.cat_of(option).stats[Stat.DAMAGE_BONUS] - enemy.stats[Stat.REDUCE_DAMAGE], 0)
    blow *= attack.punch > 0
    if blow >= enemy.hp:
        return 1000.0 + enemy.hp - attack.cost
    besides = attack.harm - attack.punch
    if attack.inflicts and besides > 0:
        is_news = attack.inflicts & ~enemy.statuses & ~enemy.stats[Stat.IMMUNE] != 0
        fits = (
            min(besides, enemy.hp - blow)
            if attack.inflicts & TICKING
            else besides * (0.5 + (punch(view, enemy) >= threat(view)))
        )
        besides = params.spite * fits if is_news else 0.0
    is_doomed = (
        enemy.statuses & 1 << Status.BURNING != 0
        and enemy.hp <= view.rules.status_damage[Status.BURNING] * enemy.timers[Status.BURNING]
    )
    return float((blow + besides) * (0.2 if is_doomed else 1.0) - enemy.hp / 20)


def best_gain(view: View, params: Any, option: int) -> float:
    most = -1e9
    for number in members(view.enemies & view.table.front):
        enemy = view.table.cats[number]
        if not view.rules.same_column or enemy.position == view.cat_of(option).position:
            most = max(most, gain(view, params, option, enemy))
    return most


@bot.decides
def pick_attack(view: View, params: Any) -> int:
    best, most = view.options[0], -1e9
    for option in view.options:
        worth = best_gain(view, params, option)
        if worth > most:
            best, most = option, worth
    return best


@bot.decides
def pick_target(view: View, params: Any) -> int:
    best, most = view.options[0], -1e9
    for number in view.options:
        worth = gain(view, params, view.subject, view.table.cats[number])
        if worth > most:
            best, most = number, worth
    return best


@bot.decides
def draft_cat(view: View, params: Any) -> int:
    best, most = view.options[0], -1e30
    for _ in range(params.looks):
        family = any_option(view, 0, len(view.rules.families))
        card = first_card(view, family)
        worth = (
            card.worth
            + (150.0 if card.inflicts & TICKING != 0 else 0.0)
            + (100.0 if 0 < card.inflicts < 1 << Status.ENCHANTING else 0.0)
        )
        if worth > most:
            best, most = family, worth
    return best
