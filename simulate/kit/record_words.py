"""A user's record in words, by the marks on its fields."""

import ctypes
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from simulate.engine.meanings import SEATS, By, Kind, SetOf, kind_named_by
from simulate.engine.primitives import members
from simulate.engine.records import Stack, link_of
from simulate.framework.reporting.screen import joined
from simulate.framework.trained.fields import is_enum, items_of, mark_of, parts_of
from simulate.kit.kernel.fields import SPACES

MOST_SHOWN = 200  # of an array's items

Namer = Callable[[Kind], Mapping[int, str]]  # the names of a kind's things, by number


class RecordWords:
    def __init__(self, names: Namer, columns: int) -> None:
        """`columns` are the board's, if it is a grid."""
        self.names, self.columns = names, columns

    def fields(self, record: Any) -> Iterator[tuple[str, str]]:
        for name, hint in record._hints_.items():
            if not (name.startswith("_") or link_of(hint)):
                yield name.replace("_", " "), self.value(getattr(record, name), hint)

    def value(self, value: Any, hint: Any) -> str:
        if isinstance(value, Stack | ctypes.Array):
            return self.items(list(value), hint, isinstance(value, Stack))
        if hasattr(value, "_hints_"):
            return f"({joined(f'{name} {text}' for name, text in self.fields(value))})"
        if isinstance(value, bool | float):
            return f"{value:g}" if isinstance(value, float) else "yes" if value else "no"
        if members_are := mark_of(parts_of(hint)[1], SetOf):
            return joined((self.names(members_are.kind).get(bit, str(bit)) for bit in members(value)), "none")
        names = self.names(kind_named_by(hint))
        return names.get(value, "none" if names and value <= 0 else str(value))

    def items(self, values: list[Any], hint: Any, is_stack: bool) -> str:
        marks, item = parts_of(hint)[1], items_of(hint)[0]
        by = mark_of(marks, By) or (By(marks[0]) if marks and is_enum(marks[0]) and not is_stack else None)
        is_nested = bool(values) and isinstance(values[0], Stack | ctypes.Array)

        def text(value: Any) -> str:
            return f"[{self.value(value, item)}]" if is_nested else self.value(value, item)

        def is_blank(value: Any) -> bool:
            return not (any(bytes(value)) if isinstance(value, ctypes.Structure | ctypes.Array) else value)

        if not (by and (owners := self.names(by.kind))):
            while values and not is_stack and is_blank(values[-1]):
                values.pop()
            return joined([*map(text, values[:MOST_SHOWN]), values[MOST_SHOWN:] and "..."], "none")
        owned = [(name, values[number]) for number, name in owners.items() if 0 <= number < len(values)]
        if by.kind == SPACES and self.columns:
            cells = [f"{name}:{text(value)}" for name, value in owned]
            rows = (cells[start : start + self.columns] for start in range(0, len(cells), self.columns))
            return "".join("\n  " + " ".join(cell.ljust(max(map(len, cells))) for cell in row).rstrip() for row in rows)
        is_counted = by.kind != SEATS and not kind_named_by(item)  # and so 0 goes without saying
        return joined(
            (f"{name}: {text(value)}" for name, value in owned if not (is_counted and is_blank(value))), "none"
        )
