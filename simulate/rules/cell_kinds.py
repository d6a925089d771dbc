"""The kinds of value that a table's cell can have, as people type them."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from simulate.rules.kinds import Kind, Whole, spelling

NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]\d\d?)?")
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")  # in a terminal, or in SVG
DASHES = str.maketrans("\u2212\u2013\u2014", "---")
LONGEST_PROSE = 1000
YES, NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0", "")


def number_in(value: Any) -> float:
    """With a decimal point or comma. 1,000 and 1.000 each mean two things, and are refused."""
    text = str(value).strip().translate(DASHES)
    if not NUMBER.fullmatch(text) or re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", text):
        raise ValueError
    return float(text.replace(",", "."))


def whole_as_word(text: str) -> str:
    """A spreadsheet may have turned the name 5 into 5.0."""
    return re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", text)


def tidied(value: Any) -> str:
    return whole_as_word(" ".join(unicodedata.normalize("NFC", str(value)).split()))


@dataclass(frozen=True)
class Count(Whole):
    def read(self, value: Any) -> int:
        try:
            return super().read(number_in(value))
        except ValueError:
            raise self.refusal(value) from None


@dataclass(frozen=True)
class Decimal(Kind):
    """To two places, so that a kernel can hold it as hundredths."""

    low: float
    high: float

    @property
    def allowed(self) -> str:
        return f"a number from {self.low} to {self.high}, with at most two decimals"

    def read(self, value: Any) -> float:
        try:
            number = number_in(value)
        except ValueError:
            raise self.refusal(value) from None
        if not self.low <= number <= self.high or round(number, 2) != number:
            raise self.refusal(value)
        return number


@dataclass(frozen=True)
class YesOrNo(Kind):
    @property
    def allowed(self) -> str:
        return "yes or no"

    def read(self, value: Any) -> bool:
        word = whole_as_word(str(value).strip().lower())
        if word not in YES + NO:
            raise self.refusal(value)
        return word in YES


@dataclass(frozen=True)
class Identifier(Kind):
    """Letter case does not matter, and a space or a hyphen is an underscore."""

    @property
    def allowed(self) -> str:
        return "an id of up to 60 letters, digits and underscores"

    def read(self, value: Any) -> str:
        word = spelling(tidied(value))
        if not re.fullmatch(r"\w{0,60}", word):
            raise self.refusal(value)
        return word


@dataclass(frozen=True)
class Label(Kind):
    @property
    def allowed(self) -> str:
        return "printable text of up to 100 characters"

    def read(self, value: Any) -> str:
        text = tidied(value)
        if len(text) > 100 or UNPRINTABLE.search(text):
            raise self.refusal(value)
        return text


@dataclass(frozen=True)
class Prose(Kind):
    """Never refused, since it changes no game."""

    @property
    def allowed(self) -> str:
        return "any text"

    def read(self, value: Any) -> str:
        text = " ".join(UNPRINTABLE.sub(" ", str(value)).split())
        return text if len(text) <= LONGEST_PROSE else text[: LONGEST_PROSE - 1] + "\u2026"


@dataclass(frozen=True)
class Several(Kind):
    item: Kind
    most: int

    @property
    def allowed(self) -> str:
        return f"up to {self.most}, with spaces or commas between, each {self.item.allowed}"

    def read(self, value: Any) -> tuple[Any, ...]:
        text = " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        if pair := re.fullmatch(r"(\d+),(00?)", text):
            raise ValueError(f'"{text}" may be one number or two; write "{pair[1]}" or "{pair[1]} {pair[2]}"')
        # An id may have a space in it where something else parts the items.
        parts = re.split(r"[,;|\n]" if re.search(r"[,;|]", text) else r"\s", text)
        words = [word for part in (value if isinstance(value, list | tuple) else parts) if (word := str(part).strip())]
        if len(words) > self.most:
            raise ValueError(f"it lists {len(words)}, and the most is {self.most}")
        return tuple(map(self.item.read, words))


def cell_text(value: Any) -> str:
    """The one spelling of a value, which its kind reads back."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if type(value) is tuple:
        return " ".join(map(cell_text, value))
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)
