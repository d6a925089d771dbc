"""How two sets of settings and cards differ. Each is a mapping with `rules` and `cards`, as a manifest is."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from simulate.rules.kinds import as_toml

ABSENT = "(none)"


class Change(NamedTuple):
    key: str
    first: str
    second: str

    def __str__(self) -> str:
        return f"{self.key}: {self.first} -> {self.second}"


def shown(value: Any) -> str:
    return ABSENT if value is None else value or '""' if isinstance(value, str) else as_toml(value)


def changed_values(first: Mapping[str, Any], second: Mapping[str, Any], prefix: str = "") -> Iterator[Change]:
    for key in {**first, **second}:
        if first.get(key) != second.get(key):
            yield Change(prefix + key, shown(first.get(key)), shown(second.get(key)))


def rule_changes(first: Mapping[str, Any], second: Mapping[str, Any]) -> Iterator[Change]:
    """Cells go by the keys that `--set` takes for them."""
    yield from changed_values(first["rules"], second["rules"])
    for table in {**first["cards"], **second["cards"]}:
        before, after = ({row["id"]: row for row in side["cards"].get(table, ())} for side in (first, second))
        for name in {**before, **after}:
            if name in before and name in after:
                yield from changed_values(before[name], after[name], f"{table}.{name}.")
            else:
                yield Change(f"{table}.{name}", *("present" if name in side else ABSENT for side in (before, after)))
        if [name for name in before if name in after] != [name for name in after if name in before]:
            yield Change(table, "rows in one order", "in another")
