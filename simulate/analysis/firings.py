"""How often each effect of each card fired, so that one that never can is found."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from simulate.analysis.findings import listed
from simulate.engine.game import CountedEffect

MOST_NAMED = 5


def firing_rows(counts: Iterable[tuple[CountedEffect, int]]) -> list[dict[str, Any]]:
    return [{**effect._asdict(), "fired": count} for effect, count in counts]


def never_fired(rows: Sequence[Mapping[str, Any]], games: int) -> Iterator[str]:
    """Of the designer's own effects. Ours are many, and some of them are for bots that are not in play."""
    idle: dict[str, list[str]] = {}
    for row in rows:
        if row["is_edited"] and not row["fired"]:
            idle.setdefault(row["card"], []).append(row["effect"])
    if idle:
        cards = (f"{card} ({'; '.join(effects)})" for card, effects in idle.items())
        yield f"Never fired in {games:,} games, and so untested: {listed(cards, MOST_NAMED)}."
