"""The fields that a seat's view links to, found by their types. Nothing else of a game is ever read."""

import ctypes
from collections.abc import Iterator
from enum import IntEnum
from itertools import islice
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from simulate.engine.game import Kernel
from simulate.engine.meanings import SEEN, UNORDERED, UNREAD, By, Kind, KnownTo, Names, SetOf, kind_named_by
from simulate.engine.primitives import address_of
from simulate.engine.records import READS, Array, Stack, ctype_of, link_of, size_of
from simulate.engine.view import MOST_OPTIONS, Options
from simulate.errors import InputError
from simulate.framework.things import Things, members_of
from simulate.framework.trained.kernel.records import LAST, NO_PLACE, How

MOST_FIELDS = 20_000
FEW_RECORDS, FEW_NUMBERS = 8, 16  # a stack of at most so many is read place by place
HALF_WORD = 32


class Field(NamedTuple):
    """A number, or the same number in each item of a stack."""

    name: str  # its path, with * for each thing that it belongs to
    offset: int
    owners: tuple[tuple[Kind, int], ...] = ()  # those things
    how: How = How.NUMBER
    ctype: Any = ctypes.c_int32
    kind: Kind = ""  # of the things that its values name
    first_bit: int = 0
    length_at: int = NO_PLACE
    stride: int = 0
    first: int = 0
    stop: int = 1
    known_at: int = NO_PLACE
    is_input: bool = True  # otherwise it only describes options


def parts_of(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    return (get_args(hint)[0], get_args(hint)[1:]) if get_origin(hint) is Annotated else (hint, ())


def mark_of(marks: tuple[Any, ...], kind: type) -> Any:
    return next((mark for mark in marks if isinstance(mark, kind)), None)


def is_enum(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, IntEnum)


def layout_of(hint: Any) -> Any:
    return parts_of(hint)[0] if link_of(hint) else ctype_of(hint)


def items_of(hint: Any) -> tuple[Any, int, int]:
    """Of an array or a stack: its items' hint, with what the whole says of them; their offset; and their size."""
    (base, marks), layout = parts_of(hint), layout_of(hint)
    array, offset = (layout._hints_["items"], layout.items.offset) if issubclass(layout, Stack) else (layout, 0)
    item = get_args(base)[0] if get_origin(base) in (Array, Stack) else array._type_
    handed_on = [mark for mark in marks if isinstance(mark, Names | SetOf)]
    return Annotated[(item, *handed_on)] if handed_on else item, offset, size_of(array._type_)


class Sight:
    """What one seat sees."""

    def __init__(self, kernel: Kernel, state: Any, seat: int, things: Things) -> None:
        self.things, self.links = dict[Kind, Any](things.items()), dict[str, tuple[Any, int]]()
        self.by_path: dict[str, list[Field]] = {}
        view: Any = kernel.view()
        kernel.link_view(view, state, seat)
        fixed = [getattr(kernel.state, name) for name in kernel.unchanging]
        for name, hint in view._hints_.items():
            if link_of(hint) == READS and (name[0] != "_" or SEEN in get_args(hint)):
                offset = address_of(getattr(view, name)) - address_of(state)
                if 0 <= offset < size_of(state) and not any(0 <= offset - each.offset < each.size for each in fixed):
                    self.links[name] = hint, offset
        walks = (self.walk(hint, Field(name.lstrip("_"), offset)) for name, (hint, offset) in self.outermost())
        self.fields = list(islice((field for walk in walks for field in walk), MOST_FIELDS + 1))
        if len(self.fields) > MOST_FIELDS:
            cause = f"a self-taught bot reads at most {MOST_FIELDS:,} numbers, and a view of {kernel.name} has more"
            raise InputError(f"{cause}; shorten its arrays, or mark some as kit.UNREAD")

    def outermost(self) -> Iterator[tuple[str, tuple[Any, int]]]:
        """A link to a part of what another links to, such as one's own player, adds nothing."""
        spans = {name: range(offset, offset + size_of(layout_of(hint))) for name, (hint, offset) in self.links.items()}
        for name, span in spans.items():
            if not any(span.start in other and len(other) > len(span) for other in spans.values()):
                yield name, self.links[name]

    def of_kind(self, kind: Kind) -> Any:
        """By number. None for a kind that these rules do not list, whose values are then plain numbers."""
        if not isinstance(kind, str) and kind not in self.things:
            self.things[kind] = members_of(kind)
        return self.things.get(kind)

    def at(self, path: str, name: str) -> list[Field]:
        """The fields at a path such as table.cats.3, under another name. None if an array ends before it."""
        if path not in self.by_path:
            self.by_path[path] = self.nameless_at(path)
        return [Field(name + field.name, *field[1:]) for field in self.by_path[path]]

    def nameless_at(self, path: str) -> list[Field]:
        link, *steps = path.split(".")
        hint, offset = self.links[link]
        for step in steps:
            if step.isdigit():
                item, start, size = items_of(hint)
                if start + size * (int(step) + 1) > size_of(layout_of(hint)):
                    return []
                hint, offset = item, offset + start + size * int(step)
            else:
                hint, offset = layout_of(hint)._hints_[step], offset + getattr(layout_of(hint), step).offset
        return list(self.walk(hint, Field("", offset)))

    def walk(self, hint: Any, place: Field) -> Iterator[Field]:
        layout, marks = layout_of(hint), parts_of(hint)[1]
        if layout is Options:
            yield from self.set_of_options(mark_of(marks, SetOf) or SetOf(), place)
        elif issubclass(layout, Stack | ctypes.Array):
            yield from self.items(hint, place)
        elif issubclass(layout, ctypes.Structure):
            for name, inner in layout._hints_.items():
                inside = place._replace(name=f"{place.name}.{name}", offset=place.offset + getattr(layout, name).offset)
                inner_marks = parts_of(inner)[1]
                if known_to := mark_of(inner_marks, KnownTo):
                    inside = inside._replace(known_at=place.offset + getattr(layout, known_to.field).offset)
                if not link_of(inner) and (UNREAD not in inner_marks or mark_of(inner_marks, By)):
                    yield from self.walk(inner, inside._replace(is_input=place.is_input and UNREAD not in inner_marks))
        elif members := mark_of(marks, SetOf):
            for bit in range(0, 8 * size_of(layout), HALF_WORD):
                half = place._replace(offset=place.offset + bit // 8, first_bit=bit)
                yield half._replace(how=How.BITS, ctype=layout, kind=members.kind)
        else:
            how = How.FLOAT if layout is ctypes.c_double else How.NUMBER
            yield place._replace(how=how, ctype=layout, kind=kind_named_by(hint))

    def set_of_options(self, members: SetOf, place: Field) -> Iterator[Field]:
        bits = max(self.of_kind(members.kind) or [MOST_OPTIONS - 1]) + 1 if place.length_at == NO_PLACE else 0
        words = place._replace(how=How.BITS, kind=members.kind, length_at=place.offset, stride=8)
        for bit in range(0, bits, HALF_WORD):
            offset = place.offset + vars(Options)["bits"].offset + bit % 64 // 8
            yield words._replace(offset=offset, first_bit=bit, first=bit // 64, stop=bit // 64 + 1)

    def items(self, hint: Any, place: Field) -> Iterator[Field]:
        layout, marks, (item, start, size) = layout_of(hint), parts_of(hint)[1], items_of(hint)
        capacity, offset = (size_of(layout) - start) // size, place.offset + start
        capacity = min(
            [capacity, *(mark if isinstance(mark, int) else len(mark) for mark in marks[:1] if not link_of(hint))]
        )
        by = mark_of(marks, By) or (
            By(marks[0]) if marks and is_enum(marks[0]) and not issubclass(layout, Stack) else None
        )
        if by and (owners := self.of_kind(by.kind)):
            for number in (number for number in owners if 0 <= number < capacity):
                owned = place._replace(name=f"{place.name}[*]", owners=(*place.owners, (by.kind, number)))
                yield from self.walk(item, owned._replace(offset=offset + number * size))
        elif not issubclass(layout, Stack):
            for number in range(capacity):
                name = place.name if UNORDERED in marks else f"{place.name}[{number}]"
                yield from self.walk(item, place._replace(name=name, offset=offset + number * size))
        elif place.length_at == NO_PLACE:  # a stack within a stack's items is not read
            yield place._replace(name=f"{place.name}.length", known_at=NO_PLACE)
            stack = place._replace(offset=offset, length_at=place.offset, stride=size, stop=capacity)
            yield from self.stacked(item, stack, UNORDERED in marks)

    def stacked(self, item: Any, stack: Field, is_unordered: bool) -> Iterator[Field]:
        is_record = issubclass(layout_of(item), ctypes.Structure | ctypes.Array)
        is_short = stack.stop <= (FEW_RECORDS if is_record else FEW_NUMBERS) and not is_unordered
        for field in self.walk(item, stack) if not (is_record and is_short) else ():
            is_counted = field.how == How.NUMBER and not is_record and self.of_kind(field.kind)
            yield field._replace(how=How.COUNTS) if is_counted else field
        for number in range(stack.stop if is_short else 0):
            yield from self.walk(item, stack._replace(name=f"{stack.name}[{number}]", first=number, stop=number + 1))
        if not is_unordered:
            yield from self.walk(item, stack._replace(name=f"{stack.name}[-1]", first=LAST))
