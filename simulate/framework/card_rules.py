"""Rules whose components are tables that an owner can replace."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cache
from typing import Any, ClassVar

from simulate.engine.game import CountedEffect
from simulate.engine.jit.units import Build, Unit
from simulate.errors import InputError, unknown
from simulate.framework.definition import ConfiguredRules, RuleSources
from simulate.framework.effect_packing import EffectPacker
from simulate.framework.effect_words import EffectWords
from simulate.framework.kernel.cards import MOST_PARTS
from simulate.framework.kernel.game_rules import EffectRules
from simulate.framework.reporting.items import Ruling, other_sides
from simulate.framework.reporting.narration import counted
from simulate.framework.reporting.sentences import Phrases, Teller
from simulate.rules.card_files import Tables, lay_files, lay_settings, stored_tables
from simulate.rules.card_tables import Row, duplicates, render_table
from simulate.rules.column_map import ColumnMap
from simulate.rules.effect_clauses import Clause, Effects
from simulate.rules.effect_terms import Language
from simulate.rules.effect_text import EffectText
from simulate.rules.layers import Layer
from simulate.rules.problems import MOST_SHOWN, Problems
from simulate.rules.settings import Setting, Settings

MOST_NAMED = 5


@cache
def own_tables(rules: type["CardRules"]) -> Tables:
    tables, problems = {shape.name: list[Row]() for shape in rules.shapes}, Problems()
    lay_files(tables, rules.data_folder, rules.shapes, ColumnMap(), problems)
    problems.refuse_any()
    return tables


@cache
def own_effects(rules: type["CardRules"]) -> set[tuple[str, str, str]]:
    cells = (
        (table, row, cell) for table, rows in own_tables(rules).items() for row in rows for cell in row.values.values()
    )
    return {
        (table, row.id, str(each)) for table, row, cell in cells if isinstance(cell, Effects) for each in cell.clauses
    }


class CardRules(ConfiguredRules):
    effect_words: ClassVar[EffectWords[Any]]  # without users' own
    effect_rules: ClassVar[EffectRules]
    phrases: ClassVar[Phrases]
    targets: ClassVar[type[IntEnum]]
    moments: ClassVar[type[IntEnum]]
    picked_subjects: ClassVar[tuple[str, ...]] = ()
    schema: ClassVar[Sequence[Setting]]
    only_with: ClassVar[Mapping[str, tuple[str, str]]] = {}  # settings that count only while another has some value
    open_points: ClassVar[Mapping[str, Sequence[int]]] = {}  # with the values to try, if the setting is a number
    sharing_ids: ClassVar[Sequence[Sequence[str]]] = ()  # groups of tables in which an id may stand only once

    def __init__(self, sources: RuleSources) -> None:
        problems, column_map = Problems(), ColumnMap()
        layers = [column_map.take_from(layer, self.shapes, problems) for layer in self.layers_for(sources)]
        problems.refuse_any()
        self.sources = sources
        with self.effect_words.extended() as self.words:
            self.run_effect_files()
        self.own_shapes = [shape.knowing(self.words.usages, self.words.quantities) for shape in self.shapes]
        stored = stored_tables(sources.cards, sources.settings_name, self.own_shapes, problems)
        self.cards = stored if len(stored) == len(self.shapes) else self.own_cards(problems) | stored
        # Our rows stay in place of a table that cannot be read, so that the other tables are still checked.
        self.unread = {
            n for path in sources.paths for n in lay_files(self.cards, path, self.own_shapes, column_map, problems)
        }
        column_map.refuse_unmet(problems)
        self.file_warnings = self.without_folders(problems.warnings)
        layers = [self.lay_cells(layer, problems) for layer in layers]
        try:
            self.settings = Settings(self.schema, layers, self.per_seat, sources.players)
        except InputError as error:
            problems.take(error)
            self.settings = Settings(self.schema, layers[:1])
        self.check_ids_and_sizes(problems)
        self.check_cards(problems)
        self.check_effects(problems)
        problems.refuse_any()

    def own_cards(self, problems: Problems) -> Tables:
        """The game's, before any `--rules`."""
        return own_tables(type(self))

    def lay_cells(self, layer: Layer, problems: Problems) -> Layer:
        """A setting may share its name with a table."""
        own = {setting.key: layer.values[setting.key] for setting in self.schema if setting.key in layer.values}
        cells = {k: v for k, v in layer.values.items() if k not in own and k.partition(".")[0] not in self.unread}
        rest = lay_settings(self.cards, replace(layer, values=cells), {s.name: s for s in self.own_shapes}, problems)
        return replace(rest, values={**own, **rest.values})

    @abstractmethod
    def check_cards(self, problems: Problems) -> None:
        """What no single cell shows. Rows that are not `is_sound` have been reported, and lack some cells."""

    def labels(self, kind: str) -> Mapping[str, int]:
        """The values of the quantities that name such a thing, by its id."""
        return {}

    @property
    def language(self) -> Language:
        kinds = (column.kind for shape in self.own_shapes for column in shape.own_fields)
        return next(kind.language for kind in kinds if isinstance(kind, EffectText))

    def effect_cells(self, tables: Iterable[str]) -> Iterator[tuple[str, Row, str, Effects]]:
        """Each with its table, row and column."""
        for table in tables:
            for row in self.cards[table]:
                yield from ((table, row, name, cell) for name, cell in row.values.items() if isinstance(cell, Effects))

    def check_effects(self, problems: Problems) -> None:
        parts, is_all_read = 0, not problems
        for _, row, column, effects in self.effect_cells(self.cards):
            for condition in (each for clause in effects.clauses for each in clause.conditions if each.right.label):
                kind = self.language.quantities[condition.left.name].labels
                if is_all_read and condition.right.label not in self.labels(kind):
                    problems.add(row.place(column), unknown(kind, condition.right.label, self.labels(kind)))
            before, parts = (
                parts,
                parts + sum(len(each.clauses) + each.waits for each in effects.statements if not each.is_plain),
            )
            if before <= MOST_PARTS < parts:
                problems.add(
                    row.place(column),
                    f"at most {MOST_PARTS:,} effects can be rolled, counted, conditional, joined or lasting",
                )

    def clauses_in_play(self) -> list[tuple[str, Row, Clause]]:
        cells = ((table, row, effects) for table, row, _, effects in self.effect_cells(self.tables_in_play()))
        return [(table, row, clause) for table, row, effects in cells for clause in effects.clauses if row.copies]

    def counted_effects(self) -> list[CountedEffect]:
        found = [(table, row.id, str(clause)) for table, row, clause in self.clauses_in_play()]
        return [CountedEffect(*effect, effect not in own_effects(type(self))) for effect in found]

    def check_code(self, build: Build) -> None:
        self.words.compile_own(build)

    def load(self, state: Any, build: Build, bots: Sequence[Unit]) -> list[Unit]:
        packer, units = self.packer_for(state.rules, self.kernel.name, build)
        self.pack(state, packer)
        return units

    def packer_for(self, rules: Any, title: str, build: Build) -> tuple[EffectPacker, list[Unit]]:
        addresses, units = self.words.link(self.effect_rules, title, build)
        rules.entries.could_act, rules.entries.pass_moment = addresses.could_act, addresses.pass_moment
        rules.entries.pick_effect = next(each.ask for each in self.kernel.decisions if each.name == "pick_effect")
        numbers = {id(clause): number for number, (_, _, clause) in enumerate(self.clauses_in_play(), 1)}
        enums = self.targets, self.moments, self.picked_subjects
        return EffectPacker(rules, self.words, self.language, addresses, numbers, self.labels, *enums), units

    def pack(self, state: Any, packer: EffectPacker) -> None:
        """Write the settings and cards into a fresh state, for `load`."""
        raise NotImplementedError

    def check_ids_and_sizes(self, problems: Problems) -> None:
        advice = "Give each card one row, and an id or name of its own"
        for group in [*self.sharing_ids, *([shape.name] for shape in self.own_shapes)]:
            for row, first in duplicates(
                [row for name in group if name not in self.unread for row in self.cards[name]]
            ):
                problems.add(row.place("id"), f'duplicate id "{row.id}": it is also in {first.origin}. {advice}')
        for shape in self.own_shapes:
            rows = self.cards[shape.name]
            if len(rows) > shape.most_rows:
                problems.add(rows[shape.most_rows].origin, f"the {shape.name} have at most {shape.most_rows} rows")
            if shape.most_copies is not None and (total := sum(row.copies for row in rows)) > shape.most_copies:
                place = max(rows, key=lambda row: row.copies).place("copies")
                problems.add(place, f"the {shape.name} table has {total:,} cards, and the most is {shape.most_copies}")

    def sound(self, table: str) -> list[Row]:
        return [row for row in self.cards[table] if row.is_sound]

    def check_links(self, table: str, column: str, target: str, problems: Problems) -> None:
        """Each id in this column must be in the `target` table."""
        if self.unread & {table, target}:
            return
        known, what = (
            {row.id: None for row in self.cards[target]},
            next(s.one for s in self.own_shapes if s.name == target),
        )
        ours = own_tables(type(self))[table]
        hint = f' Our {table} need our {target}: put "additions" in your file\'s name, or supply {table}.csv too.'
        for row in self.cards[table]:
            value = row.values.get(column, ())
            for name in filter(None, value if isinstance(value, tuple) else [value]):
                if name not in known:
                    offered = known if len(problems) < MOST_SHOWN else ()  # the search for a near one is slow
                    problems.add(row.place(column), unknown(what, name, offered) + (hint if row in ours else ""))

    def rulings(self) -> list[Ruling]:
        contexts = {key: dict([self.only_with[key]] if key in self.only_with else []) for key in self.open_points}
        found = (other_sides(self.settings, key, contexts[key], numbers) for key, numbers in self.open_points.items())
        return [ruling for rulings in found for ruling in rulings]

    def card_sentences(self) -> dict[str, dict[str, str]]:
        teller, found = Teller(self.phrases, self.language, self.words.own_phrases), dict[str, dict[str, str]]()
        for table, row, column, cell in self.effect_cells(self.tables_in_play()):
            if text := f"{found.get(table, {}).get(row.id, '')} {teller.sentences(cell, table, column)}".strip():
                found.setdefault(table, {})[row.id] = text
        return found

    def tables_in_play(self) -> Iterable[str]:
        return self.cards

    def stand_ins(self) -> list[str]:
        found = []
        for name in self.tables_in_play():
            total = sum(row.copies for row in self.cards[name])
            if invented := sum(row.copies for row in self.cards[name] if row["source"] == "stand_in"):
                found.append((f"{invented} of the {total} in " if invented < total else "") + f"the {name} table")
        return found

    def unmodelled(self) -> dict[str, int]:
        found = Counter[str]()  # an id may stand in several tables
        for row in (row for name in self.tables_in_play() for row in self.cards[name] if row.copies):
            if any(isinstance(cell, Effects) and cell.unmodelled is not None for cell in row.values.values()):
                found[row.id] += row.copies
        return dict(found)

    def caveats(self) -> list[str]:
        sentences = [
            f"The {shape.name} table has {counted(total, 'card')}; the box has {shape.in_box}."
            for shape in self.own_shapes
            if shape.in_box not in (None, total := sum(row.copies for row in self.cards[shape.name]))
        ]
        if cards := self.unmodelled():
            names = ", ".join(list(cards)[:MOST_NAMED]) + (", ..." if len(cards) > MOST_NAMED else "")
            count = sum(cards.values())
            sentences.append(f"Unmodelled: {counted(count, 'card')} ({names}), played without the marked effect.")
        for key in (key for key in self.changed_keys() if key in self.only_with):
            if self.settings[self.only_with[key][0]] != self.only_with[key][1]:
                sentences.append(f"{key} was changed, but counts only with {'='.join(self.only_with[key])}.")
        return super().caveats() + self.file_warnings + sentences

    def card_cells(self) -> dict[str, list[dict[str, str]]]:
        return {name: [row.cells() for row in rows] for name, rows in self.cards.items()}

    def card_texts(self) -> dict[str, dict[str, str]]:
        texts = {
            name: {row.id: row["text"] for row in rows if row.values.get("text")} for name, rows in self.cards.items()
        }
        return {name: own for name, own in texts.items() if own}

    def files(self) -> dict[str, str]:
        return super().files() | {f"{s.name}.csv": render_table(s, self.cards[s.name]) for s in self.own_shapes}
