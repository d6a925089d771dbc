"""Settings as the numbers in a game's record."""

from collections.abc import Iterable, Mapping
from typing import Any

from simulate.engine.records import Record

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
