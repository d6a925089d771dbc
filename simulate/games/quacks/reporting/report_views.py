"""Quacks' own views in a report."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from simulate.framework.reporting.report_views import (
    CORRELATION,
    ReportView,
    Values,
    capped,
    named,
    only,
    win_rates,
    wins,
)

if TYPE_CHECKING:
    from simulate.store.chunks import Rows

POTS, BAGS, COMEBACKS = "Explosions and rats", "Points and purchases", "Comebacks"


def alone_in_front(rounds: "Rows") -> Values:
    scores = rounds["score"].reshape(-1, rounds.chunk.players)
    best = scores == scores.max(axis=1, keepdims=True)
    return np.array(best & (best.sum(axis=1, keepdims=True) == 1)).ravel()


def last_of_all(rounds: "Rows") -> Values:
    scores = rounds["score"].reshape(-1, rounds.chunk.players)
    return np.array(scores == scores.min(axis=1, keepdims=True)).ravel()


def by_round(section: str, title: str, unit: str, measures: Any, **more: Any) -> ReportView:
    return ReportView(section, title, unit, measures, "round", "round", "rounds", "lines", **more)


def report_views(manifest: Mapping[str, Any], columns: Sequence[str]) -> Iterator[ReportView]:
    yield by_round(
        COMEBACKS,
        "Who wins, by their place after each round",
        "win rate",
        {
            "alone in front": lambda rounds: only(alone_in_front(rounds), wins(rounds)),
            "last": lambda rounds: only(last_of_all(rounds), wins(rounds)),
        },
        is_share=True,
    )
    yield by_round(
        POTS,
        "Explosions by round",
        "share of pots",
        {
            "all players": "exploded",
            "the eventual winners": lambda rounds: only(wins(rounds) > 0, rounds["exploded"]),
            "exploded, and took the coins": lambda rounds: rounds["exploded"] & ~rounds["took_points"],
        },
        is_share=True,
    )
    yield by_round(
        POTS,
        "Rats by round",
        "rat spaces per pot",
        {"all players": "rat_spaces", "those who got any": lambda r: only(r["rat_spaces"] > 0, r["rat_spaces"])},
        note="To measure what rats cause, compare these rules with --set rats.tails=[].",
    )
    yield by_round(
        POTS,
        "Win rate after an explosion, by round",
        "win rate",
        {
            "exploded": lambda rounds: only(rounds["exploded"], wins(rounds)),
            "stopped in time": lambda rounds: only(~rounds["exploded"], wins(rounds)),
        },
        is_share=True,
        note=CORRELATION,
    )
    yield win_rates(POTS, "Win rate by explosions in the game", capped("explosions", 6), note=CORRELATION)
    yield ReportView(BAGS, "Where points come from", "points per player", named(columns, "vp_"), explains=True)
    yield ReportView(BAGS, "Chips bought", "chips per player", named(columns, "bought_"))
    if "patient" in columns:
        yield win_rates(
            BAGS,
            "Win rate by patient chosen",
            "patient",
            is_ranked=True,
            note=CORRELATION,
            finding="Whoever chooses {}",
        )
    calls = {name: called(str(column)) for name, column in named(columns, "called_").items()}
    if calls:
        yield ReportView(BAGS, "Witches called", "share of players", calls, is_share=True)


def called(column: str) -> Any:
    return lambda seats: seats[column] > 0
