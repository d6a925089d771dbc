"""The kinds of value that a setting can have. Each knows its range, and how people spell it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import tomlkit
from tomlkit.exceptions import ConvertError

from simulate.errors import suggest


def as_toml(value: Any) -> str:
    try:
        return str(value) if isinstance(value, dict) else tomlkit.item(value).as_string()
    except ConvertError:  # what a caller passed by mistake, for the message that says so
        return str(value)


class Kind(ABC):
    @property
    @abstractmethod
    def allowed(self) -> str: ...

    @abstractmethod
    def read(self, value: Any) -> Any:
        """The value in its one canonical form, or ValueError with the cause."""

    def refusal(self, value: Any) -> ValueError:
        shown = as_toml(value)
        return ValueError(f"{shown if len(shown) <= 60 else shown[:57] + '...'} is not {self.allowed}")


@dataclass(frozen=True)
class Whole(Kind):
    low: int
    high: int

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def read(self, value: Any) -> int:
        try:
            number = value if isinstance(value, int) else float(value)
        except (TypeError, ValueError, OverflowError):
            raise self.refusal(value) from None
        if isinstance(value, bool) or number % 1 or not self.low <= number <= self.high:
            raise self.refusal(value)
        return int(number)


@dataclass(frozen=True)
class Number(Kind):
    low: float
    high: float

    @property
    def allowed(self) -> str:
        return f"a number from {self.low:g} to {self.high:g}"

    def read(self, value: Any) -> float:
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            raise self.refusal(value) from None
        if isinstance(value, bool) or not self.low <= number <= self.high:
            raise self.refusal(value)
        return number


@dataclass(frozen=True)
class Verbatim(Kind):
    """A name or a path, whose inner spaces count."""

    @property
    def allowed(self) -> str:
        return "text in quotes"

    def read(self, value: Any) -> str:
        if not isinstance(value, str) or not value.strip():
            raise self.refusal(value)
        return value.strip()


@dataclass(frozen=True)
class Switch(Kind):
    @property
    def allowed(self) -> str:
        return "true or false"

    def read(self, value: Any) -> bool:
        word = str(value).strip().lower()
        if word not in ("true", "false"):
            raise self.refusal(value)
        return word == "true"


@dataclass(frozen=True)
class OneOf(Kind):
    choices: tuple[str | int, ...]

    @property
    def allowed(self) -> str:
        return "one of " + ", ".join(map(str, self.choices))

    def read(self, value: Any) -> str | int:
        word = spelling(int(value) if isinstance(value, float) and value.is_integer() else value)
        for choice in self.choices:
            if spelling(choice) == word:
                return choice
        hint = suggest(word, map(str, self.choices)) if isinstance(value, str) else ""
        raise ValueError(f"{self.refusal(value)}. {hint}" if hint.startswith("Did") else self.refusal(value))


@dataclass(frozen=True)
class Name(OneOf):
    """One of too many to list."""

    what: str

    @property
    def allowed(self) -> str:
        return f"the name of a {self.what}"


def spelling(word: Any) -> str:
    return str(word).strip().lower().replace("-", "_").replace(" ", "_")


@dataclass(frozen=True)
class Text(Kind):
    """Free text, or with `parse` a small language whose errors are ValueErrors."""

    meaning: str = "text"
    parse: Callable[[str], object] = str

    @property
    def allowed(self) -> str:
        return self.meaning

    def read(self, value: Any) -> str:
        if not isinstance(value, str) or not value.strip() or len(value) > 500:
            raise self.refusal(value)
        self.parse(value)
        return " ".join(value.split())


@dataclass(frozen=True)
class ListOf(Kind):
    item: Kind
    fewest: int
    most: int

    @property
    def allowed(self) -> str:
        count = self.most if self.fewest == self.most else f"{self.fewest} to {self.most}"
        return f"a list of {count}, each {self.item.allowed}"

    def read(self, value: Any) -> list[Any]:
        items = value if isinstance(value, list | tuple) else [value]
        if not self.fewest <= len(items) <= self.most:
            raise self.refusal(value)
        return [self.item.read(item) for item in items]


@dataclass(frozen=True)
class OneOrList(ListOf):
    """A list that is written bare when it has one item: `prices.purple.1 = 9`."""

    @property
    def allowed(self) -> str:
        return self.item.allowed if self.most == 1 else super().allowed

    def read(self, value: Any) -> Any:
        items = super().read(value)
        return items[0] if self.most == 1 else items


@dataclass(frozen=True)
class WholeOr(Whole):
    word: str

    @property
    def allowed(self) -> str:
        return f'{super().allowed}, or "{self.word}"'

    def read(self, value: Any) -> Any:
        return self.word if spelling(value) == self.word else super().read(value)
