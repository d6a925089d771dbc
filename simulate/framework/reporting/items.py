"""What studies can intervene on: a game's cards, pieces and kinds of action, and its open rulings."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from simulate.engine.bots.treatments import UNTREATED, ItemOption, Treatment
from simulate.framework.reporting.report_views import Values
from simulate.framework.reporting.untested import why_untested
from simulate.rules.card_tables import Row
from simulate.rules.kinds import OneOf, Switch, spelling
from simulate.rules.settings import Settings

if TYPE_CHECKING:
    from simulate.store.chunks import Chunk

FORBIDDEN = "allowed, against forbidden"
FAVOURED = "taken whenever it is on offer, against forbidden"
HANDED = "a further copy handed over at the start, against none"
MET = "the first monster that the seat meets, against the one that the deck would have given"
ACTION = "action"  # the kind that is a move and no card
MONSTER = "monster"  # the kind that is met and not held


class Price(NamedTuple):
    now: int
    highest: int  # beyond which nobody could pay
    settings_at: Callable[[int], Mapping[str, Any]]
    unit: str


@dataclass(frozen=True)
class Item:
    """Its effect is one seat's win rate `with_it`, minus that `without_it`."""

    name: str
    kind: str  # items are ranked within their kind
    title: str
    method: str
    with_it: Treatment = UNTREATED
    without_it: Treatment = UNTREATED
    item_options: tuple[ItemOption, ...] = ()  # the choices by which a bot uses it
    settings: Mapping[str, Any] = field(default_factory=dict)  # that bring it into play
    # For each row of `seats`. By default, whether it was ever chosen.
    held: Callable[["Chunk"], Values] | None = field(default=None, compare=False)
    detail: str | None = None  # the table that `held` reads
    price: Price | None = field(default=None, compare=False)
    drops_loadouts: bool = False
    untested: str = ""  # why it gets no rank and no verdict, if so
    keys: tuple[str, ...] = ()  # as `--set` names them: its own row, and then the rows and settings that it draws on
    text: str = ""  # what it does, where no card table says so
    functions: tuple[str, ...] = ()  # the user's that are its effect, where no cell names them
    is_one_each: bool = False  # no seat has two of its kind
    one_of: tuple[Treatment, ...] = ()  # if `without_it` picks one of these at random, each as likely

    def owns(self, key: str) -> bool:
        """Whether this setting or cell is a part of it."""
        return any(f"{key}.".startswith(f"{own}.") for own in self.keys)

    def plus(self, other: "Item") -> "Item":
        """The two at once."""
        return Item(
            f"{self.name} and {other.name}",
            self.kind,
            f"{self.title} and {other.title}",
            "; ".join(dict.fromkeys((self.method, other.method))),
            self.with_it.plus(other.with_it),
            self.without_it.plus(other.without_it),
            settings={**self.settings, **other.settings},
            drops_loadouts=self.drops_loadouts or other.drops_loadouts,
        )

    def beside(self, partner: "Item") -> "Item":
        """For a seat that has the partner, with this and without it."""
        return replace(self.plus(partner), without_it=self.without_it.plus(partner.with_it))

    def is_in_play(self, settings: Mapping[str, Any]) -> bool:
        return all(settings.get(key, value) == value for key, value in self.settings.items())

    @property
    def is_chosen(self) -> bool:
        """A seat comes by it through a choice of its own, and is not dealt it."""
        return bool(self.without_it.forbid)

    @property
    def is_made_of_effects(self) -> bool:
        """A cat or a monster also changes games by its numbers, though its ability never fires."""
        return not (self.kind == MONSTER or self.without_it.given)


def told_apart(items: Sequence[Item]) -> list[Item]:
    """A name that two kinds share is told apart by its kind. A monster gives way, and leaves the other its name."""
    uses, held = Counter(item.name for item in items), Counter(item.name for item in without_monsters(items))
    return [
        replace(item, name=f"{spelling(item.kind)}.{item.name}")
        if (uses if item.kind == MONSTER else held)[item.name] > 1
        else item
        for item in items
    ]


def without_monsters(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.kind != MONSTER]


def action(name: str, title: str, *item_options: ItemOption, **more: Any) -> Item:
    return Item(
        name,
        more.pop("kind", ACTION),
        title,
        FORBIDDEN,
        UNTREATED,
        Treatment(forbid=item_options),
        item_options,
        **more,
    )


def favourite(name: str, kind: str, title: str, item_options: Sequence[ItemOption], **more: Any) -> Item:
    with_it, without_it = Treatment(force=tuple(item_options)), Treatment(forbid=tuple(item_options))
    return Item(name, kind, title, FAVOURED, with_it, without_it, tuple(item_options), **more)


def handed_card(table: str, row: Row, kind: str, number: int, item_options: Iterable[ItemOption]) -> Item:
    """For a game with the `cards` detail table."""

    def held(chunk: "Chunk") -> Values:
        cards = chunk["cards"]
        return cards.per_seat(cards.labelled("card", row.id) * cards["times_received"]) > 0

    return Item(
        row.id,
        kind,
        row["name"],
        HANDED,
        Treatment(given=number),
        item_options=tuple(item_options),
        held=held,
        detail="cards",
        untested=why_untested(row),
        keys=(f"{table}.{row.id}",),
    )


def met_monster(row: Row, number: int, drops: Iterable[Row] = ()) -> Item:
    untested, keys = why_untested(row, drops, "Drop"), (f"monsters.{row.id}",)
    return Item(
        row.id, MONSTER, row["name"], MET, Treatment(given=number), untested=untested, keys=keys, is_one_each=True
    )


def labelled_seats(column: str, label: str) -> Callable[["Chunk"], Values]:
    return lambda chunk: chunk["seats"].labelled(column, label)


class Ruling(NamedTuple):
    """The other side of an open point."""

    key: str
    value: Any
    context: Mapping[str, Any]  # the settings without which the point never arises


def other_sides(
    settings: Settings, key: str, context: Mapping[str, Any], numbers: Iterable[Any] = ()
) -> Iterator[Ruling]:
    kind = settings.schema[key].kind
    values = (True, False) if isinstance(kind, Switch) else kind.choices if isinstance(kind, OneOf) else numbers
    return (Ruling(key, value, context) for value in values if value != settings[key])


def open_points(*choices: str, **numbers: Sequence[int]) -> dict[str, Sequence[int]]:
    """Settings whose every other choice is tried, and numbers with the values to try."""
    return {**dict.fromkeys(choices, ()), **numbers}


def scaled(numbers: Sequence[int], first: float) -> list[int]:
    """In the same proportions, with this as the first. A list that starts at 0 is shifted instead."""
    return [int(number * first / numbers[0] + 0.5) if numbers[0] else int(number + first) for number in numbers]
