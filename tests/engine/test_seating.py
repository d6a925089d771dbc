from collections import Counter
from itertools import permutations

import pytest

from simulate import InputError
from simulate.engine.run.seating import seatings


@pytest.mark.parametrize(("entries", "seats"), [(entries, seats) for entries in range(1, 8) for seats in range(2, 7)])
def test_every_entry_sits_in_every_seat_equally_often(entries, seats):
    cycle = seatings(entries, seats, fixed=False)
    sat = Counter(place for seating in cycle for place in enumerate(seating))
    assert len(sat) == entries * seats
    assert len(set(sat.values())) == 1
    assert len(set(cycle)) == len(cycle)


@pytest.mark.parametrize("entries", [4, 6])
def test_every_order_of_every_subset_comes_up(entries):
    assert sorted(seatings(entries, 4, fixed=False)) == list(permutations(range(entries), 4))


def test_the_extra_seat_rotates():
    assert {tuple(sorted(seating)) for seating in seatings(3, 4, fixed=False)} == {
        (0, 0, 1, 2),
        (0, 1, 1, 2),
        (0, 1, 2, 2),
    }


def test_fixed_seats_repeat_the_list():
    assert seatings(3, 4, fixed=True) == [(0, 1, 2, 0)]


@pytest.mark.parametrize(
    ("entries", "fixed", "cause"), [(5, True, "at most one strategy per seat"), (20, False, "is 19")]
)
def test_too_many_entries_are_refused(entries, fixed, cause):
    with pytest.raises(InputError, match=cause):
        seatings(entries, 4, fixed)
