"""The result tables, with the labels and columns that these rules give them."""

from simulate.engine.tables import Table, words
from simulate.games.catquest.kernel.components import CATS, TEAM_SIZE
from simulate.games.catquest.kernel.rows import CatRow, Summary, Tally
from simulate.games.catquest.kernel.vocabulary import Outcome
from simulate.games.catquest.setup.collection import Collection


def result_tables(collection: Collection, players: int) -> dict[str, Table]:
    families = dict(enumerate(collection.families))
    labels = {"outcome": words(Outcome), "family": families} | {f"cat_{n + 1}": families for n in range(TEAM_SIZE)}
    rows = {"games": (Summary, 1), "seats": (Tally, players), "cats": (CatRow, CATS)}
    return {name: Table.of(*row).labelled(labels) for name, row in rows.items()}
