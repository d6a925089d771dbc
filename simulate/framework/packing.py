"""Settings as the numbers in a game's record."""

from collections.abc import Iterable, Mapping

from simulate.engine.records import Record
from simulate.rules.settings import Settings

# Each flag of a record, with the setting and the value that raise it.
Flags = Mapping[str, tuple[str, str]]


def copy_settings(record: Record, settings: Settings, flags: Flags) -> None:
    """Every number and switch that the record has a field of that name for, and the flags."""
    for key, value in settings.items():
        if key in record._hints_ and isinstance(value, int):
            setattr(record, key, value)
    copy_by_seat(record, settings)
    for flag, (key, value) in flags.items():
        setattr(record, flag, settings[key] == value)


def copy_by_seat(record: Record, settings: Settings) -> None:
    for key in settings.per_seat:
        values = getattr(record, f"{key}_by_seat")
        values[:] = settings.by_seat(key, len(values))


def bits(members: Iterable[int]) -> int:
    return sum({1 << number for number in members})
