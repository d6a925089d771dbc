"""The columns of a result table, read off the record that a kernel writes as a row."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Self, get_args, get_origin

from simulate.engine.records import Array, Record
from simulate.engine.rows import Flag, Maybe
from simulate.errors import InputError


@dataclass(frozen=True)
class Between:
    """`Annotated[int, Between(0, 50)]`: the least and the most that a column can hold."""

    least: int
    most: int

    def __post_init__(self) -> None:
        if not (isinstance(self.least, int) and isinstance(self.most, int) and self.least < self.most):
            raise InputError("Between takes two whole numbers, the lower first, as in Between(0, 50)")


@dataclass(frozen=True)
class Column:
    name: str
    field: int
    labels: Mapping[int, str] | None = None  # a code without a label is a missing value
    is_flag: bool = False
    may_be_missing: bool = False
    divisor: int | None = None
    between: Between | None = None  # before any divisor


@dataclass(frozen=True)
class Table:
    columns: tuple[Column, ...]
    most_rows_per_game: int
    has_teams: bool = False  # in its column `team`

    @classmethod
    def of(cls, row: type[Record], most_rows_per_game: int) -> Self:
        fields = [pair for name, hint in row._hints_.items() for pair in flatten(name, hint)]
        columns = [
            Column(name, field, labels_of(hint), hint == Flag, hint == Maybe, between=range_of(hint))
            for field, (name, hint) in enumerate(fields)
        ]
        return cls(tuple(columns), most_rows_per_game)

    def place_of(self, name: str) -> int:
        return [column.name for column in self.columns].index(name)

    def keeping(self, wanted: Callable[[str], bool]) -> Self:
        return replace(self, columns=tuple(column for column in self.columns if wanted(column.name)))

    def renamed(self, names: Mapping[str, str]) -> Self:
        return replace(self, columns=tuple(replace(c, name=names.get(c.name, c.name)) for c in self.columns))

    def with_ratio(self, name: str, of: str, divisor: int) -> Self:
        """Adds a column of fractions: the same figure in another unit."""
        return replace(
            self, columns=(*self.columns, replace(self.columns[self.place_of(of)], name=name, divisor=divisor))
        )

    def bounded(self, ranges: Mapping[str, Between]) -> Self:
        return replace(self, columns=tuple(replace(c, between=ranges.get(c.name, c.between)) for c in self.columns))

    def labelled(self, labels: Mapping[str, Mapping[int, str]]) -> Self:
        columns = [replace(c, labels=labels[c.name]) if c.name in labels else c for c in self.columns]
        return replace(self, columns=tuple(columns))


def flatten(name: str, hint: Any) -> Iterator[tuple[str, Any]]:
    """An array becomes `name_1`, `name_2`..., or takes its suffixes from the enum that sizes it."""
    base, size, *_ = get_args(hint) or (None, None)
    if get_origin(base) is not Array:
        yield name, hint
        return
    suffixes = range(1, size + 1) if isinstance(size, int) else words(size).values()
    yield from ((f"{name}_{suffix}", get_args(base)[0]) for suffix in suffixes)


def range_of(hint: Any) -> Between | None:
    match get_args(hint):
        case (base, Between() as declared) if base is int:
            return declared
    return None


def words(enum: type[IntEnum]) -> dict[int, str]:
    return {int(member): member.name.lower() for member in enum}


def labels_of(hint: Any) -> dict[int, str] | None:
    return words(hint) if isinstance(hint, type) and issubclass(hint, IntEnum) else None
