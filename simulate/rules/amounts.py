"""The numbers within a setting or a cell, such as the 2 and the 4 of `play: self draw 2 duration=4`."""

import re
from collections.abc import Mapping
from typing import Any

from simulate.rules.differences import shown
from simulate.rules.layers import parse_value

AMOUNT = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?=d\d|heads|[^\w.]|$)")  # of dice, how many are rolled


def values_in(facts: Mapping[str, Any]) -> dict[str, Any]:
    """Every setting and cell of a manifest, by the key that `--set` takes."""
    rows = ((f"{table}.{row['id']}", row) for table, own in facts["cards"].items() for row in own)
    return {**facts["rules"], **{f"{key}.{c}": parse_value(text) for key, row in rows for c, text in row.items()}}


def amounts_of(value: Any) -> list[float]:
    return [float(text) if "." in text else int(text) for text in AMOUNT.findall(shown(value))]


def with_amount(value: Any, place: int, amount: float) -> Any:
    """`place` counts from 0."""
    text = shown(value)
    found = list(AMOUNT.finditer(text))[place]
    changed = f"{text[: found.start()]}{amount:g}{text[found.end() :]}"
    return changed if isinstance(value, str) else parse_value(changed)
