"""The [[check]] tables of a check file."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from simulate.errors import InputError, unknown
from simulate.planning.experiments import TEXTS, Experiment
from simulate.rules.kinds import Kind, ListOf, Number, Switch, Verbatim
from simulate.rules.layers import flatten
from simulate.rules.problems import Problems

IMPACT, BREAK_EVEN = "impact", "break_even"
MOST_CHECKS = 1000
HEADER = re.compile(r"\s*\[\[\s*check\s*]]", re.IGNORECASE)
LIMIT, SHIFT = Number(-math.inf, math.inf), Number(1e-9, 1e9)


@dataclass(frozen=True)
class Names(ListOf):
    """Seats are named by numbers."""

    def read(self, value: Any) -> list[Any]:
        return super().read([str(each) for each in (value if isinstance(value, list) else [value])])


NAMES = Names(TEXTS.item, 1, 1000)
KEYS: dict[str, Kind] = {
    "name": Verbatim(),
    "metric": Verbatim(),
    "by": Verbatim(),
    "only": NAMES,
    "except": NAMES,
    "between": ListOf(LIMIT, 2, 2),
    "at_least": LIMIT,
    "at_most": LIMIT,
    "max_shift": SHIFT,
    "max_shift_if_edited": SHIFT,
    "in_pairs": Switch(),
}


@dataclass(frozen=True)
class Check:
    name: str
    place: str
    metric: str
    by: str | None
    only: Sequence[str]
    leaving_out: Sequence[str]
    low: float
    high: float
    max_shift: float | None
    max_shift_if_edited: float | None
    in_pairs: bool

    @property
    def has_band(self) -> bool:
        return (self.low, self.high) != (-math.inf, math.inf)

    @property
    def is_of_cards(self) -> bool:
        return self.metric in (IMPACT, BREAK_EVEN)

    def shift_for(self, is_edited: bool) -> float | None:
        return min(filter(None, (self.max_shift, is_edited and self.max_shift_if_edited)), default=None)


def read_checks(file: Experiment) -> list[Check]:
    tables, problems, checks = file.values.get("check"), Problems(), list[Check]()
    if not (isinstance(tables, list) and tables and all(isinstance(table, Mapping) for table in tables)):
        raise InputError(f"{file.path}: it has no checks; each is a table that starts with the line [[check]]")
    if len(tables) > MOST_CHECKS:
        raise InputError(f"{file.path}: it has {len(tables):,} checks, and the most in one file is {MOST_CHECKS:,}")
    lines = [number for number, line in enumerate(file.layer.text.split("\n"), 1) if HEADER.match(line)]
    for number, table in enumerate(tables):
        place = f"{file.path}, " + (f"line {lines[number]}" if len(lines) == len(tables) else f"check {number + 1}")
        try:
            checks.append(read_check(dict(flatten(table)), place))
            if [check.name for check in checks].count(checks[-1].name) > 1:
                raise InputError(f'two checks are called "{checks[-1].name}"; give each a name of its own')
        except InputError as error:
            problems.add(place, error)
    problems.refuse_any()
    return checks


def read_check(table: Mapping[str, Any], place: str) -> Check:
    values = {}
    for key, value in table.items():
        if key not in KEYS:
            raise InputError(f"{unknown('key of a check', key, KEYS)} The file's own keys go above the first check.")
        try:
            values[key] = KEYS[key].read(value)
        except ValueError as error:
            raise InputError(f"{key}: {error}") from None
    if "metric" not in values:
        raise InputError('the check has no metric, such as metric = "win_rate"')
    if "between" in values and values.keys() & {"at_least", "at_most"}:
        raise InputError("give between, or at_least and at_most, but not both")
    low, high = values.get("between", (values.get("at_least", -math.inf), values.get("at_most", math.inf)))
    if low > high:
        raise InputError(f"the band is reversed: {low:g} is above {high:g}")
    metric, by = values["metric"].lower(), values.get("by", "").lower() or None
    name = values.get("name", f"{metric} by {by}" if by else metric)
    groups = values.get("only", ()), values.get("except", ())
    shifts = values.get("max_shift"), values.get("max_shift_if_edited")
    check = Check(name, place, metric, by, *groups, low, high, *shifts, values.get("in_pairs", False))
    if not (check.has_band or any(shifts)):
        raise InputError("the check has no limit, so it could never fail; give between, at_least, at_most or max_shift")
    for key in (key for key in ("max_shift_if_edited", "in_pairs") if values.get(key) and metric != IMPACT):
        raise InputError(f'{key} is for a check of cards, with metric = "impact"')
    if check.in_pairs and not any(shifts):
        raise InputError("in_pairs holds an edited card to max_shift or max_shift_if_edited, so give one of them")
    return check
