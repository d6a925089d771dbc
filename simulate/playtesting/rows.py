"""Which of the rows under a header are players, and which of those sat in one game."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from simulate.errors import InputError
from simulate.playtesting.cells import key_of, ordinal_in
from simulate.playtesting.columns import GAME, MINUTES, PLAYER, PLAYERS, SEAT, SESSION, WINNER, Columns
from simulate.rules.card_tables import is_empty
from simulate.rules.cell_kinds import NUMBER
from simulate.rules.header_names import is_sentence, title_of
from simulate.rules.problems import Problems
from simulate.rules.remarks import FILLERS, MEANS, SUMS
from simulate.rules.sheets import Line

Game = list[Line]

HEADING = re.compile(r"(?i)(?:game|session|match|playtest) ?#?\d+\b.*|#\D.*")


def player_rows(columns: Columns, problems: Problems) -> list[Line]:
    """What stands on a row of its own about a whole game, such as its number, is moved to a player's."""
    taken, shared = columns.taken(), columns.of(GAME, SESSION, PLAYERS, MINUTES, WINNER)
    rows, waiting, left_out = list[Line](), dict[int, str](), list[int]()
    for line in columns.below:
        own = {place: line.at(place) for place in taken if not is_empty(line.at(place))}
        if not own or all(title_of(line.at(place)) == title_of(columns.title(place)) for place in taken):
            continue
        if is_remark(line, own, columns):
            left_out.append(line.number)
        elif any(line.cells[len(columns.header.cells) :]):
            cause = "it has more cells than the header; put quotes round a cell that holds the delimiter"
            problems.add(f"{columns.origin}, row {line.number}", cause)
        elif own.keys() - shared or not columns.of(SEAT, PLAYER):
            rows.append(with_cells(line, waiting | own, columns))
            waiting = {}
        elif rows and all(own.get(place) in (None, rows[-1].at(place)) for place in columns.of(GAME, SESSION)):
            last = rows[-1]
            rows[-1] = with_cells(last, own | {place: last.at(place) for place in taken if last.at(place)}, columns)
        else:
            waiting = own
    if left_out:
        numbers = ", ".join(map(str, left_out))
        problems.warnings.append(f"{columns.origin}: left out as a heading, a comment or a sum, in row {numbers}.")
    return rows


def with_cells(line: Line, cells: dict[int, str], columns: Columns) -> Line:
    return line._replace(cells=[cells.get(place, "") for place in range(len(columns.header.cells))])


def is_remark(line: Line, own: dict[int, str], columns: Columns) -> bool:
    place, first = next((place, cell) for place, cell in enumerate(line.cells) if cell)
    words = set(title_of(first).split("_"))
    if (words & (SUMS | MEANS) and words <= SUMS | MEANS | FILLERS) or not line.sums.isdisjoint(own):
        return True
    if place in columns.of(GAME, SESSION) and not first.startswith("# "):
        return len(own) == 1 and is_sentence(first) and not HEADING.fullmatch(first) and not re.search(r"\d", first)
    is_alone = list(own) == [place] and not NUMBER.fullmatch(first)
    return first.startswith("# ") or (is_alone and bool(HEADING.fullmatch(first) or is_sentence(first)))


class Games:
    """Tries the ways in which a sheet may mark its games, and takes the first under which all make sense."""

    def __init__(self, columns: Columns, rows: Sequence[Line], sizes: range, players: int | None) -> None:
        self.columns, self.rows, self.sizes = columns, rows, sizes
        self.size = players or (sizes[0] if len(sizes) == 1 else None)

    def find(self, problems: Problems) -> list[Game]:
        tried = []
        for how, games in self.ways():
            tried.append([fault for game in games for fault in self.faults(game)])
            if not tried[-1]:
                problems.warnings += [f"{self.columns.origin}: the games were told apart by {how}."] * bool(how)
                return games
        if not tried:
            advice = 'Add a column "Game" or "Seat", or a blank row after each game, or give the table size with -p'
            raise InputError(f"{self.columns.origin}: nothing shows where a game ends and the next begins. {advice}")
        for place, cause in min(tried, key=len):
            problems.add(place, cause)
        return []

    def keys(self, places: Sequence[int]) -> list[Hashable]:
        """For each row. An empty cell means the same as the one above."""

        def filled(above: str, cell: str) -> str:
            return cell or above

        columns = (accumulate((key_of(row.at(place)) for row in self.rows), filled) for place in places)
        return list(zip(*columns, strict=True))

    def runs(self, keys: Sequence[Hashable]) -> list[Game]:
        pairs = zip(keys or [0] * len(self.rows), self.rows, strict=True)
        return [[row for _, row in run] for _, run in groupby(pairs, lambda pair: pair[0])]

    def ways(self) -> Iterator[tuple[str, list[Game]]]:
        columns = self.columns
        numbers, sessions = columns.of(GAME), columns.of(SESSION)
        # Not the game's title, nor the numbers of the rows.
        distinct = len(set(self.keys(numbers)))
        if distinct > 1 and (distinct < len(self.rows) or columns.name(numbers[0])):
            for keys in (self.keys([*sessions, *numbers]), self.keys(numbers)):
                yield from (("", games) for games in self.numbered(keys))
            return
        by_session = self.runs(self.keys(sessions))
        by_gaps = [
            game for rows in by_session for game in cut(rows, lambda game, row: row.number > game[-1].number + 1)
        ]
        starts = [(["blank rows"], by_gaps)] if len(by_gaps) > len(by_session) else []
        starts += [([columns.named(sessions)], by_session)] * (len(by_session) > 1) + [([], [list(self.rows)])]
        for marks, stretches in starts:
            for mark, begins in self.beginnings(bool(marks)):
                yield " and ".join([*marks, mark]), [game for rows in stretches for game in cut(rows, begins)]
            if marks or ((numbers or sessions) and len(by_session) == 1):
                yield " and ".join(marks), stretches
        if sessions:
            yield from ((columns.named(sessions), games) for games in self.numbered(self.keys(sessions)))

    def numbered(self, keys: Sequence[Hashable]) -> Iterator[list[Game]]:
        """The numbers may start again; or the sheet may have been sorted by something else."""
        runs, gathered = self.runs(keys), dict[Hashable, Game]()
        for key, row in zip(keys, self.rows, strict=True):
            gathered.setdefault(key, []).append(row)
        yield from [runs] * all(run[1:] for run in runs)
        yield list(gathered.values())

    def beginnings(self, is_one_group: bool) -> Iterator[tuple[str, Callable[[Game, Line], bool]]]:
        """What shows that a row is the first of another game."""

        def repeats(place: int) -> Callable[[Game, Line], bool]:
            return lambda game, row: bool(row.at(place)) and any(row.at(place) == each.at(place) for each in game)

        def is_full(game: Game, row: Line) -> bool:
            return len(game) == (self.stated_size(game[:1]) or self.size)

        columns = self.columns
        if columns.of(PLAYERS) or (self.size and not columns.of(SEAT)):
            yield "their number of players", is_full
        for place in columns.of(SEAT, PLAYER) if is_one_group else columns.of(SEAT):
            yield f"a {columns.named([place])} that comes again", repeats(place)
        for place in () if columns.of(SEAT) else columns.of(MINUTES):
            if self.rows[0].at(place) and not any(a.at(place) and b.at(place) for a, b in pairwise(self.rows)):
                yield f"{columns.named([place])} on each one's first row", lambda _, row, at=place: bool(row.at(at))  # type: ignore[misc]

    def stated_size(self, game: Game) -> int | None:
        return next((ordinal_in(row.at(at)) for at in self.columns.of(PLAYERS) for row in game if row.at(at)), None)

    def faults(self, game: Game) -> Iterator[tuple[str, str]]:
        columns, sizes, first = self.columns, self.sizes, game[0]
        marks = columns.of(PLAYERS, GAME, SESSION, SEAT)
        place = columns.where(first, marks[0]) if marks else f"{columns.origin}, row {first.number}"
        has = f"the game that starts here has {len(game)} row{'s' * (len(game) > 1)}"
        if (stated := self.stated_size(game)) not in (None, len(game)):
            yield place, f"{has}, but {stated} players. It needs a row for each player"
        elif len(game) not in sizes:
            allowed = f"{sizes[0]} to {sizes[-1]}" if sizes[1:] else sizes[0]
            yield place, f"{has}, and these rules are for {allowed} players. It needs a row for each player"
        else:
            for at in columns.of(SEAT):
                seats = [seat for row in game if (seat := ordinal_in(row.at(at))) is not None]
                if len(set(seats)) < len(seats) or max(seats, default=0) > len(game) - (0 in seats):
                    cause = f"{has}, with the seats {', '.join(map(str, seats))}"
                    yield columns.where(first, at), f"{cause}. Each seat needs one row, counted from 1 or from 0"


def cut(rows: Sequence[Line], begins: Callable[[Game, Line], bool]) -> list[Game]:
    games = [[rows[0]]]
    for row in rows[1:]:
        if begins(games[-1], row):
            games.append([])
        games[-1].append(row)
    return games
