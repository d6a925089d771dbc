"""A judged check file as plain data, with a sentence for each figure that did not pass."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from simulate.analysis.bounds import Verdict
from simulate.analysis.findings import Style, figures, listed, spell
from simulate.analysis.intervals import Estimate
from simulate.analysis.same_games import UNTESTED
from simulate.gate.baselines import shared
from simulate.gate.checks import Check
from simulate.gate.judging import CheckRun, Figure
from simulate.planning.changes import changes_between
from simulate.planning.plans import describe
from simulate.playing.batch_runner import value_warning
from simulate.report.provenance import warnings_in

RULE_OPTIONS = ("set", "rules", "variant", "players", "strategies", "fixed_seats")


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    found = set(verdicts)
    return "fail" if "fail" in found else "inconclusive" if "inconclusive" in found or not found else "pass"


def style_of(figure: Figure) -> Style:
    return "number" if figure.estimator.scale is None else "share" if figure.estimator.scale[0] == 0 else "points"


def amount(number: float, style: Style) -> str:
    return (
        f"{number:g}"
        if style == "number"
        else f"{100 * number:g}%"
        if style == "share"
        else f"{100 * number:+g} points"
    )


def band(check: Check, style: Style) -> str:
    low, high = amount(check.low, style), amount(check.high, style)
    if math.isinf(check.low) or math.isinf(check.high):
        return "" if check.low == -check.high else f"at most {high}" if math.isinf(check.low) else f"at least {low}"
    return f"{low} to {high}"


def limit_text(figure: Figure) -> str:
    check, style = figure.check, style_of(figure)
    parts = [band(check, style)]
    if check.max_shift:
        shift = f"{check.max_shift:g}" if style == "number" else f"{100 * check.max_shift:g} points"
        parts.append(
            f"within {shift} of the baseline" + (f"'s {spell(figure.baseline, style)}" if figure.baseline else "")
        )
    return ", and ".join(filter(None, parts))


def reason(figure: Figure, remedy: str) -> dict[str, Any]:
    """Why it is undecided."""
    if figure.is_settled and figure.lacks_baseline:
        return {"cause": "not_in_baseline", "advice": f"The baseline has no figure for it. Write one with: {remedy}"}
    if figure.blames_baseline:
        sharper = f"{remedy} -n {max(4 * figure.games, 10 * figure.baseline_games)}"
        advice = f"The baseline is too rough to decide this drift. On the rules before the change, run: {sharper}"
        return {"cause": "baseline_too_rough", "advice": advice}
    if (more := figure.more_games) > 1e12:
        return {
            "cause": "at_the_limit",
            "advice": "It lies so near the limit that no number of games is likely to decide it.",
        }
    more, why = float(f"{max(more, 100):.2g}"), figure.shortfall.cause if figure.shortfall.factor > 1 else ""
    return {
        "cause": "too_few_games",
        "more_games": int(more),
        "advice": f"{why} About {more:,.0f} more games are needed: raise max_games.".lstrip(),
    }


def figure_row(check_run: CheckRun, figure: Figure, found: Estimate) -> dict[str, Any]:
    setup, style = check_run.setup, style_of(figure)
    row: dict[str, Any] = {
        "group": figure.group,
        **found.named("value"),
        "games": figure.games,
        "verdict": figure.verdict,
    }
    row |= figure.baseline.named("baseline", "baseline_") if figure.baseline else {}
    if figure.is_void:
        text = f"The {figure.estimator.title(figure.group)} is not judged."
        row |= dict.fromkeys(("value", "low", "high"), math.nan)
        return row | {"shown": "not judged", "text": text, "cause": "timeouts", "advice": check_run.timeouts.notice()}
    row["shown"] = "{} ({})".format(*figures(found, style))
    row["text"] = (
        f"The {figure.estimator.title(figure.group)} is {spell(found, style)}; the limit is {limit_text(figure)}."
    )
    if figure.verdict == "fail":
        telling = figure.estimator.telling_game(figure.group, found.low > figure.limits.fails_above)
        row["replay"] = setup.but(games=None, only=None).typed("replay", *telling)
    elif figure.verdict == "inconclusive" and any(
        f.verdict == "fail" for f in check_run.figures if f.check is figure.check
    ):
        row |= {"cause": "check_failed", "advice": "It was played no further once its check had failed."}
    elif figure.verdict == "inconclusive":
        row |= reason(figure, replace(setup, given={"update": True}).typed("check"))
    return row


def check_rows(check_run: CheckRun) -> Iterator[dict[str, Any]]:
    for check in check_run.checks:
        own = [figure for figure in check_run.figures if figure.check is check]
        rows = [figure_row(check_run, figure, figure.found) for figure in own if figure.found]
        gone = [figure.group for figure in own if figure.baseline and not figure.found]
        new = [figure for figure in own if check.max_shift and figure.found and not figure.baseline]
        verdict, estimator = worst(row["verdict"] for row in rows), check_run.estimators[check.name]
        yield {
            **{"name": check.name, "metric": check.metric, "by": check.by},
            "verdict": worst([verdict, "inconclusive"]) if gone else verdict,
            "limit": limit_text(Figure(check, estimator, "")),
            "is_exact": estimator.is_exact,
            "games": max((figure.games for figure in own), default=0),
            "never_came_up": [figure.group for figure in own if not (figure.found or figure.baseline)],
            "no_longer_come_up": gone,
            "band_only": [figure.group for figure in new if not figure.lacks_baseline],
            "untested": [{"group": group, "cause": cause} for group, cause in estimator.untested.items()],
            "figures": rows,
        }


def outcome_of(check_run: CheckRun) -> dict[str, Any]:
    setup, facts, checks = check_run.setup, describe(check_run.plan, ""), list(check_rows(check_run))
    if check_run.baseline:
        before = check_run.baseline.facts
    else:
        before = describe(setup.but(**dict.fromkeys(RULE_OPTIONS)).plan(), "")
    blind = [] if all(figure.estimator.needs_games for figure in check_run.figures) else value_warning(check_run.plan)
    stand_ins = list({**dict.fromkeys(facts["stand_ins"]), **check_run.runner.stand_ins})
    sides = (shared(side, check_run.path.parent) for side in (before, facts))
    changed = [change._asdict() for change in changes_between(*sides) if change.key != "seed"]
    verdict = worst(check["verdict"] for check in checks)
    is_untested = bool(changed) and verdict != "fail" and before.get("first_games") == check_run.first_games
    same = f"The first {check_run.looks[0]:,} games of this line-up went just as in the baseline"
    notes = [f"{same}, so the change is untested by them. {UNTESTED}"] if is_untested else []
    if open_ended := {f.check.metric: None for f in check_run.figures if f.estimator.lacks_range}:
        notes.append(
            f"No range is declared for {listed(open_ended)}: a value too rare to come up here is not allowed for."
        )
    return {
        **{"file": setup.source, "game": facts["game"], "players": facts["players"], "seed": facts["seed"]},
        "verdict": verdict,
        "games": check_run.games,
        "bots": check_run.plan.labels,
        "checks": checks,
        "changed_from": "the baseline" if check_run.baseline else "the check file",
        "changed": changed,
        "stand_ins": stand_ins,
        "warnings": notes
        + blind
        + warnings_in(facts | {"stand_ins": stand_ins, "caveats": check_run.plan.rules.caveats()}),
    }
