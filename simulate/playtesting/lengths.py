"""The recorded minutes at each table size, beside the simulated length and the rulebook's."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from scipy.special import stdtrit

from simulate.analysis.intervals import CONFIDENCE, Estimate
from simulate.analysis.rules_of_thumb import thumbs_of
from simulate.engine.run.match import Plan
from simulate.playtesting.columns import MINUTES
from simulate.playtesting.model import TURNS, Arrays, Model
from simulate.store.chunks import Values


def mean_of_few(values: Values) -> Estimate:
    """With Student's interval, which one game does not give."""
    count, mean = len(values), float(values.mean())
    half = stdtrit(count - 1, (1 + CONFIDENCE) / 2) * values.std(ddof=1) / count**0.5 if count > 1 else np.nan
    return Estimate(mean, float(np.maximum(mean - half, 0)), float(mean + half))


def length_rows(
    model: Model, plans: Mapping[int, Plan], sheet: Mapping[int, Arrays], bot: str, played: Mapping[int, Arrays]
) -> Iterator[dict[str, Any]]:
    for size, games in sheet.items():
        minutes = games[MINUTES][~np.isnan(games[MINUTES])] if MINUTES in games else np.empty(0)
        if not len(minutes):
            continue
        rules, recorded = model.rules.at_table(size), mean_of_few(minutes)
        thumbs = thumbs_of(plans[size])
        turns = played[size][TURNS].mean() if model.has_turns else dict(rules.settings).get("rounds")
        yield {
            "players": size,
            "games": len(minutes),
            **recorded.named("recorded"),
            "bot": bot,
            "simulated": float(played[size][MINUTES].mean()) if model.minutes else None,
            "rule_of_thumb": thumbs.get(model.minutes[1]) if model.minutes else None,
            "turns": float(turns) if turns else None,
            "minutes_a_turn": recorded.value / turns if turns else None,
        }
