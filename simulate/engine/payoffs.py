"""What a finished game was worth to a seat, for the bots that look ahead or learn."""

from simulate.engine.jit.calls import invoke
from simulate.engine.primitives import kernel, load_int
from simulate.engine.records import Record, Word
from simulate.engine.state import EngineState


class Scoring(Record):
    game: Word  # the addresses of its record, and of the kernel's function
    progress: Word
    close_margin: float
    margin_weight: float
    won_column: int  # in the buffer of the seats' rows
    is_cooperative: bool
    has_teams: bool
    is_for_score: bool


@kernel
def payoff(engine: EngineState, scoring: Scoring, seat: int) -> float:
    """The share of the win, and a part for the margin, which tells more than winning or losing alone."""
    rows, seats, winners, best_rival, team = engine.seat_rows, len(engine.seat_states), 0, -(1 << 62), 0
    won = rows.address + 4 * (scoring.won_column * rows.capacity + rows.rows - seats)
    for other in range(seats):
        winners += load_int(won + 4 * other)
        progress = invoke(scoring.progress, scoring.game, other)
        team += progress
        best_rival = best_rival if other == seat else max(best_rival, progress)
    if scoring.is_for_score:
        return invoke(scoring.progress, scoring.game, seat) / scoring.close_margin
    if scoring.has_teams:  # the best other seat may be a partner, so there is no margin
        return load_int(won + 4 * seat) / (1 + (winners == seats))
    share = load_int(won + 4 * seat) / (1 if scoring.is_cooperative else max(winners, 1))
    margin = team if scoring.is_cooperative else invoke(scoring.progress, scoring.game, seat) - best_rival
    return share + scoring.margin_weight * margin / (abs(margin) + scoring.close_margin)
