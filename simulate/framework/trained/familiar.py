"""Whether a set of rules is like those that a bot was trained on.

Each setting and cell is a wording with numbers in it. It is familiar if training met that wording, with each number
within the range that training met.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from simulate.framework.definition import ConfiguredRules
from simulate.framework.things import UNPLAYED
from simulate.rules.differences import shown

Met = Mapping[str, Mapping[str, list[list[float]]]]  # by key and wording: each number's lowest and highest

NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?![\w.])")
CODE = "the code"


def texts_of(rules: ConfiguredRules, players: int) -> Iterator[tuple[str, str]]:
    yield "players", str(players)
    yield from ((key, shown(value)) for key, value in rules.settings.items())
    for table, rows in rules.card_cells().items():
        for row in rows:
            yield from ((f"{table}.{row['id']}.{key}", cell) for key, cell in row.items() if key not in UNPLAYED)
    yield CODE, "_".join(["", *(rules.definition.file or ("", ""))[1:], *rules.code.values()])


def worded(text: str) -> tuple[str, list[float]]:
    return NUMBER.sub("#", text), [float(number) for number in NUMBER.findall(text)]


def with_rules(met: Met, rules: ConfiguredRules, players: int) -> Met:
    found: dict[str, Any] = {key: dict(wordings) for key, wordings in met.items()}
    for key, text in texts_of(rules, players):
        wording, numbers = worded(text)
        ranges = found.setdefault(key, {}).get(wording) or [[number, number] for number in numbers]
        found[key][wording] = [[min(low, n), max(high, n)] for (low, high), n in zip(ranges, numbers, strict=True)]
    return found


def unfamiliar(met: Met, rules: ConfiguredRules, players: int) -> list[str]:
    """The keys, as --set takes them. A new card is named once."""
    found, known = dict[str, None](), {key.rpartition(".")[0] for key in met}
    for key, text in texts_of(rules, players):
        wording, numbers = worded(text)
        ranges = met.get(key, {}).get(wording)
        if ranges is None or not all(low <= n <= high for (low, high), n in zip(ranges, numbers, strict=False)):
            found[key if (card := key.rpartition(".")[0]) in known else card] = None
    return list(found)
