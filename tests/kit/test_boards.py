"""Boards, against the distances that geometry gives."""

from itertools import product

import pytest

from simulate import InputError, kit


def hex_distance(a, b):
    (q, r), (other_q, other_r) = ((x - y // 2, y) for x, y in (a, b))
    return max(abs(q - other_q), abs(r - other_r), abs(q + r - other_q - other_r))


@pytest.mark.parametrize(
    ("board", "distance"),
    [
        (kit.square_grid(5, 4), lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1])),
        (kit.square_grid(5, 4, diagonals=True), lambda a, b: max(abs(a[0] - b[0]), abs(a[1] - b[1]))),
        (kit.hex_grid(5, 4), hex_distance),
    ],
)
def test_a_grid_s_distances(board, distance):
    data, places = board.data, list(product(range(5), range(4)))
    assert all(data.distance(data.at(*a), data.at(*b)) == distance(a, b) for a in places for b in places)
    assert (board.space("c2"), data.column(7), data.row(7), data.at(5, 0)) == (7, 2, 1, kit.NOWHERE)


def test_a_map_with_one_way_roads_and_a_grid_with_a_wall():
    data = kit.Board({"farm": ["mill"], "mill": ["town"], "town": ["farm"], "isle": []}, one_way=True).data
    assert [data.distance(1, end) for end in range(4)] == [2, 0, 1, kit.NOWHERE]
    assert (data.towards(1, 0), data.towards(1, 3), list(data.neighbours(2))) == (2, 1, [0])
    assert kit.square_grid(3, 3).without("b1", "b2").data.distance(0, 2) == 6
    with pytest.raises(InputError, match='Did you mean "town"'):
        kit.Board({"farm": ["twon"], "town": []})
