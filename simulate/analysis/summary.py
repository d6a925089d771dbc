"""A run's headline figures, as `--json` prints them."""

from typing import Any

import numpy as np

from simulate.analysis.intervals import wilson
from simulate.analysis.verdict import team_verdict, verdict
from simulate.analysis.win_rates import WinCounts
from simulate.errors import InputError
from simulate.store.chunks import Chunk, Rows
from simulate.store.manifest import Manifest
from simulate.store.reader import StoredRun


def fresh_counts(manifest: Manifest) -> WinCounts:
    labels = dict.fromkeys(entry["label"] for entry in manifest["line_up"])
    return WinCounts(list(labels), manifest["outcomes"], manifest["players"])


def counted_columns(manifest: Manifest) -> dict[str, list[str]]:
    """In the order that `WinCounts.add` takes them."""
    order = ["turn_position"] if manifest.get("picks_first_player") else []
    return {"games": ["outcome"], "seats": ["strategy", "won", *order]}


def count_wins(run: StoredRun) -> WinCounts:
    counts = fresh_counts(run.manifest)
    for games in run.chunks:
        add_wins(counts, run.chunk(games, counted_columns(run.manifest)))
    return counts


def add_wins(counts: WinCounts, chunk: Chunk) -> None:
    games, seats = chunk["games"], chunk["seats"]
    outcome, strategy = codes(games, "outcome", list(counts.outcomes)), codes(seats, "strategy", counts.strategies)
    positions = [seats["turn_position"]] if "turn_position" in seats else []
    counts.add(outcome, strategy, seats["won"].astype(int), *positions)


def codes(rows: Rows, column: str, labels: list[str]) -> Any:
    for label in set(rows.labels(column) or ()) - set(labels):
        raise InputError(f'the rows have the {column} "{label}", which their manifest.json does not: one is damaged')
    return np.array([labels.index(label) for label in rows.labels(column) or ()])[rows[column]]


def summarise(manifest: Manifest, counts: WinCounts, no_verdict: str = "") -> dict[str, Any]:
    """`no_verdict` says why there are no win rates to give."""
    games, params = counts.games, {entry["label"]: entry["params"] for entry in manifest["line_up"]}
    team = wilson(counts.games_won / games, games) if manifest.get("cooperative") else None
    summary = {
        "game": manifest["game"],
        "variant": manifest["rules"]["variant"],
        "players": manifest["players"],
        "seed": manifest["seed"],
        "games": games,
        "complete": games == manifest["progress"]["games"] and manifest["progress"].get("complete", True),
        "games_per_second": manifest["progress"].get("games_per_second"),
        "outcomes": dict(counts.outcomes),
        "outcome_rates": [
            {"name": name, **wilson(n / games, games).named("rate")} for name, n in counts.outcomes.items()
        ],
        "fair_share": counts.fair_share,
        "strategies": [
            {"name": name, **rate.named("win_rate"), "params": params[name]}
            for name, rate in counts.by_strategy().items()
        ],
        "seats": [{"seat": seat, **rate.named("win_rate")} for seat, rate in counts.by_seat().items()],
        "turn_positions": [
            {"turn_position": place, **rate.named("win_rate")} for place, rate in counts.by_turn_position().items()
        ],
        "head_to_head": [
            {"name": name, "against": rival, **rate.named("win_rate")}
            for (name, rival), rate in (counts.head_to_head() if counts.players == 2 and not team else {}).items()
        ],
        "verdict": team_verdict(team) if team else verdict(counts, manifest["fixed_seats"]),
        "team": team.named("win_rate") if team else None,
        "stand_ins": manifest["stand_ins"],
        "unmodelled": sum(manifest.get("unmodelled", {}).values()),
        "caveats": manifest["caveats"],
    }
    no_rates = {"strategies": [], "seats": [], "head_to_head": [], "team": None, "verdict": [no_verdict]}
    return summary | no_rates if no_verdict else summary
