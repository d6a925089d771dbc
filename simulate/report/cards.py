"""What each card says and how often it fired."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import starmap
from typing import Any

from simulate.analysis.findings import listed
from simulate.framework.things import can_alter_play
from simulate.report.card_words import CardWords
from simulate.report.document import Grid, Section
from simulate.rules.differences import Change

MOST_EDITS = 3
NOTE = "Each effect is counted when it acts, so one that is always in force counts whenever it is applied."


def edit_findings(facts: Mapping[str, Any], firings: Sequence[Mapping[str, Any]], games: int) -> Iterator[str]:
    """What the user has changed in the cards, and whether it came into play."""
    words, by_card = CardWords(facts), dict[str, list[Change]]()
    for change in filter(can_alter_play, starmap(Change, facts.get("changed", ()))):
        if (row := ".".join(change.key.split(".")[:2])) in words.names:
            by_card.setdefault(row, []).append(change)
    for row, changes in list(by_card.items())[:MOST_EDITS]:
        counts = [each["fired"] for each in firings if f"{each['table']}.{each['card']}" == row]
        use = f" Its effects fired {sum(counts) / games:.2g} times a game." if any(counts) else ""
        use = " Its effects never fired, so it is untested." if counts and not use else use
        yield f"After the edit, {words.changes(changes)}.{use}"
    if by_card:
        more = f"Another {len(by_card) - MOST_EDITS} cards were edited. " * (len(by_card) > MOST_EDITS)
        yield f"{more}A run cannot show whether an edited card is fair: a review can."


def unused_findings(facts: Mapping[str, Any], firings: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    names, fired = CardWords(facts).names, Counter[str]()
    for each in firings:
        fired[f"{each['table']}.{each['card']}"] += each["fired"]
    if unused := [names[row] for row, count in fired.items() if not count and row in names]:
        yield f"Untested, since their effects never fired in these games: {listed(unused)}."


def card_section(facts: Mapping[str, Any], firings: Sequence[Mapping[str, Any]]) -> Iterator[Section]:
    """`facts` is a manifest, or shaped like one. The designer's own cards come first."""
    texts, sentences = facts.get("card_texts", {}), facts.get("card_sentences", {})
    counts, edited = dict[tuple[str, str], list[str]](), {(e["table"], e["card"]) for e in firings if e["is_edited"]}
    described = {(entry["table"], entry["card"], entry["effect"]) for entry in facts.get("effects", ())}
    for entry in (entry for entry in firings if (entry["table"], entry["card"], entry["effect"]) in described):
        counts.setdefault((entry["table"], entry["card"]), []).append(
            f"{entry['fired']:,}" if entry["fired"] else "never"
        )
    cards = [(table, row.get("id", ""), row) for table, rows in facts["cards"].items() for row in rows]
    rows = [
        {
            "Table": table,
            "Card": row.get("name") or card,
            "Printed text": texts.get(table, {}).get(card, ""),
            "What it does": sentences.get(table, {}).get(card, ""),
            "Times that each effect fired": "; ".join(counts.get((table, card), ())),
        }
        for table, card, row in sorted(cards, key=lambda card: card[:2] not in edited)
        if card in texts.get(table, {}) or card in sentences.get(table, {})
    ]
    if rows:
        headers = [header for header in rows[0] if any(row[header] for row in rows)]
        grid = Grid(headers, [[row[header] for header in headers] for row in rows], None)
        yield Section("What the cards do", [grid, *([NOTE] if counts else [])], in_terminal=False)
