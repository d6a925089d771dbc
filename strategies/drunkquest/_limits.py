"""How much a bot will drink, and so when it fights, runs, asks for help and gives it."""

from typing import Any

from simulate.games import drunkquest
from simulate.games.drunkquest import MOST_DRINKS, NOBODY, Param, View, own_share, winner_if_held_by

drinker = drunkquest.strategy(
    "drinker",
    fight_limit=Param(12, 0, MOST_DRINKS, "the most drinks that it takes in one fight; 999 is no limit"),
    win_push=Param(10, 0, MOST_DRINKS, "how many more it takes for a fight that wins the game"),
    drinks_per_fee=Param(0, 0, MOST_DRINKS, "it helps for one Treasure per this many drinks; 0 is never"),
    helps_winners=Param(False, about="it drinks even in a fight that would win somebody else the game"),
)


def limit(view: View, params: Any, wins: bool) -> int:
    """A bot with no limit ignores its capacity too."""
    if params.fight_limit >= MOST_DRINKS:
        return MOST_DRINKS
    return int(min(params.fight_limit + (params.win_push if wins else 0), view.hand.capacity - view.me.drinks))


def excess(view: View, params: Any) -> int:
    """By how much fighting the monster itself would overstep its limit."""
    return own_share(view) - limit(view, params, winner_if_held_by(view, view.seat) == view.seat)


@drinker.decides
def fight(view: View, params: Any) -> bool:
    hands_over_the_win = winner_if_held_by(view, view.seat) not in (view.seat, NOBODY)
    return excess(view, params) <= 0 and (params.helps_winners or not hands_over_the_win)


@drinker.decides
def fight_boss(view: View, params: Any) -> bool:
    return excess(view, params) <= 0


@drinker.decides
def request_help(view: View, params: Any) -> int:
    """The customary half, or more if that is not enough."""
    over = excess(view, params)
    return min(max(over, view.fight.drinks // 2), view.fight.drinks - 1) if over > 0 else 0


@drinker.decides
def offer_share(view: View, params: Any) -> int:
    is_a_threat = winner_if_held_by(view, view.fight.holder) not in (view.seat, NOBODY)
    if is_a_threat and not params.helps_winners:
        return 0
    relief = view.me.relief if view.rules.helper_permanents else 0
    return int(
        min(view.fight.request, limit(view, params, False) + relief, params.drinks_per_fee * view.fight.treasures)
    )


@drinker.decides
def name_fee(view: View, params: Any) -> int:
    return int(min(-(-view.me.share // max(params.drinks_per_fee, 1)), view.fight.treasures))


@drinker.decides
def accept_help(view: View, params: Any) -> int:
    """The cheapest offer that is enough."""
    best, least, over = view.seat, 1 << 30, excess(view, params)
    for seat in view.options:
        offer = view.table.players[seat]
        if seat != view.seat and offer.share >= over and 1000 * offer.fee - offer.share < least:
            best, least = seat, 1000 * offer.fee - offer.share
    return best


@drinker.decides
def answer_trade(view: View) -> int:
    """Its least useful card, if the offer is better."""
    best, least = 0, view.card.worth
    for card in view.options:
        if card and view.rules.cards[card].worth < least:
            best, least = card, view.rules.cards[card].worth
    return best
