"""What each card says and how often it fired."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from simulate.report.document import Grid, Section

NOTE = "Each effect is counted when it acts, so one that is always in force counts whenever it is applied."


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
