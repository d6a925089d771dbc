"""Breaths coming in, and the cashing of Meddling (A6, A15, A24)."""

from simulate.engine.card_usage import Use
from simulate.engine.primitives import inlined, kernel, rarely
from simulate.framework.kernel.asking import new_options, pick
from simulate.framework.kernel.counters import checked_sum
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.kernel.components import NO_CARD
from simulate.games.antidote.kernel.hands import count_use, remove_meddling
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.vocabulary import Ask, EventKind, Variant

add_gained, add_spent_by_team = checked_sum("gained"), checked_sum("spent_by_team")


@inlined
def change_breaths(game: Game, pawn: Pawn, change: int) -> None:
    pawn.breaths += change
    if game.rules.variant == Variant.COOPERATIVE:
        share_breaths(game, pawn, change)


@rarely
def share_breaths(game: Game, pawn: Pawn, change: int) -> None:
    for other in game.table.pawns:
        other.breaths = pawn.breaths
        if other.index != pawn.index:
            tally = game.tallies[other.index]
            tally.spent_by_team = add_spent_by_team(tally.spent_by_team, -change)


@kernel
def gain_breaths(game: Game, pawn: Pawn, breaths: int) -> None:
    gained = max(min(breaths, game.rules.max_breaths - pawn.breaths), 0)
    change_breaths(game, pawn, gained)
    game.tallies[pawn.index].gained = add_gained(game.tallies[pawn.index].gained, gained)
    tell(game, pawn, EventKind.GAIN_BREATHS, gained, pawn.breaths)


@rarely
def cashes_a_card(game: Game, pawn: Pawn, decision: int) -> bool:
    options = new_options(game, pawn)
    options.add(NO_CARD)
    for card in game.hands[pawn.index].meddling:
        options.add(card)
    card = pick(game, pawn, decision)
    if card != NO_CARD:
        remove_meddling(game, pawn, card)
        count_use(game, pawn, card, Use.CASHED)
        game.tallies[pawn.index].meddles_cashed += 1
        tell(game, pawn, EventKind.CASH, card)
        gain_breaths(game, pawn, game.rules.cash_breaths)
    return card != NO_CARD


@kernel
def offer_last_cashing(game: Game, pawn: Pawn, loss: int) -> None:
    """Before any loss that would reach 0."""
    while pawn.breaths <= loss and pawn.meddling_count and cashes_a_card(game, pawn, Ask.CASH_TO_LIVE):
        pass
