"""Distances, routes and tours for a board, worked out once before any game."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulate.framework.graphs import shorten
from simulate.games.antidote.kernel.components import ALL_INGREDIENTS, INGREDIENTS, NOWHERE, SIGNS, Board, Chart, Space
from simulate.games.antidote.kernel.vocabulary import Ground
from simulate.games.antidote.setup.board_map import BoardMap

UNREACHABLE = 9999

Costs = NDArray[np.int32]


@lru_cache(maxsize=4)
def charted(board_map: BoardMap, deck_cost: int) -> Board:
    board = Board()
    board.hut, board.deck_cost = board_map.of_kind(Ground.HUT)[0], deck_cost
    board.sites[:] = [*board_map.of_kind(Ground.INGREDIENT), board.hut]
    board.corners[:] = board_map.of_kind(Ground.LOOT)
    board.reds[:] = [reds[0] for reds in board_map.reds.values()]
    for number, kind in enumerate(board_map.kinds):
        describe_space(board.spaces.add(), number, board_map)
        add_to_set(board.of_kind[kind], number)
    for blocked in board_map.of_kind(Ground.PATH):
        for space in stranded_by(blocked, board_map):
            add_to_set(board.lifelines[space], blocked)
    fill_chart(board.charts[False], board, deck_cost, has_boat=False)
    fill_chart(board.charts[True], board, deck_cost, has_boat=True)
    fill_chart(board.steps, board, 0, has_boat=False)
    sites, cost = list(board.sites)[:INGREDIENTS], board.charts[False].cost
    board.mean_leg = round(np.mean([sorted(cost[a][b] for b in sites)[1:5] for a in sites]))  # to the nearer ones
    return board


def add_to_set(words: Any, member: int) -> None:
    words[member >> 6] |= 1 << (member & 63)


def describe_space(space: Space, number: int, board_map: BoardMap) -> None:
    kind = board_map.kinds[number]
    space.kind, space.in_town, space.across = kind, board_map.in_town[number], NOWHERE
    space.number = board_map.of_kind(kind).index(number)
    space.sign = 1 << (space.number if kind == Ground.INGREDIENT else SIGNS + kind)
    if kind == Ground.RED:
        deck = board_map.decks[number]
        space.number, space.across = list(board_map.reds).index(deck), sum(board_map.reds[deck]) - number
    crossings = board_map.of_kind(Ground.BOAT) if kind == Ground.BOAT else []
    for other in dict.fromkeys([*board_map.links[number], *crossings]):
        if other != number:
            space.exits.append(other)
            space.by_boat |= 1 << len(space.exits)
            space.on_foot |= board_map.is_land(other) << len(space.exits)


def stranded_by(blocked: int, board_map: BoardMap) -> set[int]:
    """The spaces from which debris here would cut off some ingredient."""
    sites = board_map.of_kind(Ground.INGREDIENT)
    reached = board_map.reach(sites[0], lambda space: space != blocked and board_map.is_land(space))
    reached |= {boat for boat in board_map.of_kind(Ground.BOAT) if not reached.isdisjoint(board_map.links[boat])}
    return set(range(len(board_map.kinds))) - (reached if reached.issuperset(sites) else set())


def fill_chart(chart: Chart, board: Board, deck_cost: int, has_boat: bool) -> None:
    count = len(board.spaces)
    moves = [
        (
            number,
            option,
            other,
            1 + (deck_cost if board.spaces[other].kind == Ground.RED and other != space.across else 0),
        )
        for number, space in enumerate(board.spaces)
        for option, other in enumerate(space.exits, 1)
        if (space.by_boat if has_boat else space.on_foot) >> option & 1
    ]
    cost = np.full((count, count), UNREACHABLE, np.int32)  # [to][from]
    np.fill_diagonal(cost, 0)
    for start, _, end, price in moves:
        cost[end, start] = price
    shorten(cost)
    as_array(chart.cost)[:count, :count] = cost
    way, onward = as_array(chart.way), as_array(chart.onward)
    onward[:] = NOWHERE
    for start, option, end, price in reversed(moves):
        goals = np.flatnonzero(cost[:, end] + price == cost[:, start])
        way[goals, start], onward[goals, start] = option, end
    as_array(chart.tours)[:] = cheapest_tours(cost[np.ix_(list(board.sites), list(board.sites))])


def as_array(table: Any) -> NDArray[Any]:
    return np.ctypeslib.as_array(table)


def cheapest_tours(legs: Costs) -> Costs:
    """Held and Karp's method, for every end at once. `legs` is [to][from]."""
    tours = np.full((len(legs), ALL_INGREDIENTS + 1, INGREDIENTS), np.iinfo(np.int16).max, np.int32)
    tours[:, 0] = legs[:, :INGREDIENTS]
    sets = np.arange(ALL_INGREDIENTS + 1)
    for size in range(1, INGREDIENTS + 1):
        for stop in range(INGREDIENTS):
            these = sets[(np.bitwise_count(sets) == size) & (sets >> stop & 1 == 1)]
            through = tours[:, these ^ 1 << stop, stop, None] + legs[stop, :INGREDIENTS]
            tours[:, these] = np.minimum(tours[:, these], through)
    return tours
