"""The figures that can be asked for by name, and how rows are grouped for them."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from simulate.analysis.intervals import CONFIDENCE, Estimate
from simulate.analysis.ratios import Grouping, Ratio
from simulate.errors import InputError, unknown
from simulate.framework.reporting.report_views import Grouper, Measure, wins
from simulate.store.chunks import Chunk, Rows, Values

ALL = "all"
WIDEST_RANGE = 4096
PLACES = ("seat", "turn_position")  # columns of `seats` that number them
NOT_AMOUNTS = ("game", *PLACES, "won", "win_share", "rank", "winner", "halfway_leader", "first_kill_by")
CALL = re.compile(r"(mean|median|share|p\d\d?(?:\.\d+)?)\s*\(\s*(.*?)\s*\)")
FORMS = "win_rate, mean(COLUMN), median(COLUMN), a percentile such as p95(COLUMN), or share(OUTCOME)"


def values_of(rows: Rows, measure: Measure) -> Values:
    return rows[measure] if isinstance(measure, str) else measure(rows)


def codes_and_labels(rows: Rows, by: Grouper | None) -> tuple[Values, Sequence[Hashable]]:
    if by is None:
        return np.zeros(len(rows), int), [ALL]
    labels: Sequence[Hashable] | None
    if isinstance(by, str):
        owner = next(table for table in (rows, rows.chunk["seats"], rows.chunk["games"]) if by in table)
        values = rows[by] if owner is rows else rows.of_seat(by) if "seat" in owner else rows.of_game(by)
        labels = owner.labels(by)
    else:
        found = by(rows)
        values, labels = found if isinstance(found, tuple) else (found, None)
    if labels is not None:
        return values, labels
    known = ~np.isnan(values) if values.dtype.kind == "f" else np.ones(values.shape, bool)
    whole = np.where(known, values, 0).astype(np.int64)
    lowest, highest = int(whole.min(initial=0)), int(whole.max(initial=0))
    if highest - lowest < WIDEST_RANGE:
        return np.where(known, whole - lowest, -1), range(lowest, highest + 1)
    distinct, codes = np.unique(whole, return_inverse=True)
    return np.where(known, codes, -1), distinct.tolist()


def grouping(rows: Rows, by: Grouper | None) -> Grouping:
    return rows.derived((Grouping, by), lambda: Grouping(rows.game, len(rows.chunk.games), *codes_and_labels(rows, by)))


@dataclass(frozen=True)
class Metric:
    kind: Literal["win_rate", "mean_score", "share", "mean", "quantile"]
    table: str
    subject: str = ""  # a column, or for a share an outcome
    by: str | None = None
    quantile: float = 0.5
    is_flag: bool = False  # the mean of a true-or-false column
    is_ambiguous: bool = False  # both tables have the column

    @cached_property
    def name(self) -> str:
        """As it is typed."""
        verb = f"p{100 * self.quantile:g}" if self.kind == "quantile" else self.kind.removesuffix("_score")
        return (
            "win_rate"
            if self.kind == "win_rate"
            else f"{verb}({f'{self.table}.' if self.is_ambiguous else ''}{self.subject})"
        )

    @property
    def is_payoff(self) -> bool:
        """What the game is played for."""
        return self.kind in ("win_rate", "mean_score")

    @property
    def is_share(self) -> bool:
        return self.kind in ("win_rate", "share") or (self.kind == "mean" and self.is_flag)

    def title(self, group: Hashable = ALL) -> str:
        """In plain words."""
        words = self.subject.replace("_", " ")
        what = self.kind.replace("_", " ") if self.is_payoff else ""
        what = f"share of games ending in {self.subject}" if self.kind == "share" else what
        each = f" per {self.table[:-1]}" if self.is_ambiguous or self.is_flag else ""
        level = "share" if self.is_flag else "mean" if self.kind == "mean" else self.name.partition("(")[0]
        level = "median" if level == "p50" else level
        what = what or f"{level} {'with ' if self.is_flag else ''}{words}{each}"
        return what if self.by is None else f"{what} of {self.group_title(group)}"

    def group_title(self, group: Hashable) -> str:
        return str(group) if self.by == "strategy" else f"{self.by} {group}".replace("turn_position", "turn position")

    def values(self, chunk: Chunk) -> Values:
        rows = chunk[self.table]
        if self.kind == "share":
            return chunk["games"].labelled("outcome", self.subject).take(rows.game)
        return wins(rows) if self.kind == "win_rate" else rows[self.subject]

    def grouping(self, chunk: Chunk) -> Grouping:
        return grouping(chunk[self.table], self.by)

    def by_game(self, chunk: Chunk) -> dict[Hashable, Values]:
        return self.grouping(chunk).by_game(self.values(chunk))

    def estimate(self, ratio: Ratio, confidence: float = CONFIDENCE) -> Estimate:
        # Rivals share one win a game. A team's seats each have all of it, and before any win the group may be a team.
        # That caps the rate only for a group of fixed size: where luck decides the size, the cap is uncertain too.
        is_fixed = ratio.size_squares * ratio.games == ratio.size**2
        if self.kind == "win_rate" and is_fixed and 0 < ratio.squares <= ratio.total + 1e-6:
            return ratio.win_rate(confidence)
        return ratio.share(confidence) if self.is_share else ratio.mean(confidence)


WIN_RATE, MEAN_SCORE = Metric("win_rate", "seats"), Metric("mean_score", "seats", "score")


def amounts_in(chunk: Chunk) -> Iterator[Metric]:
    """The mean of every column that counts something."""
    for table, other in (("games", "seats"), ("seats", "games")):
        rows = chunk[table]
        for column in rows.columns:
            if column not in NOT_AMOUNTS and rows.labels(column) is None:
                yield Metric("mean", table, column, is_flag=rows.is_flag(column), is_ambiguous=column in chunk[other])


def places_in(chunk: Chunk) -> list[str]:
    return [column for column in PLACES if column in chunk["seats"]]


def balance_metrics(chunk: Chunk) -> list[Metric]:
    """Who wins, and how games end."""
    several = len(chunk["seats"].labels("strategy") or ()) > 1
    table: list[str | None] = [None] * (chunk.contest.is_cooperative or chunk.contest.is_for_score)
    rivals = [] if chunk.contest.is_cooperative else ["strategy"] * several + places_in(chunk)
    payoff = MEAN_SCORE if chunk.contest.is_for_score else WIN_RATE
    outcomes = [Metric("share", "games", outcome) for outcome in chunk["games"].labels("outcome") or ()]
    return [*(replace(payoff, by=by) for by in [*rivals, *chunk.contest.sides, *table]), *outcomes]


def find_metric(text: str, chunk: Chunk) -> Metric:
    """`chunk` shows which columns there are, and may be empty. A column's name alone stands for its mean."""
    word = text.strip().lower()
    if word == "win_rate":
        return WIN_RATE
    verb, subject = found.groups() if (found := CALL.fullmatch(word)) else ("mean", word)
    outcomes = chunk["games"].labels("outcome") or []
    if verb == "share":
        if subject not in outcomes:
            raise InputError(unknown("outcome", subject, outcomes))
        return Metric("share", "games", subject)
    amounts = list(amounts_in(chunk))
    known = {m.subject: m for m in reversed(amounts)} | {f"{m.table}.{m.subject}": m for m in amounts}
    if subject not in known:
        names = [m.subject for m in amounts]
        if found:
            raise InputError(unknown("column", subject, names))
        offered = ["win_rate", *(f"share({outcome})" for outcome in outcomes), *(f"mean({name})" for name in names)]
        raise InputError(f"{unknown('metric', text, offered)} A metric is {FORMS}.")
    if verb == "mean":
        return known[subject]
    level = 0.5 if verb == "median" else float(verb[1:]) / 100
    if level == 0:
        raise InputError(f'"{text}": a percentile is above 0 and below 100')
    return replace(known[subject], kind="quantile", quantile=level, is_flag=False)


def grouped(metric: Metric, by: str, chunk: Chunk) -> Metric:
    """By `seat`, or by a label column of its own table or of `games`. A game's outcome can be split by seats' too."""
    tables = ["seats", "games"] if metric.table == "seats" or metric.kind == "share" else ["games"]
    known = {
        c: name for name in tables for c in chunk[name].columns if c in PLACES or chunk[name].labels(c) is not None
    }
    if by not in known:
        raise InputError(unknown(f"grouping for {metric.name}", by, known))
    return replace(metric, by=by, table="seats" if known[by] == "seats" else metric.table)


def groups_of(metric: Metric, chunk: Chunk) -> Sequence[Hashable]:
    """All that might come up."""
    return range(chunk.players) if metric.by in PLACES else codes_and_labels(chunk[metric.table], metric.by)[1]
