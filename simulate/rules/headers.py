"""Which of a sheet's columns holds which of the table's. The others are its owner's notes."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import chain

from simulate.errors import InputError
from simulate.rules.card_tables import REQUIRED, TEXT, TableShape, is_empty, read_cell
from simulate.rules.cell_kinds import NUMBER
from simulate.rules.column_map import ColumnMap, map_line
from simulate.rules.header_names import (
    COUNT_WORDS,
    NOTE_WORDS,
    NUMBERS,
    is_sentence,
    likeness,
    other_names,
    singular,
    stem_of,
    title_of,
    titles_of,
)
from simulate.rules.kinds import spelling
from simulate.rules.problems import Problems
from simulate.rules.sheets import HEADER_WITHIN, Line, Sheet

COMMON = {"id", "name", "text", "source"}  # columns that change no game
IN_A_FILE = "in a .toml file beside it"


def mapped_likeness(cells: Sequence[str], shape: TableShape, column_map: ColumnMap) -> int:
    ours = {spelling(header): name for name, headers in column_map.of(shape).items() for header in headers}
    return likeness([ours.get(spelling(cell), cell) for cell in cells], shape)


class Header:
    def __init__(self, sheet: Sheet, shape: TableShape, column_map: ColumnMap) -> None:
        self.sheet, self.shape, self.problems = sheet, shape, Problems()
        self.line = self.find_line(column_map)
        self.place = f"{sheet.origin}, row {self.line.number}"
        self.below = [line for line in sheet.lines if line.number > self.line.number]
        self.cells = list(self.line.cells)
        for place, first in self.line.merged_across.items():
            self.cells[place] = self.cells[first] if self.values(place, self.below) else ""
        self.titles = titles_of(self.cells)
        self.columns: dict[str, list[int]] = {}  # empty for one that the user has said is not there
        self.guessed: list[str] = []
        self.take_mapped(column_map)
        self.take_our_names()
        self.take_other_names()
        self.problems.refuse_each()

    def find_line(self, column_map: ColumnMap) -> Line:
        scores = [mapped_likeness(line.cells, self.shape, column_map) for line in self.sheet.lines[:HEADER_WITHIN]]
        if not scores:
            raise InputError(f"{self.sheet.origin}: the file is empty")
        if not any(scores):
            names = ", ".join(name for name in self.shape.fields if name != TEXT.name)
            advice = f"If the names have another header, put {map_line(self.shape, 'name', 'HEADER')} {IN_A_FILE}"
            raise InputError(f"{self.sheet.origin}: no row is a header such as {names}. {advice}")
        return self.sheet.lines[scores.index(max(scores))]

    def free(self) -> list[int]:
        taken = {place for places in self.columns.values() for place in places}
        return [place for place in range(len(self.cells)) if place not in taken]

    def absent(self) -> list[str]:
        return [name for name in self.shape.fields if name not in self.columns and name != TEXT.name]

    def values(self, place: int, lines: Sequence[Line]) -> list[str]:
        return [line.at(place) for line in lines if not is_empty(line.at(place))]

    def named(self, places: Sequence[int], joint: str = "and") -> str:
        return f" {joint} ".join(
            f'"{self.cells[place]}"' if self.cells[place] else "the first column" for place in places
        )

    def line_for(self, name: str, places: Sequence[int]) -> str:
        return map_line(self.shape, name, *(self.cells[place] for place in places))

    def take_mapped(self, column_map: ColumnMap) -> None:
        spelt = list(map(spelling, self.cells))
        for name, headers in column_map.of(self.shape).items():
            if all(spelling(header) in spelt for header in headers):
                self.take(name, [place for place, cell in enumerate(spelt) if cell in map(spelling, headers)])
                column_map.unmet.pop((self.shape.name, name), None)

    def take(self, name: str, places: list[int]) -> None:
        if places[1:] and name not in (*self.shape.effect_columns, TEXT.name):
            self.problems.add(f'{self.place}, column "{name}"', "there are two columns of this name")
        self.columns[name] = places

    def take_our_names(self) -> None:
        for name in self.absent():
            places = [place for place in self.free() if self.titles[place] == name]
            if name in self.shape.effect_columns and (places or self.shape.effect_columns[1:]):
                stems = {singular(name), *([] if self.shape.effect_columns[1:] else ["effect"])}
                numbered = [place for place in self.free() if singular(stem_of(self.cells[place]) or "") in stems]
                self.guessed += [name] if set(numbered) - set(places) else []
                places = sorted({*places, *numbered})
            if places:
                self.take(name, places)

    def take_other_names(self) -> None:
        for name in self.absent():
            names = other_names(self.shape.fields[name], self.shape)
            places = [place for place in self.free() if self.titles[place] in names]
            places.sort(key=lambda place: (not self.values(place, self.below), names.index(self.titles[place])))
            differ = {
                tuple(line.at(place) for line in self.below) for place in places if self.values(place, self.below)
            }
            if len(differ) > 1 and name not in COMMON:
                self.refuse_either(name, [[place] for place in places])
            if places:
                self.guess(name, places[:1])

    def guess(self, name: str, places: list[int]) -> None:
        self.columns[name] = places
        self.guessed.append(name)

    def refuse_either(self, name: str, choices: Sequence[list[int]]) -> None:
        either = " or ".join(map(self.named, choices))
        self.problems.add(
            self.place, f"{name} could be {either}. Say which {IN_A_FILE}: {self.line_for(name, choices[0])}"
        )

    def texts(self) -> list[list[int]]:
        """The columns that may hold effects or printed text, with those that are numbered parts of one together."""
        names, groups = other_names(TEXT, self.shape), dict[str, list[int]]()
        stems = {place: stem_of(self.cells[place]) or self.titles[place] for place in self.free()}
        numbered = {singular(stem) for place, stem in stems.items() if stem_of(self.cells[place])}
        for place in sorted((p for p in stems if stems[p] in names), key=lambda place: names.index(stems[place])):
            is_part = singular(stems[place]) in numbered
            groups.setdefault(singular(stems[place]) if is_part else self.cells[place], []).append(place)
        return list(map(sorted, groups.values())) if self.shape.effect_columns else []

    def settle(self, cards: Sequence[Line]) -> None:
        """What only the cards' cells can show."""
        if self.shape.effect_columns and self.columns.keys().isdisjoint(self.shape.effect_columns):
            self.find_effects(cards)
        if TEXT.name not in self.columns and (texts := self.filled_texts(cards)):
            self.columns[TEXT.name] = texts[0]
        if "copies" in self.absent():
            self.doubt_copies(cards)
        if not self.problems:
            self.refuse_missing()
        self.problems.refuse_each()

    def filled_texts(self, cards: Sequence[Line]) -> list[list[int]]:
        return [places for places in self.texts() if any(self.values(place, cards) for place in places)]

    def sentences(self, cards: Sequence[Line]) -> list[list[int]]:
        """Columns under a header that we do not know, which read as a card's text does."""
        unknown = [place for place in self.free() if NOTE_WORDS.isdisjoint(self.titles[place].split("_"))]
        cells = {place: self.values(place, cards) for place in unknown if self.cells[place]}
        return [[place] for place, own in cells.items() if own and 2 * sum(map(is_sentence, own)) >= len(own)]

    def find_effects(self, cards: Sequence[Line]) -> None:
        name, parsed = self.shape.effect_columns[0], []
        texts = self.filled_texts(cards) or self.sentences(cards)
        for places in texts:
            faults = list(self.faults(name, places, cards))
            if not faults:
                parsed.append(places)
            elif len(faults) < sum(len(self.values(place, cards)) for place in places):
                for place, error in faults:
                    self.problems.add(place, error)
                cause = f"only some cells of {self.named(places)} are effects. Mend the others"
                advice = 'start them with "unmodelled:", or add a column'
                self.problems.add(self.place, f'{cause}, {advice} "{name}" for the effects')
        printed = self.columns.get(TEXT.name) or next(iter(texts), [])
        if parsed[1:]:
            self.refuse_either(name, parsed)
            self.problems.add(self.place, f"or, if all of them count: {self.line_for(name, sorted(chain(*parsed)))}")
        elif parsed and self.shape.effect_columns[1:]:
            either = " or ".join(self.shape.effect_columns)
            advice = f"Say which {IN_A_FILE}: {self.line_for(name, parsed[0])}"
            self.problems.add(self.place, f"{self.named(parsed[0])} could be {either}. {advice}")
        elif parsed:
            self.guess(name, parsed[0])
        elif printed and not self.problems:
            self.refuse_blanks(printed, cards)

    def faults(self, name: str, places: Sequence[int], cards: Sequence[Line]) -> Iterator[tuple[str, ValueError]]:
        for line in cards:
            for place in places:
                try:
                    read_cell(self.shape.fields[name], line.at(place))
                except ValueError as error:
                    yield f'{self.sheet.origin}, row {line.number}, column "{self.cells[place]}"', error

    def refuse_blanks(self, printed: list[int], cards: Sequence[Line]) -> None:
        names = " and ".join(f'"{name}"' for name in self.shape.effect_columns)
        cause = f"{self.named(printed)} is printed text, and with no effects the cards would play as blanks"
        example = self.shape.fields[self.shape.effect_columns[0]].kind.allowed
        advice = f"Add {'the columns' if ' ' in names else 'a column'} {names}, for {example}. "
        advice += 'Write "unmodelled" there for what effects cannot say, and nothing if a card is meant to be blank'
        self.problems.add(self.place, f"{cause}. {advice}")
        for place, error in list(self.faults(self.shape.effect_columns[0], printed, cards))[:1]:
            self.problems.add(place, f"if this is meant as an effect: {str(error).splitlines()[0]}")

    def doubt_copies(self, cards: Sequence[Line]) -> None:
        """CardMaker takes the first column for the count, whatever its header."""
        for place in self.free():
            values, words = self.values(place, cards), self.titles[place].split("_")
            is_named = (
                not set(words).isdisjoint((*COUNT_WORDS, "total")) or words[0] in NUMBERS or self.cells[place] == "#"
            )
            if (is_named or (place == 0 and not self.cells[0])) and values and all(map(NUMBER.fullmatch, values)):
                numbers = [float(value.replace(",", ".")) for value in values]
                is_serial = len(set(numbers)) == len(numbers) and (
                    len(numbers) > 4 or numbers == [1, 2, 3, 4][: len(numbers)]
                )
                if set(numbers) != {1} and not (is_serial and set(words).isdisjoint(COUNT_WORDS)):
                    yes = (
                        f"put {self.line_for('copies', [place])} {IN_A_FILE}"
                        if self.cells[place]
                        else 'head it "copies"'
                    )
                    advice = f"If so, {yes}. If not, put {map_line(self.shape, 'copies')}"
                    self.problems.add(self.place, f"{self.named([place])} may be the number of copies. {advice}")
                    return

    def refuse_missing(self) -> None:
        others = {self.titles[place]: place for place in self.free()}
        for name in self.absent():
            if near := get_close_matches(name, others, n=1, cutoff=0.8):
                place = others[near[0]]
                advice = f"If so, put {self.line_for(name, [place])} {IN_A_FILE}. If not, {map_line(self.shape, name)}"
                self.problems.add(
                    f'{self.place}, column "{near[0]}"', f'unknown column. Did you mean "{name}"? {advice}'
                )
        for name in self.absent() if not self.problems else ():
            if self.shape.fields[name].default is REQUIRED:
                advice = f"Add it; or, if it has another header, put {map_line(self.shape, name, 'HEADER')} {IN_A_FILE}"
                self.problems.add(self.place, f'the header has no column "{name}". {advice}')

    def other_headers(self) -> dict[str, str]:
        """By column, where the sheet does not use our name."""
        single = {name: places[0] for name, places in self.columns.items() if len(places) == 1}
        return {name: self.cells[place] for name, place in single.items() if title_of(self.cells[place]) != name}

    def notices(self, cards: Sequence[Line]) -> Iterator[str]:
        taken = [f"{self.named(self.columns[name])} for {name}" for name in self.shape.fields if name in self.guessed]
        if TEXT.name in self.other_headers():
            taken.append(f"{self.named(self.columns[TEXT.name])} for the printed text")
        if taken:
            yield f"{self.sheet.origin}: took {', '.join(taken)}."
        for place in self.free() if self.shape.effect_columns else ():
            if any(map(is_sentence, self.values(place, cards))) and not any(
                self.faults(self.shape.effect_columns[0], [place], cards)
            ):
                yield f"{self.sheet.origin}: {self.named([place])} holds effects, but was taken for notes."
        absent = [name for name in self.absent() if name not in COMMON]
        if absent and (notes := [f'"{self.cells[place]}"' for place in self.free() if self.cells[place]]):
            yield f"{self.sheet.origin} has no column {' or '.join(absent)}; taken for notes: {', '.join(notes)}."
