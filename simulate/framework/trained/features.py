"""Each value of each field as a feature, and each feature as a sum of named rows of weights.

The names are all that a bot's file knows of a game: "table.players[+1].level" or "buy.option=cards.smithy".
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from simulate.engine.vectors import WIDTH
from simulate.framework.things import Thing, Traits
from simulate.framework.trained.kernel.records import LAYERS, NO_FEATURE

Terms = Iterable[tuple[str, float]]  # rows by name, each with its factor

LARGEST_TRAIT = 3.0
FINEST_LEVELS, MOST_LEVELS = 64, 1024  # for each step of a number's scale; in all


class Span(NamedTuple):
    """The values of an input that training has met."""

    low: int
    high: int
    usual: int | None  # which needs no feature
    scale: int  # a power of two, at least half the width that it first had

    @property
    def shift(self) -> int:
        return max(self.scale // FINEST_LEVELS, (self.high - self.low) // MOST_LEVELS * 2, 1).bit_length() - 1


@dataclass(frozen=True, eq=False)
class Survey:
    """What exploratory games have shown of a game."""

    spans: Mapping[str, Span] = field(default_factory=dict)  # of the inputs that vary
    odds: Mapping[str, float] = field(default_factory=dict)  # by decision that came up: in favour of the base's advice
    scales: Traits = field(default_factory=dict)  # of the cards' traits
    settings: Traits = field(default_factory=dict)  # the first that it was trained on
    choices: float = 0.0  # that a seat makes in a game
    usual_payoff: float = 0.0
    payoff_spread: float = 1.0


def layer_names() -> Iterator[str]:
    for layer in range(1, LAYERS + 1):
        yield from (f"layer {layer}, unit {unit}" for unit in range(WIDTH))
        yield f"layer {layer}, bias"


def limited(value: float) -> float:
    return max(-LARGEST_TRAIT, min(value, LARGEST_TRAIT))


def setting_terms(settings: Traits, first: Traits) -> Terms:
    """By how far each has moved."""
    for key in sorted({*settings, *first}):
        if change := settings.get(key, 0.0) - first.get(key, 0.0):
            yield f"setting {key}", limited(change / max(abs(first.get(key, 0.0)), 1.0))


class Place(NamedTuple):
    """A field of certain things."""

    name: str
    owners: tuple[Thing, ...]

    def spelt(self, name_of: Callable[[Thing], str]) -> str:
        return self.name.replace("*", "{}").format(*map(name_of, self.owners))

    @property
    def names(self) -> list[str]:
        """Its own, and last the one that it shares with the rest of its group."""
        return list(
            dict.fromkeys([self.spelt(lambda each: each.name), self.spelt(lambda each: each.group or each.name)])
        )


class Features:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.numbers = survey, dict[Hashable, int]()
        self.names: dict[str, int] = {}
        self.starts, self.rows, self.factors = [0], list[int](), list[float]()

    def __len__(self) -> int:
        return len(self.numbers)

    def add(self, key: Hashable, terms: Terms) -> int:
        if key not in self.numbers:
            self.numbers[key] = len(self.numbers)
            for name, factor in terms:
                self.rows.append(self.names.setdefault(name, len(self.names)))
                self.factors.append(factor)
            self.starts.append(len(self.rows))
        return self.numbers[key]

    def traits(self, name: str, thing: Thing, factor: float) -> Terms:
        for trait, value in thing.traits.items():
            if scale := self.survey.scales.get(trait):
                yield f"{name}: {trait}", factor * limited(value / scale)

    def of_numbers(self, place: Place, span: Span, is_exact: bool) -> list[int]:
        """A slope, and knots at two spacings between which the row is interpolated."""
        names, shared = place.names, place.spelt(lambda each: "*" if each.traits else each.group or each.name)
        spacings = sorted({max(span.scale // 4, 1), max(span.scale // 16, 1), *[1] * is_exact})
        centre, shift = (span.low + span.high) // 2 if span.usual is None else span.usual, 0 if is_exact else span.shift

        def terms(value: int) -> Terms:
            slope = limited((value - centre) / span.scale)
            for owner in place.owners:
                yield from self.traits(shared, owner, slope)
            for name in names:
                yield name, slope
            for spacing in spacings if span.high - span.low > 1 or is_exact else ():
                knot, rest = divmod(value, spacing)
                yield f"{names[-1]}={knot * spacing}/{spacing}", 1 - rest / spacing
                yield from [(f"{names[-1]}={(knot + 1) * spacing}/{spacing}", rest / spacing)] if rest else ()

        return [
            NO_FEATURE if level == span.usual and not shift else self.add((names[0], level), terms(level << shift))
            for level in range(span.low >> shift, (span.high >> shift) + 1)
        ]

    def of_thing(self, names: list[str], thing: Thing, has_traits: bool = True) -> int:
        def terms() -> Terms:
            yield f"{names[-1]}={thing.name}", 1.0
            yield from ((f"{name}={thing.group}", 1.0) for name in names[-1:] if thing.group)
            yield from ((f"{name}={thing.name}", 1.0) for name in names[:-1] if not thing.traits)
            yield from self.traits(names[-1], thing, 1.0) if has_traits else ()
            yield from self.traits(names[0], Thing("", dict(list(thing.traits.items())[:1])), 1.0) if names[1:] else ()

        return self.add((names[0], thing.name), terms())

    def of_copies(self, names: list[str], thing: Thing, copies: int, span: Span) -> int:
        def terms() -> Terms:
            slope = copies / max(span.scale // 2, 1)
            yield from ((f"{name}={thing.name}", slope) for name in names)
            yield f"{names[-1]}={thing.name} x{copies}", 1.0
            yield from self.traits(names[-1], thing, slope)

        return self.add((names[0], thing.name, copies), terms())
