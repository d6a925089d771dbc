"""Who has won (A22, A24, A26)."""

from simulate.engine.primitives import inlined, kernel, rarely
from simulate.engine.tabletop import clockwise
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.kernel.routes import disturb
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.vocabulary import Doing, EventKind, Moment, Outcome, Variant
from simulate.games.antidote.kernel.windows import poll


@kernel
def has_won(game: Game, pawn: Pawn) -> bool:
    rules = game.rules
    if game.recipes[pawn.index] & ~pawn.held or not pawn.alive:
        return False
    is_passing = pawn.doing & Doing.MOVING != 0 and not rules.collects_on_entering
    return not rules.needs_hut or (pawn.space == rules.board.hut and not pawn.hut_shut and not is_passing)


@inlined
def settle_claims(game: Game) -> None:
    if game.has_claim:
        look_for_a_winner(game)


@rarely
def look_for_a_winner(game: Game) -> None:
    """All may play a card on a winning arrival before it counts. That may put somebody else at the hut."""
    table = game.table
    while game.has_claim and not game.is_over:
        game.has_claim = False
        if game.rules.variant == Variant.COOPERATIVE:
            if table.delivered == table.unique:
                declare(game, table.pawns[table.mover])
            return
        for places in range(len(table.pawns)):
            pawn = table.pawns[clockwise(table.mover, places, len(table.pawns))]
            if not game.is_over and has_won(game, pawn):
                pawn.to_go = 0
                disturb(game, pawn)
                tell(game, pawn, EventKind.ARRIVAL)
                poll(game, Moment.ARRIVAL)
                if has_won(game, pawn):
                    declare(game, pawn)


@kernel
def declare(game: Game, winner: Pawn) -> None:
    game.is_over, game.summary.outcome, game.summary.winner = True, Outcome.WIN, winner.index
    game.table.pawns[game.table.mover].doing = 0
    tell(game, winner, EventKind.WIN)
