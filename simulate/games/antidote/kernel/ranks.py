"""The ranks and the rows of a finished game."""

from simulate.engine.card_usage import write_card_usage
from simulate.engine.primitives import bit_count, kernel
from simulate.engine.rows import write_row, write_seat
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import halfway_leader
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.vocabulary import EventKind, Outcome, Variant

FARTHEST_COUNTED = 300  # steps; a quest that has become impossible counts as this


@kernel
def standing_of(game: Game, pawn: Pawn) -> int:
    """The winner; then the living, by ingredients missing and breaths; then the expired, the latest first."""
    if not pawn.alive:
        return game.tallies[pawn.index].expired_turn
    missing = bit_count(game.recipes[pawn.index] & ~pawn.held)
    return (game.summary.winner == pawn.index) << 60 | (16 - missing) << 40 | pawn.breaths


@kernel
def standings(game: Game) -> None:
    table, summary, is_team = game.table, game.summary, game.rules.variant == Variant.COOPERATIVE
    for pawn in table.pawns:
        game.engine.seat_states[pawn.index].standing = 0 if is_team else standing_of(game, pawn)
    for pawn in table.pawns:
        tally = game.tallies[pawn.index]
        tally.score = bit_count(table.delivered if is_team else pawn.held & game.recipes[pawn.index])
        tally.breaths_left, tally.ingredients_held = pawn.breaths, bit_count(pawn.held)
        write_seat(game.engine, pawn.index, tally, summary.outcome == Outcome.WIN)
        tell(game, pawn, EventKind.STANDING, tally.score, pawn.recipe_size, pawn.breaths)
    summary.turns, summary.lead_changes = table.turn, game.lead.changes
    summary.halfway_leader = halfway_leader(game.lead)
    summary.expired_count = len(table.pawns) - bit_count(table.living)
    summary.winner = NOBODY if is_team else summary.winner
    write_row(game.engine, game.engine.game_rows, summary)
    write_card_usage(game.engine, game.card_usage)


@kernel
def progress(game: Game, seat: int) -> int:
    """Minus the steps that its quest still takes, as of the last turn's end."""
    pawn = game.table.pawns[seat]
    return 0 if game.summary.winner == seat else -min(pawn.to_go, FARTHEST_COUNTED)
