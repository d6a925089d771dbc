"""What the names in `by`, `where` and `mean` stand for in one run, and their values side by side."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from simulate.analysis.findings import listed
from simulate.engine.contest import Contest
from simulate.errors import InputError, unknown
from simulate.runs.details import RunTables
from simulate.store.chunks import Rows
from simulate.store.manifest import ALWAYS_WRITTEN

CARDS = "cards"  # the detail table of what each seat held
ROW, PAYOFF = "{} row", "the payoff"  # no column's name has a space


def depth(table: str) -> int:
    """A game has several seats, and a seat several rows of a detail table."""
    return ALWAYS_WRITTEN.index(table) if table in ALWAYS_WRITTEN else len(ALWAYS_WRITTEN)


class Field(NamedTuple):
    table: str  # it has a value for each row of this
    column: str = ""
    label: str = ""  # in place of a column: whether the seat or the game has this label...
    places: tuple[tuple[str, str], ...] = ()  # ...in any of these tables and columns
    setting: Any = None  # or else one in which the loaded folders differ


class Fields:
    def __init__(self, tables: RunTables, settings: Mapping[str, Any]) -> None:
        self.tables, self.settings = tables, settings
        self.known, self.out_of_reach = dict(tables.stored), ""

    def look_further(self) -> None:
        """In the tables that were not stored. That loads the game's code, so it waits until a name is missing."""
        try:
            self.known |= self.tables.on_demand
        except InputError as error:
            self.out_of_reach = f" Tables that were not stored could not be searched: {error}"

    def has(self, name: str) -> bool:
        return name in self.settings or bool(columns_named(name, self.known))

    def resolve(self, names: Sequence[str]) -> dict[str, Field]:
        """A name that several tables have is taken from the most detailed one that is needed anyway."""
        if not all(name == PAYOFF or self.has(name) for name in names):
            self.look_further()
        found = {name: self.candidates(name) for name in names}
        deepest = max(depth(each[0].table) for each in found.values())
        return {name: [f for f in each if depth(f.table) <= deepest][-1] for name, each in found.items()}

    def candidates(self, name: str) -> list[Field]:
        """From `games` down."""
        if name == PAYOFF:
            contest = Contest.of(self.tables.run.manifest)
            return [
                Field("seats", "score" if contest.is_for_score else "won" if contest.is_cooperative else "win_share")
            ]
        if name in self.settings:
            return [Field("games", setting=self.settings[name])]
        return columns_named(name, self.known) or [self.labelled(name)]

    def labelled(self, label: str) -> Field:
        tables = self.known
        for level, searched in (("seats", ("seats", CARDS)), ("games", ("games",))):
            columns = ((t, c) for t in searched if t in tables for c in tables[t].columns if c != "strategy")
            if places := tuple((t, c) for t, c in columns if label in (tables[t].labels(c) or ())):
                return Field(level, label=label, places=places)
        raise self.refusal("column or card", label)

    def family(self, pattern: str) -> dict[str, str]:
        """For `bought_*`: by the rest of its name, each column that starts so."""
        table, _, prefix = pattern.removesuffix("*").rpartition(".")
        if not any(column.startswith(prefix) for rows in self.known.values() for column in rows.columns):
            self.look_further()
        for name in sorted(self.known, key=lambda name: name != "seats"):
            columns = [column for column in self.known[name].columns if column.startswith(prefix)]
            if prefix and columns and table in ("", name):
                return {column.removeprefix(prefix).lstrip("_") or column: f"{name}.{column}" for column in columns}
        raise self.refusal("columns", pattern)

    def refusal(self, what: str, name: str) -> InputError:
        tables = self.known
        columns = [(table, column) for table, rows in tables.items() for column in rows.columns]
        known = [f"{table}.{column}" if "." in name else column for table, column in columns]
        if name.endswith("*"):
            known = [f"{column.rpartition('_')[0]}_*" for column in known if "_" in column]
        else:
            known += [label for t, c in columns if c != "strategy" for label in tables[t].labels(c) or ()]
        if name in self.labels(Field("seats", "strategy")):
            return InputError(f"{name} is a bot, and not a column: write where=\"strategy == '{name}'\"")
        return InputError(unknown(what, name, dict.fromkeys([*known, *self.settings])) + self.out_of_reach)

    def labels(self, field: Field) -> list[str]:
        """Empty unless it holds labels."""
        if not field.column:
            return [field.setting] if isinstance(field.setting, str) else []
        labels = self.known[field.table].labels(field.column) or []
        return [self.tables.typed.get(label, label) for label in labels] if field.column == "strategy" else labels

    def is_flag(self, field: Field) -> bool:
        return self.known[field.table].is_flag(field.column) if field.column else bool(field.label)

    def is_whole(self, field: Field) -> bool:
        return bool(field.column) and pa.types.is_integer(self.known[field.table].table[field.column].type)

    def notes(self, fields: Mapping[str, Field]) -> Iterator[str]:
        """Where a name might be taken for something else."""
        for name, field in fields.items():
            if field.label:
                places = listed(f"{table}.{column}" for table, column in field.places)
                yield f"{name} is true for a {field.table[:-1]} that has it in {places}."
            elif (
                name not in ("game", "seat") and sum(name in self.known[t] for t in {*ALWAYS_WRITTEN, field.table}) > 1
            ):
                yield f"{name} is {field.table}.{name} here."

    def frame(self, fields: Mapping[str, Field], chunks: Sequence[range]) -> pd.DataFrame:
        """A row for each row of the most detailed table, with the fields and its `ROW` in each table above."""
        base = max((field.table for field in fields.values()), key=depth)
        wanted = {table: {"game": None} for table in ("games", base)}
        for table, column in (pair for f in fields.values() for pair in f.places or [(f.table, f.column or "game")]):
            wanted.setdefault(table, {"game": None})[column] = None
        read = {
            t: self.tables.frame(t, chunks, [*(c | ({"seat": None} if depth(t) else {}))]) for t, c in wanted.items()
        }
        players, games = self.tables.run.manifest["players"], read["games"]["game"].to_numpy()

        def rows_in(above: str, table: str) -> Any:
            if above == table:
                return np.arange(len(read[table]))
            game = np.searchsorted(games, read[table]["game"].to_numpy())
            return game if above == "games" else game * players + read[table]["seat"].to_numpy()

        def values(field: Field) -> Any:
            if field.column:
                return read[field.table][field.column].array
            if not field.label:
                return np.full(len(games), field.setting, None if isinstance(field.setting, int | float) else object)
            has_it = np.zeros(len(games) * (players if field.table == "seats" else 1), bool)
            for table, column in field.places:
                has_it[rows_in(field.table, table)[(read[table][column] == field.label).to_numpy()]] = True
            return has_it

        rows = {table: rows_in(table, base) for table in (*ALWAYS_WRITTEN[: depth(base)], base)}
        columns = {name: values(field).take(rows[field.table]) for name, field in fields.items()}
        return pd.DataFrame({**columns, **{ROW.format(table): own for table, own in rows.items()}})


def columns_named(name: str, tables: Mapping[str, Rows]) -> list[Field]:
    columns = ((table, name.removeprefix(f"{table}.")) for table in sorted(tables, key=depth))
    return [Field(table, column) for table, column in columns if column in tables[table]]
