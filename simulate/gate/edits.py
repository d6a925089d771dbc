"""What has changed since the earlier side, as separate edits and as the cards that they belong to."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from simulate.framework.reporting.items import ACTION, Item
from simulate.gate.code import cards_reached
from simulate.gate.earlier import Difference, Facts
from simulate.gate.sides import Side
from simulate.rules.differences import ABSENT, Change


class Edit(NamedTuple):
    """All the changes to one card, or one to a setting."""

    changes: Sequence[Change]
    rows: Sequence[str]  # each a row of a card table, as TABLE.ID, or else the change's own key
    cards: Sequence[Item]  # that draw on them


def row_of(key: str, facts: Facts) -> str:
    table = key.partition(".")[0]
    return ".".join(key.split(".")[:2]) if table in facts["cards"] and key not in facts["rules"] else key


def is_removal(change: Change) -> bool:
    return change[1:] == ("present", ABSENT) or (change.key.endswith(".copies") and change.second == "0")


class Edits:
    def __init__(self, since: Difference, now: Side, facts: Facts) -> None:
        items, by_card = list(now.items.values()), dict[str, list[Change]]()
        for change in since.played:
            owner = next((item.name for item in items if item.owns(change.key)), None)
            by_card.setdefault(f"card {owner}" if owner else row_of(change.key, facts), []).append(change)
        self.each = [
            Edit(
                own,
                list({row_of(change.key, facts): None for change in own}),
                [item for item in items if any(item.owns(change.key) for change in own)],
            )
            for own in by_card.values()
        ]
        by_code, is_game = cards_reached(since.code, now.plan, items) if since.code else (set(), False)
        kept = [edit for edit in self.each if not any(map(is_removal, edit.changes))]
        self.cards = [i for i in items if i.name in by_code or any(i in edit.cards for edit in kept)]
        loose = [edit for edit in kept if not edit.cards]
        # Rows of card tables that no trial can hand over.
        self.other_rows = [row for edit in loose for row in edit.rows if row not in (*facts["rules"], *facts["cards"])]
        # A rule belongs to no one card, but may change what a move is worth. The game's code may change anything.
        self.actions = [item for item in items if item.kind == ACTION and (loose or is_game)]
        self.counted = {item.name for item in (items if is_game else [*self.cards, *self.actions])}


def undone(now: Facts, before: Facts, rows: Collection[str], old_ids: Mapping[str, str]) -> dict[str, Any]:
    """Today's settings and cards, with these as they were."""
    settings = {key: (before if key in rows else now)["rules"].get(key) for key in now["rules"] | before["rules"]}
    cards: dict[str, list[Mapping[str, str]]] = {}
    for table, own in now["cards"].items():
        new, old = ({row["id"]: row for row in side} for side in (own, before["cards"].get(table, ())))
        new_ids = {old_ids[name]: name for name in new if old_ids.get(name) in old}
        old = {new_ids.get(name, name): {**row, "id": new_ids.get(name, name)} for name, row in old.items()}
        found = (
            (old if f"{table}.{name}" in rows else new).get(name)
            for name in (old | new if table in rows else new | old)
        )
        cards[table] = list(filter(None, found))
    return {"rules": {key: value for key, value in settings.items() if value is not None}, "cards": cards}
