"""Card play with a purpose. The bots that use it differ in its parameters."""

from typing import Any

from simulate.games import drunkquest
from simulate.games.drunkquest import (
    NO_CARD,
    NOBODY,
    USE_HERO,
    Card,
    Kind,
    Param,
    Stage,
    View,
    Window,
    beneficiary,
    drinks_after,
    highest_level,
    rivals,
    winner_if_held_by,
)

from ._limits import drinker, excess, limit

LEVEL, TREASURE, WIN = 10.0, 1.5, 100.0  # in drinks

schemer = drunkquest.strategy(
    "schemer",
    base=drinker,
    thrift=Param(0.3, 0.0, 9.0, "what sparing itself a drink within its limit is worth"),
    malice=Param(0.3, 0.0, 9.0, "how keen it is to harm the leader; even at 0, it opposes a winning attempt"),
    greed=Param(1.5, 0.0, 99.0, "what passing for a card is worth"),
    steals=Param(
        False, about="it moves monsters to itself at any time, rather than saving Moves for a winning attempt"
    ),
    trades=Param(False, about="it offers its least useful card whenever it holds several"),
)


def is_a_threat(view: View) -> bool:
    return view.fight.stage == Stage.MONSTER and winner_if_held_by(view, view.fight.holder) not in (view.seat, NOBODY)


def outcome_for(view: View, fights: bool, levels: int) -> int:
    """Of its own fight, or a Boss, that awards these levels: 1 if it wins the game, -1 if only a rival does."""
    rules, is_boss = view.rules, view.fight.stage == Stage.BOSS
    if is_boss and rules.wins_by_own_kill:
        return 0
    if fights and view.me.level + levels >= rules.win_level and (is_boss or beneficiary(view, view.seat) == view.seat):
        return 1
    return -int(is_boss and view.table.players[highest_level(view, rivals(view))].level + levels >= rules.win_level)


def worth_on_monster(view: View, params: Any, card: Card) -> float:
    """To this seat, of the card being played on the monster now."""
    fight = view.fight
    if fight.stage == Stage.NO_MONSTER:
        return 0.0
    more = drinks_after(view, card) - max(fight.drinks, 0)
    levels, treasures = max(card.levels, -fight.levels), max(card.treasures, -fight.treasures)
    if card.removes_monster:
        more, levels, treasures = -fight.drinks, -fight.levels, -fight.treasures
    if more | levels | treasures == 0:
        return 0.0
    if fight.stage == Stage.BOSS or fight.holder == view.seat:
        over = excess(view, params)
        will_fight = over + more <= 0
        award = (LEVEL * levels if fight.stage == Stage.MONSTER else 0.0) + TREASURE * treasures
        swing = (will_fight - (over <= 0)) * LEVEL
        swing += WIN * (
            outcome_for(view, will_fight, fight.levels + levels) - outcome_for(view, over <= 0, fight.levels)
        )
        if outcome_for(view, over <= 0, fight.levels) > 0:
            award = 0.0  # it needs no more
        return float((award if will_fight else 0.0) + swing - params.thrift * more + 0.5 * max(min(-more, over), 0))
    harm = 0.7 * more - LEVEL * levels - 0.5 * treasures
    if is_a_threat(view) or view.table.players[fight.holder].level + fight.levels + levels >= view.rules.win_level:
        return float(3 * (0.7 * more - LEVEL * levels))
    is_leader = (
        view.table.players[fight.holder].level >= view.table.players[highest_level(view, view.table.playing)].level
    )
    return float(params.malice * harm * (1.0 if is_leader else 0.3) * (0.4 if levels < 0 else 1.0))


def worth_on_players(params: Any, card: Card) -> float:
    return float(card.gift + (params.malice * card.harm if card.harm > 0 else -card.harm))


@schemer.decides
def use_slot(view: View, params: Any) -> int:
    """A full hand makes passing worthless. A Hero costs no card."""
    best, most = NO_CARD, (params.greed if view.me.hand_size < view.me.hand_limit else 0.0)
    for option in view.options:
        card = view.rules.cards[view.me.hero if option == USE_HERO else option]
        worth = worth_on_monster(view, params, card) + worth_on_players(params, card)
        worth -= card.worth / 4 if option != USE_HERO and view.me.hand_size < view.me.hand_limit else 0.0
        if option != NO_CARD and worth > most:
            best, most = option, worth
    return best


def would_take_it(view: View, params: Any) -> bool:
    is_mine = beneficiary(view, view.seat) == view.seat and view.fight.levels > 0
    return is_mine and view.fight.holder != view.seat and excess(view, params) <= 0


def wants_a_move(view: View, params: Any) -> bool:
    """As late as it can, so that the totals are known."""
    fight, window = view.fight, view.table.window
    if fight.is_locked and view.rules.lock_holds:
        return False
    if window == Window.AFTER_REVEAL or (window == Window.AFTER_SLOT and view.rules.instants_after_close):
        return False
    if fight.holder == view.seat:
        return excess(view, params) > 0 and winner_if_held_by(view, last_rival(view)) == NOBODY and not params.steals
    is_keen = params.steals or winner_if_held_by(view, view.seat) == view.seat or window == Window.OVER_LIMIT
    if would_take_it(view, params):
        return bool(is_keen or is_a_threat(view))
    return is_a_threat(view) and winner_if_held_by(view, last_rival(view)) == NOBODY


def last_rival(view: View) -> int:
    others = rivals(view) & ~(1 << view.fight.holder)
    return highest_level(view, others, -1) if others else view.seat


@schemer.decides
def move_monster(view: View, params: Any) -> int:
    seat = view.seat if would_take_it(view, params) else last_rival(view)
    return seat if seat in view.options else view.options[0]


@schemer.decides
def play_now(view: View, params: Any) -> int:
    cards, has_to_spare = view.rules.cards, view.table.window == Window.OVER_LIMIT
    for number in view.options:
        card = cards[number]
        if number == NO_CARD:
            continue
        if card.kind == Kind.PERMANENT:
            is_wanted = view.me.laid[card.slot] == NO_CARD or card.worth > cards[view.me.laid[card.slot]].worth
        elif card.moves:
            is_wanted = wants_a_move(view, params)
        elif card.stops:  # kept as a reply, unless a Lock holds
            is_wanted = view.rules.lock_holds and winner_if_held_by(view, view.fight.holder) == view.seat
            is_wanted &= not view.fight.is_locked
        else:
            worth = worth_on_players(params, card) + worth_on_monster(view, params, card)
            is_wanted = worth > (0.0 if has_to_spare else 1.0)
        if is_wanted:
            return number
    return NO_CARD


def stake_in_chain(view: View, params: Any) -> float:
    """What the chain's first card is worth to this seat, if it resolves."""
    play = view.table.chain[0]
    card = view.rules.cards[play.card]
    if card.moves and play.destination != NOBODY:
        now, then = winner_if_held_by(view, view.fight.holder), winner_if_held_by(view, play.destination)
        swing = WIN * (side_of(view, then) - side_of(view, now))
        owning = LEVEL * view.fight.levels if excess(view, params) <= 0 else -LEVEL / 2
        return float(swing + owning * ((play.destination == view.seat) - (view.fight.holder == view.seat)))
    return worth_on_monster(view, params, card) - (card.harm if play.chosen == view.seat else 0.0)


def side_of(view: View, winner: int) -> int:
    return 0 if winner == NOBODY else 1 if winner == view.seat else -1


@schemer.decides
def reply(view: View, params: Any) -> int:
    """Each card that stops the one before it turns the chain's outcome round."""
    chain, stake = view.table.chain, stake_in_chain(view, params)
    if chain[-1].seat == view.seat:
        return NO_CARD
    for place in range(1, len(chain)):
        stake *= -1.0 if view.rules.cards[chain[place].card].stops else 1.0
    is_bad = stake < -(2 * LEVEL if params.malice >= 1 and view.me.hand_size < view.me.hand_limit else LEVEL / 2)
    best, least = NO_CARD, 1e9
    for number in view.options:
        card = view.rules.cards[number]
        wants_copy = card.copies and view.card.moves and (is_bad or (params.steals and excess(view, params) <= 0))
        if (
            number != NO_CARD
            and ((card.stops and is_bad) or wants_copy)
            and card.worth + (card.kind == Kind.INTERRUPT) < least
        ):
            best, least = number, card.worth + (card.kind == Kind.INTERRUPT)
    return best


def is_a_bargain(view: View, params: Any, number: int) -> bool:
    """Drinks that it pays count only by its `thrift`."""
    card, drinks = view.rules.cards[number], 0
    for effect in card.effects:
        drinks += effect.cost_drinks
    worth = worth_on_players(params, card) + worth_on_monster(view, params, card) + (1 - params.thrift) * drinks
    return bool(worth > 1.0 and drinks <= limit(view, params, False) and view.me.hand_size < view.me.hand_limit)


@schemer.decides
def activate(view: View, params: Any) -> int:
    for number in view.options:
        if number != NO_CARD and view.table.mover == view.seat and is_a_bargain(view, params, number):
            return number
    return NO_CARD


@schemer.decides
def pay_for_benefit(view: View, params: Any) -> bool:
    return is_a_bargain(view, params, view.subject)


@schemer.decides
def offer_trade(view: View, params: Any) -> int:
    best, least = NO_CARD, 2.0
    for number in view.options:
        card = view.rules.cards[number]
        is_spare = card.kind == Kind.PERMANENT and view.me.laid[card.slot] != NO_CARD
        if number != NO_CARD and params.trades and (0.0 if is_spare else card.worth) < least:
            best, least = number, 0.0 if is_spare else card.worth
    return best if view.me.hand_size >= view.me.hand_limit else NO_CARD
