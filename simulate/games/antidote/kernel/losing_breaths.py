"""Breaths going out, and expiring (A6)."""

from simulate.engine.primitives import inlined, kernel, members, rarely
from simulate.engine.state import NOBODY
from simulate.framework.kernel.counters import checked_sum
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.kernel.gaining_breaths import change_breaths, offer_last_cashing
from simulate.games.antidote.kernel.hands import recompute_stats
from simulate.games.antidote.kernel.routes import spread_news
from simulate.games.antidote.kernel.state import Game, Pawn, Roll
from simulate.games.antidote.kernel.vocabulary import Cost, EventKind, Moment, Variant
from simulate.games.antidote.kernel.windows import react

add_lost_cards, add_spent_duel = checked_sum("lost_cards"), checked_sum("spent_duel")


@inlined
def spend(game: Game, pawn: Pawn, breaths: int, cost: int) -> None:
    change_breaths(game, pawn, -breaths)
    tally = game.tallies[pawn.index]
    if cost == Cost.MOVE:
        tally.spent_move += breaths
    elif cost == Cost.FIGHT:
        tally.spent_fight += breaths
    elif cost == Cost.DUEL:
        tally.spent_duel = add_spent_duel(tally.spent_duel, breaths)
    else:
        tally.lost_cards = add_lost_cards(tally.lost_cards, breaths)


@inlined
def pay_for(game: Game, pawn: Pawn, roll: Roll, cost: int) -> bool:
    """Whether the roll counts."""
    if not roll.is_free:
        if pawn.breaths > 1:
            spend(game, pawn, 1, cost)
        else:
            pay_last_breath(game, pawn, cost)
    return pawn.alive


@rarely
def pay_last_breath(game: Game, pawn: Pawn, cost: int) -> None:
    if pawn.alive:
        offer_last_cashing(game, pawn, 1)
        if pawn.breaths == 0:
            expire(game, pawn)
    if pawn.alive:
        spend(game, pawn, 1, cost)
        game.is_gasping |= pawn.breaths == 0
        if pawn.breaths == 0 and not game.rules.last_roll_counts:
            expire(game, pawn)


@rarely
def lose_breaths(game: Game, pawn: Pawn, breaths: int, cost: int) -> None:
    if breaths:
        offer_last_cashing(game, pawn, breaths)
        lost = min(breaths, pawn.breaths)
        spend(game, pawn, lost, cost)
        tell(game, pawn, EventKind.LOSE_BREATHS, lost, pawn.breaths)
        if pawn.breaths == 0:
            expire(game, pawn)


@rarely
def expire_the_breathless(game: Game) -> None:
    """When the last breath's roll counts, its player lasts until the turn ends."""
    game.is_gasping = False
    for pawn in game.table.pawns:
        if pawn.alive:
            offer_last_cashing(game, pawn, 0)
            if pawn.breaths == 0:
                expire(game, pawn)


@rarely
def expire(game: Game, pawn: Pawn) -> None:
    """Unless a card revives it. A team shares its fate (A24)."""
    doomed = game.table.living if game.rules.variant == Variant.COOPERATIVE else 1 << pawn.index
    for index in members(doomed):
        if pawn.breaths == 0:
            react(game, game.table.pawns[index], Moment.ON_EXPIRE, NOBODY)
    if pawn.breaths == 0:
        for index in members(doomed & game.table.living):
            leave_a_body(game, game.table.pawns[index])


@kernel
def leave_a_body(game: Game, pawn: Pawn) -> None:
    """Its ingredients, Loot and Drops stay on it (A19). Its Meddling is discarded."""
    pawn.alive, pawn.doing = False, 0
    game.table.living ^= 1 << pawn.index
    game.hands[pawn.index].meddling.clear()
    pawn.conditions.clear()
    spread_news(game)
    recompute_stats(game, pawn)
    game.tallies[pawn.index].expired_turn, game.tallies[pawn.index].expired_space = game.table.turn, pawn.space
    tell(game, pawn, EventKind.EXPIRE, pawn.space)
