"""Why a card gets no rank and no verdict: a part of it is unmodelled, so it was not played as printed."""

from collections.abc import Iterable, Iterator

from simulate.rules.card_tables import Row
from simulate.rules.effect_clauses import Effects


def unmodelled_parts(row: Row) -> Iterator[str]:
    for cell in row.values.values():
        if isinstance(cell, Effects) and cell.unmodelled is not None:
            yield f"unmodelled: {cell.unmodelled}".removesuffix(": ")


def why_untested(row: Row, linked: Iterable[Row] = (), linked_as: str = "") -> str:
    """Empty if it is all modelled. `linked` are the cards that it brings with it, such as its attacks."""
    theirs = (f"its {linked_as} {other['name']} is {part}" for other in linked for part in unmodelled_parts(other))
    return "; ".join(dict.fromkeys([*unmodelled_parts(row), *theirs]))
