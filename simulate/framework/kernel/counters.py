"""Totals that edited cards can drive past what an `int` field holds. The run stops before one wraps round."""

from collections.abc import Callable

from simulate.engine.primitives import inlined

LARGEST_COUNT = (1 << 31) - 1


def checked_sum(field: str) -> Callable[[int, int], int]:
    """A kernel function that adds an amount to this field's total."""
    message = f"{field} has grown past {LARGEST_COUNT:,}, the most that it holds"

    @inlined
    def add(total: int, amount: int) -> int:
        if abs(total + amount) > LARGEST_COUNT:
            raise OverflowError(message)
        return total + amount

    return add
