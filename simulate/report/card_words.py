"""Cards and changes to them in the game's words. `facts` is a manifest, or shaped like one."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from simulate.framework.reporting.items import Item
from simulate.framework.reporting.narration import counted
from simulate.framework.reporting.report_views import TOGETHER
from simulate.framework.things import UNPLAYED
from simulate.rules.amounts import values_in
from simulate.rules.differences import ABSENT, Change, shown

MOST_TOLD = 3
UNITS = {"rubies": ("ruby", "rubies"), "points": ("victory point", "victory points"), "coins": ("coin", "coins")}
ORDINALS = ("first", "second", "third")


def in_words(key: str) -> str:
    return key.replace("_", " ").replace(".", " ")


def value_in_words(text: str) -> str:
    return re.sub(r'[\[\]"]', "", text).replace("_", " ") or "nothing"


class CardWords:
    def __init__(self, facts: Mapping[str, Any], items: Sequence[Item] = ()) -> None:
        def by_row(name: str) -> dict[str, str]:
            return {f"{t}.{card}": text for t, own in facts.get(name, {}).items() for card, text in own.items()}

        self.items, self.values = items, values_in(facts)
        self.sentences, self.texts = by_row("card_sentences"), by_row("card_texts")
        rows = ((table, row) for table, own in facts["cards"].items() for row in own)
        self.names = {f"{table}.{row['id']}": row.get("name") or in_words(row["id"]) for table, row in rows}

    def title_of(self, label: Hashable, column: object = "") -> Hashable:
        """For a label in a result table. Where two card tables have that id, the column's own comes first."""
        if not isinstance(label, str) or column == "strategy":
            return label
        rows = sorted(self.names, key=lambda row: row.startswith(str(column)))
        names = {row.partition(".")[2]: self.names[row] for row in rows}
        return TOGETHER.join(names.get(part, part.replace("_", " ")) for part in label.split(TOGETHER))

    def numbers(self, row: str) -> dict[str, float]:
        """Its cells that hold a number other than 0, by column."""
        own = {key.removeprefix(f"{row}."): value for key, value in self.values.items() if key.startswith(f"{row}.")}
        return {c: n for c, n in own.items() if type(n) in (int, float) and n and c not in (*UNPLAYED, "copies")}

    def text_of(self, item: Item) -> str:
        """As it is played."""
        if item.text:
            return re.sub(r"`(\w+)`(?=( more)?)", lambda found: self.amount(item, found[1], not found[2]), item.text)
        parts = []
        for row in item.keys:
            numbers = ", ".join(f"{in_words(column)} {value:g}" for column, value in self.numbers(row).items())
            effects = self.sentences.get(row) or self.texts.get(row)
            told = " ".join(filter(None, (numbers and f"{numbers.capitalize()}.", effects)))
            parts.append(told if row == item.keys[0] else f"{self.names.get(row, in_words(row))}: {told}")
        return " ".join(filter(None, parts))

    def amount(self, item: Item, name: str, has_unit: bool) -> str:
        """In place of its name, in the item's text."""
        value = self.values.get(f"{item.keys[0]}.{name}")
        if isinstance(value, list):
            return f"{in_words(name)} ({'; '.join(map(str, value))})"
        if name in ORDINALS:
            return f"{name} ({value})"
        return f"{value} {UNITS[name][value != 1]}" if has_unit and name in UNITS else str(value)

    def changes(self, changes: Iterable[Sequence[str]]) -> str:
        """That led to these rules, as a clause."""
        told = list(dict.fromkeys(self.change(Change(*each)) for each in changes))
        more = f", with {counted(len(told) - MOST_TOLD, 'more change')}" * (len(told) > MOST_TOLD)
        return ", and ".join(told[:MOST_TOLD]) + more

    def change(self, change: Change) -> str:
        row, _, column = change.key.rpartition(".")
        owner = next((item.title for item in self.items if item.owns(change.key)), "")
        if "present" in change[1:] and ABSENT in change[1:]:
            reads = f' and reads "{text.removesuffix(".")}"' if (text := self.sentences.get(change.key)) else ""
            name = self.names.get(change.key, owner or in_words(column))
            return f"{name} is new{reads}" if change.first == ABSENT else f"{name} is gone"
        name, (first, second) = self.names.get(row, owner), map(value_in_words, change[1:])
        if name and column in ("name", "title"):
            return f"{change.first} is called {change.second}"
        if column not in UNPLAYED and ": " in change.second and row in self.sentences:
            return f'{name} reads "{self.sentences[row].removesuffix(".")}"'
        if name and change.second == shown(""):
            return f"{name} has no {in_words(column)}"
        setting = re.sub(r"^seat (\d+)", lambda seat: f"player {int(seat[1]) + 1}'s", in_words(change.key))
        column = "price" if change.key.startswith("prices.") else in_words(column)
        what = f"{name} has {column}" if name else f"{setting} is"
        return f"{what} {second}" + ("" if change.first == ABSENT else f" instead of {first}")
