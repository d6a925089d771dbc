"""Cat Quest's own views in a report."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from simulate.framework.reporting.report_views import (
    CORRELATION,
    TOGETHER,
    Measure,
    ReportView,
    Values,
    capped,
    named,
    only,
    untested_in,
    win_rates,
    wins,
)
from simulate.games.catquest.kernel.components import COLUMNS, TEAM_SIZE

if TYPE_CHECKING:
    from simulate.store.chunks import Rows

CATS, FIGHT = "Cats and teams", "The fight"
MOVES = ("attacks", "fallback_attacks", "swaps", "item_changes", "meals", "level_ups", "revives", "wasted_turns")
PER_CAT: dict[str, Measure] = {**named(("damage_dealt", "damage_taken", "kills", "energy_spent", "final_level"))}


def families(seats: "Rows", places: int = TEAM_SIZE) -> tuple[Values, Sequence[str]]:
    return np.stack([seats[f"cat_{place + 1}"] for place in range(places)]), seats.labels("cat_1") or []


def front_line(seats: "Rows") -> tuple[Values, Sequence[Hashable]]:
    codes, names = families(seats, COLUMNS)
    shape = (len(names),) * COLUMNS
    lines, places = np.unique(np.ravel_multi_index(tuple(np.sort(codes, axis=0)), shape), return_inverse=True)
    return places, [
        TOGETHER.join(names[code] for code in line) for line in zip(*np.unravel_index(lines, shape), strict=True)
    ]


def collection_gap(seats: "Rows") -> Values:
    brought = seats.chunk.by_seat(seats["upgrades_brought"] + seats["items_brought"])
    return np.array(brought - brought[:, ::-1]).ravel()


def report_views(manifest: Mapping[str, Any], columns: Sequence[str]) -> Iterator[ReportView]:
    snowball = {"scored the first kill": lambda s: only(s.of_game("first_kill_by") == s["seat"], wins(s))}
    yield ReportView("Comebacks", "Win rate after the first kill", "win rate", snowball, "seat", "seat", is_share=True)
    ranking: dict[str, Any] = {"is_ranked": True, "untested": untested_in(manifest, "family")}
    yield win_rates(CATS, "Win rate with each cat in the team", families, **ranking, note=CORRELATION)
    yield ReportView(CATS, "What each cat does", "per game", PER_CAT, "family", "cat", "cats", "table", **ranking)
    yield win_rates(CATS, "The best and the worst front lines", front_line, **ranking, note=CORRELATION)
    yield win_rates(
        CATS,
        "Win rate by the size of the collection",
        collection_gap,
        by_title="upgrades and items brought, less the rival's",
        chart="lines",
        note=CORRELATION,
    )
    yield ReportView(FIGHT, "Where damage comes from", "HP per player", named(columns, "damage_"), explains=True)
    yield ReportView(FIGHT, "What turns are spent on", "times per player", named(MOVES))
    yield ReportView(FIGHT, "Statuses given", "times per player", named(columns, "applied_"))
    yield win_rates(FIGHT, "Win rate by level-ups", capped("level_ups", 4), note=CORRELATION)
    sunk = {
        "used it at all": lambda seats: seats["fallback_attacks"] > 0,
        "for half their attacks or more": lambda seats: (
            2 * seats["fallback_attacks"] >= np.maximum(seats["attacks"], 1)
        ),
    }
    yield ReportView(FIGHT, "Sinking to the fallback attack", "share of players", sunk, is_share=True)
