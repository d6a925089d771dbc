"""Which of a sheet's columns holds what. The others are its owner's notes."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from pathlib import Path

from simulate.errors import InputError
from simulate.rules.card_tables import is_empty
from simulate.rules.header_names import singular, title_of
from simulate.rules.sheets import HEADER_WITHIN, Line, Sheet, read_delimited
from simulate.rules.unread_files import SPREADSHEETS
from simulate.rules.workbooks import read_workbook

GAME, SESSION, PLAYER, PLAYERS, SEAT = "game", "session", "player", "players", "seat"
WINNER, PLACE, SCORE, MINUTES, DRINKS, CHARACTER = "winner", "place", "score", "minutes", "drinks", "character"
TURN_ORDER = ("turn_order", "turn_position", "play_order", "start_order", "starting_order", "order")
POSITION = ("position", "pos")  # at the table, or at the finish
# Of two headers for one thing, the earlier here is taken.
NAMES = {
    GAME: ("game", "match", "play", "playtest", "test", "partie", "spiel", ""),
    SESSION: ("session", "date", "day", "night", "evening", "group", "table", "played_on", "when"),
    PLAYER: ("player", "name", "tester", "playtester", "who", "person"),
    PLAYERS: ("players", "player_count", "table_size"),
    SEAT: (
        *TURN_ORDER,
        "seat",
        "seat_order",
        "seating",
        "seat_position",
        "start_position",
        "starting_position",
        *POSITION,
    ),
    WINNER: (
        "won",
        "win",
        "is_winner",
        "winner",
        "winners",
        "wins",
        "victory",
        "victor",
        "winning_seat",
        "winning_player",
        "winning_team",
        "won_by",
        "who_won",
        "w_l",
        "win_loss",
        "win_lose",
        "won_lost",
        "result",
        "outcome",
    ),
    PLACE: (
        "place",
        "rank",
        "placing",
        "placement",
        "ranking",
        "finish",
        "finished",
        "standing",
        "final_position",
        "finish_position",
        "finishing_position",
        "finishing_place",
        "finish_order",
        "finishing_order",
    ),
    SCORE: ("score", "scores", "points", "pts", "vp", "vps", "victory_points", "end_score", "total"),
    MINUTES: (
        "minutes",
        "mins",
        "min",
        "duration",
        "length",
        "playtime",
        "play_time",
        "playing_time",
        "time_played",
        "time_taken",
        "elapsed",
        "est_minutes",
        "hours",
        "seconds",
        "time",
    ),
    DRINKS: ("drinks", "sips"),
    CHARACTER: ("character", "char", "hero", "faction", "role", "class", "side", "team", "race", "patient", "leader"),
}
ROLES = {name: role for role, names in NAMES.items() for name in names}
SEVERAL = (SESSION, PLAYER, CHARACTER)  # a sheet may have more than one of each
FILLERS = re.compile(r"(?<![^_])(?:no|nr|num|number|id|of|the|in|y_n|played|taken|scored|used)(?![^_])")
ADJECTIVES = re.compile(
    r"^(?:final|total|game|player_s|player)_(?=.)|(?<=.)_(?:name|total|mins?|minutes|hours|seconds)$"
)


def titles_for(cell: str) -> list[str]:
    """What a header may mean, the most literal first: "Final score" is also "score"."""
    if counted := re.search(r"(?i)(?:length|duration)\W+(?:in )?(turns|rounds)", cell):
        return [counted[1].lower()]
    title = title_of(cell)
    plain = title_of(FILLERS.sub("", title))
    if not plain:
        return [""] if cell == "#" or title else []
    return [title, plain, ADJECTIVES.sub("", plain, 1), ADJECTIVES.sub("", plain)] if plain != "game_name" else []


@lru_cache(1024)
def name_of(cell: str) -> str | None:
    return next((title for title in titles_for(cell) if title in ROLES), None)


def likeness(cells: Sequence[str]) -> int:
    """How many kinds of column a row names."""
    return len({ROLES[name] for cell in cells if (name := name_of(cell)) is not None})


def header_of(sheet: Sheet) -> Line:
    return max(sheet.lines[:HEADER_WITHIN], key=lambda line: likeness(line.cells), default=Line(1, []))


def sheet_in(path: Path) -> Sheet:
    if path.suffix.lower() in SPREADSHEETS:
        raise InputError(f"{path}: a file of this kind cannot be read; save it as .xlsx or .csv")
    if not path.suffix.lower().startswith(".xls"):
        return read_delimited(path, likeness)
    sheets = sorted(read_workbook(path), key=lambda sheet: -likeness(header_of(sheet).cells))
    best, *others = sheets
    for other in others[:1]:
        if likeness(header_of(other).cells) == likeness(header_of(best).cells) > 1:
            advice = "Put all the games on one, or hide the other"
            raise InputError(
                f'{path}: the sheets "{best.title}" and "{other.title}" both look like playtests. {advice}'
            )
    unread = [f"{sheet.origin} was not read." for sheet in others if sheet.lines or sheet.is_hidden]
    return best._replace(notices=tuple(unread))


class Columns:
    def __init__(self, sheet: Sheet, simulated: Collection[str]) -> None:
        """`simulated` names the game's own columns, any of which the sheet may also have."""
        self.origin, self.header = sheet.origin, header_of(sheet)
        if not sheet.lines:
            raise InputError(f"{sheet.origin}: the file is empty")
        if not likeness(self.header.cells):
            raise InputError(
                f"{sheet.origin}: no row is a header such as game, seat, character, score, winner, minutes"
            )
        self.below = [line for line in sheet.lines if line.number > self.header.number]
        self.filled = [place for place in range(len(self.header.cells)) if any(self.cells(place))]
        self.roles: dict[str, list[int]] = {}
        self.own: dict[str, int] = {}  # by the game's name for it
        known = {singular(name): name for name in simulated}
        theirs = {
            place: next(
                (known[singular(title)] for title in titles_for(self.title(place)) if singular(title) in known), ""
            )
            for place in self.filled
        }
        for role, names in NAMES.items():
            places = [place for place in self.filled if self.name(place) in names]
            places.sort(key=lambda place: names.index(self.name(place) or ""))
            if role == GAME:  # one may hold only the game's title
                places = [place for place in places if len(set(self.cells(place)) - {""}) > 1] or places[:1]
            if places and role not in SEVERAL:
                self.refuse_rivals(role, places[0], [place for place in places[1:] if not theirs[place]])
            if places:
                self.roles[role] = places if role in SEVERAL else places[:1]
        for place in self.free():
            if self.name(place) in POSITION:
                self.roles.setdefault(PLACE, [place])
            elif theirs[place]:
                self.own.setdefault(theirs[place], place)

    def title(self, place: int) -> str:
        return self.header.at(place)

    def name(self, place: int) -> str | None:
        return name_of(self.title(place))

    def cells(self, place: int) -> list[str]:
        return ["" if is_empty(line.at(place)) else line.at(place) for line in self.below]

    def of(self, *roles: str) -> list[int]:
        return [place for role in roles for place in self.roles.get(role, ())]

    def taken(self) -> list[int]:
        return sorted([*self.of(*self.roles), *self.own.values()])

    def free(self) -> list[int]:
        return sorted(set(self.filled) - set(self.taken()))

    def where(self, line: Line, place: int) -> str:
        return f'{self.origin}, row {line.number}, column "{self.title(place)}"'

    def named(self, places: Sequence[int]) -> str:
        return ", ".join(f'"{self.title(place)}"' if self.title(place) else f"column {place + 1}" for place in places)

    def refuse_rivals(self, role: str, first: int, others: Sequence[int]) -> None:
        for other in others:
            if (role == SCORE or self.name(other) == self.name(first)) and self.cells(other) != self.cells(first):
                advice = "Rename the one that is not. The sheet needs a row for each player, and not a column"
                cause = f"both it and {self.named([first])} could be the {role}. {advice}"
                raise InputError(f"{self.where(self.header, other)}: {cause}")
