"""A user's game's sheets: their columns, and the files beside the game that hold them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any, Self

from simulate.engine.params import Param
from simulate.engine.records import Record
from simulate.engine.tables import range_of, words
from simulate.errors import InputError
from simulate.kit.declared import Declared, Sheet, checked_name
from simulate.kit.kernel.fields import MOST_CARDS, NO_CARD, CardId, Effects
from simulate.kit.vocabulary import Vocabulary
from simulate.rules import effect_clauses
from simulate.rules.card_files import TABLE_SUFFIXES, Tables, files_at, lay_files
from simulate.rules.card_tables import REQUIRED, Field, TableShape
from simulate.rules.cell_kinds import Count, Decimal, Identifier, YesOrNo
from simulate.rules.column_map import ColumnMap
from simulate.rules.kinds import OneOf
from simulate.rules.problems import Problems
from simulate.rules.unread_files import SPREADSHEETS, require_export

OURS = ("id", "name", "copies", "text", "source")
LARGEST, MOST_COLUMNS, MOST_COPIES = 1_000_000, 100, 100_000
NONE = "none"


@dataclass(frozen=True, init=False)
class CardParam(Param):
    """A bot's parameter that names a card by its id, or "none". The bot reads the card's number."""

    def __init__(self, default: str = NONE, about: str = "", ids: tuple[str, ...] | None = None) -> None:
        known = (default,) if ids is None else ids
        super().__init__(default, about=about, choices={**{id: n for n, id in enumerate(known, 1)}, NONE: NO_CARD})

    @property
    def allowed(self) -> str:
        return "a card's id, or none"

    def among(self, ids: tuple[str, ...]) -> Self:
        return type(self)(str(self.default), self.about, ids)


def is_enum(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, IntEnum)


def columns_of(card: type[Record]) -> list[str]:
    if not (isinstance(card, type) and issubclass(card, Record)) or len(card._hints_) > MOST_COLUMNS:
        raise InputError(f"a sheet's columns are the fields of a subclass of kit.Record, at most {MOST_COLUMNS}")
    for name, kind in card._hints_.items():
        if checked_name(name, "a column") in OURS:
            raise InputError(f"every sheet has the column {name} already; for copies, use g.copies(card)")
        if not (kind in (int, bool, float, CardId, Effects) or is_enum(kind) or range_of(kind)):
            kinds = "an int, a float, a bool, an IntEnum, a kit.CardId or kit.Effects"
            raise InputError(f"the column {name} must be {kinds}")
    return list(card._hints_)


def field_for(name: str, kind: Any, sheet: Sheet, vocabulary: Vocabulary) -> Field:
    if kind == Effects:
        return Field(name, vocabulary.effect_text(sheet.trigger), effect_clauses.Effects())
    if is_enum(kind):
        return Field(name, OneOf(tuple(words(kind).values())))
    if between := range_of(kind):
        return Field(name, Count(between.least, between.most), 0 if between.least <= 0 <= between.most else REQUIRED)
    usual = {int: Field(name, Count(-LARGEST, LARGEST), 0), float: Field(name, Decimal(-LARGEST, LARGEST), 0.0)}
    return (usual | {bool: Field(name, YesOrNo(), False), CardId: Field(name, Identifier(), "")})[kind]


def shapes_of(game: Declared, vocabulary: Vocabulary) -> Iterator[TableShape]:
    for sheet in game.sheets:
        fields = [field_for(name, game.card_record._hints_[name], sheet, vocabulary) for name in sheet.columns]
        one = sheet.name[:-2] if sheet.name.endswith(("oes", "sses", "ches")) else sheet.name.removesuffix("s")
        yield TableShape(sheet.name, f"{one[:-2]}y" if one.endswith("ie") else one, fields, MOST_CARDS - 1, MOST_COPIES)


def file_of(sheet: Sheet, problems: Problems) -> Path:
    """By the first of these names that there is. The last is a workbook with a tab for each sheet."""
    stem, beside = sheet.game_file.stem, files_at(sheet.game_file.parent)
    names = [(f"{stem}_{sheet.name}", TABLE_SUFFIXES), (sheet.name, TABLE_SUFFIXES), (stem, (".xlsx", ".xlsm"))]
    for name, suffixes in names:
        named = [file for file in beside if file.stem.lower() == name.lower()]
        tables = [file for file in named if file.suffix.lower() in suffixes]
        for file in (file for file in named if file.suffix.lower() in SPREADSHEETS):
            notice = require_export(file, tables, "save it as .xlsx or .csv")
            problems.warnings.append(notice.replace(str(file), file.name))
        if tables[1:]:
            raise InputError(f"{tables[1]}: {tables[0]} also holds the {sheet.name}; remove one")
        if tables:
            return tables[0]
    header = ",".join(["name", "copies", *sheet.columns])
    raise InputError(f"{sheet.game_file}: its sheet {sheet.name}.csv must lie beside it, with the header {header}")


def read_own_sheets(game: Declared, shapes: Sequence[TableShape], problems: Problems) -> Tables:
    """Afresh for each rule set, so that an edit is never missed."""
    tables: Tables = {}
    for sheet, shape in zip(game.sheets, shapes, strict=True):
        first = file_of(sheet, problems)
        found: Tables = {each.name: [] for each in shapes}
        own = Problems()
        lay_files(found, first, shapes, ColumnMap(), own)
        own.refuse_any()
        if not found[shape.name]:
            raise InputError(f"{first}: it has no {sheet.name}")
        tables[shape.name] = found[shape.name]
        problems.warnings += [text.replace(str(first), first.name) for text in own.warnings]
    return tables
