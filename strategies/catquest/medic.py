"""Shows whether any move other than an attack is worth its turn."""

from typing import Any

from simulate.games import catquest
from simulate.games.catquest import (
    COLUMNS,
    NO_CARD,
    PLACES_PER_CAT,
    TEAM_SIZE,
    Kind,
    Move,
    Param,
    Record,
    View,
    any_option,
    first_card,
    has,
    members,
    punch,
    threat,
)

from ._tactics import attack_or_pass, can_win_now, support_options


class Errand(Record):
    """What it had in mind when it chose the kind of move."""

    cat: int
    item: int
    rested: int  # the cats that it has pulled back, each only once so that it never stalls


bot = catquest.strategy(
    "medic",
    "Armours up, eats, pulls wounded or drained cats back, heals from the back line, and revives.",
    memory=Errand,
    danger=Param(1.0, 0.0, 9.0, "it tends a cat whose HP is at most this many of the enemy's hardest blows"),
)


@bot.decides
def pick_move(view: View, params: Any, errand: Errand) -> int:
    if can_win_now(view):
        return Move.ATTACK
    for number in members(view.friends & view.table.front):
        errand.cat = number
        move = care_for(view, errand, view.table.cats[number].hp <= params.danger * threat(view))
        if move in view.options:
            return move
    for item in view.hand.supply:
        if view.rules.cards[item].needs_the_dead and Move.USE_ITEM in view.options:
            errand.item = item
            return Move.USE_ITEM
    return attack_or_pass(view)


def care_for(view: View, errand: Errand, is_in_danger: bool) -> int:
    """The move that this front cat needs, or -1."""
    cat, gear, cards = view.table.cats[errand.cat], view.gear(errand.cat), view.rules.cards
    behind = view.table.cats[view.table.lines[view.seat][cat.position + COLUMNS]]
    if is_in_danger and gear.items[Kind.FOOD] != NO_CARD and not cat.has_eaten and cat.hp < cat.max_hp:
        return Move.EAT
    is_drained = 2 * punch(view, cat) <= punch(view, behind)
    may_swap = not (has(view.table.stuck, cat.number) or has(view.table.stuck, behind.number) or behind.is_revived)
    if (is_in_danger or is_drained) and behind.hp > cat.hp and may_swap and not has(errand.rested, behind.number):
        errand.rested |= 1 << cat.number
        return Move.SWAP
    if is_in_danger and cat.hp < cat.max_hp and has_a_healer(view):
        return Move.SUPPORT
    for item in view.hand.supply:
        fits = cards[item].kind == Kind.ARMOR and gear.items[Kind.ARMOR] == NO_CARD and cards[item].cost <= cat.energy
        if fits and cat.hp == cat.max_hp:
            errand.item = item
            return Move.EQUIP
    return -1


def has_a_healer(view: View) -> bool:
    """One that heals at least what the enemy deals, at a price in energy: otherwise healing only delays."""
    for option in members(support_options(view)):
        attack = view.attack_of(option)
        if attack.heals >= threat(view) and attack.cost > 0:
            return True
    return False


@bot.decides
def pick_swap(view: View, params: Any, errand: Errand) -> int:
    cat = view.table.cats[errand.cat]
    other = view.table.lines[view.seat][(cat.position + COLUMNS) % TEAM_SIZE] % TEAM_SIZE
    option = min(cat.slot, other) * PLACES_PER_CAT + max(cat.slot, other)
    return option if option in view.options else view.options[0]


@bot.decides
def pick_item(view: View, params: Any, errand: Errand) -> int:
    return errand.item if errand.item in view.options else view.options[0]


def the_patient(view: View, errand: Errand) -> int:
    return errand.cat if errand.cat in view.options else view.options[0]


@bot.decides
def pick_eater(view: View, params: Any, errand: Errand) -> int:
    return the_patient(view, errand)


@bot.decides
def pick_bearer(view: View, params: Any, errand: Errand) -> int:
    return the_patient(view, errand)


@bot.decides
def pick_friend(view: View, params: Any, errand: Errand) -> int:
    return the_patient(view, errand)


@bot.decides
def draft_cat(view: View) -> int:
    """Sturdy cats, and a healer behind them."""
    best, most = view.options[0], -1e30
    for _ in range(4):
        family = any_option(view, 0, len(view.rules.families))
        card = first_card(view, family)
        worth = card.worth + card.hp + (4.0 * card.heals if view.subject >= COLUMNS else 0.0)
        if worth > most:
            best, most = family, worth
    return best


@bot.decides
def draft_item(view: View) -> int:
    best, most = NO_CARD, -1e30
    for _ in range(4):
        item = any_option(view, 1, view.rules.item_count)
        card = view.rules.cards[item]
        worth = card.worth * (0.3 if card.kind == Kind.WEAPON else 3.0 if card.kind == Kind.ARMOR else 1.0)
        if worth > most:
            best, most = item, worth
    return best
