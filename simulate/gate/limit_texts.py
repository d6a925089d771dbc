"""A check's limits in words."""

import math

from simulate.analysis.findings import Style, spell
from simulate.gate.checks import Check
from simulate.gate.estimators import Estimator
from simulate.gate.figures import Figure


def style_of(estimator: Estimator) -> Style:
    return "number" if estimator.scale is None else "share" if estimator.scale[0] == 0 else "points"


def amount(number: float, style: Style) -> str:
    return (
        f"{number:g}"
        if style == "number"
        else f"{100 * number:g}%"
        if style == "share"
        else f"{100 * number:+g} points"
    )


def band(check: Check, style: Style) -> str:
    low, high = amount(check.low, style), amount(check.high, style)
    if math.isinf(check.low) or math.isinf(check.high):
        return "" if check.low == -check.high else f"at most {high}" if math.isinf(check.low) else f"at least {low}"
    return f"{low} to {high}"


def within(shift: float, style: Style, earlier: str) -> str:
    return f"within {shift:g} of {earlier}" if style == "number" else f"within {100 * shift:g} points of {earlier}"


def check_limit(check: Check, style: Style, earlier: str) -> str:
    shifts = {"": check.max_shift, " if edited": check.max_shift_if_edited}
    parts = [band(check, style), *(within(shift, style, earlier) + when for when, shift in shifts.items() if shift)]
    return ", and ".join(filter(None, parts))


def figure_limit(figure: Figure, earlier: str) -> str:
    style, shift = style_of(figure.estimator), figure.max_shift or (figure.has_passed and figure.check.max_shift)
    shift = None if figure.is_new and figure.has_band else shift
    reference = f"the baseline's {spell(figure.baseline, style)}" if figure.baseline else earlier
    parts = [band(figure.check, style) * figure.has_band, within(shift, style, reference) if shift else ""]
    return ", and ".join(filter(None, parts)) or check_limit(figure.check, style, earlier)
