"""Win rates and means for any groups of rows, with the game as the unit."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from simulate.analysis.bins import Bins, count_or_edges
from simulate.analysis.findings import listed
from simulate.analysis.intervals import Estimate
from simulate.analysis.metrics import PLACES, WIN_RATE
from simulate.analysis.payoff import payoff_in
from simulate.analysis.ratios import Grouping, Ratio, Ratios
from simulate.analysis.rules_of_thumb import thumbs_in
from simulate.analysis.view_figures import FEWEST_GAMES
from simulate.engine.contest import Contest
from simulate.errors import InputError, unknown
from simulate.planning.plans import several
from simulate.report.estimates import Estimates, Layout
from simulate.report.provenance import stand_in_warning
from simulate.runs.conditions import Condition
from simulate.runs.details import RunTables
from simulate.runs.fields import PAYOFF, ROW, Field, Fields, depth
from simulate.store.frames import settings_of, side_by_side
from simulate.store.manifest import Manifest

FIGURES = ("win_rate", "mean_score", "mean", "low", "high", "games")  # no group's column may be named so
GROUP = "group {}"  # by its place in `by`
MEASURED = "column"  # the group, where several are averaged

Estimator = Callable[[Ratio], Estimate]


def is_family(name: str) -> bool:
    return name.endswith("*")


def names_in(argument: str, given: Any) -> list[str]:
    names = several(given)
    for name in (name for name in names if not isinstance(name, str)):
        raise InputError(f"{argument} takes a column's name, or a list of names, and not a {type(name).__name__}")
    return list(dict.fromkeys(map(str, names)))


class Selection:
    """The rows of one run that a question is about."""

    def __init__(self, fields: Fields, measured: Sequence[str], by: Sequence[str], where: Condition) -> None:
        self.fields, self.by, self.where = fields, by, where
        self.families = {name: fields.family(name) for name in [*measured, *by] if is_family(name)}
        self.measured = [column for name in measured for column in self.members(name)]
        self.found = fields.resolve([*self.measured, *(c for name in by for c in self.members(name)), *where.names])

    def members(self, name: str) -> list[str]:
        return list(self.families[name].values()) if name in self.families else [name]

    def labels(self, name: str) -> list[str]:
        """In their order."""
        own = {column: self.fields.labels(self.found[column]) for column in self.members(name)}
        if name not in self.families:
            return own[name]
        return list(dict.fromkeys(x for rest, c in self.families[name].items() for x in own[c] or [rest]))

    def is_number(self, name: str) -> bool:
        field = self.found.get(name, Field(""))
        return bool(field.column) and not self.labels(name) and not self.fields.is_flag(field)

    def parts(self) -> Iterator[pd.DataFrame]:
        """A chunk at a time, so that memory does not grow. A query may use a mean or a median, so it sees all."""
        chunks = self.fields.tables.run.chunks
        for part in [chunks] if "(" in self.where.query else [[chunk] for chunk in chunks]:
            yield self.where.applied(self.fields.frame(self.found, part))

    def grouped(self, rows: pd.DataFrame, bins: Mapping[str, Bins]) -> pd.DataFrame:
        """With a `GROUP` column for each name. A row may then come several times, or not at all."""
        for place, name in enumerate(self.by):
            key = GROUP.format(place)
            if name in bins:
                codes = bins[name].codes(rows[name].to_numpy())
                rows = rows.assign(**{key: pd.Categorical.from_codes(codes, pd.Index(bins[name].labels))})
            elif name in self.families:
                rows = pd.concat(
                    rows.assign(**{key: rows[column]})
                    if self.labels(column)
                    else rows[rows[column] > 0].assign(**{key: rest})
                    for rest, column in self.families[name].items()
                ).reset_index(drop=True)
            else:
                rows = rows.assign(**{key: rows[name]})
            rows = rows[rows[key].notna()]
        return rows

    def overlaps(self) -> Iterator[str]:
        measured = max(depth(self.found[name].table) for name in self.measured)
        for name in (name for name in self.by if name in self.found and depth(self.found[name].table) > measured):
            table, unit = self.found[name].table, "seat" if measured else "game"
            yield f"{name} is a column of {table}, so a {unit} counts in every group in which it has such a row."

    def rules_of_thumb(self) -> Iterator[str]:
        manifest = self.fields.tables.run.manifest
        for column, thumb in thumbs_in(manifest).items():
            if any(field.column == column for field in self.found.values()):
                yield f"With {manifest['players']} players, the rulebook's figure for {column} is {thumb:g}."

    def ratios(self, bins: Mapping[str, Bins]) -> dict[str, dict[tuple[Any, ...], Ratio]]:
        """By measured column and group. A row of that column's table counts once in a group."""
        found, keys = {name: Ratios() for name in self.measured}, list(map(GROUP.format, range(len(self.by))))
        for rows in (self.grouped(part, bins) for part in self.parts()):
            if rows.empty:
                continue
            codes, labels = np.zeros(len(rows), int), list[Hashable]([()])
            if keys:
                groups = rows.groupby(keys, observed=True)
                codes, labels = groups.ngroup().to_numpy(), list(groups.size().index.to_frame().itertuples(False, None))
            for name, ratios in found.items():
                cells = rows[ROW.format(self.found[name].table)].to_numpy() * len(labels) + codes
                once = np.unique(cells, return_index=True)[1]
                game = rows[ROW.format("games")].to_numpy()[once]
                grouping = Grouping(game, int(game.max()) + 1, codes[once], labels)
                ratios.add(labels, grouping.sums(rows[name].to_numpy(float)[once]))
        orders = [bins[name].labels if name in bins else self.labels(name) for name in self.by]
        places = [{label: place for place, label in enumerate(order)} for order in orders]

        def place_of(pair: tuple[tuple[Any, ...], Ratio]) -> list[Any]:
            return [own.get(label, len(own)) if own else label for own, label in zip(places, pair[0], strict=True)]

        return {name: dict(sorted(ratios.by_group().items(), key=place_of)) for name, ratios in found.items()}


class Question:
    """Each run is answered on its own: runs on one seed share their luck, so their games cannot be pooled."""

    def __init__(
        self, runs: Sequence[RunTables], measured: Sequence[str], by: Any, where: Any, variables: Mapping[str, Any]
    ) -> None:
        self.runs, self.asked = runs, names_in("by", by)
        columns = {column for tables in runs for rows in tables.stored.values() for column in rows.columns}
        self.settings = settings_of([tables.run for tables in runs], {*columns, *FIGURES})
        self.by = [name for name in self.asked if name not in self.settings]
        each = [Fields(tables, dict(self.settings.iloc[place])) for place, tables in enumerate(runs)]
        self.where = Condition(where, variables, each[0].has)
        self.selections = []
        for fields in each:
            try:
                self.selections.append(Selection(fields, measured, self.by, self.where))
            except InputError as error:
                raise InputError(f"{fields.tables.run.folder}: {error}" if runs[1:] else str(error)) from None
        self.where.check_labels({n: [x for own in self.selections for x in own.labels(n)] for n in self.where.names})

    def bins(self, given: Any) -> dict[str, Bins]:
        """All runs have the same."""
        first, found = self.selections[0], {}
        numbers = [name for name in self.by if first.is_number(name)]
        if given is not None and not isinstance(given, Mapping):
            amounts = [name for name in numbers if name not in PLACES] or numbers
            if len(amounts) != 1:
                advice = f'say which, as in bins={{"{amounts[-1]}": 5}}' if amounts else "it has none"
                raise InputError(f"bins cuts one column of numbers in by: {advice}")
            given = {amounts[0]: given}
        for name, wanted in (given or {}).items():
            if name not in numbers:
                raise InputError(f"bins: {unknown('column of numbers in by', str(name), numbers)}")
            cut, is_whole = count_or_edges(wanted), first.fields.is_whole(first.found[name])
            if isinstance(cut, int):
                parts = (rows[name] for own in self.selections for rows in own.parts())
                ends = pd.Series([end for values in parts for end in (values.min(), values.max())], dtype=float)
                least, most = np.nan_to_num([ends.min(), ends.max()])
                found[name] = Bins.evenly(cut, least, most, is_whole)
            else:
                found[name] = Bins.at(cut, is_whole)
        return found

    def answer(self, given_bins: Any, estimator: Callable[[Selection, str], Estimator], layout: Layout) -> Estimates:
        bins, first = self.bins(given_bins), self.selections[0]
        headings = [self.heading(name) for name in self.by]
        keys = [MEASURED] * (len(first.measured) > 1) + headings
        frames = []
        for own in self.selections:
            rows = [
                (*[name.rpartition(".")[2]] * (MEASURED in keys), *group, *estimator(own, name)(r), int(r.games))
                for name, ratios in own.ratios(bins).items()
                for group, r in ratios.items()
            ]
            frames.append(pd.DataFrame(rows, columns=[*keys, layout.value, "low", "high", "games"]))
        if all(frame.empty for frame in frames):
            cause = f" where {self.where.shown}" if self.where.shown else ""
            raise InputError(f"there is no row{cause} that has a value in every column asked for")
        frame = side_by_side(frames, self.settings)
        for name, heading in zip(self.by, headings, strict=True):
            if name in bins:
                frame[heading] = pd.Categorical(frame[heading], bins[name].labels, True).remove_unused_categories()
            elif first.is_number(name) and first.fields.is_whole(first.found[name]):
                frame[heading] = frame[heading].astype(int)  # a missing value had made it float
        shown = {*first.found, *(label for heading in headings for label in frame[heading])}
        notes = [*first.fields.notes(first.found), *(x for own in self.runs for x in cautions(own.run.manifest, shown))]
        notes += [*first.overlaps(), *(note for own in self.selections for note in own.rules_of_thumb())]
        asked = [name if name in self.settings else self.heading(name) for name in self.asked]
        groups = [*keys[: MEASURED in keys], *asked, *self.telling_runs_apart()]
        where = self.where.shown
        title = layout.title + (f" by {', '.join(asked)}" if asked else "") + (f", where {where}" if where else "")
        return Estimates.of(frame, layout._replace(groups=groups, title=title, notes=list(dict.fromkeys(notes))))

    def heading(self, name: str) -> str:
        if is_family(name):
            short = name.rstrip("*_").rpartition(".")[2]
            return name if short in (*FIGURES, *self.by) else short
        return f"{self.selections[0].found[name].table}.{name}" if name in FIGURES else name

    def telling_runs_apart(self) -> list[str]:
        """The fewest further settings that do so, or else `run`."""
        chosen = [name for name in self.asked if name in self.settings]

        def distinct(names: list[str]) -> int:
            return len(self.settings[names].drop_duplicates()) if names else 1

        for name in sorted(self.settings, key=lambda name: name == "run"):
            if distinct([*chosen, str(name)]) > distinct(chosen):
                chosen.append(str(name))
        return [name for name in chosen if name not in self.asked]


def cautions(manifest: Manifest, shown: Collection[Any]) -> list[str]:
    """`shown` are the names and labels in a result."""
    cards = [*manifest.get("unmodelled", ()), *(card for own in manifest.get("untested", {}).values() for card in own)]
    untested = listed(card for card in dict.fromkeys(cards) if card in shown)
    return [f"Not played as printed, since a part is unmodelled: {untested}."] * bool(untested) + stand_in_warning(
        manifest
    )


def mean_of(ratio: Ratio) -> Estimate:
    """From a few games, a normal interval would be far too narrow."""
    return ratio.mean() if ratio.games >= FEWEST_GAMES else Estimate(ratio.value, np.nan, np.nan)


def win_rates(
    runs: Sequence[RunTables], by: Any, bins: Any, where: Any, variables: Mapping[str, Any], fair: float | None
) -> Estimates:
    """`fair` is the figure of all seats together, if the runs agree on it."""
    contests = {Contest.of(tables.run.manifest) for tables in runs}
    payoff = payoff_in(next(iter(contests)))
    if len(set(map(payoff_in, contests))) > 1:
        raise InputError("only some of these folders are played for score; load them one at a time")

    def estimator(own: Selection, name: str) -> Estimator:
        contest = Contest.of(own.fields.tables.run.manifest)
        if contest.is_for_score:
            return mean_of
        usual = Ratio.win_rate if contest.has_one_win else WIN_RATE.estimate
        if not own.where.names and set(own.by) <= {"strategy", *PLACES, *contest.sides}:
            return usual
        # That caps a group at one win over its mean size, which is too tight where luck decides the size.
        return lambda ratio: (usual if ratio.size_squares * ratio.games == ratio.size**2 else Ratio.share)(ratio)

    reference = None
    if fair is not None:
        is_shared = all(contest.has_one_win for contest in contests)
        reference = fair, f"{'a fair share' if is_shared else 'all seats'}, {payoff.level(fair)}"
    layout = Layout(payoff.key, payoff.name, payoff.name.capitalize(), payoff.metric.is_share, reference)
    return Question(runs, [PAYOFF], by, where, variables).answer(bins, estimator, layout)


def means(
    runs: Sequence[RunTables], column: Any, by: Any, bins: Any, where: Any, variables: Mapping[str, Any]
) -> Estimates:
    if not (names := names_in("mean", column)):
        raise InputError('mean needs a column, as in mean("score")')
    question = Question(runs, names, by, where, variables)
    first = question.selections[0]
    for name in (name for name in first.measured if first.labels(name)):
        raise InputError(f'{name} holds labels, which have no mean. To group by it, write by="{name}"')

    def estimator(own: Selection, name: str) -> Estimator:
        return Ratio.share if own.fields.is_flag(own.found[name]) else mean_of

    is_share = all(first.fields.is_flag(first.found[name]) for name in first.measured)
    unit = f"{'share with' if is_share else 'mean'} {', '.join(names)}"
    return question.answer(bins, estimator, Layout("mean", unit, unit[0].upper() + unit[1:], is_share))
