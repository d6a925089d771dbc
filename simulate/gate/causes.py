"""Which of several edits caused a failure: the figure is played again with some of them undone, by halves."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from simulate.engine.run.runner import chunks_of
from simulate.gate.check_runs import CheckRun
from simulate.gate.earlier import with_data
from simulate.gate.edits import Edit, undone
from simulate.gate.figures import Figure
from simulate.gate.sides import Side
from simulate.playing.batch_runner import BATCH

MOST_FIGURES = 4
ERROR = 0.05
PART, LONGER = 1 / 3, 2  # of the figure's excess, that a cause accounts for; and times its games that are played


class Cause(NamedTuple):
    keys: Sequence[str]  # of the changes
    edits: int  # in all
    is_upgrade: bool = False  # with keys: it could not be told from them
    is_joint: bool = False  # they could not be told apart


def side_without(run: CheckRun, figure: Figure, edits: Sequence[Edit]) -> Side | None:
    """An edit with no rows stands for all the changes to code and bots."""
    facts = undone(
        run.facts, run.earlier.facts, [row for edit in edits for row in edit.rows], run.earlier.since.old_ids
    )
    source = figure.estimator.side if all(edit.rows for edit in edits) else run.earlier.side
    return with_data(source, facts, run.earlier.name, {}) if source else None


def is_cause(run: CheckRun, figure: Figure, edits: Sequence[Edit]) -> bool | None:
    """None if they cannot be undone apart from the others."""
    side, estimator, group = side_without(run, figure, edits), figure.estimator.afresh(), figure.group
    if side is None:
        return None
    if not estimator.pair_with(side, group):  # they added the card
        return True
    sign, least, low, value = 1 if figure.excess > 0 else -1, PART * abs(figure.excess), 0.0, 0.0
    looks = run.card_looks if figure.check.is_of_cards else run.looks
    for start, stop in pairwise([0, *(each for each in looks if each <= LONGER * figure.games)]):
        if start and not run.meter.affords((stop - start) * estimator.arms(group), run.meter.most):
            break
        for games in chunks_of([range(start, stop)], BATCH):
            estimator.add(games, [group])
        if shift := estimator.shift(group, ERROR, run.looks):
            low, value, high = sorted(sign * bound for bound in shift)
            if high < least or (low > 0 and value >= 2 * least):
                break
    return low > 0 and value >= least


def own_edits(figure: Figure, edits: Sequence[Edit]) -> list[Edit]:
    return [edit for edit in edits if any(card.name == figure.group for card in edit.cards)]


def among(run: CheckRun, figure: Figure, edits: Sequence[Edit]) -> list[Edit]:
    """The card's own edit is tried apart from the rest."""
    own = own_edits(figure, edits)
    first = own if 0 < len(own) < len(edits) else list(edits[: len(edits) // 2])
    found: list[Edit] = []
    halves = [half for half in (first, [edit for edit in edits if edit not in first]) if half]
    verdicts = [is_cause(run, figure, half) for half in halves]
    for half, verdict in zip(halves, verdicts, strict=True):
        if verdict is not False and (verdict or not any(verdicts)):
            found += (among(run, figure, half) or half) if half[1:] else half
    return found


def cause_of(run: CheckRun, figure: Figure, edits: Sequence[Edit]) -> Cause | None:
    stored, has_shifted = run.stored(figure.check), figure.has_shifted
    if stored and stored.edited is not None and not has_shifted:
        return None  # its figures are older than the rules that the edits are counted from
    may_be_upgrade = run.is_upgraded and not (has_shifted or figure.is_dead)
    was_inside = (stored and stored.has_passed(figure.check)) or (
        figure.found and figure.band.judge(figure.found) != "fail"
    )
    if figure.is_dead:
        found = own_edits(figure, edits) or [edit for edit in edits if not edit.rows]
    elif len(edits) == 1 and (has_shifted or (was_inside and not (may_be_upgrade or run.has_commit))):
        found = list(edits)
    else:
        found = among(run, figure, edits)
    is_code = any(not edit.rows for edit in found)
    is_unexplained = not found or (is_code and not run.earlier.side)
    was_as_stored = figure.stored and figure.band.passes_from <= figure.stored.found.value <= figure.band.passes_to
    is_upgrade = may_be_upgrade and is_unexplained and bool(was_as_stored)
    keys = [change.key for edit in found for change in edit.changes]
    return Cause(keys, len(edits), is_upgrade, is_code and len(keys) > 1) if edits or is_upgrade else None


def causes_in(run: CheckRun) -> dict[Figure, Cause]:
    others = run.earlier.since.others
    edits = [*run.edits.each, *([Edit(others, [], [])] if others else [])]
    run.runner.say("looking for the cause")
    found = {figure: cause_of(run, figure, edits) for figure in run.failed[:MOST_FIGURES]}
    return {figure: cause for figure, cause in found.items() if cause}
