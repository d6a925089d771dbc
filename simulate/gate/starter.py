"""A check file to start from. Its bands are set round what the game does today, and it says where that is unfair."""

import math
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple, Self, Unpack

from simulate.analysis.findings import stands_out
from simulate.analysis.metrics import Metric, amounts_in, grouped, places_in
from simulate.analysis.payoff import Payoff, payoff_in
from simulate.analysis.ratios import Ratio
from simulate.analysis.verdict import shown
from simulate.engine.contest import TEAM
from simulate.engine.run.match import Plan
from simulate.errors import GameError, InputError
from simulate.files import require_writable, write_files
from simulate.framework.line_up import spelt_out
from simulate.framework.reporting.items import MONSTER
from simulate.gate.baselines import baseline_path
from simulate.gate.judging import CheckRun
from simulate.gate.verdicts import measured_baseline
from simulate.paths import PathLike, route
from simulate.planning.experiments import experiment_in
from simulate.planning.items import items_of
from simulate.planning.plans import configured, paths
from simulate.planning.setups import Options, Setup, setup_for, setup_in
from simulate.playing.batch_runner import BatchRunner
from simulate.playing.trials import Trials
from simulate.rules.kinds import as_toml, spelling
from simulate.rules.layers import flatten, parse_toml
from simulate.rules.writer import dotted
from simulate.store.chunks import Chunk

GAMES, GAMES_PER_ITEM = 24_000, 2_400
SEAT_ROOM, FAIR_ENOUGH, ITEM_ROOM, OUTCOME_ROOM, DRIFT_SHARE = 0.02, 0.01, 0.09, 0.02, 0.1
BOT_SHIFT = 0.03
ITEM_SHIFT = 0.12  # or the weakest of a kind could become the strongest, and stay inside its band
HEADER = "# A balance gate: run it with `simulate check`. After a change that you mean, run `simulate check --update`."


def new_check(game: PathLike, file: PathLike | None = None, **options: Unpack[Options]) -> Path:
    """Measure the game, write a check file that it passes and its baseline, and return the file's path."""
    setup = setup_for("check", game, options)
    plan = setup.plan()
    path = Path(file or f"{plan.rules.kernel.name}-balance.toml")
    if setup.file or path.suffix.lower() != ".toml":
        raise InputError(f"cannot write {path}: give a game, and a FILE.toml")
    if any(not entry.origin for entry in plan.contestants):
        raise InputError("a check file can name only bots that are built in or in a file")
    names = baseline_path(path).name, path.name
    require_writable(path.parent, names)
    with BatchRunner(setup) as runner:
        runner.learners.adapts = False  # as when the file is judged
        games = setup.games if "games" in setup.given else GAMES
        chunk = runner.play(runner.match(plan), range(games))
        if runner.timeouts[""].are_most:
            raise GameError(runner.timeouts[""].notice())
        scale, trials = Scale.of(chunk), Trials(runner, setup)
        checks = [*seat_checks(chunk, scale), *course_checks(chunk), *impact_checks(trials, plan, games, scale)]
        text = "\n".join([HEADER, *top_lines(setup, plan, path.parent), *checks, ""])
    # Both files are written only at the end, so that a stop leaves neither.
    path.parent.mkdir(parents=True, exist_ok=True)  # the paths in the text start from there
    given = {"jobs": setup.jobs, "progress": bool(setup.get("progress"))}
    unsaved = setup_in(experiment_in(parse_toml(text, path), path, "check"), "check", given)
    baseline = measured_baseline(CheckRun(unsaved, BatchRunner(unsaved), updating=True))
    write_files(path.parent, dict(zip(names, (baseline, text), strict=True)))
    return path


def top_lines(setup: Setup, plan: Plan, folder: Path) -> Iterator[str]:
    def from_file(path: PathLike) -> str:
        return route(Path(path).expanduser(), folder)

    bots = [spelt_out(entry, from_file) for entry in plan.contestants]
    yield f"game = {as_toml(from_file(setup.game) if setup.game.endswith('.py') else setup.game)}"
    yield f"variant = {as_toml(configured(plan).settings['variant'])}\nplayers = {plan.players}"
    yield "# With every parameter, so that a later version's defaults cannot move the figures."
    yield "strategies = [\n" + "".join(f"    {as_toml(bot)},\n" for bot in bots) + "]"
    if setup.get("rules"):
        yield f"rules = {as_toml(list(map(from_file, paths('rules', setup.get('rules')))))}"
    if setup.get("fixed_seats"):
        yield "fixed_seats = true"
    yield "max_games = 2_000_000"
    yield from (f"set.{dotted(key)} = {as_toml(value)}" for key, value in flatten(setup.get("set", {})))


def check_text(name: str, comment: str, **keys: Any) -> str:
    lines = [f"{key.rstrip('_')} = {as_toml(value)}" for key, value in {"name": name, **keys}.items()]
    return "\n".join(["", *([f"# {comment}"] if comment else []), "[[check]]", *lines])


class Scale(NamedTuple):
    """The rooms above are in win rate. For a score, a whole win counts as two standard deviations."""

    payoff: Payoff
    unit: float

    @classmethod
    def of(cls, chunk: Chunk) -> Self:
        return cls(
            payoff_in(chunk.contest), (2 * float(chunk.payoffs.std()) or 1.0) if chunk.contest.is_for_score else 1.0
        )

    def rounded(self, number: float, decimals: int = 2) -> float:
        return round(number, decimals - math.floor(math.log10(self.unit))) + 0

    def around(self, low: float, high: float, room: float, least: float = -1, decimals: int = 2) -> list[float]:
        low, high = self.rounded(low - room * self.unit, decimals), self.rounded(high + room * self.unit, decimals)
        return [max(low, least), min(high, 1)] if self.payoff.metric.is_share else [low, high]


def ratios_of(metric: Metric, chunk: Chunk) -> dict[Any, Ratio]:
    groups = metric.grouping(chunk)
    return {
        label: Ratio(*sums)
        for label, sums in zip(groups.labels, groups.sums(metric.values(chunk)), strict=True)
        if sums[0]
    }


def seat_checks(chunk: Chunk, scale: Scale) -> Iterator[str]:
    fair, metric, verb = float(chunk.payoffs.mean()), scale.payoff.metric.name, scale.payoff.verb
    if chunk.contest.is_cooperative:
        name = f"the team {verb} as {'much' if chunk.contest.is_for_score else 'often'} as it did"
        yield check_text(name, "", metric=metric, between=scale.around(fair, fair, SEAT_ROOM, 0))
    for by in [*chunk.contest.sides, *([] if chunk.contest.is_cooperative else places_in(chunk))]:
        yield from place_checks(chunk, by, scale)
    if len(chunk["seats"].labels("strategy") or ()) > 1 and not chunk.contest.is_cooperative:
        shift = scale.rounded(BOT_SHIFT * scale.unit)
        yield check_text(f"each bot {verb} as it did", "", metric=metric, by="strategy", max_shift=shift)


def place_checks(chunk: Chunk, by: str, scale: Scale) -> Iterator[str]:
    noun, payoff, metric = by.replace("_", " "), scale.payoff, grouped(scale.payoff.metric, by, chunk)
    rates = {place: metric.estimate(ratio, 0.999) for place, ratio in ratios_of(metric, chunk).items()}
    fair = fmean(rate.value for rate in rates.values()) if by == TEAM else float(chunk.payoffs.mean())
    unfair = {place: rate.value for place, rate in rates.items() if stands_out(rate, fair, FAIR_ENOUGH * scale.unit)}
    if len(unfair) < len(rates):
        others = {"except_": list(unfair)} if unfair else {}
        name = f"no other {noun} is favoured" if unfair else f"no {noun} is favoured"
        yield check_text(name, "", metric=metric.name, by=by, **others, between=scale.around(fair, fair, SEAT_ROOM, 0))
    for place, rate in unfair.items():
        name = f"{noun} {place} stays {'ahead' if rate > fair else 'behind'}, as it is today"
        today = f"this {noun} {payoff.verb} {shown(rate, payoff)}, and fair is {shown(fair, payoff)}"
        band = scale.around(rate, rate, min(SEAT_ROOM, max(abs(rate - fair) / scale.unit - 0.005, 0.01)), 0, 3)
        comment = f"The game is unfair here: {today}. This pins that fact."
        yield check_text(name, comment, metric=metric.name, by=by, only=[place], between=band)


def course_checks(chunk: Chunk) -> Iterator[str]:
    for outcome in ("timeout", "all_expired"):
        if outcome in (chunk["games"].labels("outcome") or ()):
            share = float(chunk["games"].labelled("outcome", outcome).mean())
            limit = min(round(share + OUTCOME_ROOM, 2), 0.99)
            yield check_text(f"games end in {outcome} no more often", "", metric=f"share({outcome})", at_most=limit)
    for metric in amounts_in(chunk):
        if (metric.table, metric.subject) in (("games", "turns"), ("seats", "score"), ("seats", "drinks")):
            (ratio,) = ratios_of(metric, chunk).values()
            shift = float(f"{max(DRIFT_SHARE * abs(ratio.value), 20 * ratio.mean().half_width, 0.01):.2g}")
            yield check_text(f"the {metric.title()} holds", "", metric=metric.name, max_shift=shift)


def impact_checks(trials: Trials, plan: Plan, games: int, scale: Scale) -> Iterator[str]:
    effects: dict[str, dict[str, float]] = {}
    for item in (item for item in items_of(plan) if not item.untested):
        trial = trials.trial(item)
        trial.play(range(min(games, GAMES_PER_ITEM)))
        effects.setdefault(item.kind, {})[item.name] = trial.effect().value
    kinds = sorted(effects, key=lambda kind: len(effects[kind]))
    held = [kind for kind in kinds if kind != MONSTER]
    for kind in kinds:
        weakest, strongest = (pick(effects[kind].items(), key=lambda pair: pair[1]) for pick in (min, max))
        comment = f"Today they range from {weakest[0]} ({weakest[1]:+.2f}) to {strongest[0]} ({strongest[1]:+.2f})."
        # The last check takes whatever is left, but for monsters, so that nothing new escapes.
        which = (
            {"only": [spelling(kind)]}
            if kind not in held[-1:]
            else {"except_": list(map(spelling, held[:-1]))}
            if held[1:]
            else {}
        )
        yield check_text(
            f"no {kind} is broken",
            comment,
            metric="impact",
            **which,
            between=scale.around(weakest[1], strongest[1], ITEM_ROOM),
            max_shift=scale.rounded(ITEM_SHIFT * scale.unit),
        )
