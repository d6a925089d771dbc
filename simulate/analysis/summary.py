"""A run's headline figures, as `--json` prints them."""

from typing import Any

import numpy as np

from simulate.analysis.intervals import Estimate, wilson
from simulate.analysis.verdict import team_verdict, verdict
from simulate.analysis.win_rates import WinCounts
from simulate.store.manifest import Manifest
from simulate.store.reader import StoredRun


def fresh_counts(manifest: Manifest) -> WinCounts:
    labels = dict.fromkeys(entry["label"] for entry in manifest["line_up"])
    return WinCounts(list(labels), manifest["outcomes"], manifest["players"])


def count_wins(run: StoredRun) -> WinCounts:
    counts = fresh_counts(run.manifest)
    for chunk in run.chunks:
        games, seats = run.read_chunk("games", chunk, ["outcome"]), run.read_chunk("seats", chunk, ["strategy", "won"])
        outcome, strategy = codes(games["outcome"], list(counts.outcomes)), codes(seats["strategy"], counts.strategies)
        counts.add(outcome, strategy, seats["won"].to_numpy().astype(int))
    return counts


def codes(column: Any, labels: list[str]) -> Any:
    labelled = column.combine_chunks()
    return np.array([labels.index(label) for label in labelled.dictionary.to_pylist()])[labelled.indices.to_numpy()]


def bounds(key: str, estimate: Estimate) -> dict[str, float]:
    return {key: estimate.value, "low": estimate.low, "high": estimate.high}


def summarise(manifest: Manifest, counts: WinCounts) -> dict[str, Any]:
    games, params = counts.games, {entry["label"]: entry["params"] for entry in manifest["line_up"]}
    team = wilson(counts.games_won / games, games) if manifest.get("cooperative") else None
    return {
        "game": manifest["game"],
        "variant": manifest["rules"]["variant"],
        "players": manifest["players"],
        "seed": manifest["seed"],
        "games": games,
        "complete": games == manifest["progress"]["games"],
        "games_per_second": manifest["progress"].get("games_per_second"),
        "outcomes": dict(counts.outcomes),
        "outcome_rates": [
            {"name": name, **bounds("rate", wilson(n / games, games))} for name, n in counts.outcomes.items()
        ],
        "fair_share": counts.fair_share,
        "strategies": [
            {"name": name, **bounds("win_rate", rate), "params": params[name]}
            for name, rate in counts.by_strategy().items()
        ],
        "seats": [{"seat": seat, **bounds("win_rate", rate)} for seat, rate in counts.by_seat().items()],
        "head_to_head": [
            {"name": name, "against": rival, **bounds("win_rate", rate)}
            for (name, rival), rate in (counts.head_to_head() if counts.players == 2 and not team else {}).items()
        ],
        "verdict": team_verdict(team) if team else verdict(counts, manifest["fixed_seats"]),
        "team": bounds("win_rate", team) if team else None,
        "stand_ins": manifest["stand_ins"],
        "unmodelled": sum(manifest.get("unmodelled", {}).values()),
        "caveats": manifest["caveats"],
    }
