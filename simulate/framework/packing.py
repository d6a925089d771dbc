"""Settings and effect text as the numbers in a game's record."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Any, TypeVar

from simulate.engine.records import Record, Stack
from simulate.framework.kernel.cards import CardEffect
from simulate.rules.effect_text import Clause

E = TypeVar("E", bound=CardEffect)

# Each flag of a record, with the setting and the value that raise it.
Flags = Mapping[str, tuple[str, str]]


def copy_settings(record: Record, settings: Mapping[str, Any], flags: Flags) -> None:
    """Every number and switch that the record has a field of that name for, and the flags."""
    for key, value in settings.items():
        if key in record._hints_ and isinstance(value, int):
            setattr(record, key, value)
    for flag, (key, value) in flags.items():
        setattr(record, flag, settings[key] == value)


def bits(members: Iterable[int]) -> int:
    return sum({1 << number for number in members})


def add_effect(effects: Stack[E], card: int, clause: Clause, targets: type[IntEnum], address: int, usual: int = 0) -> E:
    """With the fields that every game's has. `usual` is the amount of a clause that gives none."""
    effect, amount = effects.add(), usual if clause.amount is None else clause.amount
    effect.address, effect.card, effect.place = address, card, len(effects) - 1
    effect.target = targets[clause.target.upper()]
    effect.amount = round(100 * amount) if isinstance(amount, float) else amount
    return effect
