"""Measuring a baseline. A stored figure that has not moved is left alone, so that a diff shows what has."""

from collections.abc import Iterator
from typing import Any

from simulate.analysis.findings import spell
from simulate.analysis.rules_of_thumb import beside
from simulate.errors import GameError
from simulate.gate.baselines import Stored, StoredCheck, baseline_text
from simulate.gate.check_runs import CheckRun
from simulate.gate.checks import Check
from simulate.gate.figures import Figure
from simulate.gate.limit_texts import style_of
from simulate.learning.budget import MINUTE

SHARPNESS = 4  # a figure is played until its half-width is this many times below max_shift
USUAL_PATIENCE, SHARPENING = 2.5, 0.3  # minutes, and the share of them for figures that only an unpaired edit needs
SHARPER = 0.8


def is_sharp(stored: Stored | None, shift: float | None) -> bool:
    return bool(stored and (not shift or SHARPNESS * stored.found.half_width <= shift))


class Update:
    def __init__(self, run: CheckRun, patience: float = USUAL_PATIENCE) -> None:
        """`patience` is the minutes for what a baseline can do without, such as verdicts on bands."""
        self.run, self.patience, self.measured = run, patience * MINUTE, dict[Figure, Stored]()
        self.plays_all, self.is_as_stored = "games" in run.setup.given, run.plays_as_baseline
        self.is_asked = self.plays_all or "minutes" in run.setup.given
        self.checks = [check for check in run.checks if not self.is_up_to_date(check)]
        self.figures = [figure for figure in run.figures if figure.check in self.checks]
        self.moved: list[dict[str, Any]] = []
        self.warnings: list[str] = []
        self.passed: set[Figure] = set()

    def is_up_to_date(self, check: Check) -> bool:
        stored = self.run.stored(check)
        own = [
            figure
            for figure in self.run.figures
            if figure.check is check and (figure.stored or check.is_of_cards or check.only)
        ]
        if not (stored and self.is_as_stored and stored.edited is None and not self.is_asked):
            return False
        return (stored.has_passed(check) or not check.has_band) and all(
            is_sharp(f.stored, check.max_shift) for f in own
        )

    def latest(self, figure: Figure) -> Stored | None:
        """With the wide interval, which a later fail may rest on."""
        is_old = figure not in self.measured or self.measured[figure].games < figure.games
        if figure.found and is_old and (found := figure.estimator.estimate(figure.group, figure.error, self.run.looks)):
            self.measured[figure] = Stored(found, figure.games)
        return self.measured.get(figure)

    def wants(self, figure: Figure) -> bool:
        latest, check, meter = self.latest(figure), figure.check, self.run.meter
        if figure.is_void or self.run.timeouts.are_most:
            return False
        if not latest or (check.max_shift and self.plays_all) or not is_sharp(latest, check.max_shift):
            return True
        if self.plays_all and check.max_shift_if_edited:
            return True
        return not figure.is_settled and (self.is_asked or meter.spent < self.patience)

    def measure(self) -> None:
        run, meter = self.run, self.run.meter
        run.play(self.figures, self.wants)

        def is_rough(figure: Figure) -> bool:
            shift = figure.check.max_shift_if_edited
            return bool(shift) and not is_sharp(self.latest(figure), shift) and meter.spent < SHARPENING * self.patience

        if run.timeouts.are_most:
            raise GameError(run.timeouts.notice())
        self.passed = {figure for figure in self.figures if figure.verdict == "pass"}
        run.play(self.figures, is_rough)
        run.refuse_empty_groups(self.figures)

    def kept(self, figure: Figure, new: Stored) -> Stored:
        old, style = figure.stored, style_of(figure.estimator)
        has_moved = bool(old and not old.found.low <= new.found.value <= old.found.high)
        is_edited = figure.is_edited and figure.group in (card.name for card in self.run.edits.cards)
        is_needed = self.is_asked or not is_sharp(old, figure.check.max_shift)
        is_sharper = bool(old and is_needed and new.found.half_width < SHARPER * old.found.half_width)
        if old and not (has_moved or is_edited or is_sharper):
            return old
        why = "new" if not old else "moved" if has_moved else "edited" if is_edited else "sharper"
        was = f"was {spell(old.found, style)}, and " if old else ""
        now = spell(new.found, style) + beside(figure.estimator.rule_of_thumb)
        text = f"The {figure.estimator.title(figure.group)} {was}is {now}."
        row = {"check": figure.check.name, "group": figure.group, "why": why, "text": text, **new.found.named("value")}
        self.moved.append(row | (old.found.named("baseline", "baseline_") if old else {}))
        return new

    def measured_check(self, check: Check) -> StoredCheck:
        own = [figure for figure in self.figures if figure.check is check]
        found = {figure: new for figure in own if (new := self.latest(figure))}
        if any(not figure.games for figure in own):
            raise GameError(f'the budget ran out before "{check.name}" was measured; give it more --minutes')
        if not all(is_sharp(new, check.max_shift) for new in found.values()):
            self.warnings.append(f'The games ran out, so the baseline of "{check.name}" is rough; -n would sharpen it.')
        if check.has_band and (outside := [figure.group for figure in found if figure.verdict == "fail"]):
            where = "" if outside == ["all"] else f" for {', '.join(outside)}"
            self.warnings.append(
                f'"{check.name}" fails its band{where}. If you mean that, change the band in the file.'
            )
        figures = {self.run.stored_as(figure.group): self.kept(figure, new) for figure, new in found.items()}
        has_passed = check.has_band and self.passed >= found.keys()
        return StoredCheck(check.metric, check.by, figures, (check.low, check.high) if has_passed else None)

    def stored_checks(self) -> Iterator[tuple[str, StoredCheck]]:
        """A check that `--only` leaves out has not accepted the changes, so it stays held to its stored figures."""
        run = self.run
        for check in run.every:
            stored = run.stored(check)
            if check in self.checks:
                yield check.name, self.measured_check(check)
            elif stored and (run.is_upgraded or run.earlier.since.alters_play):
                edited = sorted({*(stored.edited or ()), *run.edits.counted} & {*run.estimators[check.name].groups})
                yield check.name, stored._replace(passed=None, edited=edited)
            elif stored:
                new_ids = {old: new for new, old in run.earlier.since.old_ids.items()}
                yield (
                    check.name,
                    stored._replace(figures={new_ids.get(g, g): each for g, each in stored.figures.items()}),
                )

    def text(self) -> str:
        run = self.run
        self.measure()
        checks = dict(self.stored_checks())
        first_games = run.first_games or (
            run.baseline.facts.get("first_games") if self.is_as_stored and run.baseline else ""
        )
        return baseline_text(run.facts | ({"first_games": first_games} if first_games else {}), checks, run.path.parent)
