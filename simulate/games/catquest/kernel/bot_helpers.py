"""What bots ask of a view."""

from simulate.engine.primitives import inlined, kernel, members
from simulate.games.catquest.kernel.components import MOST_ATTACKS, Card
from simulate.games.catquest.kernel.state import Cat, View

NUMBER_BITS = 6
NUMBER = (1 << NUMBER_BITS) - 1


@inlined
def weakest(view: View, cats: int) -> int:
    """The one with the least HP, of a set of cats."""
    best = 1 << 62
    for number in members(cats):
        best = min(best, view.table.cats[number].hp << NUMBER_BITS | number)
    return best & NUMBER


@kernel
def most_wounded(view: View, cats: int) -> int:
    best = -1 << 62
    for number in members(cats):
        cat = view.table.cats[number]
        best = max(best, 2 * (cat.max_hp - cat.hp) + cat.is_in_front << NUMBER_BITS | number)
    return best & NUMBER


@kernel
def punch(view: View, cat: Cat) -> int:
    """The most damage that it can afford to deal, by what this seat knows of it."""
    cards, best = view.rules.cards, view.rules.cards[view.rules.fallback].damage
    for place in range(MOST_ATTACKS):
        attack = view.gear(cat.number).attacks[place] if cat.seat == view.seat else cards[cat.card].attacks.items[place]
        best = max(best, cards[attack].damage if cards[attack].cost <= cat.energy and not cards[attack].once else 0)
    for item in cat.shown:
        best = max(best, cards[item].best_damage if cards[cards[item].attack].cost <= cat.energy else 0)
    return best


@kernel
def threat(view: View) -> int:
    """The hardest blow that the enemy's front line can deal."""
    hardest = 0
    for number in members(view.enemies & view.table.front & ~view.table.stuck):
        hardest = max(hardest, punch(view, view.table.cats[number]))
    return hardest


@inlined
def first_card(view: View, family: int) -> Card:
    return view.rules.cards.items[view.rules.families.items[family].cards[1]]


@inlined
def any_option(view: View, first: int, count: int) -> int:
    """A random one among the `count` numbers from `first` on. Quick if most of those are options."""
    while True:
        option = first + view.random_below(count)
        if option in view.options:
            return option
