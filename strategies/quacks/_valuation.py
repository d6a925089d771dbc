"""What chips, coins, rubies and spaces are worth in points, worked out each round from the loaded rules and books."""

from typing import Annotated, Any

from simulate.engine.primitives import bytes_below
from simulate.engine.records import Word
from simulate.games.quacks import (
    COLOURS,
    HIGHEST_PRICE,
    Array,
    Chip,
    Colour,
    Outlook,
    Phase,
    Record,
    Reward,
    View,
    chips_in,
    clear,
    colour_of,
    members,
    scoring_rats,
    value_of,
)

from ._books import COLLECTION, BookWorths, ask_about_chips, ask_books, synergy

SLOPE_SPAN = 8  # spaces either side over which the track's steps are averaged
OVERSHOOT = 0.3  # an average brew ends about this far over the white limit
USUAL_RATS = 1.5
USUAL_ESSENCE = 5
ESSENCE_USED = 0.5  # a point of essence budget is worth this many spaces
PENNY = 2.0
SPARE_COINS = 3  # baskets are priced this far beyond need, since the pot may still grow
GROWTH = 1.2  # the spaces by which a pot's reach grows in a round


class Worths(Record):
    """A bot's memory. The outlook's worths are those of gaining something now."""

    valid_for: int
    available: Word  # these two are as they were when it appraised
    bonus_coins: Word
    priced_up_to: int  # coins, in `basket`
    outlook: Outlook
    basket: Annotated[Array[float], HIGHEST_PRICE + 1]  # the best purchase, by coins
    books: BookWorths


def appraise(view: View, params: Any, worths: Worths) -> Outlook:
    """Once for the fortune card and once for the rest of the round."""
    before_brewing = view.table.phase == Phase.CARD
    moment = 2 * view.table.round - before_brewing
    if worths.valid_for != moment:
        worths.valid_for = moment
        appraise_afresh(view, params, worths, view.rounds_left + before_brewing)
    return worths.outlook


def appraise_afresh(view: View, params: Any, worths: Worths, rounds: int) -> None:
    outlook = worths.outlook
    describe_bag(view, outlook, rounds)
    price_the_future(view, params, outlook, (rounds - 1) / 2)
    price_essence(view, outlook)
    price_chips(view, params, outlook, worths.books)
    price_the_present(view, params, outlook)
    worths.available, worths.bonus_coins, worths.priced_up_to = view.table.available, view.me.pot.bonus_coins, -1


def presence(limit: int, white_count: int, white_value: int) -> float:
    """A coloured chip is drawn if it comes before the white that ends the brew."""
    return min(0.95, (limit + OVERSHOOT) / max(white_value, 1) * max(white_count, 1) / (white_count + 1))


def describe_bag(view: View, outlook: Outlook, rounds: int) -> None:
    clear(outlook)
    me, players = view.me, view.table.players
    for chip in members(~bytes_below(me.owned, 1)):
        outlook.add(chip, me.owned[chip])
    outlook.rounds, outlook.players, outlook.white_limit = rounds, len(players), view.rules.white_limit
    outlook.left_blacks, outlook.right_blacks = (
        players[me.left].owned[Chip.BLACK_1],
        players[me.right].owned[Chip.BLACK_1],
    )
    outlook.presence = presence(outlook.white_limit, outlook.count[Colour.WHITE], outlook.value[Colour.WHITE])
    outlook.rats, outlook.rubies = (me.rats + USUAL_RATS) / 2, me.rubies
    outlook.start = me.droplet + me.rats + GROWTH * rounds / 2


def price_the_future(view: View, params: Any, outlook: Outlook, rounds_after: float) -> None:
    """Worths in a round that has `rounds_after` more to follow it."""
    rules = view.rules
    reach = min(int(outlook.start + outlook.presence * outlook.total_value) + 1, rules.last_space)
    first, last = max(reach - SLOPE_SPAN, 0), min(reach + SLOPE_SPAN, rules.last_space)
    low, high, rubies = rules.track[first], rules.track[last], 0
    for space in range(first, last):
        rubies += rules.track[space].ruby
    outlook.ruby_share = rubies / (last - first)
    midway = rules.track[min(int(outlook.midway), rules.last_space)]
    outlook.coins_per_space, outlook.points_per_space = midway.coins / outlook.midway, midway.points / outlook.midway
    outlook.coin = max(params.coin * rounds_after, 1 / rules.coins_per_point)
    outlook.space = max(high.points - low.points + outlook.coin * (high.coins - low.coins), 0.0) / (last - first)
    outlook.explosion = min(rules.track[reach].points, outlook.coin * rules.track[reach].coins)
    for chip in members(rules.chips_in_box):
        outlook.chip_worth[chip] = outlook.presence * (value_of(chip) + 0.5) * outlook.space * max(rounds_after, 0)
    price_droplet(view, params, outlook, max(rounds_after, 0))


def price_droplet(view: View, params: Any, outlook: Outlook, rounds: float) -> None:
    outlook.droplet = params.droplet * outlook.space * rounds
    outlook.ruby = params.ruby * max(outlook.droplet / view.rules.droplet_price, 1 / view.rules.rubies_per_point)
    outlook.flask, outlook.penny = params.flask * outlook.space, PENNY + params.patience * rounds
    outlook.spent_essence = ESSENCE_USED * outlook.space
    total = 0.0
    for face in view.rules.die:
        total += outlook.worth(face)
    outlook.roll = total / len(view.rules.die)


def chart_worth(view: View, outlook: Outlook, patient: int, space: int) -> float:
    """Of ending a round on this essence space, the budget for the next round included."""
    chart = view.rules.charts[patient]
    return outlook.worth(chart.rewards[space - 1]) + space * budget_worth(view, outlook, patient)


def budget_worth(view: View, outlook: Outlook, patient: int) -> float:
    """Of a point of essence to spend. A patient who sells rewards is judged by those and their price."""
    chart = view.rules.charts[patient]
    effect = view.rules.effects[chart.effect]
    if not effect.rewards:
        return outlook.spent_essence if chart.spends_essence else 0.0
    total = 0.0
    for reward in effect.rewards:
        total += outlook.worth(reward)
    return total / len(effect.rewards) / effect.hooks[0].amounts[0]


def price_essence(view: View, outlook: Outlook) -> None:
    if view.me.patient >= 0:
        spaces = len(view.rules.charts[view.me.patient].rewards)
        low, high = USUAL_ESSENCE - 2, min(USUAL_ESSENCE + 3, spaces)
        rise = chart_worth(view, outlook, view.me.patient, high) - chart_worth(view, outlook, view.me.patient, low)
        outlook.essence = max(rise / (high - low), 0.0) + 1 / max(outlook.rounds, 1)  # and a point in the last round


def price_chips(view: View, params: Any, outlook: Outlook, books: BookWorths) -> None:
    """A chip is worth its own spaces, and what all the books together make of a bag that has it."""
    without = ask_books(view, outlook, books)
    coloured = outlook.chips - outlook.count[Colour.WHITE]
    outlook.effect = max(without, 0.0) / max(outlook.presence * coloured, 1.0)
    without = ask_books(view, outlook, books) if outlook.count[Colour.LOCOWEED] else without  # it copies that average
    chips = view.rules.chips_in_box & view.table.unlocked if outlook.rounds else 0
    ask_about_chips(view, outlook, books, chips)
    for colour in range(Colour.ORANGE, COLOURS):
        is_starting = chips & chips_in(colour) != 0 and outlook.count[colour] < COLLECTION <= outlook.rounds
        promise = synergy(view, outlook, books, colour, chips) if is_starting else 0.0
        books.promise[colour] = params.effects * (outlook.rounds - COLLECTION / 2) * promise
    # Only now, since the books read the old worths.
    for chip in members(view.rules.chips_in_box & ~chips):
        outlook.chip_worth[chip] = 0.0
    for chip in members(chips):
        effects = params.effects * (books.with_chip[chip] - without)
        if outlook.essence:  # a colour that the pot would have lacked adds some
            effects += outlook.presence * (1 - outlook.at_least(colour_of(chip), 1)) * outlook.essence
        own = outlook.rounds * (outlook.presence * value_of(chip) * outlook.space + effects)
        outlook.chip_worth[chip] = own + books.promise[colour_of(chip)]
    whites, white_value = outlook.count[Colour.WHITE], outlook.value[Colour.WHITE]
    coloured_worth = (outlook.total_value - white_value + outlook.rounds) * outlook.space + without / outlook.presence
    for chip in (Chip.WHITE_1, Chip.WHITE_2, Chip.WHITE_3):
        relieved = presence(outlook.white_limit, max(whites - 1, 0), white_value - value_of(chip))
        outlook.chip_worth[chip] = (outlook.presence - relieved) * coloured_worth * outlook.rounds


def price_the_present(view: View, params: Any, outlook: Outlook) -> None:
    price_droplet(view, params, outlook, outlook.rounds)
    if outlook.rounds:
        outlook.space *= 1 + 0.4 * (outlook.rounds - 1) / view.rules.rounds  # early coins buy more than later ones


def price_baskets(view: View, worths: Worths, most: int) -> None:
    """For up to so many coins."""
    basket, worth, table = worths.basket, worths.outlook.chip_worth, view.table
    clear(basket)
    for first in members(worths.available & table.affordable[most]):
        price, own = table.prices[first], worth[first]
        basket[price] = max(basket[price], own)
        partners = worths.available & (1 << first) - 1 & ~chips_in(colour_of(first))
        for second in members(partners & table.affordable[most - price if most < HIGHEST_PRICE else most]):
            both = min(price + table.prices[second], HIGHEST_PRICE)
            basket[both] = max(basket[both], own + worth[second])
    for coins in range(1, most + 1):
        basket[coins] = max(basket[coins], basket[coins - 1])
    worths.priced_up_to = most


def coins_worth(view: View, params: Any, worths: Worths, coins: int) -> float:
    if view.rounds_left == 0:
        return float(coins // view.rules.coins_per_point)
    coins = min(coins, HIGHEST_PRICE)
    if coins > worths.priced_up_to:
        price_baskets(view, worths, min(coins + SPARE_COINS, HIGHEST_PRICE))
    return float(params.greed * worths.basket[coins])


def ending_worths(view: View, params: Any, worths: Worths, position: int) -> tuple[float, float]:
    """Of a pot whose last chip lies there: safe, and exploded."""
    space = view.rules.track[position + 1]
    coins = coins_worth(view, params, worths, space.coins + worths.bonus_coins)
    ruby = worths.outlook.ruby if space.ruby else 0.0
    return space.points + coins + ruby, max(space.points, coins) + ruby


def offer_worth(view: View, outlook: Outlook, offer: Reward) -> float:
    has_brewed_its_last = view.rounds_left == 0 and view.table.phase > Phase.BREWING
    wasted_refill = max(offer.refills, 0) * outlook.flask if view.me.flask or has_brewed_its_last else 0
    return outlook.worth(offer) + offer.points_per_rat * scoring_rats(view.rules, view.me) - wasted_refill
