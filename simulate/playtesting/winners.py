"""A column that says who won: with marks, or by naming the winner or the winner's seat."""

import math
import re
from collections.abc import Sequence

from simulate.engine.contest import Contest
from simulate.playtesting.cells import UNKNOWN, key_of, ordinal_in
from simulate.playtesting.columns import CHARACTER, PLAYER, SEAT, Columns
from simulate.playtesting.rows import Game
from simulate.rules.cell_kinds import NO, YES
from simulate.rules.problems import Problems

WON = re.compile(r"wins?|won|w|winner|victory|success|tied?|draw|shared|ja|oui|wahr|vrai|[*✓✔✅☑🏆]|" + "|".join(YES))
LOST = re.compile(
    r"los[set]|loser|l|defeat|fail|failed|none|nobody|noone|nein|non|falsch|faux|[☐✗❌]" + "|".join(("", *NO))
)
NOBODY = "-1"  # among seats
BETWEEN_NAMES = re.compile(r"\s*(?:[,;/&+\n]|\band\b)\s*")


def mark_in(cell: str) -> bool | None:
    """A share of a win, such as 0.5, counts as one."""
    word = key_of(cell.removesuffix("\ufe0f"))
    if re.fullmatch(r"0[.,]\d*[1-9]\d*", cell):
        return True
    return None if cell.startswith("-") else True if WON.fullmatch(word) else False if LOST.fullmatch(word) else None


class Winners:
    def __init__(self, columns: Columns, place: int, games: Sequence[Game], contest: Contest) -> None:
        self.columns, self.place, self.contest = columns, place, contest
        cells = [[row.at(place) for row in game if row.at(place)] for game in games]
        numbers = [[number for cell in own if (number := ordinal_in(cell)) is not None] for own in cells]
        seen = {number for own in numbers for number in own}
        is_above_one, is_mixed = max(seen, default=0) > 1, any(len(set(own)) > 1 for own in numbers)
        self.are_places = is_above_one and is_mixed and not contest.is_cooperative
        # Ones and zeros are marks, unless a whole table has a 1, or one cell speaks for a game and may be 0.
        is_repeated = any(len(own) == len(game) and 1 in own for own, game in zip(numbers, games, strict=True))
        is_once = seen == {0, 1} and all(len(own) <= 1 for own in numbers)
        self.are_seats = not (is_mixed or contest.is_cooperative) and (is_above_one or is_repeated or is_once)
        # Among names, L is somebody's initial.
        self.has_names = any(mark_in(cell) is None and ordinal_in(cell) is None for own in cells for cell in own)
        said = (cell for own in cells for cell in own if not (self.are_seats and ordinal_in(cell) is not None))
        self.has_losses = any(cell == NOBODY or mark_in(cell) is False for cell in said)

    def of(self, game: Game, problems: Problems) -> list[float]:
        """For each row: 1 or 0, or NaN if the sheet does not say."""
        cells = [row.at(self.place) for row in game]
        if any(map(UNKNOWN.fullmatch, cells)) or not any(cells):
            return [math.nan] * len(game)
        won = set[int]()
        for number, (row, cell) in enumerate(zip(game, cells, strict=True)):
            try:
                won |= self.meant_by(cell, number, game) if cell else set()
            except ValueError as error:
                problems.add(self.columns.where(row, self.place), error)
                return [math.nan] * len(game)
        if len({key_of(cell) for cell in cells if cell and mark_in(cell) is None}) > 1 and all(cells):
            cause = "the rows of the game that starts here name different winners. Name joint winners in one cell"
            problems.add(self.columns.where(game[0], self.place), cause)
        return [float(number in won or (bool(won) and self.contest.is_cooperative)) for number in range(len(game))]

    def meant_by(self, cell: str, number: int, game: Game) -> set[int]:
        mark, is_number = mark_in(cell), ordinal_in(cell) is not None
        if not is_number and self.has_names and (named := self.called(cell, game)):
            return named
        if mark is not None and not (is_number and self.are_seats):
            is_for_all = key_of(cell) in ("tie", "draw") and sum(bool(row.at(self.place)) for row in game) == 1
            return set(range(len(game))) if is_for_all else {number} if mark else set()
        if cell == NOBODY:
            return set()
        found = [self.called(name, game) for name in BETWEEN_NAMES.split(cell) if name]
        if all(found):
            return set().union(*found)
        if is_number and not self.columns.of(SEAT):
            raise ValueError(f'"{cell}" seems to be a seat, but the sheet has no column "Seat"')
        raise ValueError(f'"{cell}" is neither yes nor no, nor a player, character or seat of this game')

    def called(self, name: str, game: Game) -> set[int]:
        seat = ordinal_in(name)
        for place in self.columns.of(SEAT) if seat is not None else ():
            return {number for number, row in enumerate(game) if ordinal_in(row.at(place)) == seat}
        places = [*self.columns.of(PLAYER, CHARACTER), *self.columns.own.values()]
        found = ({n for n, row in enumerate(game) if key_of(row.at(place)) == key_of(name)} for place in places)
        return next(filter(None, found), set())
