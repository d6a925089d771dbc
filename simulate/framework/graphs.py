"""Boards as graphs."""

import numpy as np
from numpy.typing import NDArray


def shorten(cost: NDArray[np.int32]) -> None:
    """From the cost of each link to that of each cheapest route, in place (Floyd and Warshall)."""
    for via in range(len(cost)):
        np.minimum(cost, cost[:, via, None] + cost[None, via, :], out=cost)
