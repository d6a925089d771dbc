"""A bot's parameters: each has a default and a range. They are data, so changing one compiles nothing."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from simulate.errors import InputError, unknown

Value = bool | int | float | str
LARGEST = 2**31 - 1


@dataclass(frozen=True)
class Param:
    """`Param(0.25, 0, 1)` is a float, `Param(6, 1, 20)` a whole number and `Param(True)` a switch.

    `Param("blue", choices=...)` takes a word, which the bot reads as the number that `choices` gives for it.
    """

    default: Value
    low: float | None = None
    high: float | None = None
    about: str = ""
    choices: Mapping[str, int] | None = None

    def __post_init__(self) -> None:
        if isinstance(self.default, str | IntEnum) != (self.choices is not None):
            raise InputError("a Param has `choices` if, and only if, its default is one of their words")
        if self.kind in (int, float) and self.choices is None and (self.low is None or self.high is None):
            raise InputError(f"a Param that is a number needs its range: Param({self.default!r}, LOW, HIGH)")
        self.parse(self.default)

    @property
    def kind(self) -> type:
        return bool if isinstance(self.default, bool) else float if isinstance(self.default, float) else int

    @property
    def allowed(self) -> str:
        if self.choices is not None:
            return ", ".join(self.choices)
        if self.kind is bool:
            return "true or false"
        return f"{'a whole number' if self.kind is int else 'a number'} from {self.low} to {self.high}"

    def parse(self, given: Any) -> Value:
        text = str(given).strip().lower()
        if self.choices is not None:
            words = {word.lower(): word for word in self.choices}
            if text not in words:
                raise InputError(unknown("choice", str(given), self.choices))
            return words[text]
        if self.kind is bool and text in ("true", "false"):
            return text == "true"
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        in_range = self.low is not None and self.high is not None and self.low <= number <= self.high
        if not in_range or (self.kind is int and not (number.is_integer() and abs(number) <= LARGEST)):
            raise InputError(f"{given} is not {self.allowed}")
        return int(number) if self.kind is int else number

    def encode(self, value: Value) -> Value:
        return value if self.choices is None else self.choices[str(value)]
