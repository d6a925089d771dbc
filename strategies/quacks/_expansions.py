"""The thinking bots' decisions about witches, patients and essence. Importing it completes `judgement`."""

from typing import Any

from simulate.games.quacks import (
    GUEST,
    Chip,
    Colour,
    Metal,
    Outlook,
    Phase,
    Reward,
    View,
    chance_to_explode,
    colour_of,
    is_white,
    value_of,
)

from ._judgement import best_offer, judgement, next_glass_worth
from ._valuation import (
    PENNY,
    USUAL_ESSENCE,
    Worths,
    appraise,
    budget_worth,
    chart_worth,
    coins_worth,
    ending_worths,
    offer_worth,
)

__all__ = ["judgement"]

NEARLY_DONE = 0.2  # the chance of exploding from which a brew would soon stop anyway
POINTS_WAIT = 2.0  # plain points only grow by waiting, and early ones cost rats
LITTLE_WAIT = 0.2  # a bigger chip is worth less each round, and a flask is seldom full at an explosion
COUNTED_LATER = (Colour.PURPLE, Colour.BLACK, Colour.LOCOWEED)


@judgement.decides
def call_witch(view: View, params: Any, worths: Worths) -> bool:
    """When she brings more than the penny's points, by a margin that shrinks as the chances to do better run out."""
    first = view.me.offers[1]
    if (first.picks or first.room) and chance_to_explode(view.me) < NEARLY_DONE:
        return False
    outlook, best = appraise(view, params, worths), 0.0
    for offer in view.me.offers:
        best = max(best, witch_worth(view, params, worths, offer))
    if view.subject == GUEST:
        return best > 0
    wait = POINTS_WAIT if first.points else LITTLE_WAIT if first.gives_up or first.refills < 0 else 1.0
    return best > PENNY + (outlook.penny - PENNY) * wait


def witch_worth(view: View, params: Any, worths: Worths, offer: Reward) -> float:
    outlook, me = worths.outlook, view.me
    if offer.coins:
        return coins_worth(view, params, worths, me.coins + offer.coins) - coins_worth(view, params, worths, me.coins)
    if offer.picks:
        return offer.picks * mean_coloured_draw(view, outlook)
    if offer.droplets:
        return offer.droplets * max(outlook.droplet, next_glass_worth(view, worths))
    spared = 0.0
    if offer.spares:
        safe, exploded = ending_worths(view, params, worths, me.pot.position)
        spared = safe - exploded + outlook.roll / 3
    flask = min(outlook.flask, view.rules.flask_price * outlook.ruby) if view.rounds_left else 0.0  # rubies refill it
    return spared + outlook.worth(offer) + offer.refills * (flask - outlook.flask)


def mean_coloured_draw(view: View, outlook: Outlook) -> float:
    total = 0.0
    for chip in view.me.bag:
        if not is_white(chip):
            total += value_of(chip) * outlook.space + outlook.effect
    return total / max(len(view.me.bag), 1)


@judgement.decides
def return_chip(view: View, params: Any, worths: Worths) -> int:
    """A white once room is short. A coloured chip while there is room to draw it again, if nothing counts it later."""
    outlook, pot, risk = appraise(view, params, worths), view.me.pot, chance_to_explode(view.me)
    best, best_gain = view.options[0], 0.0
    for option in view.options:
        chip = pot.chips[option - 1] if option else Chip.NONE
        lost = value_of(chip) * outlook.space if option == len(pot.chips) else 0
        if is_white(chip):
            is_free = view.rules.effects[view.table.cause].source != view.rules.effects[view.table.card].source
            gain = (value_of(chip) * outlook.relief if risk > 0 or is_free else 0) - lost
        elif colour_of(chip) in COUNTED_LATER or view.table.phase != Phase.BREWING:
            gain = 0.0
        else:
            again = max(pot.limit - pot.white_total, 0) / max(outlook.value[Colour.WHITE] - pot.white_total + 1, 1)
            alone = pot.counts[colour_of(chip)] == 1
            gain = (
                again * (value_of(chip) * outlook.space + outlook.effect)
                - (1 - again if alone else 0.0) * outlook.essence
                - lost
            )
            if colour_of(chip) == Colour.YELLOW and pot.limit > view.table.white_limit:
                gain -= outlook.explosion
        if gain > best_gain:
            best, best_gain = option, gain
    return best


@judgement.decides
def pick_penny(view: View) -> int:
    """Gold is worth most, so it is the first to be taken back and the last to be given up."""
    giving_up = view.me.pennies >> view.options[0] & 1
    return view.options[0] if giving_up or Metal.GOLD not in view.options else Metal.GOLD


@judgement.decides
def pick_gift(view: View, params: Any, worths: Worths) -> int:
    return best_offer(view, appraise(view, params, worths), -1.0)


@judgement.decides
def pick_patient(view: View, params: Any, worths: Worths) -> int:
    """By what the usual essence spaces pay, with a whim on top, so that every patient gets played."""
    outlook, best, best_worth = appraise(view, params, worths), -1, 0.0
    for patient in view.options:
        worth = outlook.worth(view.rules.charts[patient].starts_with) / view.rules.rounds
        for space in range(USUAL_ESSENCE - 2, USUAL_ESSENCE + 3):
            worth += chart_worth(view, outlook, patient, space) / 5
        worth += params.whim * view.random()
        if best < 0 or worth > best_worth:
            best, best_worth = patient, worth
    return best


@judgement.decides
def pick_essence(view: View, params: Any, worths: Worths) -> int:
    outlook = appraise(view, params, worths)
    per_space = budget_worth(view, outlook, view.me.patient) if view.rounds_left else 1.0
    best, best_worth = 0, 0.0
    for space in view.options:
        worth = offer_worth(view, outlook, view.me.offers[space])
        worth += (0 if view.rules.lower_reward_keeps_marker else space) * per_space
        if worth >= best_worth:
            best, best_worth = space, worth
    return best
