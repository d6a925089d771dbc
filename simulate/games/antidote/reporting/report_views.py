"""Quest for the Antidote's own views in a report."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from simulate.framework.reporting.report_views import (
    CORRELATION,
    BoardLayout,
    Measure,
    ReportView,
    capped,
    named,
    only,
    win_rates,
)
from simulate.games.antidote.kernel.components import Board
from simulate.games.antidote.reporting.board_picture import layout
from simulate.games.antidote.setup.board_map import BoardMap
from simulate.rules.card_tables import Row

BREATHS, LUCK, DEEDS = "Breaths", "Recipes and monsters", "Meddling, duels and Loot"
SPENDING: dict[str, Measure] = {
    "moving": "spent_move",
    "fighting": "spent_fight",
    "duelling": "spent_duel",
    "lost to cards": "lost_cards",
    "regained": "gained",
    "left at the end": "breaths_left",
}
COUNTS = ("meddles_played", "meddles_cashed", "duels", "duels_won", "retreats", "loot_taken", "drops_won")
TOUR_STEP = 10


def board_layout(rows: Sequence[Row], board_map: BoardMap, board: Board) -> BoardLayout:
    near = board_map.links
    places = {row.id: (float(x), -float(y)) for row, (x, y) in zip(rows, layout(board), strict=True)}
    links = [(row.id, rows[other].id) for row, others in zip(rows, near, strict=True) for other in others]
    return BoardLayout(places, links, {row.id: row["name"] for row in rows if row["kind"] in ("hut", "ingredient")})


def report_views(
    plan_of: Callable[[Mapping[str, Any]], BoardLayout], manifest: Mapping[str, Any], columns: Sequence[str]
) -> Iterator[ReportView]:
    yield ReportView(BREATHS, "Where breaths go", "breaths per player", SPENDING, explains=True)
    yield ReportView(
        BREATHS,
        "Breaths that the winner has left",
        "share of players",
        by=lambda seats: only(seats["won"], seats["breaths_left"]),
        by_title="breaths left",
        chart="bars",
        note="The nearer to 0, the tighter the starting breaths are.",
    )
    expired = {"expired": lambda seats: seats["expired_space"] >= 0}
    yield ReportView(BREATHS, "Players who expire", "share of players", expired, is_share=True)
    place = partial(plan_of, manifest)
    yield ReportView(
        BREATHS, "Where players expire", "share of players", by="expired_space", chart="board", board=place
    )
    waiting = {"turns": lambda seats: seats.of_game("turns") - seats["expired_turn"]}
    yield ReportView(BREATHS, "How long the expired sit out", "turns of the others", waiting)
    if manifest["rules"]["variant"] != "around_the_world":
        yield win_rates(
            LUCK,
            "Win rate by the recipe's shortest tour",
            lambda seats: seats["shortest_tour"] // TOUR_STEP * TOUR_STEP,
            by_title=f"steps on foot, rounded down to {TOUR_STEP}",
            chart="lines",
            finding=f"A player whose recipe takes {{}} steps, or up to {TOUR_STEP - 1} more,",
        )
        yield win_rates(LUCK, "The best and the worst recipes", "recipe", is_ranked=True, finding='The recipe "{}"')
    yield win_rates(
        LUCK,
        "Win rate by breaths spent on monsters",
        lambda seats: seats["spent_fight"] // 3 * 3,
        by_title="breaths, rounded down to 3",
        chart="lines",
        note=CORRELATION,
    )
    rarities: dict[str, Measure] = {
        "a level 10 was met": "level10_met",
        "a deck ran out": lambda games: games["decks_emptied"] > 0,
    }
    yield ReportView(LUCK, "Rare events", "share of games", rarities, None, table="games", is_share=True)
    yield ReportView(DEEDS, "What players do", "times per player", named(COUNTS))
    yield win_rates(DEEDS, "Win rate by Meddling suffered", capped("meddles_suffered", 5), note=CORRELATION)
