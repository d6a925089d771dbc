"""The bookkeeping of hands. Nothing here sets off an effect."""

from simulate.engine.ledger import Use, count_card
from simulate.engine.primitives import inlined, kernel
from simulate.engine.tabletop import draw_at_random
from simulate.games.antidote.components import PASSIVE, Effect
from simulate.games.antidote.routes import disturb
from simulate.games.antidote.state import Condition, Game, Pawn
from simulate.games.antidote.table_talk import tell
from simulate.games.antidote.vocabulary import Moment, Told, Variant, Verb

ALWAYS = (1 << 30) - 1


@inlined
def effect_of(game: Game, condition: Condition) -> Effect:
    return game.rules.cards[condition.card].effects[condition.place]


@kernel
def take_stock(game: Game, pawn: Pawn) -> None:
    """After any change to its cards or conditions: work out again what the hot paths look up."""
    hand = game.hands[pawn.index]
    hand.ready.clear()
    for card in hand.meddling:
        hand.ready.add(card)
    if game.rules.variant == Variant.FLIP_FLOP:
        pawn.face_up = hand.ready
    orders, had_boat = game.orders[pawn.index], pawn.has_boat
    pawn.meddling_count, pawn.listens, pawn.has_boat = len(hand.meddling), 0, False
    for item in pawn.items:
        held = game.rules.cards[item.card]
        pawn.listens |= held.moments | held.moments >> PASSIVE
        pawn.has_boat |= held.is_boat
        if pawn.alive and not item.is_resting:
            hand.ready.add(item.card)
    for condition in pawn.conditions:
        pawn.listens |= effect_of(game, condition).lingers
        pawn.has_boat |= effect_of(game, condition).verb == Verb.BOAT
    orders.own_windows = orders.rival_windows = orders.within = (hand.ready.words > 0) * ALWAYS
    for moment in range(Moment.ARRIVAL):
        game.watched_within[moment] |= orders.within
    if pawn.has_boat != had_boat:
        disturb(game, pawn)


@kernel
def count_use(game: Game, pawn: Pawn, card: int, use: int) -> None:
    count_card(game.host, game.ledger, pawn.index, card, use)


@kernel
def add_meddling(game: Game, pawn: Pawn, card: int) -> None:
    game.hands[pawn.index].meddling.append(card)
    count_use(game, pawn, card, Use.RECEIVED)
    tell(game, pawn, Told.GAIN_CARD, card)
    take_stock(game, pawn)


@kernel
def draw_meddling(game: Game, pawn: Pawn) -> None:
    if game.meddling:
        add_meddling(game, pawn, draw_at_random(game.meddling, game.host.luck))


@kernel
def remove_meddling(game: Game, pawn: Pawn, card: int) -> None:
    meddling = game.hands[pawn.index].meddling
    meddling.delete(meddling.find(card))
    take_stock(game, pawn)


@kernel
def find_item(pawn: Pawn, card: int) -> int:
    """Its place among the items, preferring a copy that is not resting; or -1."""
    found = -1
    for place in range(len(pawn.items)):
        if pawn.items[place].card == card and (found < 0 or not pawn.items[place].is_resting):
            found = place
    return found


@kernel
def remove_item(game: Game, pawn: Pawn, place: int) -> None:
    pawn.items.delete(place)
    take_stock(game, pawn)


@kernel
def use_up(game: Game, pawn: Pawn, place: int) -> None:
    """One use of an item. A lasting one has none to lose (A14)."""
    item = pawn.items[place]
    count_use(game, pawn, item.card, Use.PLAYED)
    tell(game, pawn, Told.USE, item.card)
    if item.uses == 1:
        remove_item(game, pawn, place)
    elif item.uses:
        item.uses -= 1


@kernel
def wake_items(game: Game, pawn: Pawn) -> None:
    for item in pawn.items:
        if item.is_resting:
            item.is_resting = False
            take_stock(game, pawn)


@kernel
def age_conditions(game: Game, pawn: Pawn) -> None:
    """At the end of its turn."""
    for place in range(len(pawn.conditions) - 1, -1, -1):
        condition = pawn.conditions[place]
        condition.turns -= not condition.is_new
        condition.is_new = False
        if condition.turns == 0:
            pawn.conditions.delete(place)
            take_stock(game, pawn)
