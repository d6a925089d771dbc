"""What a game's simulation has that a sheet can be compared with."""

from collections.abc import Mapping

import numpy as np

from simulate.analysis.metrics import amounts_in
from simulate.analysis.timeouts import TIMEOUT
from simulate.engine.run.match import Plan
from simulate.framework.card_rules import CardRules
from simulate.planning.plans import configured
from simulate.playing.batch_runner import no_games
from simulate.playtesting.cells import key_of
from simulate.playtesting.columns import MINUTES, PLACE, SCORE, SEAT
from simulate.store.chunks import Chunk, Values

# By column, a row for each game: of its players in seat order, or of one figure. What was not recorded is NaN.
Arrays = dict[str, Values]

TURNS, TIMED_OUT = "simulated turns", "timed out"  # a bot's arrays have these, whatever the sheet has


class Model:
    def __init__(self, plan: Plan) -> None:
        self.rules, blank = configured(plan), no_games(plan)
        self.contest, self.sizes, seats = self.rules.contest, self.rules.player_counts, blank["seats"]
        self.labels = {name: own for name in seats.columns if name != "strategy" and (own := seats.labels(name))}
        self.amounts: dict[str, list[str]] = {}  # the tables that have each
        for metric in amounts_in(blank):
            if metric.subject not in (SCORE, MINUTES) and not metric.is_flag:
                self.amounts.setdefault(metric.subject, []).append(metric.table)
        timed = (name for name in blank["games"].columns if name.rpartition("_")[2] == MINUTES)
        self.minutes = next((("games", name) for name in timed), None)
        self.has_turns, self.has_turn_order = "turns" in blank["games"], "turn_position" in seats
        tables = self.rules.cards.values() if isinstance(self.rules, CardRules) else ()
        self.titles: dict[str, str] = {row.id: row["name"] for rows in tables for row in rows}

    def codes(self, column: str) -> dict[str, int]:
        """By the key of a label, or of its card's name."""
        numbered = list(enumerate(self.labels[column]))
        named = {key_of(self.titles.get(label, label)): code for code, label in numbered}
        return named | {key_of(label): code for code, label in numbered}

    def arrays(self, chunk: Chunk, sources: Mapping[str, tuple[str, str]]) -> Arrays:
        """`sources` has the table and the column for each."""
        found = {TIMED_OUT: chunk["games"].labelled("outcome", TIMEOUT)[:, None].astype(float)}
        found |= {TURNS: chunk["games"]["turns"][:, None].astype(float)} if self.has_turns else {}
        for name, (table, column) in sources.items():
            values = chunk[table][column]
            if (labels := chunk[table].labels(column)) is not None:
                codes = self.codes(column)
                values = np.array([*(codes.get(key_of(label), -1) for label in labels), -1])[values]
            found[name] = (values == 1 if name == PLACE else values).reshape(len(chunk.games), -1).astype(float)
        if SEAT not in found:
            return found
        order = found[SEAT].argsort(axis=1)
        return {name: np.take_along_axis(v, order, 1) if v.shape == order.shape else v for name, v in found.items()}
