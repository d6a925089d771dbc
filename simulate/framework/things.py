"""What the numbers in a game's record stand for, and what a self-taught bot is told of each card."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import IntEnum
from types import MappingProxyType
from typing import Any, NamedTuple

from simulate.engine.tables import words
from simulate.framework.rough_worths import typical_clauses
from simulate.rules.card_tables import Row
from simulate.rules.differences import Change
from simulate.rules.effect_clauses import Effects
from simulate.rules.effect_terms import Language

Traits = Mapping[str, float]


UNPLAYED = ("id", "name", "text", "source")  # columns that change no game


class Thing(NamedTuple):
    name: str  # which stays when cards are added or moved
    traits: Traits = MappingProxyType({})
    group: str = ""  # what is learned of one in a group counts for all


Things = Mapping[str, Mapping[int, Thing]]  # by kind and number


def named(names: Mapping[int, str] | Iterable[str], first: int = 0) -> dict[int, Thing]:
    return {
        number: Thing(name)
        for number, name in (names.items() if isinstance(names, Mapping) else enumerate(names, first))
    }


def members_of(enum: type[IntEnum]) -> dict[int, Thing]:
    return named(words(enum))


def seats_from(viewer: int, players: int) -> dict[int, Thing]:
    """Named by how far to the left they sit."""
    return {seat: Thing(f"+{(seat - viewer) % players}", group="other" * (seat != viewer)) for seat in range(players)}


def traits_of(values: Mapping[str, Any]) -> dict[str, float]:
    """Of settings or cells: a number as it is, and a word as 1."""
    found: dict[str, float] = {}
    for key, value in values.items():
        if isinstance(value, int | float):
            found[key] = float(value)
        elif isinstance(value, str):
            found[f"{key}={value}"] = float(bool(value))
        elif isinstance(value, list):
            found |= traits_of({f"{key}.{place}": each for place, each in enumerate(value)})
    return {key: value for key, value in found.items() if value}


def effect_traits(effects: Effects, language: Language) -> Counter[str]:
    """Each word with its target and its trigger. Gains and losses are kept apart, since a card may have both."""
    found: Any = Counter()
    for statement in effects.statements:
        found["a choice"] += statement.is_choice
        found["a condition"] += any(clause.conditions for clause in statement.clauses)
        for clause in typical_clauses(statement, language, lambda clause: 1.0, lambda clause: 1.0):
            amount = clause.amount if isinstance(clause.amount, int | float) else 1
            word = f"{clause.verb} {'down' if amount < 0 else 'up'}"
            found[f"{clause.target} {word} by"] += abs(amount) * clause.share
            for trait in (word, f"{clause.trigger}:", f"{clause.trigger}: {clause.target} {word}"):
                found[trait] += min(clause.share, 1)
            options = {
                key: value if isinstance(value, int | float) else str(value) for key, value in clause.options.items()
            }
            found.update({f"{clause.verb} {key}": value for key, value in traits_of(options).items()})
    return found  # type: ignore[no-any-return]


def card_thing(row: Row, table: str, language: Language | None, linked: Iterable[tuple[str, Thing]] = ()) -> Thing:
    """`linked` are the cards that it brings, such as a cat's attacks, each with its role."""
    traits: Any = Counter(
        traits_of({key: value for key, value in row.values.items() if key not in (*UNPLAYED, "copies")})
    )
    for cell in row.values.values():
        traits.update(effect_traits(cell, language) if language and isinstance(cell, Effects) else {})
    for role, thing in linked:
        for trait, value in thing.traits.items():
            traits[f"{role} {trait}"] = max(traits[f"{role} {trait}"], value, key=abs)
    return Thing(f"{table}.{row.id}", {table: 1.0} | {trait: value for trait, value in sorted(traits.items()) if value})


def can_alter_play(change: Change) -> bool:
    parts = change.key.split(".")
    return not (len(parts) == 3 and parts[2] in (*UNPLAYED, "title"))
