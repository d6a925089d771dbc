"""A run's headline figures, as `--json` prints them."""

from collections.abc import Mapping
from typing import Any

from simulate.analysis.intervals import Estimate, wilson
from simulate.analysis.side_counts import SideCounts
from simulate.analysis.verdict import outlook, verdict
from simulate.analysis.win_rates import WinCounts
from simulate.engine.contest import FACTION, TEAM, Contest
from simulate.store.manifest import Manifest
from simulate.store.reader import StoredRun


def fresh_counts(manifest: Manifest) -> WinCounts:
    labels, contest = list(dict.fromkeys(entry["label"] for entry in manifest["line_up"])), Contest.of(manifest)
    table = labels, manifest["outcomes"], manifest["players"]
    return SideCounts(*table, contest) if any(contest) else WinCounts(*table)


def counted_columns(manifest: Manifest) -> dict[str, list[str]]:
    """For plain `WinCounts`, in the order that its `add` takes them."""
    order, contest = ["turn_position"] if manifest.get("picks_first_player") else [], Contest.of(manifest)
    more = {"games": ["game"], "seats": ["game", "seat", "win_share", "score", *contest.sides]}
    usual = {"games": ["outcome"], "seats": ["strategy", "won", *order]}
    return {table: columns + (more[table] if any(contest) else []) for table, columns in usual.items()}


def count_wins(run: StoredRun) -> WinCounts:
    counts = fresh_counts(run.manifest)
    for games in run.chunks:
        counts.add_chunk(run.chunk(games, counted_columns(run.manifest)))
    return counts


def summarise(manifest: Manifest, counts: WinCounts, no_verdict: str = "") -> dict[str, Any]:
    """`no_verdict` says why there are no win rates to give."""
    games, params = counts.games, {entry["label"]: entry["params"] for entry in manifest["line_up"]}
    team, key = counts.team(), counts.payoff.key

    def rows(column: str, rates: Mapping[Any, Estimate]) -> list[dict[str, Any]]:
        return [{column: group, **rate.named(key)} for group, rate in rates.items()]

    def pairs(rates: Mapping[tuple[str, str], Estimate]) -> list[dict[str, Any]]:
        return [{"name": name, "against": rival, **rate.named(key)} for (name, rival), rate in rates.items()]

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
        "judged_by": key,
        "strategies": [row | {"params": params[row["name"]]} for row in rows("name", counts.by_strategy())],
        "seats": rows("seat", counts.by_seat()),
        "turn_positions": rows("turn_position", counts.by_turn_position()),
        "teams": rows(TEAM, counts.by_side(TEAM)),
        "factions": rows(FACTION, counts.by_side(FACTION)),
        "head_to_head": pairs(counts.head_to_head() if counts.players == 2 and not team else {}),
        "match_ups": pairs(counts.match_ups()),
        "verdict": outlook(counts, manifest["start"])
        if "start" in manifest
        else verdict(counts, manifest["fixed_seats"]),
        "team": team.named(key) if team else None,
        "stand_ins": manifest["stand_ins"],
        "unmodelled": sum(manifest.get("unmodelled", {}).values()),
        "caveats": manifest["caveats"],
    }
    lists = ("strategies", "seats", "teams", "factions", "head_to_head", "match_ups")
    no_rates: dict[str, Any] = {**{name: [] for name in lists}, "team": None, "verdict": [no_verdict]}
    return summary | no_rates if no_verdict else summary
