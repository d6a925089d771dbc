"""The ten monster decks: dealing them, and who knows what is on top (A2, A25)."""

from simulate.engine.primitives import kernel, rarely
from simulate.engine.streams import below
from simulate.engine.tabletop import draw_at_random, has, put_in_order
from simulate.games.antidote.kernel.components import BOSS_LEVEL, DECKS, MOST_SEATS, NO_CARD
from simulate.games.antidote.kernel.routes import spread_news
from simulate.games.antidote.kernel.state import Game
from simulate.games.antidote.kernel.vocabulary import Variant

EVERYONE = (1 << MOST_SEATS) - 1


@kernel
def shuffle_monsters(game: Game, seat: int, is_redeal: bool) -> None:
    """All that this seat has not seen. A level 10 can lie only where the deal could have put it."""
    ordinary, bosses, luck, room = game.to_deal[0], game.to_deal[1], game.engine.luck, 0
    for deck in game.decks:
        for slot in deck:
            if not has(slot.seen_by, seat):
                game.to_deal[game.rules.cards[slot.card].level == BOSS_LEVEL].append(slot.card)
                room += slot.may_be_boss
    if is_redeal:
        put_in_order(ordinary)
        put_in_order(bosses)
    for deck in game.decks:
        for slot in deck:
            if not has(slot.seen_by, seat):
                is_boss = slot.may_be_boss and len(bosses) > 0 and below(luck, room) < len(bosses)
                slot.card = draw_at_random(bosses if is_boss else ordinary, luck)
                room -= slot.may_be_boss


@kernel
def show_top(game: Game, number: int) -> None:
    """After any change to a deck, bring the table and the hands up to date."""
    deck, table = game.decks[number], game.table
    card, seen_by = NO_CARD, 0
    if deck:
        if game.rules.variant == Variant.FLIP_FLOP:
            deck[-1].seen_by |= EVERYONE
        card, seen_by = deck[-1].card, deck[-1].seen_by
    shown = card if seen_by == EVERYONE else NO_CARD
    if shown != table.decks[number].top or not deck:
        spread_news(game)
    table.decks[number].monsters, table.decks[number].top = len(deck), shown
    table.unusual_decks = table.unusual_decks & ~(1 << number) | (shown != NO_CARD or not deck) << number
    for index in range(len(table.pawns)):
        hand, knows = game.hands[index], has(seen_by, index)
        hand.peeked[number] = card if knows else 0
        hand.peeked_decks = hand.peeked_decks & ~(1 << number) | knows << number


@kernel
def deal_monsters(game: Game) -> None:
    for number in range(DECKS):
        game.decks[number] = game.rules.decks[number]
    shuffle_monsters(game, 0, False)
    for number in range(DECKS):
        game.table.monsters_left += len(game.decks[number])
        show_top(game, number)


@rarely
def swap_first_monster(game: Game, seat: int, number: int) -> None:
    """For a study. It takes the top card's place, so that every other card lies as in the other arm."""
    top = game.decks[number][-1]
    if top.card != game.first_monsters[seat]:
        top.card, top.seen_by = game.first_monsters[seat], 0
    game.first_monsters[seat] = NO_CARD


@kernel
def discard_top(game: Game, number: int) -> None:
    game.decks[number].length -= 1
    game.table.monsters_left -= 1
    game.summary.decks_emptied += not game.decks[number]
    show_top(game, number)


@kernel
def bury_top(game: Game, number: int) -> None:
    deck = game.decks[number]
    card = deck[-1].card
    for place in range(len(deck) - 1, 0, -1):
        deck.items[place] = deck[place - 1]
    deck[0].card, deck[0].seen_by = card, EVERYONE
