"""Seats, places, amounts, characters and lengths of time, as people write them down at a table."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from simulate.errors import unknown
from simulate.rules.cell_kinds import number_in, whole_as_word
from simulate.rules.kinds import Kind

UNKNOWN = re.compile(r"\?+|n/?a|nan|null|unknown|dnf", re.IGNORECASE)
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
NUMBERED = re.compile(r"(?:seat|player|place|[pt=#]|t-)? ?#?(\d\d?)(?:st|nd|rd|th|[.=])?")
ABOUT = r"(?:~|≈|ca?\.?|about|approx\.?)? ?"
FIGURE = r"(\d+(?:[.,]\d+)?(?:e[+-]\d\d?)?)"
SECONDS, HOURS = r"s|secs?|seconds?", r"h|hrs?|hours?"
SPELT_OUT = re.compile(
    rf"(?:{FIGURE} ?(?:{HOURS})\.? ?)?(?:{FIGURE} ?(m|mins?|minutes?|['\u2019])?\.? ?)??(?:{FIGURE} ?(?:{SECONDS}))?"
)
CLOCK = re.compile(r"(?:(\d) days?, )?(\d+):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?")
LARGEST_AMOUNT, MOST_MINUTES = 2**31, 24 * 60
MOST_HOURS, FEWEST_MINUTES = 4, 10  # before the colon of 1:05 and of 12:30; what lies between could be either


def key_of(name: str) -> str:
    """The same for "The Witch's Hump" and witchs_hump."""
    return re.sub(r"^the[ _]|[\W_]", "", whole_as_word(unicodedata.normalize("NFKC", name)).casefold()) or name


def ordinal_in(cell: str) -> int | None:
    word = whole_as_word(cell.lower())
    if found := NUMBERED.fullmatch(word):
        return int(found[1])
    return ORDINALS.index(word) + 1 if word in ORDINALS else None


@dataclass(frozen=True)
class Ordinal(Kind):
    @property
    def allowed(self) -> str:
        return "a number such as 2 or 2nd"

    def read(self, value: Any) -> int:
        if (number := ordinal_in(value)) is None:
            raise self.refusal(value)
        return number


@dataclass(frozen=True)
class Amount(Kind):
    """Its unit may follow it, as in "45 VP"."""

    @property
    def allowed(self) -> str:
        return "a number such as 45 or 4.5, with nothing between the thousands"

    def read(self, value: Any) -> float:
        try:
            number = number_in(re.sub(rf"^{ABOUT}| ?(?:pts?|vps?)\.?$| [a-z]+\.?$", "", value.lower()))
        except ValueError:
            raise self.refusal(value) from None
        if abs(number) > LARGEST_AMOUNT:
            raise ValueError(f"{value} is more than a game can count, which is {LARGEST_AMOUNT:,}")
        return number


@dataclass(frozen=True)
class Character(Kind):
    column: str
    codes: Mapping[str, int]  # by key
    labels: Sequence[str]

    @property
    def allowed(self) -> str:
        return f"a {self.column}"

    def read(self, value: Any) -> int:
        key = key_of(value)
        for spelt in (key, f"{key}s", key.removesuffix("s")):  # a Saboteur is one of the saboteurs
            if spelt in self.codes:
                return self.codes[spelt]
        raise ValueError(unknown(self.column, value, self.labels))


@dataclass(frozen=True)
class Minutes(Kind):
    unit: float  # the minutes that a bare number counts
    before_colon: int | None  # and those that the 1 of 1:05 counts, if that can be told
    has_seconds: bool  # otherwise a last :00 may be a spreadsheet's addition

    @classmethod
    def of(cls, header: str, cells: Sequence[str]) -> "Minutes":
        """Only the whole column can show what 1:05 means."""
        words = re.findall("[a-z]+", header.lower())
        clocks = [found for cell in cells if (found := CLOCK.search(cell))]
        most = max((24 * int(clock[1] or 0) + int(clock[2]) for clock in clocks), default=0)
        is_in_hours, is_in_seconds = (any(re.fullmatch(unit, word) for word in words) for unit in (HOURS, SECONDS))
        before_colon: int | None
        if is_in_hours or "hh" in words or (most <= MOST_HOURS and "ss" not in words):
            before_colon = 60
        else:  # a bare "Time" may be the time of day
            before_colon = 1 if "ss" in words or (most >= FEWEST_MINUTES and words != ["time"]) else None
        has_seconds = any(int(clock[4] or 0) or (clock[4] and not int(clock[2]) and not clock[1]) for clock in clocks)
        return cls(60 if is_in_hours else 1 / 60 if is_in_seconds else 1, before_colon, has_seconds)

    @property
    def allowed(self) -> str:
        return "a length of up to a day, such as 45, 45 min, 1h 05 or 1:05"

    def read(self, value: Any) -> float:
        text, minutes = re.sub(f"^{ABOUT}", "", value.lower()), 0.0
        if clock := CLOCK.fullmatch(text.removesuffix("h").strip()):
            days, first, second, third = (int(part or 0) for part in clock.groups())
            before_colon = 60 if clock[4] and self.has_seconds else self.before_colon
            if before_colon is None:
                advice = 'Add "(h:mm)" or "(mm:ss)" to the header, or head a time of day "Start"'
                raise ValueError(f'"{value}" may be hours and minutes, or minutes and seconds. {advice}')
            minutes = before_colon * (24 * days + first + second / 60 + third / 3600)
        elif found := SPELT_OUT.fullmatch(text):
            hours, middle, seconds = (float((found[part] or "0").replace(",", ".")) for part in (1, 2, 4))
            minutes = 60 * hours + middle * (1 if found[1] or found[3] else self.unit) + seconds / 60
        if not 0 < minutes <= MOST_MINUTES:
            raise self.refusal(value)
        return minutes
