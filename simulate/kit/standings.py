"""Who has won a user's game, and its rows."""

from collections.abc import Callable, Sequence
from typing import Any

from simulate.engine.card_usage import write_card_usage
from simulate.engine.jit.read_only import protect
from simulate.engine.primitives import bit_count, kernel
from simulate.engine.rows import write_row, write_seat
from simulate.engine.tabletop import halfway_leader, has
from simulate.framework.packing import bits
from simulate.kit.declared import Declared

Measure = Callable[[Any, int], int]
Step = Callable[[Any], None]


@kernel
def nothing_to_do(g: Any) -> None:
    pass


@kernel
def level(g: Any, seat: int, other: int) -> bool:
    return False


def ahead_by(measures: Sequence[Measure]) -> Callable[[Any, int, int], bool]:
    """Whether one seat is ahead of another, by the first measure in which they differ."""
    if not measures:
        return level
    first, by_the_rest = measures[0], ahead_by(measures[1:])

    @kernel
    def is_ahead(g: Any, seat: int, other: int) -> bool:
        own, theirs = first(protect(g), seat), first(protect(g), other)
        return by_the_rest(g, seat, other) if own == theirs else own > theirs

    return is_ahead


def tie_break_by(measures: Sequence[Measure]) -> Step:
    is_ahead = ahead_by(measures)

    @kernel
    def break_ties(g: Any) -> None:
        for seat in range(g.players):
            g.engine.seat_states[seat].standing = 0
            for other in range(g.players):
                g.engine.seat_states[seat].standing -= is_ahead(g, other, seat)

    return break_ties


def stand_as_teams(teams: int) -> Step:
    @kernel
    def share_standings(g: Any) -> None:
        """A team stands where its best seat does."""
        for seat in range(g.players):
            team, own = g.teams[seat], g.engine.seat_states[seat]
            if not (0 <= team < 31 and has(teams, team)):
                raise ValueError("each seat needs one of the game's teams, in g.teams")
            g.tallies[seat].team = team
            for other in range(g.players):
                theirs = g.engine.seat_states[other].standing
                own.standing = max(own.standing, theirs) if g.teams[other] == team else own.standing

    return share_standings


@kernel
def stand_together(g: Any) -> None:
    for seat_state in g.engine.seat_states:
        seat_state.standing = 0


@kernel
def note_factions(g: Any) -> None:
    for seat in range(g.players):
        g.tallies[seat].faction = g.factions[seat]


@kernel
def write_cards(g: Any) -> None:
    write_card_usage(g.engine, g._scratch.card_usage)


@kernel
def always(g: Any) -> bool:
    return True


def standings_for(game: Declared, score: Measure, note_position: Callable[[Any, int], None]) -> Step:
    break_ties = tie_break_by([score, *game.tie_breaks]) if game.tie_breaks else nothing_to_do
    join_sides = stand_as_teams(bits(game.team_rules.names)) if game.team_rules else nothing_to_do
    join_sides = stand_together if game.has_won else join_sides
    note_sides = note_factions if game.faction_rules else nothing_to_do
    write_details = write_cards if game.sheets else nothing_to_do
    has_won, outcomes = game.has_won or always, game.outcomes
    unwon = bits(number for number, is_won in enumerate(game.endings.values(), 1) if not is_won)
    win, shared_win, loss, timeout = (
        outcomes.index(name if name in outcomes else "timeout") for name in ("win", "shared_win", "loss", "timeout")
    )
    has_teams, is_cooperative = bool(game.team_rules), bool(game.has_won)

    @kernel
    def standings(g: Any) -> None:
        row, winners = g.tally, 0
        for seat in range(g.players):
            points = score(g, seat)
            if not -(1 << 31) <= points < 1 << 31:
                raise OverflowError("a score must be a whole number of at most 2,147,483,647")
            g.tallies[seat].score = g.engine.seat_states[seat].standing = points
            note_position(g, (g._first_seat + seat) % g.players)  # for those who never had a turn
        break_ties(g)
        join_sides(g)
        note_sides(g)
        is_won = g._is_over and not has(unwon, g._ending) and bool(has_won(protect(g)))
        for seat in range(g.players):
            write_seat(g.engine, seat, g.tallies[seat], is_won)
            winners |= g.tallies[seat].won << (0 if is_cooperative else g.teams[seat] if has_teams else seat)
        row.outcome = loss if not winners else win if bit_count(winners) == 1 else shared_win
        row.outcome = timeout + g._ending if g._ending or not g._is_over else row.outcome
        row.turns, row.lead_changes, row.halfway_leader = g.turn, g._lead.changes, halfway_leader(g._lead)
        write_row(g.engine, g.engine.game_rows, row)
        write_details(g)

    return standings
