import numpy as np
import pytest

from simulate.engine.jit.calls import call
from simulate.engine.jit.exports import Export, Pointer
from simulate.engine.jit.units import Build
from simulate.engine.records import Record, Word
from simulate.engine.vectors import WIDTH, Row, nonzero, put, total, vector, where_positive, zeros


class Rows(Record):
    first: Row
    second: Row
    result: Row
    sum: float
    kept: Word


def work(rows):
    first, second = vector(rows.first), vector(rows.second)
    found = where_positive(first, first * second + zeros()) - second * 0.3
    put(rows.result, found)
    rows.sum, rows.kept = total(found), nonzero(where_positive(first, first))


def test_vectors_are_right_and_the_same_to_the_last_bit_compiled():
    unit = Build(compiled=True).unit("test", [Export(work, (Pointer(Rows, True),), 1, None)], None)
    for first, second in np.random.default_rng(0).standard_normal((50, 2, WIDTH)):
        plain, compiled = Rows(), Rows()
        for rows in (plain, compiled):
            rows.first[:], rows.second[:] = first.tolist(), second.tolist()
        work(plain)
        call(unit.addresses[0], (compiled,))
        assert bytes(plain) == bytes(compiled)
        assert plain.sum == pytest.approx(((first > 0) * first * second - 0.3 * second).sum(), abs=1e-4)
        assert [bool(plain.kept >> place & 1) for place in range(WIDTH)] == list(first > 0)
