"""A judged check file as plain data, with a sentence for each figure."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from simulate.analysis.bounds import Verdict
from simulate.analysis.findings import Style, figures, listed, spell
from simulate.analysis.intervals import Estimate
from simulate.analysis.rules_of_thumb import beside
from simulate.analysis.same_games import UNTESTED
from simulate.framework.reporting.narration import counted
from simulate.gate.advice import Advice
from simulate.gate.cards import ImpactEstimator
from simulate.gate.causes import Cause
from simulate.gate.check_runs import CheckRun
from simulate.gate.checks import Check
from simulate.gate.figures import Figure
from simulate.gate.judging import Judgement
from simulate.gate.limit_texts import check_limit, figure_limit, style_of
from simulate.gate.untested import first_games_are_same
from simulate.playing.batch_runner import value_warning
from simulate.report.provenance import once_each, warnings_in

Row = dict[str, Any]

UNCHANGED = "Nothing that can affect play has changed, so the earlier verdict stands and no game was played."
EDITED_CARDS = "every edited card is tested"
LISTS = ("never_came_up", "no_longer_come_up", "not_played", "band_only", "untested", "figures")


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    found = set(verdicts)
    return "fail" if "fail" in found else "inconclusive" if "inconclusive" in found or not found else "pass"


def upgrade_text(run: CheckRun) -> str:
    assert run.baseline
    before, now = run.baseline.facts.get("simulate", {}).get("version"), run.facts["simulate"]["version"]
    return "the upgrade of simulate" + (f" from {before} to {now}" if before not in (None, now) else "")


def cause_text(run: CheckRun, cause: Cause) -> str:
    if cause.is_upgrade and cause.keys:
        return f"It is caused either by {upgrade_text(run)} or by {listed(cause.keys)}; --against tells them apart."
    if cause.is_upgrade:
        spared = ", and not by your edits" * bool(cause.edits)
        return f"It is caused by {upgrade_text(run)}{spared}. To accept that, run: {run.remedy}"
    if not cause.keys:
        return f"Undoing {'the edit' if cause.edits == 1 else 'any one edit'} was not shown to mend it."
    lead = f"Of the {counted(cause.edits, 'edit')}, it" if cause.edits > 1 else "It"
    return f"{lead} is caused by{' one or more of' * cause.is_joint}: {listed(cause.keys)}."


def telling(run: CheckRun, figure: Figure) -> Row:
    """No file holds the adapted bot, so a review shows what it does."""
    setup, estimator = run.setup.but(games=None, only=None, against=None, minutes=None), figure.estimator
    if isinstance(estimator, ImpactEstimator) and estimator.is_adapted:
        setup = setup.but(against=run.path if run.baseline else None)
        return {"replay": setup.typed("review"), "replay_shows": "To see what a strong player does with it:"}
    if isinstance(estimator, ImpactEstimator) and estimator.script:
        setup = setup.but(strategies=[estimator.script])
    return {"replay": setup.typed("replay", *estimator.telling_game(figure.group, figure.excess > 0))}


def figure_row(judgement: Judgement, advice: Advice, figure: Figure, found: Estimate) -> Row:
    run, estimator, style = judgement.run, figure.estimator, style_of(figure.estimator)
    title, change = estimator.title(figure.group), dict[Style, Style](number="change").get(style, "points")
    row: Row = {"group": figure.group, **found.named("value"), "games": figure.games, "verdict": figure.verdict}
    row |= {"is_edited": True} if figure.is_edited and figure.group in judgement.edited else {}
    if isinstance(estimator, ImpactEstimator):
        row |= {key: value for key in ("partner", "is_adapted", "script") if (value := getattr(estimator, key))}
    stored = figure.stored.found if figure.stored else None
    if before := (figure.before or stored if run.has_commit else stored or figure.before):
        row |= before.named("baseline", "baseline_") | {"baseline_shown": figures(before, style, found)[0]}
    row |= figure.shift.named("shift", "shift_") if figure.shift else {}
    row |= advice.on(figure) if figure in advice.causes else {}
    if figure.is_void:
        blank = dict.fromkeys(("value", "low", "high"), math.nan)
        return row | blank | {"shown": "not judged", "text": f"The {title} is not judged."}
    shift = f", a change of {spell(figure.shift, change)} on the same games" if figure.shift else ""
    thumb = beside(estimator.rule_of_thumb)
    row |= {"rule_of_thumb": estimator.rule_of_thumb} if thumb else {}
    row["shown"] = "{} ({})".format(*figures(found, style)) + thumb
    row["text"] = (
        f"The {title} is {spell(found, style)}{thumb}{shift}; the limit is {figure_limit(figure, run.earlier.name)}."
    )
    if figure.unused:
        row["text"] = (
            f"{figure.group} is {'a dead card' if figure.is_dead else 'untested'}: {figure.unused}. {row['text']}"
        )
    if cause := judgement.causes.get(figure):
        row |= {"caused_by": [*cause.keys, *["the upgrade"] * cause.is_upgrade], "blame": cause_text(run, cause)}
    return row | (telling(run, figure) if figure.verdict == "fail" else {})


def check_row(judgement: Judgement, advice: Advice, check: Check) -> Row:
    run, estimator = judgement.run, judgement.run.estimators[check.name]
    own = [figure for figure in run.figures if figure.check is check]
    shown = {figure: figure.stored.found if figure.has_passed and figure.stored else figure.found for figure in own}
    rows = [figure_row(judgement, advice, figure, found) for figure, found in shown.items() if found]
    gone, unplayed = [f for f in own if f.is_gone], [f for f in own if not (f.games or f.has_passed)]
    verdict = worst(f.verdict for f in own if f.found or f.has_passed or f in gone or f in unplayed)
    undecided = [figure for figure in own if figure in advice.causes]
    return {
        **{"name": check.name, "metric": check.metric, "by": check.by, "verdict": verdict},
        "is_skipped": verdict != "fail" and {advice.causes[figure] for figure in undecided} == {"check_failed"},
        "limit": check_limit(check, style_of(estimator), run.earlier.name),
        "is_exact": estimator.is_exact,
        "games": max((figure.games for figure in own), default=0),
        "never_came_up": [f.group for f in own if f.games and not (f.found or f.is_gone)],
        "no_longer_come_up": [figure.group for figure in gone],
        "not_played": list({figure.group: None for figure in unplayed}),
        "band_only": [f.group for f in own if f.found and f.is_new and f.has_band],
        "untested": [{"group": group, "cause": cause} for group, cause in estimator.untested.items()],
        "figures": rows,
        **(advice.on(unplayed[0]) if unplayed and unplayed[0] in advice.causes else {}),
    }


def check_rows(judgement: Judgement) -> Iterator[Row]:
    advice = Advice(judgement)
    yield from (check_row(judgement, advice, check) for check in judgement.run.checks)
    if judgement.untested:
        yield {
            **{"name": EDITED_CARDS, "metric": "use", "by": None, "verdict": "inconclusive", "is_skipped": False},
            **{"limit": "used in some game", "is_exact": True, "games": judgement.run.games},
            **{key: [] for key in LISTS},
            "untested": [{"group": group, "cause": cause} for group, cause in judgement.untested.items()],
            "advice": f"Add an impact check, or a bot that uses it. If you mean it, run: {judgement.run.remedy}",
        }


def notes_on(judgement: Judgement, verdict: Verdict) -> Iterator[str]:
    run = judgement.run
    yield from judgement.notes
    if verdict == "pass" and all(figure.has_passed for figure in run.figures) and not run.earlier.since.alters_play:
        yield UNCHANGED
    for check in (c for c in run.checks if (own := run.stored(c)) and own.edited is not None):
        yield f'"{check.name}" was left out of the last update, so it is held to its figures from before that.'
    actions = [item.name for item in run.edits.actions]
    is_measured = any((f.is_edited and f.group not in actions) or (f.shift and f.shift.value) for f in run.figures)
    if verdict != "fail" and run.earlier.since.alters_play and not is_measured and first_games_are_same(run):
        same = f"The first {run.looks[0]:,} games of this line-up went just as in {run.earlier.name}"
        yield f"{same}, so the change is untested by them. {UNTESTED}"
    if open_ended := {f.check.metric: None for f in run.figures if f.estimator.lacks_range and f.games}:
        yield f"No range is declared for {listed(open_ended)}: a value too rare to come up here is not allowed for."
    if any(figure.check.is_of_cards for figure in run.figures):
        yield from value_warning(run.plan)


def verdicts_of(judgement: Judgement) -> Row:
    """All that rests on games."""
    run, checks = judgement.run, list(check_rows(judgement))
    verdict, stand_ins = worst(check["verdict"] for check in checks), [*run.facts["stand_ins"], *run.runner.stand_ins]
    notes = list(notes_on(judgement, verdict))
    return {"verdict": verdict, "games": run.games, "checks": checks, "stand_ins": stand_ins, "warnings": notes}


def outcome_of(run: CheckRun, verdicts: Row) -> Row:
    facts, stand_ins = run.facts, once_each(verdicts["stand_ins"])
    notes = [*filter(None, [run.earlier.note]), *verdicts["warnings"]]
    # A book that is not in play is brought in for its trial.
    tried = [
        run.now.trials.context(card)[1] for card in run.edits.cards if any(f.group == card.name for f in run.figures)
    ]
    caveats = [each for each in run.plan.rules.caveats() if all(each in plan.rules.caveats() for plan in tried)]
    if run.is_upgraded:
        notes.append(f"The baseline is from before {upgrade_text(run)}. To write it with this version: {run.remedy}")
    return {
        **{"file": run.setup.source, "game": facts["game"], "players": facts["players"], "seed": facts["seed"]},
        **verdicts,
        "bots": run.plan.labels,
        "changed_from": run.earlier.name,
        "changed": run.earlier.since.as_rows(),
        "is_upgraded": run.is_upgraded,
        "stand_ins": stand_ins,
        "warnings": notes + warnings_in(facts | {"stand_ins": stand_ins, "caveats": caveats}),
    }
