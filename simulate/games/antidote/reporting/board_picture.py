"""A picture of a board, laid out from its links alone, so that a wrong link shows."""

from collections.abc import Iterator, Sequence
from html import escape

import numpy as np
from numpy.typing import NDArray

from simulate.games.antidote.kernel.components import AT_THE_HUT, INGREDIENTS, MEAN_ROLL, Board
from simulate.games.antidote.kernel.vocabulary import Ground
from simulate.games.antidote.setup.board_map import BoardMap
from simulate.games.antidote.setup.distances import as_array
from simulate.rules.card_tables import Row

STEP, RADIUS, MARGIN, LEGEND = 38, 13, 100, 50  # pixels
LAYOUT_ROUNDS = 150
FILLS = {
    Ground.PATH: "#ffffff",
    Ground.HUT: "#cc79a7",
    Ground.INGREDIENT: "#5fc9a0",
    Ground.LOOT: "#f0e442",
    Ground.BOAT: "#7cc4ef",
    Ground.RED: "#f0875a",
    Ground.ENTRANCE: "#e6b9d3",
}
TOWN_FILL = "#dddddd"


def layout(board: Board) -> NDArray[np.float64]:
    """Places whose distances best match the steps between spaces: classical scaling, then stress majorisation."""
    count = len(board.spaces)
    steps = as_array(board.steps.cost)[:count, :count].astype(float)
    for boat in (number for number, space in enumerate(board.spaces) if space.kind == Ground.BOAT):
        shore = next(other for other in board.spaces[boat].exits if board.spaces[other].kind != Ground.BOAT)
        steps[boat] = steps[:, boat] = np.minimum(steps[shore], steps[:, shore]) + 1  # nobody walks to a boat
        steps[boat, boat] = 0
    centred = steps**2 - (steps**2).mean(0) - (steps**2).mean(1)[:, None] + (steps**2).mean()
    sizes, axes = np.linalg.eigh(-centred / 2)
    places = axes[:, -2:] * np.sqrt(np.abs(sizes[-2:])) + np.random.default_rng(0).normal(0, 0.1, (count, 2))
    weights = np.divide(1, steps**2, out=np.zeros_like(steps), where=steps > 0)
    inverse = np.linalg.pinv(np.diag(weights.sum(1)) - weights)
    for _ in range(LAYOUT_ROUNDS):
        pull = weights * steps / np.maximum(np.linalg.norm(places[:, None] - places, axis=2), 1e-9)
        places = inverse @ (np.diag(pull.sum(1)) - pull) @ places
    return np.array((places - places.min(0)) * STEP + (MARGIN, MARGIN + LEGEND))


def lone_runner_breaths(board: Board, recipe_size: int) -> float:
    """The mean cost of the cheapest tour. A runner's last roll is seldom used up, which adds about half a breath."""
    chart, recipes = board.charts[False], [bits for bits in range(1 << INGREDIENTS) if bits.bit_count() == recipe_size]
    tours = [
        min(
            chart.cost[board.sites[stop]][board.hut] + chart.tours[AT_THE_HUT][recipe ^ 1 << stop][stop]
            for stop in range(INGREDIENTS)
            if recipe >> stop & 1
        )
        for recipe in recipes
    ]
    return float(np.mean(tours)) / MEAN_ROLL + 0.5


def text(x: float, y: float, words: str, size: int, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}" text-anchor="{anchor}">{escape(words)}</text>'


def disc(x: float, y: float, fill: str) -> str:
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{RADIUS}" fill="{fill}" stroke="#444"/>'


def shapes(board_map: BoardMap, rows: Sequence[Row], places: NDArray[np.float64]) -> Iterator[str]:
    for space, near in enumerate(board_map.links):
        for other in (other for other in near if other > space):
            (x1, y1), (x2, y2), deck = places[space], places[other], board_map.decks[space]
            style = 'stroke="#a02c00" stroke-width="16"' if deck and deck == board_map.decks[other] else 'stroke="#444"'
            yield f'<line x1="{x1:.0f}" y1="{y1:.0f}" x2="{x2:.0f}" y2="{y2:.0f}" {style}/>'
    for row, kind, in_town, (x, y) in zip(rows, board_map.kinds, board_map.in_town, places, strict=True):
        yield disc(x, y, TOWN_FILL if in_town and kind == Ground.PATH else FILLS[kind])
        yield text(x, y + 3, row.id, 9)
    for row, place in zip(rows, places, strict=True):
        if row["name"] != row.id:
            yield label(place, row["name"], places)
    for deck, reds in board_map.reds.items():
        yield label(places[reds].mean(0), f"deck {deck}", places)


def label(beside: NDArray[np.float64], words: str, places: NDArray[np.float64]) -> str:
    """On the side with the most room."""
    angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    spots = beside + np.stack([(2 * RADIUS + 3.5 * len(words)) * np.cos(angles), 2 * RADIUS * np.sin(angles)], axis=1)
    x, y = spots[np.linalg.norm(spots[:, None] - places, axis=2).min(1).argmax()]
    return text(x, y + 5, words, 14)


def draw_board(board_map: BoardMap, board: Board, rows: Sequence[Row], recipe_size: int) -> str:
    places = layout(board)
    width, height = np.maximum(places.max(0) + MARGIN, (1000, 0))
    stand_in = " This board is a stand-in." if any(row["source"] == "stand_in" for row in rows) else ""
    caption = f"{len(rows)} spaces. A lone runner needs about {lone_runner_breaths(board, recipe_size):.0f} breaths."
    key = [(kind.name.lower(), fill) for kind, fill in FILLS.items()] + [("town", TOWN_FILL)]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" font-family="sans-serif">',
            '<rect width="100%" height="100%" fill="white"/>',
            text(20, 28, caption + stand_in, 18, "start"),
            *(
                disc(34 + 120 * n, 58, fill) + text(52 + 120 * n, 63, name, 14, "start")
                for n, (name, fill) in enumerate(key)
            ),
            *shapes(board_map, rows, places),
            "</svg>\n",
        ]
    )
