"""What the scripted bots share. They differ in its parameters."""

from typing import Any

from simulate.games import antidote
from simulate.games.antidote import (
    MEAN_ROLL,
    NO_CARD,
    NOWHERE,
    Kind,
    Moment,
    Param,
    Target,
    Variant,
    Verb,
    View,
    has,
    helps_now,
    nearest_to_winning,
    towards,
)

from ._planning import Plan, best_detour, facts_of, replan, tick_off_step

NEVER, NO_DUELS = 11, 9999
DUEL_ODDS, DUEL_COST = 0.45, 3.75  # a challenger's chance, and its mean loss of breaths

adventurer = antidote.strategy(
    "adventurer",
    memory=Plan,
    plans_ahead=Param(True, about="it follows the cheapest tour, rather than going to the nearest ingredient"),
    loot_detour=Param(0, 0, 100, "the most steps that it adds to its tour for a Loot card"),
    chase_within=Param(0, 0, 100, "it goes after a carrier of what it needs who is this near"),
    duel_above=Param(
        20, 0, NO_DUELS, "it duels only with more breaths than this, cashable ones included; 9999 is never"
    ),
    retreat_from=Param(NEVER, 2, NEVER, "it retreats from a new monster of this level or more; 11 is never"),
    drop_above=Param(9999, 0, 9999, "with more breaths than this it stays to fight for a Drop"),
    meddle_within=Param(35, 0, 999, "it meddles once the leader has this few steps to go; 0 is never"),
    reserve=Param(4, -99, 99, "it keeps cards to cash unless it would still finish with this many breaths"),
    ambushes=Param(True, about="it saves a card that can stop a win for the winning arrival"),
)


@adventurer.decides
def step(view: View, params: Any, plan: Plan) -> int:
    is_due = (view.me.steps_taken == 0 and plan.is_restless) or view.me.space == plan.goal
    is_due |= view.hand.destination not in (NOWHERE, plan.goal)
    if is_due or was_moved_unasked(view, plan) or plan.facts != facts_of(view) or plan.news != view.table.news:
        replan(view, params, plan)
    view.orders.keeps_heading = not plan.is_restless and view.hand.destination == NOWHERE
    return follow_route(view, params, plan) if plan.route else towards(view, plan.goal)


@adventurer.decides
def pick_destination(view: View, params: Any) -> int:
    goal = best_detour(view, params)
    for option in view.options:
        if view.hand.destinations[option].space == goal:
            return option
    return view.options[0]


def was_moved_unasked(view: View, plan: Plan) -> bool:
    """By a card, or on from its goal: nobody is asked about a step that has one option, as at a dead end."""
    return view.me.came_from in (NOWHERE, plan.goal)


def follow_route(view: View, params: Any, plan: Plan) -> int:
    tick_off_step(view, plan)
    if plan.route[-1] != view.me.space:
        replan(view, params, plan)
    if len(plan.route) > 1:
        option = view.here.exits.find(plan.route[-2]) + 1
        if option in view.options:
            return option
        return towards(view, view.me.space)
    return towards(view, plan.goal)


@adventurer.decides
def keep_fighting(view: View, params: Any) -> bool:
    """After a retreat it plans afresh, and comes back to fight if that is still the cheapest way."""
    fight = view.table.fight
    stays_for_drop = view.card.drop != NO_CARD and view.me.breaths > params.drop_above
    return bool(fight.level < params.retreat_from or fight.was_known or stays_for_drop)


@adventurer.decides
def duel(view: View, params: Any) -> int:
    """For an ingredient that it needs; a bot that chases duels for anything. It risks all if it has no other way."""
    breaths = view.me.breaths + view.rules.cash_breaths * view.me.meddling_count
    for seat in view.options:
        needed = view.table.pawns[seat].held & view.wanted
        is_only_way = needed & view.table.taken != 0 and params.duel_above < NO_DUELS
        is_keen = needed != 0 or params.chase_within > 0 or has_spoils(view, params, seat)
        if seat != view.seat and (is_only_way or (is_keen and breaths > params.duel_above)):
            return seat
    return view.seat


def has_spoils(view: View, params: Any, seat: int) -> bool:
    """In `sour` (A28): a card that is worth a duel, or an ingredient of a leader whom it would meddle with."""
    if view.rules.variant != Variant.SOUR:
        return False
    rival = view.table.pawns[seat]
    for item in rival.items:
        if DUEL_ODDS * view.rules.cards[item.card].worth > DUEL_COST:
            return True
    is_ahead = seat == nearest_to_winning(view) and rival.to_go < min(view.me.to_go, params.meddle_within)
    return bool(is_ahead and rival.held & rival.recipe != 0)


@adventurer.decides
def play_card(view: View, params: Any) -> int:
    table = view.table
    if table.moment >= Moment.ARRIVAL:
        return answer_an_arrival(view, params) if table.moment == Moment.ARRIVAL else view.options[-1]
    if view.orders.within != params.meddle_within:
        choose_windows(view, params)
    if table.mover == view.seat:
        return card_for_itself(view) if has(view.orders.own_windows, table.moment) else NO_CARD
    is_watching = has(view.orders.rival_windows, table.moment)
    if is_watching and table.pawns[table.mover].to_go < params.meddle_within:
        return card_against_the_mover(view, params)
    return NO_CARD


def choose_windows(view: View, params: Any) -> None:
    """Each card has one window that suits it, and the bot need not be asked in any other."""
    orders = view.orders
    orders.own_windows, orders.rival_windows, orders.within = 0, 0, params.meddle_within
    for number in view.hand.meddling:
        attend_to(view, params, number)
    for item in view.me.items:
        attend_to(view, params, item.card)


def attend_to(view: View, params: Any, number: int) -> None:
    card = view.rules.cards[number]
    first = card.windows & -card.windows
    if card.harm == 0:
        view.orders.own_windows |= first
    elif not (card.stops_a_win and params.ambushes):
        view.orders.rival_windows |= first


def card_for_itself(view: View) -> int:
    for card in view.options:
        if card != NO_CARD and view.rules.cards[card].harm == 0 and helps_now(view, card, Moment.PLAY):
            return card
    return NO_CARD


def card_against_the_mover(view: View, params: Any) -> int:
    me, best, most = view.me, NO_CARD, 0.0
    if nearest_to_winning(view) != view.table.mover:
        return NO_CARD
    spare = me.breaths + view.rules.cash_breaths * (me.meddling_count - 1) - me.to_go / MEAN_ROLL
    for number in view.options:
        card = view.rules.cards[number]
        is_affordable = card.kind != Kind.MEDDLING or spare >= params.reserve
        if card.harm > most and is_affordable and not (card.stops_a_win and params.ambushes) and bites(view, number):
            best, most = number, card.harm
    return best


def bites(view: View, card: int) -> bool:
    """Whether the mover has what the card would take."""
    victim = view.table.pawns[view.table.mover]
    effect = view.rules.cards[card].effects[0]
    if effect.verb in (Verb.STEAL_CARD, Verb.DISCARD_CARD):
        return victim.meddling_count + len(victim.items) > 0
    if effect.verb in (Verb.LOSE_INGREDIENT, Verb.STEAL_INGREDIENT):
        return victim.held & (view.wanted if effect.verb == Verb.STEAL_INGREDIENT else -1) != 0
    return effect.verb != Verb.SWAP_PLACES or victim.to_go < view.me.to_go


def answer_an_arrival(view: View, params: Any) -> int:
    """Losing the game makes every card worthless, so it plays the hardest one that can stop the win."""
    rival, best, most = nearest_to_winning(view), NO_CARD, 0.0
    if rival < 0 or view.table.pawns[rival].to_go > 0 or params.meddle_within == 0:
        return NO_CARD
    for number in view.options:
        card = view.rules.cards[number]
        if card.harm > most and (card.stops_a_win or is_fatal(view, number, rival)):
            best, most = number, card.harm
    return best


def is_fatal(view: View, card: int, seat: int) -> bool:
    left = view.table.pawns[seat].breaths + view.rules.cash_breaths * view.table.pawns[seat].meddling_count
    for effect in view.rules.cards[card].effects:
        if effect.verb == Verb.BREATHS and effect.target != Target.SELF and has(effect.moments, Moment.PLAY):
            left += effect.amount
    return left <= 0
