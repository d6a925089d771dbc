"""The ranks and the rows of a finished game (Q39)."""

from simulate.engine.primitives import kernel
from simulate.engine.rows import write_row, write_seat
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import halfway_leader
from simulate.games.quacks.kernel.components import MOST_SPACES
from simulate.games.quacks.kernel.players import tell
from simulate.games.quacks.kernel.state import Game
from simulate.games.quacks.kernel.vocabulary import EventKind, Outcome


@kernel
def best_two_scores(game: Game) -> tuple[int, int, int]:
    """The highest score, the next (which may equal it), and a seat that has the highest."""
    best, second, leader = -1, -1, NOBODY
    for seat in game.seats:
        leader = seat.index if seat.score > best else leader
        best, second = max(best, seat.score), max(second, min(best, seat.score))
    return best, second, leader


@kernel
def standings(game: Game) -> None:
    engine, winners = game.engine, 0
    for seat in game.seats:
        engine.seat_states[seat.index].standing = seat.score * MOST_SPACES + seat.pot.position
    for seat in game.seats:
        tally = seat.tally
        tally.score, tally.droplet, tally.tube, tally.patient = seat.score, seat.droplet, seat.tube, seat.patient
        write_seat(engine, seat.index, tally, True)
        winners += tally.won
        tell(game, seat, EventKind.RESULT, seat.score, tally.rank)
    best, second, _ = best_two_scores(game)
    game.summary.outcome = Outcome.WIN if winners == 1 else Outcome.SHARED_WIN
    game.summary.margin, game.summary.lead_changes = best - second, game.lead.changes
    game.summary.halfway_leader = halfway_leader(game.lead)
    write_row(engine, engine.game_rows, game.summary)


@kernel
def progress(game: Game, seat: int) -> int:
    return game.seats[seat].score
