"""What the report of a run asks of every game."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from simulate.analysis.metrics import amounts_in
from simulate.framework.reporting.report_views import (
    CORRELATION,
    Measure,
    ReportView,
    Values,
    capped,
    named,
    only,
    win_rates,
    wins,
)
from simulate.store.chunks import Chunk, Rows

COMEBACKS, OWN = "Comebacks", "The game's own columns"


def margin(games: Rows) -> Values:
    """The highest score less the next."""
    scores = games.chunk.by_seat(games.chunk["seats"]["score"])
    best, second = np.maximum(scores[:, 0], scores[:, -1]), np.minimum(scores[:, 0], scores[:, -1])
    for seat in range(1, scores.shape[1] - 1):
        best, second = np.maximum(best, scores[:, seat]), np.maximum(second, np.minimum(best, scores[:, seat]))
    return np.subtract(best, second)


def halfway_leaders_win(seats: Rows) -> Values:
    return only(seats.of_game("halfway_leader") == seats["seat"], wins(seats))


def shared_views(manifest: Mapping[str, Any], chunk: Chunk) -> Iterator[ReportView]:
    games = chunk["games"]
    yield ReportView("Scores", "Final scores", "share of players", by="score", by_title="score", chart="bars")
    scores: dict[str, Measure] = {"all": "score", "when it wins": lambda seats: only(seats["won"], seats["score"])}
    yield ReportView("Scores", "Mean score", "score", scores)
    if not (chunk.contest.is_cooperative or chunk.contest.has_teams):
        title, unit = "How far the top score is ahead", "share of games"
        yield ReportView("Margins", title, unit, {}, margin, "highest score less the next", "games", "bars")
    if "turns" in games:
        yield ReportView("Length", "Turns in a game", "share of games", {}, "turns", "turns", "games", "bars")
    yield ReportView("Length", "How games end", "share of games", by="outcome", table="games")
    if "halfway_leader" in games and chunk.contest.has_one_win:
        leaders = {"the leader at halfway": halfway_leaders_win}
        note = "The nearer to a fair share, the more open the game still is at halfway."
        yield ReportView(
            COMEBACKS, "How often the leader at halfway wins", "win rate", leaders, None, is_share=True, note=note
        )
        yield ReportView(
            COMEBACKS, "Lead changes in a game", "share of games", {}, capped("lead_changes", 6), table="games"
        )


def own_columns(chunk: Chunk) -> Iterator[ReportView]:
    """For a user's game, whose code a report does not run."""
    for metric in (each for each in amounts_in(chunk) if each.subject not in ("score", "turns", "lead_changes")):
        unit, by = ("per player", "strategy") if metric.table == "seats" else ("per game", None)
        title = f"{'Share with' if metric.is_flag else 'Mean'} {metric.subject}"
        yield ReportView(OWN, title, unit, named([metric.subject]), by, table=metric.table, is_share=metric.is_flag)
    ours = ("outcome", "strategy", *chunk.contest.sides)
    for table, rows in (("games", "games"), ("seats", "players")):
        for column in (name for name in chunk[table].columns if name not in ours and chunk[table].labels(name)):
            yield ReportView(OWN, f"How often each {column} comes up", f"share of {rows}", by=column, table=table)
            if table == "seats" and not chunk.contest.is_for_score:
                subject = f"A player whose {column.replace('_', ' ')} is {{}}"
                yield win_rates(OWN, f"Win rate by {column}", column, note=CORRELATION, finding=subject)


def extremes(chunk: Chunk) -> Iterator[tuple[str, Values]]:
    """Figures by game, whose largest make games worth replaying."""
    games = chunk["games"]
    if chunk.players > 1:
        yield "The widest margin", margin(games)
    yield from (
        ("The most " + name.replace("_", " "), games[name]) for name in ("turns", "lead_changes") if name in games
    )
