"""The ranks and the rows of a finished game."""

from simulate.engine.primitives import kernel
from simulate.engine.rows import write_row, write_seat
from simulate.engine.tabletop import halfway_leader
from simulate.games.catquest.kernel.components import SEATS, TEAM_SIZE
from simulate.games.catquest.kernel.rows import CATS_TABLE
from simulate.games.catquest.kernel.state import Game
from simulate.games.catquest.kernel.vocabulary import Outcome


@kernel
def standings(game: Game) -> None:
    """A timeout has ranks, by kills, but no winner."""
    engine, table = game.engine, game.table
    for cat in table.cats:
        game.tallies[cat.seat].hp_left += cat.hp
    for seat in range(SEATS):
        game.tallies[seat].score = table.kills[seat]
        engine.seat_states[seat].standing = min(table.kills[seat], game.rules.kills_to_win)
    for seat in range(SEATS):
        write_seat(engine, seat, game.tallies[seat], game.summary.outcome != Outcome.TIMEOUT)
    game.summary.turns, game.summary.lead_changes = table.turn, game.lead.changes
    game.summary.halfway_leader = halfway_leader(game.lead)
    write_row(engine, engine.game_rows, game.summary)
    if engine.details[CATS_TABLE].capacity:
        for row in game.cat_rows:
            write_row(engine, engine.details[CATS_TABLE], row)


@kernel
def progress(game: Game, seat: int) -> int:
    """The HP of its cats."""
    total = 0
    for slot in range(TEAM_SIZE):
        total += game.table.cats[TEAM_SIZE * seat + slot].hp
    return total
