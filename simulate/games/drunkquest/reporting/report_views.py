"""DrunkQuest's own views in a report."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from simulate.framework.reporting.report_views import Measure, ReportView, capped, named, untested_in, win_rates
from simulate.rules.table_settings import seat_value

DRINKS, DEAL, TABLE = "Drinks", "Heroes and Realms", "The table"
DEEDS = ("cards_played", "passes", "hero_uses", "runs", "boss_refusals", "helps_given", "helps_taken", "trades")


def report_views(manifest: Mapping[str, Any], columns: Sequence[str]) -> Iterator[ReportView]:
    beer = f"A beer is {manifest['rules']['drinks_per_beer']} drinks."
    yield ReportView(
        DRINKS, "The tail of drink totals", "share of players", {}, "drinks", "drinks", chart="tail", note=beer
    )
    yield ReportView(
        DRINKS,
        "The tail of the heaviest drinker's total",
        "share of games",
        by="max_player_drinks",
        by_title="drinks",
        table="games",
        chart="tail",
    )
    yield ReportView(DRINKS, "Where drinks come from", "drinks per player", named(columns, "drinks_"))
    heroes, realms = untested_in(manifest, "hero"), untested_in(manifest, "realm")
    yield win_rates(DEAL, "Win rate by Hero", "hero", is_ranked=True, finding="The Hero {}", untested=heroes)
    if "realm" in columns:
        yield win_rates(DEAL, "Win rate by Realm", "realm", is_ranked=True, finding="The Realm {}", untested=realms)
    if "capacity" in columns:
        yield win_rates(
            DRINKS,
            "Win rate by capacity",
            lambda seats: seats["capacity"] // 10 * 10,
            by_title="drinks, rounded down to 10",
            chart="lines",
        )
    players = manifest["players"]
    starts = np.array([seat_value(manifest["rules"], "start_level", seat, players) for seat in range(players)])
    levels: dict[str, Measure] = {
        "one for each kill": "kills",
        "all other gains, less losses": lambda seats: seats["level"] - starts[seats["seat"]] - seats["kills"],
    }
    yield ReportView(TABLE, "Where levels come from", "levels per player", levels, explains=True)
    blocked = capped("wins_blocked", 6)
    yield ReportView(TABLE, "Winning attempts stopped in a game", "share of games", by=blocked, table="games")
    yield ReportView(
        TABLE,
        "Length by winning attempts stopped",
        "estimated minutes",
        {"minutes": "est_minutes"},
        blocked,
        table="games",
    )
    yield ReportView(TABLE, "Who gets picked on", "times targeted", named(["times_targeted"]), "seat", "seat")
    yield ReportView(TABLE, "Picked on, by final place", "times targeted", named(["times_targeted"]), "rank", "place")
    yield ReportView(TABLE, "What players do", "times per player", named(DEEDS))
