"""Which strategies and seats win more or less than their share."""

from collections.abc import Mapping

from simulate.analysis.intervals import Estimate, together
from simulate.analysis.win_rates import WinCounts


def verdict(counts: WinCounts, fixed_seats: bool) -> list[str]:
    """Plain sentences. All rows are tested together (Bonferroni), so 19 fair runs in 20 raise no alarm at all."""
    several = len(counts.strategies) > 1
    confidence = together(counts.players + len(counts.by_turn_position()) + (len(counts.strategies) if several else 0))
    fair = counts.fair_share
    sentences = [judge("strategy", counts.by_strategy(confidence), fair)] if several else []
    if positions := counts.by_turn_position(confidence):
        sentences.append(judge("turn position", {f"turn position {n}": rate for n, rate in positions.items()}, fair))
    if several and fixed_seats:
        return [*sentences, "Seats were fixed, so this run cannot tell a seat's edge from its strategy's."]
    seats = {f"seat {seat}": estimate for seat, estimate in counts.by_seat(confidence).items()}
    return [*sentences, judge("seat", seats, fair)]


def team_verdict(team: Estimate) -> list[str]:
    return [f"The players win or lose together: the team wins {team.value:.2%} ({team.low:.2%} to {team.high:.2%})."]


def judge(what: str, rates: Mapping[str, Estimate], fair: float) -> str:
    ranked = sorted(rates.items(), key=lambda pair: -pair[1].value)
    above = [f"{name} ({rate.value:.1%})" for name, rate in ranked if rate.low > fair]
    below = [f"{name} ({rate.value:.1%})" for name, rate in ranked if rate.high < fair]
    if not above and not below:
        gap = max(max(rate.high - fair, fair - rate.low) for rate in rates.values())
        return f"No {what} is shown to differ from the fair {fair:.1%}; any gap is within {100 * gap:.1f} points."
    parts = [
        f"{side} the fair {fair:.1%}: {', '.join(names)}."
        for side, names in (("Above", above), ("Below", below))
        if names
    ]
    return " ".join(parts)
