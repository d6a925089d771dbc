"""The ready-made sweep: flip each open point of the rules, and see which conclusions change."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from simulate.analysis.comparison import Comparison, Difference
from simulate.analysis.findings import SMALLEST_GAP, listed, spell
from simulate.analysis.rules_of_thumb import thumbs_of
from simulate.analysis.same_games import UNTESTED
from simulate.errors import InputError, unknown
from simulate.framework.reporting.items import Ruling
from simulate.paths import PathLike
from simulate.planning.setups import Setup
from simulate.playing.batch_runner import no_games
from simulate.report.differences import by_importance, in_words
from simulate.report.document import Chart, Grid, Section
from simulate.report.study import Study
from simulate.rules.differences import shown
from simulate.studies.compare import play_both, shared_metrics
from simulate.studies.study_run import StudyRun
from simulate.studies.tournament import scripted_bots

VERDICTS = ("changes the ranking", "moves win rates", "changes how the game goes", "changes nothing that matters")
TIMES_OUT, NOT_TESTED = "no verdict: most games time out", "untested: it changed no game"
IN_ORDER = (TIMES_OUT, *VERDICTS, NOT_TESTED)


class Flip(NamedTuple):
    ruling: Ruling
    differences: Sequence[Difference]
    is_tested: bool
    times_out: bool

    @property
    def name(self) -> str:
        return f"{self.ruling.key}={shown(self.ruling.value)}"

    @property
    def context(self) -> str:
        return ", ".join(f"{key}={shown(value)}" for key, value in self.ruling.context.items())

    @property
    def label(self) -> str:
        return self.name + (f" (with {self.context})" if self.context else "")

    @property
    def largest(self) -> Difference:
        """Among the shifts in win rates, or in outcomes if there are none."""
        kind = "share" if self.times_out else "win_rate"
        return max((row for row in self.differences if row.metric.kind == kind), key=lambda row: row.size)

    @property
    def overtakings(self) -> list[tuple[Difference, Difference]]:
        """Bots or seats that were clearly behind another, and are now clearly ahead of it."""
        rates = [row for row in self.differences if row.metric.kind == "win_rate"]
        return [
            (riser, faller)
            for riser in rates
            for faller in rates
            if riser.metric == faller.metric
            and (riser.matters or faller.matters)
            and riser.first.high < faller.first.low
            and riser.second.low > faller.second.high
            and min(faller.first.value - riser.first.value, riser.second.value - faller.second.value) >= SMALLEST_GAP
        ]

    @property
    def verdict(self) -> str:
        if self.times_out or not self.is_tested:
            return TIMES_OUT if self.times_out else NOT_TESTED
        moved = by_importance(self.differences)
        reasons = [self.overtakings, any(row.metric.kind == "win_rate" for row in moved), moved, True]
        return next(verdict for verdict, reason in zip(VERDICTS, reasons, strict=True) if reason)

    @property
    def finding(self) -> str:
        passes = [
            f"{a.metric.group_title(a.group)} overtakes {b.metric.group_title(b.group)}" for a, b in self.overtakings
        ]
        return f"{self.label} {self.verdict}: {'; '.join([*passes[:3], in_words(by_importance(self.differences)[0])])}."

    def as_row(self) -> dict[str, Any]:
        names = {"setting": self.ruling.key, "value": shown(self.ruling.value), "context": self.context}
        return {**names, "verdict": self.verdict, "largest": self.largest.title, **self.largest.change.named("shift")}


def sweep_rulings(setup: Setup, out: PathLike | None, resume: bool) -> Study:
    given, rules = setup, setup.rules()
    setup = setup if setup.get("strategies") else setup.but(strategies=scripted_bots(rules))
    plan, rulings = setup.plan(rules), chosen(setup, rules.rulings())
    sides = [
        [
            setup.with_settings(settings).plan()
            for settings in (ruling.context, {**ruling.context, ruling.key: ruling.value})
        ]
        for ruling in rulings
    ]
    with StudyRun("sweep", given, [plan], out, resume, compared=[each for pair in sides for each in pair]) as runner:
        runner.expect(2 * len(rulings) * runner.most)
        comparisons = [
            Comparison(shared_metrics(setup.but(only=()), *map(no_games, plans)), map(thumbs_of, plans))
            for plans in sides
        ]
        with runner.until_interrupted(comparisons[0].differences):
            for ruling, plans, comparison in zip(rulings, sides, comparisons, strict=True):
                runner.say(ruling.key)
                names = f"the default of {ruling.key}", f"{ruling.key}={shown(ruling.value)}"
                play_both(runner, plans, comparison, names)
        pairs = zip(rulings, comparisons, strict=True)
        flips = [
            Flip(ruling, found, each.is_tested, each.mostly_times_out)
            for ruling, each in pairs
            if (found := each.differences(len(rulings)))
        ]
        flips.sort(key=lambda flip: (IN_ORDER.index(flip.verdict), -flip.largest.size))
        shifts = [flip.largest.change for flip in flips if flip.verdict in VERDICTS]
        widest = max((max(shift.high, -shift.low) for shift in shifts), default=0.0)
        nothing = (
            f"No tested ruling changes a conclusion. None moves a win rate by more than {100 * widest:.1f} points."
        )
        rows = [{"ruling": flip.name, **row.as_row()} for flip in flips for row in flip.differences]
        tables = {"rulings": [flip.as_row() for flip in flips], "differences": rows}
        findings = findings_of(flips)
        if idle := [flip.name for flip in flips if flip.verdict == NOT_TESTED]:
            if not findings and any(flip.verdict == VERDICTS[3] for flip in flips):
                findings = [nothing]
            findings.append(f"These changed no game, so they are untested: {listed(idle, len(idle))}. {UNTESTED}")
        return runner.conclude(findings, nothing, list(sections(flips)), tables)


def chosen(setup: Setup, rulings: list[Ruling]) -> list[Ruling]:
    wanted = setup.names("only")
    names = {name: ruling.key for ruling in rulings for name in (ruling.key, ruling.key.rpartition(".")[2])}
    with setup.placing("only"):
        for name in (name for name in wanted if name not in names):
            raise InputError(unknown("open point", name, names))
    if not rulings:
        raise InputError("this game lists no open points")
    return [ruling for ruling in rulings if not wanted or ruling.key in map(names.get, wanted)]


def findings_of(flips: Sequence[Flip]) -> list[str]:
    """The rulings that move no win rate share one line, so as not to bury those that do."""
    minor = [flip for flip in flips if flip.verdict == VERDICTS[2]]
    gathered = f"Without clearly moving a win rate, these change how the game goes: {listed(f.name for f in minor)}."
    found = [flip.finding for flip in flips if flip.verdict in VERDICTS[:2]]
    return found + ([gathered] if len(minor) > 1 else [flip.finding for flip in minor])


def sections(flips: Sequence[Flip]) -> Iterator[Section]:
    shifts = {"shift": {flip.name: flip.largest.change for flip in flips if flip.verdict in VERDICTS}}
    title, unit = "The largest shift in any win rate, for each ruling", "points"
    note = "The largest of several is some way from 0 even by luck; the verdicts allow for that."
    chart = Chart("dots", title, unit, shifts, "points", reference=(0.0, "no change"), note=note, has_table=False)
    rows = [
        (f.label, f.verdict, *((f.largest.title, spell(f.largest.change, "points")) if f.is_tested else ("", "")))
        for f in flips
    ]
    grid = Grid(("Ruling", "Verdict", "Largest shift", "By"), rows, 3)
    yield Section("Rulings", [chart, grid] if shifts["shift"] else [grid])
    if minor := [(f.label, in_words(by_importance(f.differences)[0])) for f in flips if f.verdict == VERDICTS[2]]:
        yield Section("How the game goes", [Grid(("Ruling", "What moves most"), minor, None)])
