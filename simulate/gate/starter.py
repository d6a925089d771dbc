"""A check file to start from. Its bands are set round what the game does today, and it says where that is unfair."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Self, Unpack

from simulate.analysis.findings import SMALLEST_GAP, stands_out
from simulate.analysis.metrics import Metric, amounts_in, grouped, places_in
from simulate.analysis.payoff import Payoff, payoff_in
from simulate.analysis.ratios import Ratio
from simulate.analysis.standard import PROBLEM
from simulate.analysis.verdict import shown
from simulate.engine.contest import TEAM
from simulate.errors import GameError, InputError
from simulate.files import require_writable, write_files
from simulate.framework.line_up import spelt_out
from simulate.framework.reporting.items import ACTION, MONSTER, Item
from simulate.framework.trained.bot_file import SUFFIX
from simulate.gate.baselines import baseline_path
from simulate.gate.check_runs import CheckRun
from simulate.gate.columns import USUAL_GAMES
from simulate.gate.estimators import declared_range
from simulate.gate.pinning import pinned_bots
from simulate.gate.sides import Side
from simulate.gate.updating import Update
from simulate.learning.budget import ADAPTING_MINUTES, MINUTE, minutes_in
from simulate.paths import PathLike, route
from simulate.planning.experiments import experiment_in
from simulate.planning.plans import configured, paths
from simulate.planning.setups import Options, Setup, setup_for, setup_in
from simulate.playing.batch_runner import BatchRunner
from simulate.playing.work import Meter
from simulate.report.progress import notify
from simulate.rules.kinds import as_toml, spelling
from simulate.rules.layers import flatten, parse_toml
from simulate.rules.writer import dotted
from simulate.store.chunks import Chunk

USUAL_MINUTES, TRAINING, SURVEY, CHECK_MINUTES = 4.0, 0.55, 0.3, 4  # the two between are shares of the first
GAMES, FEWEST_GAMES, MOST_PER_ITEM, AT_EACH_END = 24_000, 100, 20_000, 3
SEAT_ROOM, FAIR_ENOUGH, OUTCOME_ROOM, DRIFT_SHARE, BOT_SHIFT = 0.02, 0.01, 0.02, 0.1, 0.03
CARD_SHIFT = PROBLEM * SMALLEST_GAP  # also the least room round a kind of card
KIND_ROOM = 1 / 3  # of the gap between its weakest and its strongest
LONGEST_MEAN = 0.1 * MINUTE  # a mean that would cost more gives way to the median
HEADER = "# A balance gate: run it with `simulate check`. After a change that you mean, run `simulate check --update`."


def new_check(
    game: PathLike, file: PathLike | None = None, *, minutes: float | None = None, **options: Unpack[Options]
) -> Path:
    """Measure the game, write a check file that it passes with its baseline and its bot, and return the file's path."""
    setup = setup_for("check", game, options)
    plan, minutes = setup.plan(), minutes_in("minutes", USUAL_MINUTES if minutes is None else minutes)
    path = Path(file or f"{plan.rules.kernel.name}-balance.toml")
    if setup.file or path.suffix.lower() != ".toml":
        raise InputError(f"cannot write {path}: give a game, and a FILE.toml")
    if any(not entry.origin for entry in plan.contestants):
        raise InputError("a check file can name only bots that are built in or in a file")
    require_writable(path.parent, [baseline_path(path).name, path.name])
    # The files are written only at the end, so that a stop leaves none.
    with TemporaryDirectory() as scratch:
        pinned = Path(scratch, path.with_suffix(SUFFIX).name)
        with BatchRunner(setup) as runner:
            runner.learners.adapts = False  # as when the file is judged
            bots = pinned_bots(runner, plan, pinned, path.parent, TRAINING * minutes)
            side = Side(runner, setup.but(strategies=bots))
            checks = list(checks_for(side, Meter(runner, side.plan, SURVEY * minutes)))
        text = "\n".join([HEADER, *top_lines(setup, side, pinned, path.parent), *checks, ""])
        path.parent.mkdir(parents=True, exist_ok=True)  # the paths in the text start from there
        given = {"jobs": setup.jobs, "progress": bool(setup.get("progress"))}
        unsaved = setup_in(experiment_in(parse_toml(text, path), path, "check"), "check", given)
        seated = [replace(bot, label=own) for bot, own in zip(bots, unsaved.in_file["strategies"], strict=True)]
        unsaved = replace(unsaved, in_file={**unsaved.in_file, "strategies": seated})
        patience = min(minutes / USUAL_MINUTES, setup.given.get("games", GAMES) / GAMES, 1)
        update = Update(CheckRun(unsaved, BatchRunner(unsaved), updating=True), patience)
        files = {baseline_path(path).name: update.text(), path.name: text}
        write_files(path.parent, ({pinned.name: pinned.read_bytes()} if pinned.exists() else {}) | files)
    for warning in update.warnings:
        notify(f"Warning: {warning}")
    return path


def checks_for(side: Side, meter: Meter) -> Iterator[str]:
    setup, runner = side.setup, side.runner
    affordable = max(int(meter.left / 4 / meter.per_game), FEWEST_GAMES)
    chunk = side.chunk(range(setup.games if "games" in setup.given else min(GAMES, affordable)))
    if runner.timeouts[""].are_most:
        raise GameError(runner.timeouts[""].notice())
    scale = Scale.of(chunk)
    yield from (*seat_checks(chunk, scale), *course_checks(chunk, meter), *impact_checks(side, meter, scale))


def top_lines(setup: Setup, side: Side, pinned: Path, folder: Path) -> Iterator[str]:
    def from_file(path: PathLike) -> str:
        return pinned.name if Path(path) == pinned else route(Path(path).expanduser(), folder)

    plan = side.plan
    bots = [spelt_out(entry, from_file, is_brief=bool(entry.trained)) for entry in plan.contestants]
    yield f"game = {as_toml(from_file(setup.game) if setup.game.endswith('.py') else setup.game)}"
    yield f"variant = {as_toml(configured(plan).settings['variant'])}\nplayers = {plan.players}"
    pinning = "A copy of the self-taught bot" if pinned.exists() else "With every parameter"
    yield f"# {pinning}, so that a later version's cannot move the figures."
    yield "strategies = [\n" + "".join(f"    {as_toml(bot)},\n" for bot in bots) + "]"
    if any(entry.trained for entry in plan.contestants):
        yield "# The minutes for which it trains on an edit, before it judges the edited cards again."
        yield f"adapt = {ADAPTING_MINUTES}"
    if setup.get("rules"):
        yield f"rules = {as_toml(list(map(from_file, paths('rules', setup.get('rules')))))}"
    if setup.get("fixed_seats"):
        yield "fixed_seats = true"
    yield f"minutes = {CHECK_MINUTES}\nmax_games = 2_000_000"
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


def course_checks(chunk: Chunk, meter: Meter) -> Iterator[str]:
    for outcome in ("timeout", "all_expired"):
        if outcome in (chunk["games"].labels("outcome") or ()):
            share = float(chunk["games"].labelled("outcome", outcome).mean())
            limit = min(round(share + OUTCOME_ROOM, 2), 0.99)
            yield check_text(f"games end in {outcome} no more often", "", metric=f"share({outcome})", at_most=limit)
    for metric in amounts_in(chunk):
        if (metric.table, metric.subject) in (("games", "turns"), ("seats", "score"), ("seats", "drinks")):
            (ratio,) = ratios_of(metric, chunk).values()
            shift = float(f"{max(DRIFT_SHARE * abs(ratio.value), 20 * ratio.mean().half_width, 0.01):.2g}")
            if not declared_range(metric, meter.plan) and 2 * USUAL_GAMES * meter.per_game > LONGEST_MEAN:
                metric, shift = replace(metric, kind="quantile"), max(shift, 2)  # a whole number moves by steps
            yield check_text(f"the {metric.title()} holds", "", metric=metric.name, max_shift=shift)


def worths_of(side: Side, items: Sequence[Item], meter: Meter, share: float, first: int) -> dict[str, float]:
    """On the games from `first` on."""
    trials = {item.name: side.trials.trial(item) for item in items}
    arms = len({t.shared_as(plan) or (name, n) for name, t in trials.items() for n, plan in enumerate(t.plans)})
    games = min(max(int(share * meter.left / meter.per_game / max(arms, 1)), FEWEST_GAMES), MOST_PER_ITEM)
    for name, trial in trials.items():
        side.runner.say(name)
        trial.play(range(first, first + min(games, side.setup.given.get("games", games))))
    return {name: trial.effect().value for name, trial in trials.items()}


def ends_by_kind(side: Side, meter: Meter) -> dict[str, dict[str, float]]:
    """The worths of each kind's weakest and strongest, measured again since luck has helped to pick them."""
    items = [item for item in side.items.values() if not item.untested]
    rough = worths_of(side, items, meter, 0.5, 0)
    ranked = sorted(items, key=lambda item: rough[item.name])
    kinds = sorted({i.kind: [each for each in ranked if each.kind == i.kind] for i in items}.values(), key=len)
    ends = [[item for item in own if item in (*own[:AT_EACH_END], *own[-AT_EACH_END:])] for own in kinds]
    sharp = worths_of(side, [item for own in ends for item in own], meter, 1, MOST_PER_ITEM)
    return {own[0].kind: {item.name: sharp[item.name] for item in own} for own in ends}


def impact_checks(side: Side, meter: Meter, scale: Scale) -> Iterator[str]:
    effects = ends_by_kind(side, meter)
    held = [kind for kind in effects if kind != MONSTER]
    for kind in effects:
        weakest, strongest = (pick(effects[kind].items(), key=lambda pair: pair[1]) for pick in (min, max))
        comment = f"Today they range from {weakest[0]} ({weakest[1]:+.2f}) to {strongest[0]} ({strongest[1]:+.2f})."
        room = max(CARD_SHIFT, KIND_ROOM * (strongest[1] - weakest[1]) / scale.unit)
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
            between=scale.around(weakest[1], strongest[1], room),
            max_shift_if_edited=scale.rounded(
                scale.unit * (max(room, 2 * CARD_SHIFT) if kind == ACTION else CARD_SHIFT)
            ),
            **({} if kind in (ACTION, MONSTER) else {"in_pairs": True}),
        )
