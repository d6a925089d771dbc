"""Treasures going into and out of hands. Nothing here sets off an effect."""

from simulate.engine.card_usage import Use, count_card
from simulate.engine.primitives import inlined, kernel
from simulate.engine.streams import below
from simulate.engine.tabletop import draw_and_reshuffle
from simulate.framework.kernel.asking import new_options, pick
from simulate.framework.kernel.narrating import tell
from simulate.games.drunkquest.kernel.components import NO_CARD
from simulate.games.drunkquest.kernel.state import Game, Player
from simulate.games.drunkquest.kernel.vocabulary import Ask, EventKind, Kind


@inlined
def put_in_hand(game: Game, player: Player, card: int) -> None:
    hand = game.hands[player.index]
    hand.counts[card] += 1
    hand.cards.add(card)
    player.hand_size += 1


@inlined
def receive(game: Game, player: Player, card: int) -> None:
    put_in_hand(game, player, card)
    count_card(game.engine, game.card_usage, player.index, card, Use.RECEIVED)
    game.crowded |= (
        (player.hand_size > player.hand_limit) | (game.rules.cards[card].kind == Kind.PERMANENT)
    ) << player.index


@kernel
def take_from_hand(game: Game, player: Player, card: int) -> None:
    hand = game.hands[player.index]
    hand.counts[card] -= 1
    if hand.counts[card] == 0:
        hand.cards.discard(card)
    player.hand_size -= 1


@kernel
def draw_treasures(game: Game, player: Player, count: int) -> None:
    for _ in range(count):
        card = draw_and_reshuffle(game.treasures, game.table.discards, game.engine.seat_states[player.index].luck)
        if card != NO_CARD:
            tell(game, player, EventKind.DRAW, card)
            receive(game, player, card)


@kernel
def blind_pick(game: Game, player: Player) -> int:
    """One of its cards, of which it must have some."""
    hand, place = game.hands[player.index], below(game.engine.luck, player.hand_size)
    for card in hand.cards:
        place -= hand.counts[card]
        if place < 0:
            return card
    return NO_CARD


@kernel
def pick_from_hand(game: Game, player: Player, decision: int, subject: int, may_decline: bool) -> int:
    """It must have a card."""
    options, cards = new_options(game, player), game.hands[player.index].cards
    options.set_to_common(cards, cards)
    options.bits[0] |= may_decline << NO_CARD
    card = pick(game, player, decision, subject)
    if card != NO_CARD:
        take_from_hand(game, player, card)
    return card


@kernel
def throw_away(game: Game, player: Player, card: int) -> None:
    game.table.discards.append(card)
    tell(game, player, EventKind.DISCARD, card)


@kernel
def discard_some(game: Game, player: Player, count: int) -> None:
    for _ in range(min(count, player.hand_size)):
        throw_away(game, player, pick_from_hand(game, player, Ask.DISCARD, 0, False))
