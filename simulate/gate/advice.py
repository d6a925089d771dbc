"""Why a figure is undecided, and one command that would decide all those like it, with its cost."""

import math
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from simulate.errors import InputError
from simulate.gate.figures import Figure
from simulate.gate.judging import Judgement
from simulate.gate.updating import SHARPNESS
from simulate.learning.budget import MINUTE
from simulate.planning.commits import Commit
from simulate.planning.setups import Setup

HOPELESS = 1e12  # games
UNPLAYED = 4000  # games, that a figure is taken to need before it has had any
SPARE = 1.25


def rounded_up(number: float) -> float:
    """To two figures."""
    unit = 10 ** (math.floor(math.log10(number)) - 1)
    return float(f"{math.ceil(number / unit) * unit:.2g}")


def cost_text(minutes: float) -> str:
    amount, unit = (minutes / 60, "hours") if minutes >= 120 else (minutes, "minutes")
    return "under a minute" if minutes < 1 else f"about {max(round(amount), 2):,} {unit} on two cores"


class Advice:
    def __init__(self, judgement: Judgement) -> None:
        self.judgement, self.run = judgement, judgement.run
        waiting = [f for f in self.run.figures if f.verdict == "inconclusive" and (f.found or not f.games)]
        self.causes = {figure: self.cause_of(figure) for figure in waiting}

    def cause_of(self, figure: Figure) -> str:
        if figure.is_void or (figure.unused and figure.measured_verdict == "pass"):
            return "timeouts" if figure.is_void else "unused"
        if figure.found and figure.is_new and (figure.is_settled or figure.is_paired):
            return "not_in_baseline"
        if self.judgement.is_dropped(figure):
            return "check_failed"
        if figure.blames_baseline:
            return "baseline_too_rough"
        return "at_the_limit" if figure.games and figure.more_games > HOPELESS else "too_few_games"

    def having(self, cause: str) -> list[Figure]:
        return [figure for figure, own in self.causes.items() if own == cause]

    def more_games(self, figure: Figure) -> int:
        return int(rounded_up(max(figure.more_games, 100))) if figure.games else UNPLAYED

    def minutes_for(self, games: Sequence[tuple[Figure, float]]) -> float:
        """The figures of the table share their games."""
        needs = [(figure.check.is_of_cards, count * figure.estimator.arms(figure.group)) for figure, count in games]
        total = sum(n for is_card, n in needs if is_card) + max((n for is_card, n in needs if not is_card), default=0)
        return total * self.run.meter.per_game / MINUTE

    @cached_property
    def longer(self) -> dict[str, Any]:
        run, more = self.run, {figure: self.more_games(figure) for figure in self.having("too_few_games")}
        minutes = run.meter.spent / MINUTE + self.minutes_for(list(more.items()))
        games = max(figure.games + count for figure, count in more.items())
        options = {"games": games} if games > run.looks[-1] else {}
        budget = (
            rounded_up(max(SPARE * minutes, 2 * run.meter.most / MINUTE)) if math.isfinite(run.meter.most) else None
        )
        command = run.setup.but(**options, minutes=budget and f"{budget:g}").typed("check")
        return told(f"About {max(more.values()):,} more games are needed.", command, minutes)

    @cached_property
    def sharper(self) -> dict[str, Any]:
        run, figures = self.run, self.having("baseline_too_rough")
        lead = "The baseline is too rough to decide this drift."
        if run.earlier.since.code and "against" not in run.setup.given and is_in_git(Path(run.setup.source)):
            minutes = run.meter.spent / MINUTE + run.adapting_minutes
            how = f"{lead} Paired games need none. With the commit before your edit to code in place of HEAD,"
            return told(how, run.setup.but(against="HEAD").typed("check"), minutes)
        games = int(rounded_up(min(max(map(games_to_sharpen, figures)), HOPELESS)))
        names = list({figure.check.name: None for figure in figures})
        minutes = self.minutes_for([(figure, games) for figure in run.figures if figure.check.name in names])
        budget = f"{rounded_up(SPARE * minutes + 1):g}" if "minutes" in run.setup.in_file else None
        command = Setup(run.setup.source, {"update": True}).but(only=names, games=games, minutes=budget).typed("check")
        return told(f"{lead} On the rules before the change,", command, minutes)

    def on(self, figure: Figure) -> dict[str, Any]:
        cause, run = self.causes[figure], self.run
        if cause == "too_few_games":
            why = figure.shortfall.cause if figure.shortfall.factor > 1 else ""
            advice = f"{why} {self.longer['advice']}".lstrip()
            return {"cause": cause, "more_games": self.more_games(figure), **self.longer, "advice": advice}
        texts = {
            "timeouts": run.timeouts.notice() if figure.is_void else "",
            "unused": "Seat a bot that uses it, or mend the card. If you mean it, run: " + run.remedy,
            "not_in_baseline": f"The baseline has no figure for it. Write one with: {run.remedy}",
            "check_failed": "It was played no further once a failure was found.",
            "at_the_limit": "It lies so near the limit that no number of games is likely to decide it.",
        }
        return {"cause": cause, **({"advice": texts[cause]} if cause in texts else self.sharper)}


def told(lead: str, command: str, minutes: float) -> dict[str, Any]:
    verb = f"for {cost_text(minutes)}, run" if lead.endswith(",") else f"For {cost_text(minutes)}, run"
    return {"advice": f"{lead} {verb}: {command}", "command": command, "minutes": round(minutes, 2)}


def games_to_sharpen(figure: Figure) -> float:
    assert figure.stored
    assert figure.max_shift
    factor = (SHARPNESS * figure.stored.found.half_width / figure.max_shift) ** 2
    return max(4, factor) * figure.stored.games if math.isfinite(factor) else max(figure.games, 4 * figure.stored.games)


def is_in_git(file: Path) -> bool:
    try:
        return bool(Commit("HEAD", file))
    except InputError:
        return False
