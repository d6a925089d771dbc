"""Which strategies, seats, teams and factions do better or worse than their share."""

from collections.abc import Mapping
from typing import Any

from simulate.analysis.intervals import CONFIDENCE, Estimate, together
from simulate.analysis.payoff import Payoff
from simulate.analysis.win_rates import WinCounts

FIXED_SEATS = "Seats were fixed, so this run cannot tell a seat's edge from its strategy's."


def verdict(counts: WinCounts, fixed_seats: bool) -> list[str]:
    """Plain sentences. All rows are tested together (Bonferroni), so 19 fair runs in 20 raise no alarm at all."""
    several, payoff = len(counts.strategies) > 1, counts.payoff
    groupings = {column: by for column, by in counts.groupings().items() if several or column != "strategy"}
    confidence = together(sum(len(by(CONFIDENCE)) for by in groupings.values()))
    sentences = [team_verdict(team, payoff, counts.players)] if (team := counts.team()) else []
    for column, by in groupings.items():
        what = column.replace("_", " ")
        rates = {g if isinstance(g, str) else f"{what} {g}": rate for g, rate in by(confidence).items()}
        if column == "seat" and several and fixed_seats:
            sentences.append(FIXED_SEATS)
        elif rates:
            sentences.append(judge(what, rates, counts.fair_for(column), payoff))
    return sentences


def outlook(counts: WinCounts, start: Mapping[str, Any]) -> list[str]:
    """For games that start from a position, in which no share is the fair one."""
    opening = "From this position" + (f', after the answer "{start["taken"]}"' if start["taken"] else "")
    if team := counts.team():
        return [f"{opening}, the team {counts.payoff.gets(team)}."]
    ranked = sorted(counts.by_seat().items(), key=lambda pair: -pair[1].value)
    return [f"{opening}, {'; '.join(f'seat {seat} {counts.payoff.gets(rate)}' for seat, rate in ranked)}."]


def shown(value: float, payoff: Payoff, decimals: int = 1) -> str:
    return f"{value:.{decimals}%}" if payoff.metric.is_share else f"{round(value, 3) + 0:.3f}"


def team_verdict(team: Estimate, payoff: Payoff, players: int) -> str:
    value, low, high = (shown(bound, payoff, 2) for bound in team)
    who = "The players win or lose together: the team" if players > 1 else "The player"
    return f"{who} {payoff.verb} {value} ({low} to {high})."


def judge(what: str, rates: Mapping[str, Estimate], fair: float, payoff: Payoff) -> str:
    ranked, even = sorted(rates.items(), key=lambda pair: -pair[1].value), shown(fair, payoff)
    above = [f"{name} ({shown(rate.value, payoff)})" for name, rate in ranked if rate.low > fair]
    below = [f"{name} ({shown(rate.value, payoff)})" for name, rate in ranked if rate.high < fair]
    if not above and not below:
        gap = max(max(rate.high - fair, fair - rate.low) for rate in rates.values())
        return f"No {what} is shown to differ from the fair {even}; any gap is within {payoff.gap(gap)}."
    sides = ("Above", above), ("Below", below)
    return " ".join(f"{side} the fair {even}: {', '.join(names)}." for side, names in sides if names)
