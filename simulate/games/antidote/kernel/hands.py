"""The bookkeeping of hands. Nothing here sets off an effect."""

from simulate.engine.card_usage import Use, count_card
from simulate.engine.primitives import inlined, kernel
from simulate.engine.tabletop import draw_at_random, has
from simulate.framework.kernel.cards import effect_at, moments_awaited
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.kernel.components import PASSIVE, Effect
from simulate.games.antidote.kernel.routes import disturb
from simulate.games.antidote.kernel.state import Condition, Game, Pawn
from simulate.games.antidote.kernel.vocabulary import EventKind, Moment, Variant, Verb

ALWAYS = (1 << 30) - 1


@inlined
def effect_of(game: Game, condition: Condition) -> Effect:
    effect: Effect = effect_at(game.rules, condition.card, condition.place)
    return effect


@kernel
def recompute_stats(game: Game, pawn: Pawn) -> None:
    """After any change to its cards or conditions: work out again what the hot paths look up."""
    hand, cards = game.hands[pawn.index], game.rules.cards.items
    windows, listens, has_boat = 0, moments_awaited(game.table.lasting, pawn.index) | game.rules.overheard, False
    hand.ready.clear()
    for card in hand.meddling:
        hand.ready.add(card)
        windows |= cards[card].windows
    if game.rules.variant == Variant.FLIP_FLOP:
        pawn.face_up = hand.ready
    for item in pawn.items:
        listens |= cards[item.card].moments | cards[item.card].moments >> PASSIVE
        has_boat |= cards[item.card].is_boat
        if pawn.alive and not item.is_resting and cards[item.card].windows:
            hand.ready.add(item.card)
            windows |= cards[item.card].windows
    for condition in pawn.conditions:
        listens |= effect_of(game, condition).lingers
        has_boat |= effect_of(game, condition).verb == Verb.BOAT
    if has_boat != pawn.has_boat:
        disturb(game, pawn)
        for item in pawn.items:
            for effect in cards[item.card].effects:
                game.fired[effect.number] += cards[item.card].is_boat and effect.verb == Verb.BOAT
    pawn.meddling_count, pawn.listens, pawn.has_boat = len(hand.meddling), listens & ALWAYS, has_boat
    hand.windows = windows
    forget_orders(game, pawn)


@inlined
def forget_orders(game: Game, pawn: Pawn) -> None:
    """It is then asked in every window in which it has a card to play."""
    orders = game.orders[pawn.index]
    orders.own_windows = orders.rival_windows = game.hands[pawn.index].windows
    orders.within = ALWAYS
    note_orders(game, pawn)


@inlined
def note_orders(game: Game, pawn: Pawn) -> None:
    """Whenever they may have widened. A window that is polled narrows its own entry again."""
    orders = game.orders[pawn.index]
    for moment in range(Moment.ARRIVAL):
        within = has(orders.rival_windows, moment) * orders.within  # as in `poll`
        game.watched_within[moment] = max(game.watched_within[moment], within)


@kernel
def count_use(game: Game, pawn: Pawn, card: int, use: int) -> None:
    count_card(game.engine, game.card_usage, pawn.index, card, use)


@kernel
def add_meddling(game: Game, pawn: Pawn, card: int) -> None:
    put_in_hand(game, pawn, card)
    recompute_stats(game, pawn)


@kernel
def put_in_hand(game: Game, pawn: Pawn, card: int) -> None:
    game.hands[pawn.index].meddling.append(card)
    count_use(game, pawn, card, Use.RECEIVED)
    tell(game, pawn, EventKind.GAIN_CARD, card)


@kernel
def draw_meddling(game: Game, pawn: Pawn) -> None:
    """The caller takes stock once it has drawn all."""
    if game.meddling:
        put_in_hand(game, pawn, draw_at_random(game.meddling, game.engine.luck))


@kernel
def remove_meddling(game: Game, pawn: Pawn, card: int) -> None:
    meddling = game.hands[pawn.index].meddling
    meddling.delete(meddling.find(card))
    recompute_stats(game, pawn)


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
    recompute_stats(game, pawn)


@kernel
def use_up(game: Game, pawn: Pawn, place: int) -> None:
    """One use of an item. A lasting one has none to lose (A14)."""
    item = pawn.items[place]
    count_use(game, pawn, item.card, Use.PLAYED)
    tell(game, pawn, EventKind.USE, item.card)
    if item.uses == 1:
        remove_item(game, pawn, place)
    elif item.uses:
        item.uses -= 1


@kernel
def wake_items(game: Game, pawn: Pawn) -> None:
    for item in pawn.items:
        if item.is_resting:
            item.is_resting = False
            recompute_stats(game, pawn)


@kernel
def age_conditions(game: Game, pawn: Pawn) -> None:
    """At the end of its turn."""
    for place in range(len(pawn.conditions) - 1, -1, -1):
        condition = pawn.conditions[place]
        condition.turns -= not condition.is_new
        condition.is_new = False
        if condition.turns == 0:
            pawn.conditions.delete(place)
            recompute_stats(game, pawn)
