"""The result tables, with the labels and columns that these rules give them."""

from collections.abc import Sequence

from simulate.engine.card_usage import CardRow
from simulate.engine.primitives import members
from simulate.engine.tables import Between, Table, words
from simulate.games.antidote.kernel.components import INGREDIENTS
from simulate.games.antidote.kernel.rows import Summary, Tally
from simulate.games.antidote.kernel.vocabulary import Ground, Kind, Outcome
from simulate.games.antidote.setup.board_map import BoardMap
from simulate.rules.card_tables import Row
from simulate.rules.settings import Settings


def result_tables(
    settings: Settings, numbered: Sequence[tuple[Kind, Row]], board: Sequence[Row], board_map: BoardMap, players: int
) -> dict[str, Table]:
    variant, spaces = settings["variant"], [row.id for row in board]
    sites = [spaces[site] for site in board_map.of_kind(Ground.INGREDIENT)]
    size = {"cooperative": players, "around_the_world": INGREDIENTS}.get(variant, settings["recipe_size"])
    recipes = [bits for bits in range(1 << INGREDIENTS) if bits.bit_count() == size]
    labels = {
        "outcome": words(Outcome),
        "recipe": {bits: " ".join(sites[number] for number in members(bits)) for bits in recipes},
        "expired_space": dict(enumerate(spaces)),
        "card": {number: row.id for number, (kind, row) in enumerate(numbered, 1) if kind != Kind.MONSTER},
    }
    absent = "winner" if variant == "cooperative" else "spent_by_team"
    rows = {"games": (Summary, 1), "seats": (Tally, players), "cards": (CardRow, players * len(labels["card"]))}
    ranges = dict.fromkeys(("score", "ingredients_held"), Between(0, INGREDIENTS))
    ranges["expired_count"] = Between(0, players)
    return {name: Table.of(*row).keeping(absent.__ne__).labelled(labels).bounded(ranges) for name, row in rows.items()}
