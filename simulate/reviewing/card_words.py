"""Cards and changes to them in the game's words."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from simulate.analysis.findings import listed
from simulate.framework.definition import ConfiguredRules
from simulate.framework.reporting.items import Item
from simulate.framework.things import UNPLAYED
from simulate.rules.amounts import values_in
from simulate.rules.differences import ABSENT, Change, rule_changes, shown

MOST_TOLD = 3


def in_words(key: str) -> str:
    return key.replace("_", " ").replace(".", " ")


def value_in_words(text: str) -> str:
    return re.sub(r'[\[\]"]', "", text).replace("_", " ") or "nothing"


class CardWords:
    def __init__(self, rules: ConfiguredRules) -> None:
        self.values, self.sentences, self.texts = values_in(rules.facts()), rules.card_sentences(), rules.card_texts()
        self.names = {
            f"{t}.{row['id']}": row.get("name") or row["id"] for t, rows in rules.card_cells().items() for row in rows
        }

    def sentence(self, row: str, source: Mapping[str, Mapping[str, str]] | None = None) -> str:
        table, _, card = row.partition(".")
        return (self.sentences if source is None else source).get(table, {}).get(card, "")

    def numbers(self, row: str) -> str:
        own = ((key.removeprefix(f"{row}."), value) for key, value in self.values.items() if key.startswith(f"{row}."))
        told = [
            f"{in_words(c)} {value:g}"
            for c, value in own
            if type(value) in (int, float) and value and c not in (*UNPLAYED, "copies")
        ]
        return f"{', '.join(told).capitalize()}." if told else ""

    def text_of(self, item: Item) -> str:
        """As it is played."""
        if item.text:
            return re.sub(r"`(\w+)`", lambda found: self.amount(item, found[1]), item.text)
        parts = []
        for row in item.keys:
            told = " ".join(filter(None, (self.numbers(row), self.sentence(row) or self.sentence(row, self.texts))))
            parts.append(told if row == item.keys[0] else f"{self.names.get(row, in_words(row))}: {told}")
        return " ".join(filter(None, parts))

    def amount(self, item: Item, name: str) -> str:
        value = self.values.get(f"{item.keys[0]}.{name}")
        return in_words(name) if value is None else f"{in_words(name)} ({value_in_words(shown(value))})"


def change_in_words(before: Any, after: Any, items: Sequence[Item], changes: Sequence[Change] | None = None) -> str:
    """Between two sets of rules."""
    old, new = CardWords(before), CardWords(after)

    def told(change: Change) -> str:
        row, _, column = change.key.rpartition(".")
        owner = next((item for item in items if item.owns(change.key)), None)
        if name := new.names.get(change.key) or old.names.get(change.key):
            return f"{name} is {'new' if change.first == ABSENT else 'gone'}"
        first, second = map(value_in_words, change[1:])
        name = new.names.get(row) or (owner.title if owner else "")
        if column not in UNPLAYED and not second.lstrip("-").isdigit() and old.sentence(row) != new.sentence(row):
            return f'{name} reads "{new.sentence(row).removesuffix(".") or "Nothing"}"'
        what = "price" if owner and change.key.startswith("prices.") else in_words(column)
        what = (
            f"{name}'s {what}"
            if name
            else re.sub(r"^seat (\d+)", lambda n: f"player {int(n[1]) + 1}'s", in_words(change.key))
        )
        return f"{what} is {second}" + ("" if change.first == ABSENT else f" instead of {first}")

    every = rule_changes(before.facts(), after.facts()) if changes is None else changes
    return listed(dict.fromkeys(map(told, every)), MOST_TOLD)
