"""Every decision but when to stop drawing, made by comparing worths. The thinking bots build on it."""

from typing import Any

from simulate.engine.primitives import highest_bit
from simulate.games import quacks
from simulate.games.quacks import (
    Chip,
    Colour,
    Outlook,
    Param,
    Spend,
    View,
    Waiting,
    chance_to_explode,
    chips_in,
    colour_of,
    is_white,
    members,
    scoring_space,
    value_of,
)

from ._valuation import Worths, appraise, coins_worth, ending_worths, offer_worth

judgement = quacks.strategy(
    "base",
    memory=Worths,
    coin=Param(0.2, 0.0, 1.0, "a coin's worth in points, per round still to come"),
    greed=Param(1.15, 0.0, 5.0, "how much it values what coins would buy, compared with points"),
    droplet=Param(1.0, 0.0, 5.0, "how much it values droplet moves"),
    ruby=Param(1.2, 0.0, 5.0, "how much it values rubies"),
    effects=Param(1.2, 0.0, 5.0, "how much it values chips' effects, as their books estimate them"),
    flask=Param(3.0, 0.0, 20.0, "a full flask's worth, in spaces"),
    patience=Param(1.3, 0.0, 5.0, "how many more points a witch must bring, per round still to come"),
    whim=Param(12.0, 0.0, 100.0, "by how many points a round its opinion of each patient varies between games"),
)


def flask_pays(view: View, params: Any, worths: Worths, hoard: float) -> bool:
    """When the room that it wins back is worth more than keeping the flask."""
    outlook = appraise(view, params, worths)
    if not is_white(view.chip) or chance_to_explode(view.me) == 0:
        return False
    gain = value_of(view.chip) * (outlook.relief - outlook.space)
    return view.rounds_left == 0 or bool(
        gain > hoard * min(params.flask * outlook.space, view.rules.flask_price * outlook.ruby)
    )


@judgement.decides
def use_flask(view: View, params: Any, worths: Worths) -> bool:
    return flask_pays(view, params, worths, 1.0)


def best_chip(view: View, worths: Worths, chips: int) -> int:
    best, worth = 0, -1.0
    for chip in members(chips):
        if worths.outlook.chip_worth[chip] + value_of(chip) / 100 > worth:
            best, worth = chip, worths.outlook.chip_worth[chip] + value_of(chip) / 100
    return best


@judgement.decides
def place_chip(view: View, params: Any, worths: Worths) -> int:
    appraise(view, params, worths)
    chips, pot = view.options.bits[0] & ~chips_in(Colour.WHITE), view.me.pot
    if view.me.hand and view.table.cause == view.rules.charts[view.me.patient].effect:
        # A hand keeps until the pot is at risk, so that its yellows can follow the big whites.
        if pot.chips and pot.chips[-1] in (Chip.WHITE_2, Chip.WHITE_3) and chips & chips_in(Colour.YELLOW):
            chips &= chips_in(Colour.YELLOW)
        elif view.me.bag and chance_to_explode(view.me) == 0:
            chips = 0
    return best_chip(view, worths, chips) or view.options[0]


@judgement.decides
def keep_chip(view: View, params: Any, worths: Worths) -> int:
    return place_chip(view, params, worths)


@judgement.decides
def gain_chip(view: View, params: Any, worths: Worths) -> int:
    appraise(view, params, worths)
    return best_chip(view, worths, view.options.bits[0]) or view.options[0]


@judgement.decides
def place_extra_chip(view: View, params: Any, worths: Worths) -> int:
    outlook = appraise(view, params, worths)
    best, worth = 0, -1.0
    for chip in view.options:
        landing = min(view.me.pot.position + value_of(chip), view.rules.last_space)
        safe, _ = ending_worths(view, params, worths, landing)
        gain = safe + value_of(chip) * outlook.space / 4 + (0.0 if is_white(chip) else outlook.effect)
        if gain > worth:
            best, worth = chip, gain
    return best


@judgement.decides
def brew_again(view: View, params: Any, worths: Worths) -> bool:
    """When a fresh pot is expected to get further than this one still can."""
    outlook, pot = appraise(view, params, worths), view.me.pot
    coloured = outlook.total_value - outlook.value[Colour.WHITE]
    placed = 0
    for chip in pot.chips:
        if not is_white(chip):
            placed += value_of(chip)
    whites_left = max(outlook.value[Colour.WHITE] - pot.white_total, 1)
    still_to_come = (coloured - placed) * 0.8 * max(pot.limit - pot.white_total, 0) / whites_left
    return pot.exploded or placed + still_to_come < outlook.presence * coloured


@judgement.decides
def waiting_red(view: View) -> int:
    """Back in the pot it returns to the bag, and may serve again: keeping it only delays its use."""
    return Waiting.PLACE if Waiting.PLACE in view.options else Waiting.KEEP


@judgement.decides
def take_points(view: View, params: Any, worths: Worths) -> bool:
    appraise(view, params, worths)
    return scoring_space(view).points >= coins_worth(
        view, params, worths, scoring_space(view).coins + view.me.pot.bonus_coins
    )


def best_purchase(view: View, worths: Worths, favourite: int, loyalty: float) -> int:
    """The better chip of the best affordable pair. Chips of the favourite colour count `loyalty` times."""
    chips, prices = view.options.bits[0] & ~(1 << Chip.NONE), view.table.prices
    best, best_worth, left = 0, 0.0, chips
    while left:  # the later colours first, since few of the rest can then be part of a better pair
        first = highest_bit(left)
        left ^= 1 << first
        own, partner = favoured(worths, first, favourite, loyalty), 0.0
        if view.chip == Chip.NONE and 2 * own >= best_worth:
            coins = min(view.me.coins - prices[first], len(view.table.affordable) - 1)
            for second in members(chips & view.table.affordable[coins] & ~chips_in(colour_of(first))):
                partner = max(partner, favoured(worths, second, favourite, loyalty))
        if own + partner >= best_worth and own >= partner and own > 0:
            best, best_worth = first, own + partner
    return best


def favoured(worths: Worths, chip: int, favourite: int, loyalty: float) -> float:
    return worths.outlook.chip_worth[chip] * (loyalty if colour_of(chip) == favourite else 1.0)


@judgement.decides
def buy(view: View, params: Any, worths: Worths) -> int:
    appraise(view, params, worths)
    return best_purchase(view, worths, Colour.WHITE, 1.0)


def next_glass_worth(view: View, worths: Worths) -> float:
    """The best average over the next few glasses, since a poor one may be the way to a rich one."""
    if not view.rules.test_tubes:
        return -1.0
    total, best = 0.0, -1.0
    for steps in range(1, min(len(view.rules.glasses) - view.me.tube, 1 + min(view.rounds_left, 2)) + 1):
        total += worths.outlook.worth(view.rules.glasses[view.me.tube + steps - 1])
        best = max(best, total / steps)
    return best


@judgement.decides
def use_tube(view: View, params: Any, worths: Worths) -> bool:
    return appraise(view, params, worths).droplet < next_glass_worth(view, worths)


@judgement.decides
def spend_rubies(view: View, params: Any, worths: Worths) -> int:
    """Whatever pays most per ruby, if that beats the point which rubies buy in the last round."""
    outlook, rules = appraise(view, params, worths), view.rules
    choice, rate = Spend.POINT if Spend.POINT in view.options else Spend.NOTHING, 1 / rules.rubies_per_point
    if view.rounds_left == 0 and choice == Spend.NOTHING:
        rate = 0.0
    droplet = max(outlook.droplet, next_glass_worth(view, worths)) / view.me.droplet_price
    if Spend.DROPLET in view.options and droplet > rate:
        choice, rate = Spend.DROPLET, droplet
    if Spend.FLASK in view.options and params.flask * outlook.space / view.me.flask_price > rate:
        choice = Spend.FLASK
    return choice


@judgement.decides
def pick_offer(view: View, params: Any, worths: Worths) -> int:
    outlook = appraise(view, params, worths)
    return best_offer(view, outlook, 1.0)


def best_offer(view: View, outlook: Outlook, sign: float) -> int:
    best, best_worth = -1, 0.0
    for index in view.options:
        worth = sign * offer_worth(view, outlook, view.me.offers[index])
        if best < 0 or worth > best_worth:
            best, best_worth = index, worth
    return best
