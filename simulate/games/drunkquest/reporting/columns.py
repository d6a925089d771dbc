"""The result tables, with the labels and columns that these rules give them."""

from collections.abc import Sequence

from simulate.engine.card_usage import CardRow
from simulate.engine.tables import Between, Table, words
from simulate.games.drunkquest.kernel.components import FIRST_TREASURE
from simulate.games.drunkquest.kernel.rows import Summary, Tally
from simulate.games.drunkquest.kernel.vocabulary import Outcome, Source
from simulate.rules.card_tables import Row
from simulate.rules.settings import Settings

SECONDS_A_MINUTE = 60


def result_tables(settings: Settings, numbered: Sequence[tuple[str, Row]], players: int) -> dict[str, Table]:
    def ids(table: str) -> dict[int, str]:
        return {number: row.id for number, (name, row) in enumerate(numbered, FIRST_TREASURE) if name == table}

    labels = {
        "outcome": words(Outcome),
        "hero": ids("heroes"),
        "realm": ids("realms"),
        "card": ids("treasures"),
    }
    absent = [
        "times_cashed",
        *(["capacity"] if settings["capacity_model"] != "uniform" else []),
        *(["realm"] if settings["realms"] == "off" else []),
    ]
    rows = {"games": (Summary, 1), "seats": (Tally, players), "cards": (CardRow, players * len(labels["card"]))}
    tables = {
        name: Table.of(*row).keeping(lambda column: column not in absent).labelled(labels) for name, row in rows.items()
    }
    names = {f"drinks_from_{source}": f"drinks_{source}" for source in words(Source).values()}
    return tables | {
        "games": tables["games"]
        .bounded({"winners": Between(0, players)})
        .with_ratio("est_minutes", "est_seconds", SECONDS_A_MINUTE),
        "seats": tables["seats"].renamed(names).with_ratio("beers", "drinks", settings["drinks_per_beer"]),
    }
