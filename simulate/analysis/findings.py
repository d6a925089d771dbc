"""Findings: gaps that are both beyond doubt and large enough to matter, in plain sentences."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

from simulate.analysis.intervals import Estimate

SMALLEST_GAP = 0.01  # of a win rate or a share; nobody at a table would notice less
FEWEST_TO_JUDGE = 30  # games; with fewer, their scatter is itself too unsure for a mean's interval

K = TypeVar("K")
Style = Literal["share", "points", "number", "change"]


class Finding(NamedTuple):
    size: float
    text: str


def largest_first(findings: Iterable[Finding]) -> list[str]:
    return [finding.text for finding in sorted(findings, key=lambda finding: -finding.size)]


def stands_out(together: Estimate, reference: float, smallest: float = SMALLEST_GAP) -> bool:
    """`together` is an interval that has been widened for all the comparisons made with it."""
    return not together.low <= reference <= together.high and abs(together.value - reference) >= smallest


def decimals(estimate: Estimate, scale: float) -> int:
    """Enough to show the interval's width."""
    width = scale * (estimate.high - estimate.low) or abs(scale * estimate.value) / 100 or 1
    return min(max(math.ceil(-math.log10(width) + 0.3), 1), 3) if math.isfinite(width) else 1


def figures(estimate: Estimate, style: Style, like: Estimate | None = None) -> tuple[str, str]:
    """The value and its interval, as text; with the decimals of `like`, if they are read side by side."""
    scale, sign = 100 if style in ("share", "points") else 1, ("+" if style in ("points", "change") else "")
    places = min(decimals(like or estimate, scale), 2 if scale > 1 else 3)
    value, low, high = (f"{round(scale * bound, places) + 0:{sign},.{places}f}" for bound in estimate)
    return value + ("%" if style == "share" else ""), f"{low}{' to ' if sign or estimate.low < 0 else '-'}{high}"


def spell(estimate: Estimate, style: Style) -> str:
    """31.2% (31.0-31.4), or +2.1 percentage points (+1.5 to +2.7)."""
    value, interval = figures(estimate, style)
    return f"{value}{' percentage points' if style == 'points' else ''} ({interval})"


def mirror_images(shares: Mapping[K, Sequence[float]]) -> set[K]:
    """Each share is given at the same points. If only two ever come up, and they move in opposite ways, one only
    repeats the other: the one that moves less, or else the one that falls."""
    live = {key: values for key, values in shares.items() if max(values) >= SMALLEST_GAP}
    if len(live) != 2 or len({len(values) for values in live.values()}) > 1:
        return set()
    one, other = live.values()
    low, high = one.index(min(one)), one.index(max(one))
    if other[high] >= other[low]:
        return set()
    return {min(live, key=lambda key: (round(max(live[key]) - min(live[key]), 9), live[key][-1] - live[key][0]))}


def percent(share: float) -> str:
    return f"{round(100 * share, 1):g}%"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def listed(names: Iterable[str], most: int = 8) -> str:
    found = list(names)
    return ", ".join(found[:most]) + (f" and {len(found) - most} more" if len(found) > most else "")
