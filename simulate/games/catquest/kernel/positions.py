"""Where cats stand (C2, C11, C31, C32)."""

from simulate.engine.primitives import inlined, kernel, members
from simulate.games.catquest.kernel.cats import tell
from simulate.games.catquest.kernel.components import COLUMNS, NO_CAT, TEAM_SIZE
from simulate.games.catquest.kernel.state import Cat, Game
from simulate.games.catquest.kernel.vocabulary import EventKind


@inlined
def cat_at(game: Game, seat: int, position: int) -> Cat:
    return game.table.cats[game.table.lines[seat][position]]


@inlined
def put(game: Game, cat: Cat, position: int) -> None:
    table, is_in_front = game.table, position < COLUMNS
    cat.position, table.lines[cat.seat][position] = position, cat.number
    cat.is_revived &= not is_in_front
    table.front = table.front & ~(1 << cat.number) | is_in_front << cat.number


@kernel
def exchange(game: Game, first: Cat, second: Cat) -> None:
    position = first.position
    put(game, first, second.position)
    put(game, second, position)
    for cat in (first, second):
        if cat.hp:
            tell(game, cat, EventKind.PLACE, cat.position)


@inlined
def is_locked(game: Game, cat: Cat) -> bool:
    return cat.is_revived and game.rules.revived_locked


@kernel
def promote(game: Game, dead: Cat) -> None:
    if dead.is_in_front:
        behind = cat_at(game, dead.seat, dead.position + COLUMNS)
        if behind.hp and not is_locked(game, behind):
            exchange(game, dead, behind)


@kernel
def neighbours(game: Game, cat: Cat) -> int:
    """The living cats that touch it."""
    found = 0
    for position in members(game.rules.touching[cat.position]):
        found |= 1 << game.table.lines[cat.seat][position]
    return found & game.table.living


@kernel
def around_the_target(game: Game, is_behind: bool) -> int:
    """The other cat of its column, or those next to it in its line. They are found by where it was attacked."""
    if game.table.target == NO_CAT:
        return 0
    line, found = game.table.lines[game.table.cats[game.table.target].seat], 0
    for position in range(TEAM_SIZE):
        in_line, columns_apart = (
            position // COLUMNS == game.struck_at // COLUMNS,
            abs(position % COLUMNS - game.struck_at % COLUMNS),
        )
        is_near = columns_apart == 0 and game.struck_at < COLUMNS if is_behind else in_line and columns_apart == 1
        found |= is_near << line[position]
    return found & ~(1 << game.table.target)


@kernel
def partners(game: Game, cat: Cat) -> int:
    """Those of its neighbours that it could change places with, statuses aside."""
    found = 0
    for number in members(neighbours(game, cat)):
        other = game.table.cats[number]
        is_barred = (is_locked(game, cat) and other.is_in_front) or (is_locked(game, other) and cat.is_in_front)
        found |= (not is_barred) << number
    return found


@kernel
def swap(game: Game, first: Cat, second: Cat) -> None:
    """A cat that comes to stand behind a dead one moves up, unless it was revived."""
    exchange(game, first, second)
    for cat in (first, second):
        if not (cat.is_in_front or cat.is_revived):
            ahead = cat_at(game, cat.seat, cat.position - COLUMNS)
            if ahead.hp == 0:
                exchange(game, cat, ahead)


@kernel
def back_place_for(game: Game, dead: Cat) -> int:
    """The dead cat, perhaps itself, whose place in the back line it would take if revived; or NO_CAT."""
    for offset in range(COLUMNS):
        other = cat_at(game, dead.seat, COLUMNS + (dead.position + offset) % COLUMNS)
        if other.hp == 0:
            return other.number
    return NO_CAT


@kernel
def revivable(game: Game, seat: int) -> int:
    found = 0
    for position in range(TEAM_SIZE):
        cat = cat_at(game, seat, position)
        found |= (cat.hp == 0 and back_place_for(game, cat) != NO_CAT) << cat.number
    return found


@kernel
def marching_order(game: Game, seat: int) -> int:
    """Its cats front left to right and then back, four bits each, so that deaths on the way change nothing."""
    order = 0
    for position in range(TEAM_SIZE):
        order |= game.table.lines[seat][position] << 4 * position
    return order
