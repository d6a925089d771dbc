"""Quest for the Antidote's own views in a report."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from simulate.games.antidote.drawing import layout
from simulate.games.antidote.rule_set import AntidoteRules
from simulate.games.definition import RuleSources
from simulate.games.questions import CORRELATION, BoardPlan, Measure, Question, capped, named, only, win_rates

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


def board_plan(manifest: Mapping[str, Any]) -> BoardPlan:
    rules = AntidoteRules(RuleSources(None, (), manifest["rules"], "manifest.json", manifest["cards"]))
    rows, near = rules.cards["board"], rules.board_map.links
    places = {row.id: (float(x), -float(y)) for row, (x, y) in zip(rows, layout(rules.board), strict=True)}
    links = [(row.id, rows[other].id) for row, others in zip(rows, near, strict=True) for other in others]
    return BoardPlan(places, links, {row.id: row["name"] for row in rows if row["kind"] in ("hut", "ingredient")})


def questions(manifest: Mapping[str, Any], columns: Sequence[str]) -> Iterator[Question]:
    yield Question(BREATHS, "Where breaths go", "breaths per player", SPENDING, explains=True)
    yield Question(
        BREATHS,
        "Breaths that the winner has left",
        "share of players",
        by=lambda seats: only(seats["won"], seats["breaths_left"]),
        by_title="breaths left",
        chart="bars",
        note="The nearer to 0, the tighter the starting breaths are.",
    )
    expired = {"expired": lambda seats: seats["expired_space"] >= 0}
    yield Question(BREATHS, "Players who expire", "share of players", expired, is_share=True)
    place = partial(board_plan, manifest)
    yield Question(BREATHS, "Where players expire", "share of players", by="expired_space", chart="board", board=place)
    waiting = {"turns": lambda seats: seats.of_game("turns") - seats["expired_turn"]}
    yield Question(BREATHS, "How long the expired sit out", "turns of the others", waiting)
    if manifest["rules"]["variant"] != "around_the_world":
        yield win_rates(
            LUCK,
            "Win rate by the recipe's shortest tour",
            lambda seats: seats["shortest_tour"] // TOUR_STEP * TOUR_STEP,
            by_title=f"steps on foot, rounded down to {TOUR_STEP}",
            chart="lines",
            dealt=f"A player whose recipe takes {{}} steps, or up to {TOUR_STEP - 1} more,",
        )
        yield win_rates(LUCK, "The best and the worst recipes", "recipe", is_ranked=True, dealt='The recipe "{}"')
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
    yield Question(LUCK, "Rare events", "share of games", rarities, None, table="games", is_share=True)
    yield Question(DEEDS, "What players do", "times per player", named(COUNTS))
    yield win_rates(DEEDS, "Win rate by Meddling suffered", capped("meddles_suffered", 5), note=CORRELATION)
