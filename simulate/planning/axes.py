"""`--vary`: a setting, a bot's parameter or the player count, and the values that it takes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from simulate.engine.run.match import Plan
from simulate.errors import InputError, unknown
from simulate.framework.reporting.items import scaled
from simulate.framework.reporting.narration import counted
from simulate.planning.plans import configured, several
from simulate.planning.setups import Setup
from simulate.rules.amounts import amounts_of, values_in, with_amount
from simulate.rules.differences import shown
from simulate.rules.layers import flatten, parse_value
from simulate.rules.table_settings import plain_key

NUMBER = r"\s*(-?\d+(?:\.\d+)?|-?\.\d+)\s*"
RANGE = re.compile(rf"{NUMBER}\.\.{NUMBER}(?::{NUMBER})?")
COMMA = re.compile(r',(?![^\[]*\])(?=(?:[^"]*"[^"]*")*[^"]*$)')  # outside brackets and quotes
USUAL_STEPS, MOST_STEPS, MOST_VALUES, LONGEST_TEXT = 10, 1000, 2000, 20_000
FORM = "write KEY=LOW..HIGH, KEY=LOW..HIGH:STEP or KEY=A,B,C"

Vary = str | Sequence[str] | Mapping[str, Any] | None


@dataclass(frozen=True)
class Axis:
    key: str
    values: Sequence[Any]
    now: Any = None
    param: tuple[int, str] | None = None  # the entry of the line-up, and its parameter
    amount: int | None = None  # the place of the one number in `now` that varies

    @property
    def name(self) -> str:
        """As it is typed."""
        return self.key if self.amount is None else f"{self.key}.{self.amount + 1}"

    @property
    def start(self) -> Any:
        """Today's, in the form of the values."""
        if self.amount is not None:
            return amounts_of(self.now)[self.amount]
        return (
            self.now[0]
            if isinstance(self.now, list) and self.now and not isinstance(self.values[0], list)
            else self.now
        )

    @property
    def labels(self) -> list[Any]:
        is_scale = all(isinstance(value, int | float) and not isinstance(value, bool) for value in self.values)
        return list(self.values) if is_scale else list(map(shown, self.values))

    def setting(self, value: Any) -> Any:
        """One number for a list of numbers is its first, and the rest keep their proportions."""
        if self.amount is not None:
            return with_amount(self.now, self.amount, value)
        is_list = isinstance(self.now, list) and len(self.now) > 1 and all(isinstance(each, int) for each in self.now)
        return scaled(self.now, value) if is_list and isinstance(value, int) else value

    def applied(self, setup: Setup, value: Any) -> Setup:
        if self.param:
            return replace(setup, tweaks={**setup.tweaks, self.param: value})
        if self.key == "rules":
            return setup.but(rules=[*several(setup.given.get("rules")), setup.folder_of("vary") / str(value)])
        return setup.with_settings({self.key: self.setting(value)})


def axes_of(setup: Setup, plan: Plan, most_steps: int = USUAL_STEPS) -> list[Axis]:
    """A range of whole numbers takes every one, or about `most_steps` if there are over twice as many."""
    with setup.placing("vary"):
        axes = [axis_for(key, values, plan, most_steps) for key, values in assignments(setup.get("vary"))]
        if len({axis.key for axis in axes}) < len(axes):
            raise InputError("vary: a key is given twice, or two numbers of one cell are")
        return axes


def assignments(vary: Vary) -> Iterator[tuple[str, Any]]:
    if isinstance(vary, Mapping):
        yield from flatten(vary)
        return
    for text in several(vary):
        key, equals, values = str(text).partition("=")
        if not (equals and key.strip() and values.strip()):
            raise InputError(f"vary {text}: {FORM}")
        yield from flatten({key: values})


def axis_for(key: str, given: Any, plan: Plan, most_steps: int) -> Axis:
    rules, (bot, _, name) = configured(plan), key.replace(":", ".").rpartition(".")
    known = {"players": plan.players, "rules": None, **values_in(rules.facts())}
    if key not in known and bot in known and name.isdecimal():
        return amount_axis(bot, known[bot], int(name), given, most_steps)
    if key not in known and plain_key(key) in known:
        known[key] = known[plain_key(key)]
    owners = [
        place
        for place, entry in enumerate(plan.contestants)
        if name in entry.all_params and bot in ("", entry.name.lower(), entry.label.lower().replace("-", "_"))
    ]
    if key not in known and not owners:
        params = [f"{entry.name}.{name}" for entry in plan.contestants for name in entry.all_params]
        cause = unknown("setting or parameter", key, [*known, *params])
        raise InputError(f"vary: {cause} A bot's parameter is BOT.NAME, for a bot given with -s.")
    now = known[key] if key in known else plan.contestants[owners[0]].all_params[name]
    values = values_of(key, given, isinstance(now, float), most_steps)
    return Axis(key, values, now, None if key in known else (owners[0], name))


def amount_axis(key: str, now: Any, number: int, given: Any, most_steps: int) -> Axis:
    amounts = amounts_of(now)
    if not 1 <= number <= len(amounts):
        raise InputError(f"vary {key}.{number}: {shown(now)} has {counted(len(amounts), 'number')}, counted from 1")
    values = values_of(f"{key}.{number}", given, isinstance(amounts[number - 1], float), most_steps)
    if not all(type(value) in (int, float) for value in values):
        raise InputError(f"vary {key}.{number}: its values must be numbers")
    return Axis(key, values, now, amount=number - 1)


def values_of(key: str, given: Any, is_fractional: bool, most_steps: int) -> list[Any]:
    if not isinstance(given, str):
        values = several(given)
    elif len(given) > LONGEST_TEXT:
        raise InputError(f"vary {key}: its values are longer than {LONGEST_TEXT:,} characters in all")
    elif found := RANGE.fullmatch(given):
        low, high = float(found[1]), float(found[2])
        is_whole = not is_fractional and "." not in "".join(found.groups(""))
        usual = (high - low) / USUAL_STEPS
        if is_whole:
            usual = 1 if high - low <= 2 * most_steps else (high - low) // most_steps
        step = float(found[3]) if found[3] else usual
        if not (low < high and step > 0 and (high - low) / step <= MOST_STEPS):  # a number may be infinite
            raise InputError(f"vary {key}={given}: LOW must be below HIGH, with at most {MOST_STEPS} steps between")
        steps = [low + step * place for place in range(int((high - low) / step + 1e-9) + 1)] + (
            [] if found[3] else [high]
        )
        values = list(dict.fromkeys(int(value) if is_whole else round(value, 9) for value in steps))
    elif ".." in given and key != "rules" and "," not in given:
        raise InputError(f"vary {key}={given}: a range is between two numbers; {FORM}")
    else:
        values = [parse_value(text.strip()) for text in COMMA.split(given) if text.strip()]
    if len(values) > MOST_VALUES:
        raise InputError(f"vary {key}: it has {len(values):,} values, and the most is {MOST_VALUES:,}")
    if len(values) < 2 or len(set(map(shown, values))) < len(values):
        raise InputError(f"vary {key}: it needs at least two values, all different; {FORM}")
    return values
