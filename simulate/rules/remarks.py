"""Which of the rows under a header are cards, and which are comments, headings and sums."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from statistics import fmean

from simulate.rules.card_tables import REQUIRED, TableShape, is_empty
from simulate.rules.cell_kinds import NUMBER, number_in
from simulate.rules.header_names import title_of
from simulate.rules.problems import Problems
from simulate.rules.sheets import FAILED_FORMULA, Line

UNTICKED = ("false", "no", "0")
SUMS, MEANS = {"total", "totals", "subtotal", "sum"}, {"average", "averages", "avg"}
OTHER_FIGURES = {"mean", "median", "min", "max", "minimum", "maximum", "count", "number", "size"}
FILLERS = {"grand", "sub", "all", "of", "in", "the", "per", "card", "cards", "deck", "box", "qty", "quantity"}

Columns = Mapping[str, Sequence[int]]


def filled(line: Line, columns: Columns) -> dict[str, str]:
    cells = {name: [line.at(place) for place in places] for name, places in columns.items()}
    return {name: text for name, own in cells.items() if (text := "\n".join(c for c in own if not is_empty(c)))}


def is_figure(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell) or FAILED_FORMULA.fullmatch(cell))


class Body:
    def __init__(self, origin: str, header: Line, lines: Sequence[Line], columns: Columns, shape: TableShape) -> None:
        self.origin, self.header, self.columns, self.shape = origin, header, columns, shape
        self.needed = {name for name, field in shape.fields.items() if field.default is REQUIRED}
        self.places = sorted(place for places in columns.values() for place in places)
        self.notes = {(place, cell) for line in lines for place, cell in enumerate(line.cells)}
        self.unmarked = {place for line in lines for place, cell in enumerate(line.cells) if cell[:1] not in "#"}
        self.lines = [line for line in lines if not self.is_blank(line) and not self.is_comment(line)]
        self.cells = {line.number: filled(line, columns) for line in self.lines}
        self.left_out: dict[str, list[int]] = {"heading": [], "sum": []}
        self.plain_sums: list[int] = []  # whose label or formula says so

    def cards(self, problems: Problems) -> list[Line]:
        found: list[Line] = []
        for line in self.lines:
            try:
                kind = "sum" if self.is_sum(line, found) else "heading" if self.is_heading(line) else None
            except ValueError as error:
                problems.add(f"{self.origin}, row {line.number}", error)
                continue
            if kind:
                self.left_out[kind].append(line.number)
            else:
                found.append(line)
        return found

    def notices(self) -> Iterator[str]:
        for kind, rows in self.left_out.items():
            if rows := [row for row in rows if row not in self.plain_sums]:
                yield f"{self.origin}: left out as a {kind}, in row {', '.join(map(str, rows))}."
        if rows := [
            line.number for line in self.lines if line.cells[0].startswith("#") and 0 in self.unmarked - {*self.places}
        ]:
            listed = ", ".join(map(str, rows))
            yield f"{self.origin}: a # in a column of notes was taken for no comment, in row {listed}."

    def is_blank(self, line: Line) -> bool:
        """Only notes; the header again; the rest of a row that is two high; checkboxes and formulas that run on."""
        own = [place for place in self.places if not is_empty(line.at(place))]
        is_header = all(title_of(line.at(place)) == title_of(self.header.at(place)) for place in self.places)
        is_idle = all(line.at(p).lower() in UNTICKED or FAILED_FORMULA.fullmatch(line.at(p)) for p in own)
        is_named = not filled(line, self.columns).keys().isdisjoint({"id", "name"})
        return is_header or line.merged_down.issuperset(own) or (is_idle and not is_named)

    def is_comment(self, line: Line) -> bool:
        """Not a name such as "#1 Fan", nor a note such as a tag or a colour."""
        place, first = next((place, cell) for place, cell in enumerate(line.cells) if cell)
        if not first.startswith("#") or FAILED_FORMULA.fullmatch(first):
            return False
        rest = first.lstrip("# ")
        if not any(line.cells[place + 1 :]) or place in self.places:
            return not (place in self.columns.get("name", ()) and first[1:2].isdigit() and any(line.cells[place + 1 :]))
        return not rest or (place, rest) in self.notes or (rest.isdigit() and place in self.unmarked)

    def is_sum(self, line: Line, above: Sequence[Line]) -> bool:
        """A label and figures. The label may be in a column of notes."""
        cells = self.cells[line.number]
        words = [cell for cell in cells.values() if not is_figure(cell)]
        is_named = not cells.keys().isdisjoint({"id", "name"})
        label = words or ([] if is_named else [cell for cell in line.cells if cell and not is_figure(cell)][:1])
        if label[1:] or (is_named and not words):
            return False
        said = set(title_of("".join(label)).split("_"))
        ours = {word for name in (self.shape.name, self.shape.one, *self.shape.fields) for word in name.split("_")}
        is_plain = said <= SUMS | MEANS | OTHER_FIGURES | FILLERS | ours
        if (is_plain and said & (SUMS | MEANS)) or not line.sums.isdisjoint(self.places):
            self.plain_sums.append(line.number)
            return True
        figures = {name: cell for name, cell in cells.items() if NUMBER.fullmatch(cell)}
        if not figures:
            return False
        later = [other for other in self.lines if other.number > line.number]
        is_like_a_card = any(self.cells[card.number].keys() == cells.keys() for card in above)
        adds_up = any(self.adds_up(name, cell, above, bool(said & MEANS)) for name, cell in figures.items())
        is_labelled = bool(said & (SUMS | MEANS) or (is_plain and said & OTHER_FIGURES))
        is_footer = above and any(above[-1].number < total < line.number for total in self.plain_sums)
        is_footer = is_footer and all(len(self.cells[other.number]) <= len(cells) for other in later)
        if (adds_up and said & (SUMS | MEANS)) or (
            not is_like_a_card and (is_footer or (adds_up and not self.could_be_a_card(cells)))
        ):
            return True
        if not is_like_a_card and (
            (is_labelled and above) or (adds_up and not later) or self.adds_up_below(cells, later)
        ):
            raise ValueError(f'"{label[0]}" may be a card or a sum. Start its row with #, or give it an id and a name')
        return False

    def could_be_a_card(self, cells: Mapping[str, str]) -> bool:
        return self.needed <= cells.keys() and not cells.keys().isdisjoint({"id", "name"})

    def adds_up_below(self, cells: Mapping[str, str], later: Sequence[Line]) -> bool:
        """As a heading with its section's count does."""
        section = list(takewhile(lambda other: len(other) > len(cells), (self.cells[line.number] for line in later)))
        counts = [other.get("copies", "") for other in section]
        is_counted = len(cells) == 2 and counts[1:] and all(map(str.isdecimal, counts))
        return bool(is_counted) and cells.get("copies") == str(sum(map(int, counts)))

    def adds_up(self, name: str, cell: str, above: Sequence[Line], is_mean: bool) -> bool:
        """Over all the cards above, or those since a heading or a sum."""
        since = max([0, *self.left_out["heading"], *self.left_out["sum"]])
        try:
            parts = [[number_in(self.cells[c.number].get(name, 0)) for c in above if c.number > s] for s in (0, since)]
            figure = number_in(cell)
        except ValueError:
            return False
        if not is_mean and name != "copies":
            return False
        return any(abs((fmean(part) if is_mean else sum(part)) - figure) < 0.051 for part in parts if part[1:])

    def is_heading(self, line: Line) -> bool:
        own = [place for place, cell in enumerate(line.cells) if cell and cell.lower() != "false"]
        has_notes = not set(own) <= set(self.places)
        own = [place for place in own if place in self.places and place not in line.merged_down]
        if len(own) != 1 or is_figure(line.at(own[0])):
            return False
        column = next((name for name, places in self.columns.items() if own[0] in places), None)
        if any(place in self.places for place in line.merged_across):
            return True
        if column not in ("id", "name"):
            return own[0] == self.places[0] and column not in (*self.shape.effect_columns, "text")
        needed = self.needed
        full = {number: cells for number, cells in self.cells.items() if len(cells) > 1}
        if not full or not (needed or "copies" in self.shape.fields) or line.merged_down & set(self.places):
            return False  # a list of names; a space of a board; one of several under a merged cell
        marks = (needed | {"id", "copies"}) - {column}
        if any(all(mark in cells for cells in full.values()) for mark in marks) and line.number < max(full):
            return True
        if needed or has_notes:
            return False
        advice = "Start it with # if it is a heading. For a blank card, put - in another of its cells"
        raise ValueError(f'"{line.at(own[0])}" stands alone, as a heading or a card may. {advice}')
