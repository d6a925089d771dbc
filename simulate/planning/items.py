"""A plan's items, and finding them by name."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Any

from simulate.engine.run.match import Plan
from simulate.errors import InputError, unknown
from simulate.framework.reporting.items import MONSTER, Item, told_apart, without_monsters
from simulate.planning.plans import configured
from simulate.rules.amounts import values_in
from simulate.rules.kinds import spelling


def items_of(plan: Plan) -> list[Item]:
    rules = configured(plan)
    return [from_a_position(item, rules.settings) if plan.start else item for item in told_apart(rules.items())]


def from_a_position(item: Item, settings: Mapping[str, Any]) -> Item:
    """Another price would have changed the earlier choices, so it has none."""
    is_dealt = (item.with_it.given or item.without_it.given or item.drops_loadouts) and not item.is_chosen
    if is_dealt or not item.is_in_play(settings):
        return replace(item, untested="it comes into play at setup, which is before the position")
    return replace(item, price=None)


def words_in_cells(facts: Mapping[str, Any], items: Iterable[Item]) -> dict[str, set[str]]:
    cells = values_in(facts).items()
    texts = {item.name: " ".join(str(cell) for key, cell in cells if item.owns(key)) for item in items}
    return {name: set(re.findall(r"\w+", text)) for name, text in texts.items()}


def fits(item: Item, word: str) -> bool:
    names = (item.name, spelling(item.title), spelling(item.kind), item.kind.split()[-1])
    return word in names or any(fnmatchcase(name, word) or f"{name}s" == word for name in names)


def names_for(word: str, items: Sequence[Item]) -> list[str]:
    names = [item.name for item in items if fits(item, word)]
    return names or [item.name for item in items if item.name.startswith((f"{word}.", f"{word}_"))]


def picked_by(word: str, items: Sequence[Item], is_strict: bool) -> list[str]:
    """Monsters are looked up apart, so that the Wyvern does not hide `wyvern_wing` from the word `wyvern`."""
    held = names_for(word, without_monsters(items))
    monsters = names_for(word, [item for item in items if item.kind == MONSTER])
    if monsters and word.removesuffix("s") == MONSTER:
        return monsters
    if is_strict:
        return [word] if word in monsters else held or monsters
    return held + monsters


def matching(items: Sequence[Item], patterns: Iterable[str], is_strict: bool = False) -> list[Item]:
    """By name, title or kind, with * as a wildcard. `blue` is every name that starts with `blue.` or `blue_`.

    If `is_strict`, a word picks monsters only by their name or kind, or for want of other items.
    """
    found = set[str]()
    for given in patterns:
        for text in [given] if any(fits(item, spelling(given)) for item in items) else given.split(","):
            names = picked_by(spelling(text), items, is_strict)
            if not names:
                known = {name: None for item in items for name in (item.name, spelling(item.kind))}
                kinds = ", ".join(sorted({spelling(item.kind) for item in items}))
                raise InputError(f"{unknown('item', text.strip(), known)} The kinds in these rules are: {kinds}.")
            found.update(names)
    return [item for item in items if item.name in found]
