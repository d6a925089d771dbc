"""Marks on a record's fields that say what their numbers stand for. A self-taught bot reads a game by them.

A kind is a word that the rules' `things` know, such as "cards", or an enum.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any, get_args, get_origin

Kind = str | type[IntEnum]

SEATS, CARDS = "seats", "cards"
PLAYERS = "players"  # those whom effects hit: the seats, unless a game says otherwise


@dataclass(frozen=True)
class Names:
    """The number is one of these things. On an array or a stack, each item is."""

    kind: Kind


@dataclass(frozen=True)
class SetOf:
    """The number has a bit for each of these things. With no kind, the bits are only numbered."""

    kind: Kind = ""


@dataclass(frozen=True)
class By:
    """The array or stack has an item for each of these things."""

    kind: Kind


@dataclass(frozen=True)
class KnownTo:
    """The field beside this stack has a byte for each place, with a bit for each seat that knows what lies there."""

    field: str


UNREAD = "unread"  # bookkeeping, or told by other fields: it is read only where it describes an option
UNORDERED = "unordered"  # the places in this array or stack mean nothing
SEEN = "seen"  # a view's link is read although its name starts with _

BY_SEAT, A_SEAT, A_CARD = By(SEATS), Names(SEATS), Names(CARDS)
SeatNumber = Annotated[int, A_SEAT]
SeatSet = Annotated[int, SetOf(SEATS)]
CardNumber = Annotated[int, A_CARD]
Bits = Annotated[int, SetOf()]
Unread = Annotated[int, UNREAD]


def kind_named_by(hint: Any) -> Kind:
    """By a field's mark, or by its type: an enum, or a subclass of int with a `kind`."""
    base, *marks = get_args(hint) if get_origin(hint) is Annotated else [hint]
    for mark in marks:
        if isinstance(mark, Names):
            return mark.kind
    if isinstance(base, type) and issubclass(base, int):
        return base if issubclass(base, IntEnum) else getattr(base, "kind", "")
    return ""
