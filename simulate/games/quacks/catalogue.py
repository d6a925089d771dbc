"""Where books and cards register what they do. Their numbers are in the data files."""

import inspect
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from simulate.engine.effects import export_effect
from simulate.engine.exports import Export, Pointer
from simulate.engine.records import ctype_of
from simulate.errors import InputError
from simulate.games.quacks.chips import Colour, colour_name
from simulate.games.quacks.components import MOST_HOOKS, Hook, Rewards
from simulate.games.quacks.outlook import Outlook
from simulate.games.quacks.state import Game, Seat
from simulate.games.quacks.vocabulary import CHIP_MOMENTS, Moment, Source
from simulate.rules.kinds import Kind, Whole

F = TypeVar("F", bound=Callable[..., Any])

PLAIN_CARD = "*"  # stands for every card that has a data row and no function
ANY_AMOUNT = Whole(0, 99)
Positive = Annotated[int, Whole(1, 99)]

AMOUNTS = Pointer(ctype_of(Hook._hints_["amounts"]), False)
EFFECT_ARGUMENTS: dict[str, Pointer | type[int]] = {
    "game": Pointer(Game, True),
    "seat": Pointer(Seat, True),
    "chip": int,
    "amounts": AMOUNTS,
}
APPRAISAL_ARGUMENTS: dict[str, Pointer | type[int]] = {
    "outlook": Pointer(Outlook, False),
    "rewards": Pointer(ctype_of(Rewards), False),
    "amounts": AMOUNTS,
}


@dataclass(frozen=True)
class Trigger:
    export: Export
    moment: Moment
    colours: int  # a bit per colour watched


@dataclass
class Behaviour:
    """What one book or card does."""

    name: str  # "blue.1", "charity"
    row: str  # the key of its data row
    title: str
    source: Source
    about: str = ""
    colour: Colour | None = None
    triggers: list[Trigger] = field(default_factory=list)
    rewards: Kind | None = None
    appraisal: Export | None = None

    @property
    def label(self) -> str:
        return self.name.rpartition(".")[2]

    def exports(self) -> Iterator[Export]:
        yield from (trigger.export for trigger in self.triggers)
        yield from [self.appraisal] if self.appraisal else []

    def listen(self, function: F, moment: Moment, watched: Collection[int], rewards: Kind | None) -> F:
        if len(self.triggers) == MOST_HOOKS or any(trigger.moment == moment for trigger in self.triggers):
            raise InputError(f"{self.title} may have one function per moment, and {MOST_HOOKS} in all")
        colours = sum(1 << colour for colour in set(watched)) if moment in CHIP_MOMENTS else 1
        self.triggers.append(Trigger(export_effect(function, EFFECT_ARGUMENTS, None), moment, colours))
        self.about = self.about or " ".join((inspect.getdoc(function) or "").split())
        self.rewards = rewards or self.rewards
        return function


CATALOGUE: dict[str, Behaviour] = {}


def book_named(colour: Colour, label: int | str) -> Behaviour:
    name = f"{colour_name(colour)}.{label}".lower()
    title = f"{colour_name(colour)} book {label}" if label != "base" else f"the {colour_name(colour)} book"
    return CATALOGUE.setdefault(name, Behaviour(name, f"amounts.{name}", title, Source.CHIPS, colour=colour))


def card_named(name: str) -> Behaviour:
    return Behaviour(name, f"cards.{name}", name.replace("_", " ").title(), Source.CARDS)


def book(
    colour: Colour, label: int | str, moment: Moment, on: Collection[Colour] = (), rewards: Kind | None = None
) -> Callable[[F], F]:
    """At a chip's moment it watches the colours in `on`, or else its own."""
    return lambda function: book_named(colour, label).listen(function, moment, on or [colour], rewards)


def card(name: str, moment: Moment, on: Collection[Colour] = (), rewards: Kind | None = None) -> Callable[[F], F]:
    """At a chip's moment it watches the colours in `on`, or else all."""
    return lambda function: CATALOGUE.setdefault(name, card_named(name)).listen(
        function, moment, on or list(Colour), rewards
    )


def appraises(colour: Colour, label: int | str) -> Callable[[F], F]:
    """Tells bots what the book's effect is worth, in points per round, to the bag that the outlook describes."""

    def register(function: F) -> F:
        book_named(colour, label).appraisal = export_effect(function, APPRAISAL_ARGUMENTS, float)
        return function

    return register
