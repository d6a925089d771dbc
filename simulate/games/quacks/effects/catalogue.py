"""Where books, cards, witches and patients register what they do. Their numbers are in the data files."""

import inspect
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Protocol, TypeVar

from simulate.engine.jit.effects import export_effect
from simulate.engine.jit.exports import Export, Pointer
from simulate.engine.records import ctype_of
from simulate.engine.sources import is_built_in
from simulate.errors import InputError
from simulate.games.quacks.kernel.chips import Colour, colour_name
from simulate.games.quacks.kernel.components import MOST_HOOKS, Hook, Rewards
from simulate.games.quacks.kernel.outlook import WHOLE_OUTLOOK, Outlook
from simulate.games.quacks.kernel.state import Game, Seat
from simulate.games.quacks.kernel.vocabulary import CHIP_MOMENTS, Metal, Moment, Patient, Source
from simulate.rules.kinds import Kind, Whole

F = TypeVar("F", bound=Callable[..., Any])


class Register(Protocol):
    def __call__(self, function: F, /) -> F: ...


PLAIN_CARD = "*"  # stands for every card that has a data row and no function
RESERVED_LABELS = ("set", "random", "none")
WHILE_BREWING = (Moment.STEP, Moment.MOVE, Moment.PLACED, Moment.REMOVED, Moment.EXPLODED)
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
    """What one book, card, witch, patient or added rule does."""

    kind: str  # which of those
    name: str  # "blue.1", "charity"
    row: str  # the key of its data row
    title: str
    source: Source
    about: str = ""
    colour: Colour | None = None
    metal: Metal | None = None
    triggers: list[Trigger] = field(default_factory=list)
    rewards: Kind | None = None
    appraisal: Export | None = None
    appraisal_reads: int = WHOLE_OUTLOOK
    interacts: bool = False  # while brewing, it touches another seat or the supply

    @property
    def label(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def pays_while_brewing(self) -> bool:
        """Whether it may give or take points or chips."""
        hooks = (trigger.export.function for trigger in self.triggers if trigger.moment in WHILE_BREWING)
        return not all(hasattr(hook, "pays_nothing") for hook in hooks)

    def exports(self) -> Iterator[Export]:
        yield from (trigger.export for trigger in self.triggers)
        yield from [self.appraisal] if self.appraisal else []

    def listening(
        self, moment: Moment, watched: Collection[int] = (), rewards: Kind | None = None, interacts: bool = False
    ) -> Register:
        def register(function: F) -> F:
            if len(self.triggers) == MOST_HOOKS or any(trigger.moment == moment for trigger in self.triggers):
                raise InputError(f"{self.title} may have one function per moment, and {MOST_HOOKS} in all")
            colours = sum(1 << Colour(colour) for colour in set(watched or Colour)) if moment in CHIP_MOMENTS else 1
            export = export_effect(function, EFFECT_ARGUMENTS, None)
            if moment in (Moment.REVEAL, Moment.RATS) and export.passed > 1 and not is_built_in(function):
                cause = f"{Moment(moment).name} comes once for the whole table"
                raise InputError(f"{cause}: let {function.__name__} take no seat, and loop over game.seats")
            self.triggers.append(Trigger(export, Moment(moment), colours))
            self.about = self.about or " ".join((inspect.getdoc(function) or "").split())
            self.rewards, self.interacts = rewards or self.rewards, interacts or self.interacts
            return function

        return register


BUILT_IN: dict[str, Behaviour] = {}
_open: ContextVar[dict[str, Behaviour]] = ContextVar("catalogue")


@contextmanager
def extended_catalogue() -> Iterator[dict[str, Behaviour]]:
    """What a user's file registers meanwhile goes into this copy, and so into one rule set alone."""
    copy = {name: replace(behaviour, triggers=list(behaviour.triggers)) for name, behaviour in BUILT_IN.items()}
    token = _open.set(copy)
    try:
        yield copy
    finally:
        _open.reset(token)


def entered(behaviour: Behaviour) -> Behaviour:
    known = _open.get(BUILT_IN).setdefault(behaviour.name, behaviour)
    if known.kind != behaviour.kind:
        raise InputError(f'"{behaviour.name}" already names a {known.kind}')
    return known


def checked_name(name: int | str) -> str:
    if name != PLAIN_CARD and (not re.fullmatch(r"[a-z0-9_]+", str(name).lower()) or name in RESERVED_LABELS):
        raise InputError(f'"{name}" cannot name a book or card: use letters, digits and "_", and not a keyword')
    return str(name).lower()


def book_named(colour: Colour, label: int | str) -> Behaviour:
    if colour == Colour.WHITE or (colour == Colour.ORANGE and label != "base"):
        raise InputError(f"{colour_name(colour)} has no choice of books; use another colour's, with on=[...]")
    name = f"{colour_name(colour)}.{checked_name(label)}"
    title = f"{colour_name(colour)} book {label}" if label != "base" else f"the {colour_name(colour)} book"
    return entered(Behaviour("book", name, f"amounts.{name}", title, Source.CHIPS, colour=Colour(colour)))


def card_named(name: str) -> Behaviour:
    return Behaviour("card", name, f"cards.{name}", name.replace("_", " ").title(), Source.CARDS)


def patient_named(patient: Patient) -> Behaviour:
    name = patient.name.lower()
    title = name.replace("_", " ").replace("witchs", "witch's").capitalize()
    return entered(Behaviour("patient", name, f"patient.{name}", title, Source.ESSENCE))


def book(
    colour: Colour, label: int | str, moment: Moment, on: Collection[Colour] = (), rewards: Kind | None = None
) -> Register:
    """At a chip's moment it watches the colours in `on`, or else its own."""
    return book_named(colour, label).listening(moment, on or [colour], rewards)


def card(
    name: str, moment: Moment, on: Collection[Colour] = (), rewards: Kind | None = None, interacts: bool = False
) -> Register:
    """At a chip's moment it watches the colours in `on`, or else all."""
    return entered(card_named(checked_name(name))).listening(moment, on, rewards, interacts)


def witch(metal: Metal, name: str, moment: Moment, rewards: Kind | None = None) -> Register:
    title = f"the {metal.name.lower()} witch {name.replace('_', ' ').capitalize()}"
    behaviour = entered(Behaviour("witch", name, f"witch.{name}", title, Source.WITCHES, metal=metal))
    return behaviour.listening(moment, rewards=rewards)


def patient(
    who: Patient, moment: Moment, on: Collection[Colour] = (), rewards: Kind | None = None, interacts: bool = False
) -> Register:
    return patient_named(who).listening(moment, on, rewards, interacts)


def part(name: str, source: Source, moment: Moment) -> Register:
    """A rule that an expansion adds. As an effect, it costs the base game neither time nor compiling."""
    return entered(Behaviour("part", name, f"amounts.{name}", name.replace("_", " "), source)).listening(moment)


def pays_nothing(function: F) -> F:
    """It changes nobody's points or chips owned, so bots that watch only those need not brew in step."""
    function.pays_nothing = True  # type: ignore[attr-defined]
    return function


def appraises(colour: Colour, label: int | str, reads: int = WHOLE_OUTLOOK) -> Register:
    """Tells bots what the book's effect is worth, in points per round, to the bag that the outlook describes.

    They do not ask again about a chip that changes nothing which it `reads`.
    """

    def register(function: F) -> F:
        behaviour = book_named(colour, label)
        behaviour.appraisal = export_effect(function, APPRAISAL_ARGUMENTS, float)
        behaviour.appraisal_reads = reads | 1 << colour
        return function

    return register
