"""The smallest change to one number that mends a finding, and the price at which a card is as good as its kind."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np

from simulate.analysis.break_even import crossing
from simulate.analysis.intervals import Estimate
from simulate.analysis.samples import Sample
from simulate.analysis.standard import PROBLEM
from simulate.errors import InputError
from simulate.framework.reporting.items import Item
from simulate.framework.things import UNPLAYED, can_alter_play
from simulate.planning.plans import describe
from simulate.report.card_words import CardWords
from simulate.reviewing.arms import FRESH, Arm, changed, worth_of
from simulate.reviewing.findings import TOO_STRONG, Excess, Finding
from simulate.reviewing.habits import SELDOM, left_to_itself, times_taken
from simulate.reviewing.inquiry import Inquiry
from simulate.rules.amounts import amounts_of, values_in, with_amount
from simulate.rules.differences import rule_changes
from simulate.rules.layers import parse_value
from simulate.rules.table_settings import seat_value

Settings = Mapping[str, Any]

MOSTLY = 0.5  # of a gap, which a partial fix may leave
MOST_NUMBERS, MOST_PROBES, MOST_GAMES = 8, 4, 6000
CLOSE, CLOSE_SEAT = 2.0, 1.0  # points from its target
FIRST_STEP, LONGEST_STEP = 0.3, 3  # of the number; and times the step before
NOT_A_STRENGTH = (*UNPLAYED, "copies", "title", "level")


class Number(NamedTuple):
    now: float
    settings_at: Callable[[Any], Settings]
    rising: int  # whether a higher one is likely to make the card stronger: 1 or -1
    earlier: float | None = None  # before the edit
    is_in_effect: bool = False  # so that 0 would leave the card dead


def price_of(item: Item) -> Iterator[Number]:
    yield from [Number(item.price.now, item.price.settings_at, -1)] if item.price else ()


def numbers_of_seat(inquiry: Inquiry, seat: int, rising: int) -> Iterator[Number]:
    for key in inquiry.rules.per_seat:
        now = seat_value(inquiry.rules.settings, key, seat, inquiry.arms.players)
        if type(now) in (int, float):
            yield Number(now, partial(lambda name, new: {name: new}, f"seat_{seat}.{key}"), rising)


def numbers_in(inquiry: Inquiry, finding: Finding) -> list[Number]:
    """What was edited comes first, and then the price."""
    values, found = values_in(inquiry.rules.facts()), list[Number]()
    earlier = {change.key: parse_value(change.first) for change in inquiry.edit.played} if inquiry.edit else {}
    for item in finding.items:
        found += price_of(item)
    for key, value in values.items():
        is_own = any(item.owns(key) for item in finding.items) and key.rpartition(".")[2] not in NOT_A_STRENGTH
        is_price = any(key in each.settings_at(each.now) for item in finding.items for each in price_of(item))
        amounts = amounts_of(value) if key in earlier or (is_own and not is_price) else []
        olds = amounts_of(earlier[key]) if key in earlier else amounts
        for place, amount in enumerate(amounts):
            old = olds[place] if len(olds) == len(amounts) else 0
            if old != amount or (is_own and amount):
                settings_at = partial(lambda k, v, p, new: {k: with_amount(v, p, new)}, key, value, place)
                rising, is_in_effect = -1 if amount < 0 else 1, isinstance(value, str) and old == amount
                found.append(Number(amount, settings_at, rising, old if old != amount else None, is_in_effect))
    if finding.excess and (seat := next(iter(finding.excess.contrast)).seat) is not None:
        found += numbers_of_seat(inquiry, seat, 1)
        found += numbers_of_seat(inquiry, 1 - seat, -1) if inquiry.arms.players == 2 else ()
    return sorted(found, key=lambda number: number.earlier is None)


def like(now: float, value: float) -> float:
    return round(value) if isinstance(now, int) else float(f"{value:.3g}")


def gap_at(inquiry: Inquiry, excess: Excess, settings: Settings, share: float, stream: int = 0) -> Sample | None:
    """None if the rules refuse these settings."""
    arms, contrast = inquiry.arms, changed(excess.contrast, settings)
    try:
        for arm in contrast:
            arms.rules(arm.is_before, arm.settings)
    except InputError:
        return None
    return arms.measure(contrast, min(arms.afford([contrast], share, stream), MOST_GAMES), stream).minus(excess.target)


def walk(inquiry: Inquiry, excess: Excess, number: Number, share: float) -> dict[float, Sample]:
    """The gap at a few values, by the secant method: each is where a line through the best two so far meets 0."""
    now, sign = number.now, 1 if excess.gap.value > 0 else -1
    step = max(abs(now) * FIRST_STEP, isinstance(now, int)) or FIRST_STEP
    value = like(now, now - sign * number.rising * step if number.earlier is None else (now + 2 * number.earlier) / 3)
    curve, refused = {now: excess.gap}, set[float]()
    while len(curve) <= MOST_PROBES and len(refused) < MOST_PROBES and value not in (*curve, *refused):
        if (gap := gap_at(inquiry, excess, number.settings_at(value), share / MOST_PROBES)) is None:
            refused.add(value)
            value = like(now, (value + min(curve, key=lambda each: abs(each - value))) / 2)
            continue
        curve[value] = gap
        past = [each for each in curve if sign * curve[each].value <= 0 and each != now]
        short = sorted((each for each in curve if each not in past), key=lambda each: sign * curve[each].value)
        first, second = (
            short[0],
            min(past, key=lambda each: abs(each - short[0])) if past else now if short[0] != now else short[1],
        )
        slope = (curve[first].value - curve[second].value) / (first - second)
        reach = LONGEST_STEP * abs(first - second)
        move = float(np.clip(-curve[first].value / slope, -reach, reach)) if slope else 0.0
        value = like(now, first + (move if past or abs(move) >= 1 or not isinstance(now, int) else np.sign(move)))
        if number.earlier is not None:  # a fix goes no further than undoing the edit
            value = sorted((now, value, number.earlier))[1]
    return curve


def nearest_fair(curve: Mapping[float, Sample], now: float, close: float, overshoot: float) -> float | None:
    """Within the values played, with straight lines between them."""
    played, sign = sorted(curve), 1 if curve[now].value > 0 else -1
    tried = sorted({like(now, each) for each in np.linspace(played[0], played[-1], 101).tolist()} - {now})
    gaps = sign * np.interp(tried, played, [curve[each].value for each in played])
    fair = [value for value, gap in zip(tried, gaps, strict=True) if -overshoot < gap <= close]
    return min(fair, key=lambda value: abs(value - now), default=None)


def has_shrunk(excess: Excess, left: Sample) -> bool:
    """Beyond doubt. Both gaps are from one target, so its error has no part in that."""
    gain = excess.gap.minus(left)
    gain = gain._replace(variance=max(gain.variance - 2 * excess.target.variance, 0))
    return min(excess.gap.value * bound for bound in gain.estimate()) > 0


def candidates(
    inquiry: Inquiry, excess: Excess, numbers: Sequence[Number], close: float, share: float
) -> list[Settings]:
    """The smallest changes that close the gap; or else the one that comes nearest; and last, undoing the edit."""
    floor, overshoot = inquiry.arms.budget.left * (1 - share), close * PROBLEM / CLOSE + excess.slack
    fair, nearest = list[tuple[float, Settings]](), list[tuple[float, Settings]]()
    for number in takewhile(lambda _: inquiry.arms.budget.left > floor, numbers[:MOST_NUMBERS]):
        curve = walk(inquiry, excess, number, 0.75 * share)
        curve = {value: gap for value, gap in curve.items() if value or not number.is_in_effect}
        if (value := nearest_fair(curve, number.now, close, overshoot)) is not None:
            fair.append((abs(value - number.now) / max(abs(number.now), 1), number.settings_at(value)))
        gaps = ((abs(gap.value), number.settings_at(value)) for value, gap in curve.items())
        nearest += [each for each in gaps if each[0] <= MOSTLY * abs(excess.gap.value)]
    best = [settings for _, settings in sorted(fair or nearest, key=lambda each: each[0])[: 2 if fair else 1]]
    undoing = (number.settings_at(number.earlier) for number in numbers if number.earlier is not None)
    return [*best, *(each for each in undoing if each not in best and undoes(inquiry, each))]


def undoes(inquiry: Inquiry, settings: Settings) -> bool:
    try:
        fixed = inquiry.arms.rules(False, Arm("").under(settings).settings)
    except InputError:
        return False
    changes = rule_changes(inquiry.arms.rules(True, "{}").facts(), fixed.facts())
    return bool(inquiry.edit) and not any(map(can_alter_play, changes))


def is_priced_out(inquiry: Inquiry, finding: Finding, settings: Settings) -> bool:
    """A card that nobody takes any more is not mended, though it is no longer too strong."""
    if finding.kind != TOO_STRONG or not (item := finding.items[0]).is_chosen:
        return False
    arm = left_to_itself(finding.bot, item)
    now, fixed = (times_taken(inquiry, each, item) for each in (arm, arm.under(settings)))
    return fixed < SELDOM * now


def find_fix(inquiry: Inquiry, finding: Finding, share: float) -> None:
    excess, numbers = finding.excess, numbers_in(inquiry, finding)
    assert excess
    close, sign = (CLOSE if finding.items else CLOSE_SEAT) * inquiry.standard.point, 1 if excess.gap.value > 0 else -1
    allowed = close * PROBLEM / CLOSE
    inquiry.say("looking for the smallest fix")
    finding.fix_text = "No change to one number was shown to mend it." if numbers else "It has no number to change."
    for settings in candidates(inquiry, excess, numbers, close, 0.6 * share):
        if undoes(inquiry, settings):
            finding.fix, finding.fix_text = settings, "The smallest fix found is to undo the edit."
            return
        left = gap_at(inquiry, excess, settings, 0.4 * share, FRESH)
        if not (left and has_shrunk(excess, left)) or is_priced_out(inquiry, finding, settings):
            continue
        is_mended = -allowed - excess.slack < sign * left.value < allowed
        if is_mended or abs(left.value) <= MOSTLY * abs(excess.gap.value):
            lead = "With the smallest fix found" if is_mended else "With the best fix found, which mends only a part"
            finding.fix, finding.fix_text = settings, f"{lead}, {fix_in_words(inquiry, finding, settings, left)}."
        if is_mended:
            return


def fix_in_words(inquiry: Inquiry, finding: Finding, settings: Settings, left: Sample) -> str:
    """An edit's finding gives the card's worth, and the others a gap."""
    fixed = describe(inquiry.setup.with_settings(settings).plan(seated=False), "")
    change = CardWords(fixed, inquiry.items).changes(rule_changes(inquiry.rules.facts(), fixed))
    if finding.excess and inquiry.edit and len(finding.items) == 1:
        worth = inquiry.arms.measure(changed(finding.excess.contrast, settings), stream=FRESH)
        return f"{change}; on fresh games it is then worth {inquiry.points(worth)}"
    return f"{change}; on fresh games the gap is then {inquiry.points(left)}"


def find_price(inquiry: Inquiry, item: Item, share: float) -> None:
    rating, middle = inquiry.rating(item), inquiry.middle(item, inquiry.panel.judge)
    for number in price_of(item) if middle else ():
        assert middle
        inquiry.say(f"pricing {item.title}")
        excess = Excess(worth_of(item, rating.bot), middle, rating.worths[rating.bot].minus(middle))
        curve = sorted(walk(inquiry, excess, number, share).items())
        points = [[(price, gap.estimate()[part]) for price, gap in curve] for part in range(3)]
        value, low, high = map(crossing, points)
        rating.price = Estimate(value, low, high)
        rating.prices_played = curve[0][0], curve[-1][0]
