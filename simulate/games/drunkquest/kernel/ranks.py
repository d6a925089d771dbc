"""The ranks and the rows of a finished game."""

from simulate.engine.card_usage import write_card_usage
from simulate.engine.primitives import kernel
from simulate.engine.rows import write_row, write_seat
from simulate.engine.tabletop import halfway_leader
from simulate.framework.kernel.narrating import tell
from simulate.games.drunkquest.kernel.state import Game
from simulate.games.drunkquest.kernel.vocabulary import EventKind, Outcome


@kernel
def standings(game: Game) -> None:
    """By level, with those who went out below all others."""
    table, summary = game.table, game.summary
    tell(game, table.players[0], EventKind.END, summary.outcome)
    for player in table.players:
        game.engine.seat_states[player.index].standing = 1 + player.level if player.is_in else 0
    for player in table.players:
        tally = game.tallies[player.index]
        tally.score, tally.level, tally.drinks, tally.eliminated = (
            player.level,
            player.level,
            player.drinks,
            not player.is_in,
        )
        write_seat(game.engine, player.index, tally, summary.outcome <= Outcome.LAST_STANDING)
        summary.winners += tally.won
        summary.max_player_drinks = max(summary.max_player_drinks, player.drinks)
        tell(game, player, EventKind.STANDING, player.level, player.drinks, tally.won)
    summary.turns, summary.lead_changes = table.turn, game.lead.changes
    summary.halfway_leader = halfway_leader(game.lead)
    write_row(game.engine, game.engine.game_rows, summary)
    write_card_usage(game.engine, game.card_usage)


@kernel
def progress(game: Game, seat: int) -> int:
    return game.table.players[seat].level
