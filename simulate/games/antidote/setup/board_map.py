"""The board as a graph, and what makes one playable."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from simulate.framework.reporting.narration import counted
from simulate.games.antidote.kernel.components import BOATS, CORNERS, DECKS, INGREDIENTS, MOST_LINKS
from simulate.games.antidote.kernel.vocabulary import Ground
from simulate.rules.card_tables import Row
from simulate.rules.problems import Problems

COUNTS = {Ground.HUT: 1, Ground.INGREDIENT: INGREDIENTS, Ground.LOOT: CORNERS, Ground.BOAT: BOATS}
FEWEST_ENTRANCES = 2


@dataclass(frozen=True)
class BoardMap:
    """Spaces are numbered in the order of their rows, and so are ingredients, corners and decks."""

    kinds: tuple[Ground, ...]
    in_town: tuple[bool, ...]
    links: tuple[tuple[int, ...], ...]
    decks: tuple[str, ...]  # by space

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "BoardMap":
        """A link may be listed at either end, or both."""
        numbers, links = {row.id: number for number, row in enumerate(rows)}, [set[int]() for _ in rows]
        for number, row in enumerate(rows):
            for other in (numbers[name] for name in row["links"]):
                links[number].add(other)
                links[other].add(number)
        kinds = tuple(Ground[row["kind"].upper()] for row in rows)
        in_town = tuple(row["town"] or row["kind"] in ("hut", "entrance") for row in rows)
        return cls(kinds, in_town, tuple(tuple(sorted(near)) for near in links), tuple(row["deck"] for row in rows))

    def of_kind(self, kind: Ground) -> list[int]:
        return [space for space, found in enumerate(self.kinds) if found == kind]

    @cached_property
    def reds(self) -> dict[str, list[int]]:
        """By deck."""
        decks = dict.fromkeys(filter(None, self.decks))
        return {deck: [space for space, name in enumerate(self.decks) if name == deck] for deck in decks}

    def reach(self, start: int, may_enter: Callable[[int], bool]) -> set[int]:
        seen, waiting = {start}, [start]
        while waiting:
            for space in self.links[waiting.pop()]:
                if space not in seen and may_enter(space):
                    seen.add(space)
                    waiting.append(space)
        return seen

    def is_land(self, space: int) -> bool:
        return self.kinds[space] != Ground.BOAT


def check_board(rows: Sequence[Row], problems: Problems) -> None:
    """For rows whose cells, ids and links are all sound."""
    board = BoardMap.of(rows)
    for faults in (wrong_counts, wrong_spaces, wrong_decks, cut_off):
        for space, column, cause in faults(board, [row.id for row in rows]):
            problems.add(rows[space].place(column), cause)


Faults = Iterable[tuple[int, str, str]]  # a space, a column and a cause


def wrong_counts(board: BoardMap, ids: Sequence[str]) -> Faults:
    for kind, needed in {**COUNTS, Ground.ENTRANCE: FEWEST_ENTRANCES}.items():
        found, or_more = board.of_kind(kind), (" or more" if kind == Ground.ENTRANCE else "")
        if len(found) < needed or (len(found) > needed and not or_more):
            has = counted(len(found), f"{kind.name.lower()} space")
            yield found[-1] if found else 0, "kind", f"the board has {has}, and needs {needed}{or_more}"
    if len(board.reds) != DECKS:
        last = max((reds[-1] for reds in board.reds.values()), default=0)
        yield last, "deck", f"the board has {counted(len(board.reds), 'deck')}, and needs {DECKS}"


def wrong_spaces(board: BoardMap, ids: Sequence[str]) -> Faults:
    for space, (kind, near) in enumerate(zip(board.kinds, board.links, strict=True)):
        outside = [other for other in near if not board.in_town[other]]
        if space in near:
            yield space, "links", f'"{ids[space]}" is linked to itself'
        if len(near) > MOST_LINKS:
            yield space, "links", f'"{ids[space]}" has {len(near)} neighbours, and the most is {MOST_LINKS}'
        if (kind == Ground.RED) != bool(board.decks[space]):
            yield space, "deck", "a red space needs its deck" if kind == Ground.RED else "only a red space has a deck"
        if kind == Ground.BOAT and board.in_town[space]:
            yield space, "town", "a boat in town would be a way out that is no entrance"
        elif kind == Ground.ENTRANCE and not outside:
            yield space, "links", f'the entrance "{ids[space]}" leads to no space outside the town'
        elif kind != Ground.ENTRANCE and board.in_town[space] and outside:
            yield space, "town", f'"{ids[space]}" leads out of town to "{ids[outside[0]]}", but is no entrance'


def wrong_decks(board: BoardMap, ids: Sequence[str]) -> Faults:
    for deck, reds in board.reds.items():
        if len(reds) != 2:
            yield reds[-1], "deck", f'deck "{deck}" has {counted(len(reds), "red space")}, and needs one on each side'
        elif reds[1] not in board.links[reds[0]]:
            yield reds[1], "links", f'the red spaces of deck "{deck}" must be linked: add "{ids[reds[0]]}"'


def cut_off(board: BoardMap, ids: Sequence[str]) -> Faults:
    """One fault for each part that cannot be walked to."""
    for hut in board.of_kind(Ground.HUT)[:1]:
        reached, town = board.reach(hut, board.is_land), board.reach(hut, board.in_town.__getitem__)
        reached |= {boat for boat in board.of_kind(Ground.BOAT) if not reached.isdisjoint(board.links[boat])}
        for space in range(len(ids)):
            if space not in reached:
                part = board.reach(space, lambda other: other not in reached)  # noqa: B023  # called at once
                others = f", with {counted(len(part) - 1, 'other space')}" if len(part) > 1 else ""
                yield space, "links", f'"{ids[space]}" is cut off{others}: no way on foot leads there from the hut'
                reached, town = reached | part, town | part
            elif board.in_town[space] and space not in town:
                yield space, "town", f'"{ids[space]}" is in town, but no way through the town leads there from the hut'
                town |= board.reach(space, board.in_town.__getitem__)
