"""What a bot chooses: how often it takes each card and action, and what it does differently with a card."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from simulate.analysis.intervals import together
from simulate.analysis.samples import Sample
from simulate.analysis.usage import uses
from simulate.engine.bots.treatments import UNTREATED
from simulate.framework.reporting.items import Item
from simulate.reviewing.arms import FRESH, Arm, arm_with
from simulate.reviewing.inquiry import Inquiry
from simulate.store.chunks import Chunk

MOST_WATCHED, MOST_TOLD = 1000, 2
SELDOM = 0.1  # of how often a card was taken while it was too strong
NOTABLE = 0.2  # of the larger count; and in times a game


class Habit(NamedTuple):
    offered: float  # times in a game
    taken: Sample


def habits_in(inquiry: Inquiry, arm: Arm, items: Sequence[Item], share: float) -> dict[str, Habit]:
    """Of the seat that counts."""
    items, arms = [item for item in items if item.item_options], inquiry.arms
    yes_or_no = {int(each.ask) for each in inquiry.rules.kernel.decisions if each.answers is bool}

    def read(chunk: Chunk) -> list[list[float]]:
        rows = chunk["choices"]
        own = rows["game"] % chunk.players == rows["seat"]
        by_game = (
            [np.bincount(rows.game, own * t) for t in uses(rows, item.item_options, yes_or_no)] for item in items
        )
        return [[float(offered.sum()), float(taken.sum()), float(taken @ taken)] for offered, taken in by_game]

    games = min(max(arms.afford([{arm: 1}], share, FRESH) - arms.played(arm, FRESH), 40), MOST_WATCHED)
    means = np.sum(arms.play_together([arm], range(FRESH, FRESH + games), read, observed=True), axis=0) / games
    return {
        item.name: Habit(offered, Sample(taken, max(squares - taken**2, 0) / games, games))
        for item, (offered, taken, squares) in zip(items, means.tolist(), strict=True)
    }


def left_to_itself(bot: str, item: Item, is_before: bool = False) -> Arm:
    """With the item in play, to take or to leave."""
    return replace(arm_with(bot, (item, True), is_before=is_before), treatment=UNTREATED)


def times_taken(inquiry: Inquiry, arm: Arm, item: Item) -> float:
    return habits_in(inquiry, arm, [item], 0.02)[item.name].taken.value


def use_of(inquiry: Inquiry, item: Item, share: float) -> str:
    """What the strongest bot does with a card: given it, or where it has to choose it, before and after the edit."""
    bot, earlier = inquiry.rating(item).bot, inquiry.edit.earlier if inquiry.edit else {}
    with_it, without_it = (arm_with(bot, (item, has_it)) for has_it in (True, False))
    other_items, lead, unlike = inquiry.items, f"Given {item.title}, {bot} opts", "without it"
    if item.is_chosen:
        with_it, lead, unlike = (
            left_to_itself(bot, item),
            f"Left to itself, {bot} opts",
            "when it is barred",
        )
    if item.is_chosen and item.name in earlier:
        without_it = left_to_itself(bot, earlier[item.name], is_before=True)
        other_items, unlike = list(earlier.values()), "before the edit"
    others = (each for each in inquiry.items if not set(each.item_options) & set(item.item_options))
    in_play = [item, *(each for each in others if each.is_in_play(inquiry.rules.settings))]
    now, then = habits_in(inquiry, with_it, in_play, share), habits_in(inquiry, without_it, other_items, share)
    moves = {name: now[name].taken.minus(then[name].taken) for name in now if name in then and name != item.name}

    def weight(name: str) -> float:
        move, larger = moves[name].estimate(together(len(moves))), max(now[name].taken.value, then[name].taken.value)
        is_notable = abs(move.value) >= NOTABLE * max(larger, 1)
        return max(move.low, -move.high, 0) / math.sqrt(larger + NOTABLE) * is_notable

    titles = {each.name: each.title for each in inquiry.items}
    titles[item.name] = item.title if item.is_chosen else "using it"
    told = [item.name] * (item.name in now and now[item.name].offered > 0)
    told += [name for name in sorted(moves, key=lambda name: -weight(name))[:MOST_TOLD] if weight(name)]
    trends = {name: "more often " if move.value > 0 else "less often " for name, move in moves.items()}
    counts = [
        f"{trends.get(name, '')}for {titles[name]} ({now[name].taken.value:.1f} times a game"
        + (f"; {then[name].taken.value:.1f} {unlike})" if name != item.name or without_it.is_before else ")")
        for name in told
    ]
    return f"{lead} {' and '.join(counts)}." if counts else f"With {item.title}, {bot} plays much as it does {unlike}."
