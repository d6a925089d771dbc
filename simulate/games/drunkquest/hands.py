"""Treasures going into and out of hands. Nothing here sets off an effect."""

from simulate.engine.choices import choose_added, start_options
from simulate.engine.ledger import Use, count_card
from simulate.engine.primitives import inlined, kernel
from simulate.engine.streams import below
from simulate.engine.tabletop import draw_and_reshuffle
from simulate.games.drunkquest.components import NO_CARD
from simulate.games.drunkquest.state import Game, Player
from simulate.games.drunkquest.table_talk import tell
from simulate.games.drunkquest.vocabulary import Ask, Kind, Told


@inlined
def put_in_hand(game: Game, player: Player, card: int) -> None:
    hand = game.hands[player.index]
    hand.counts[card] += 1
    hand.cards.add(card)
    player.hand_size += 1


@kernel
def receive(game: Game, player: Player, card: int) -> None:
    put_in_hand(game, player, card)
    count_card(game.host, game.ledger, player.index, card, Use.RECEIVED)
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
        card = draw_and_reshuffle(game.treasures, game.table.discards, game.host.chairs[player.index].luck)
        if card != NO_CARD:
            tell(game, player, Told.DRAW, card)
            receive(game, player, card)


@kernel
def blind_pick(game: Game, player: Player) -> int:
    """One of its cards, of which it must have some."""
    hand, place = game.hands[player.index], below(game.host.luck, player.hand_size)
    for card in hand.cards:
        place -= hand.counts[card]
        if place < 0:
            return card
    return NO_CARD


@kernel
def pick_from_hand(game: Game, player: Player, decision: int, subject: int, may_decline: bool) -> int:
    """It must have a card."""
    options, cards = start_options(game.host, player.index), game.hands[player.index].cards
    options.set_to_common(cards, cards)
    options.bits[0] |= may_decline << NO_CARD
    card = choose_added(game.host, player.index, decision, subject)
    if card != NO_CARD:
        take_from_hand(game, player, card)
    return card


@kernel
def throw_away(game: Game, player: Player, card: int) -> None:
    game.table.discards.append(card)
    tell(game, player, Told.DISCARD, card)


@kernel
def discard_some(game: Game, player: Player, count: int) -> None:
    for _ in range(min(count, player.hand_size)):
        throw_away(game, player, pick_from_hand(game, player, Ask.DISCARD, 0, False))
