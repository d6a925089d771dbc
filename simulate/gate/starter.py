"""A check file to start from. Its bands are set round what the game does today, and it says where that is unfair."""

import math
from collections.abc import Iterator, Mapping, Sequence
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
from simulate.framework.reporting.items import ACTION, MONSTER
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

USUAL_MINUTES, CHECK_MINUTES = 4.0, 4
TRAINING, TABLE, CARDS, FINISHING = 0.55, 0.08, 0.6, 0.25  # shares of the minutes; all but the first, of what it leaves
GAMES, FEWEST_GAMES, MOST_PER_ITEM = 24_000, 100, 20_000
SEAT_ROOM, FAIR_ENOUGH, OUTCOME_ROOM, DRIFT_SHARE, BOT_SHIFT = 0.02, 0.01, 0.02, 0.1, 0.03
CARD_SHIFT = PROBLEM * SMALLEST_GAP
LEAST_ROOM, KIND_ROOM = 0.05, 1 / 3  # round a kind; the second is a share of the gap between its weakest and strongest
LONGEST_MEAN = 0.1 * MINUTE  # a mean that would cost more gives way to the median
HEADER = "# A balance gate: run it with `simulate check`. After a change that you mean, run `simulate check --update`."


def new_check(
    game: PathLike, file: PathLike | None = None, *, minutes: float | None = None, **options: Unpack[Options]
) -> Path:
    """Write a starter check file that the game passes, with its baseline and its bot, and return the file's path.

    This is `simulate check --init`. `file` must end in .toml, and is GAME-balance.toml unless you name it. `minutes` is
    about how long to spend on measuring the game.
    """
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
            bots, trained_for = pinned_bots(runner, plan, pinned, path.parent, TRAINING * minutes)
            side, minutes = Side(runner, setup.but(strategies=bots)), minutes - trained_for
            chunk = first_games(side, meter := Meter(runner, side.plan, TABLE * minutes))
            scale, top = Scale.of(chunk), [HEADER, *top_lines(setup, side, pinned, path.parent)]
            lines, kinds = [*top, *seat_checks(chunk, scale), *course_checks(chunk, meter)], kinds_in(side)
            path.parent.mkdir(parents=True, exist_ok=True)  # the paths in the text start from there
            draft = unsaved([*lines, *impact_checks(kinds, {}, scale)], path, side, CARDS * minutes)
            cards, most = [f for f in draft.figures if f.check.is_of_cards], setup.given.get("games", MOST_PER_ITEM)
            draft.play(cards, lambda figure: figure.games < most)
            for figure in (figure for figure in cards if not figure.games):
                draft.advance(draft.card_looks[0], [figure])
            lines += impact_checks(kinds, {f.group: f.found.value for f in cards if f.found}, scale)
            run = unsaved(lines, path, side, None)
            for figure, measured in zip((f for f in run.figures if f.check.is_of_cards), cards, strict=True):
                figure.estimator = measured.estimator
                figure.look(measured.games, run.looks)
            update = Update(run, FINISHING * minutes * min(setup.given.get("games", GAMES) / GAMES, 1))
            files = {baseline_path(path).name: update.text(), path.name: "\n".join([*lines, ""])}
        write_files(path.parent, ({pinned.name: pinned.read_bytes()} if pinned.exists() else {}) | files)
    for warning in update.warnings:
        notify(f"Warning: {warning}")
    return path


def unsaved(lines: Sequence[str], path: Path, side: Side, minutes: float | None) -> CheckRun:
    """Of a check file that has not been written, and nor has its bot."""
    setup = setup_in(experiment_in(parse_toml("\n".join(lines), path), path, "check"), "check", {})
    bots = [
        replace(bot, label=own) for bot, own in zip(side.plan.contestants, setup.in_file["strategies"], strict=True)
    ]
    setup = replace(setup, in_file={**setup.in_file, "strategies": bots, "minutes": minutes})
    return CheckRun(setup, side.runner, updating=True)


def first_games(side: Side, meter: Meter) -> Chunk:
    affordable = min(max(int(meter.left / meter.per_game), FEWEST_GAMES), GAMES)
    chunk = side.chunk(range(side.setup.games if "games" in side.setup.given else affordable))
    if side.runner.timeouts[""].are_most:
        raise GameError(side.runner.timeouts[""].notice())
    return chunk


def top_lines(setup: Setup, side: Side, pinned: Path, folder: Path) -> Iterator[str]:
    def from_file(path: PathLike) -> str:
        return pinned.name if Path(path) == pinned else route(Path(path).expanduser(), folder)

    plan = side.plan
    bots = [
        spelt_out(entry, from_file, is_brief=bool(entry.trained)).removesuffix(":member=0")
        for entry in plan.contestants
    ]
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
            yield check_text(
                f"the {metric.title()} holds", "", metric=metric.name.replace("p50", "median"), max_shift=shift
            )


def kinds_in(side: Side) -> dict[str, list[str]]:
    """With their items, the smallest kind first."""
    items = [item for item in side.items.values() if not item.untested]
    kinds = {item.kind: [each.name for each in items if each.kind == item.kind] for item in items}
    return dict(sorted(kinds.items(), key=lambda pair: len(pair[1])))


def impact_checks(kinds: Mapping[str, Sequence[str]], worths: Mapping[str, float], scale: Scale) -> Iterator[str]:
    """With no band until the `worths` are known."""
    held = [kind for kind in kinds if kind != MONSTER]
    for kind, names in kinds.items():
        # The last check takes whatever is left, but for monsters, so that nothing new escapes.
        rest = {"except_": list(map(spelling, held[:-1]))} if held[1:] else {}
        keys: dict[str, Any] = rest if kind in held[-1:] else {"only": [spelling(kind)]}
        comment, room = "", LEAST_ROOM
        if worths:
            (low, weakest), (high, strongest) = (pick((worths[name], name) for name in names) for pick in (min, max))
            ends = (f"{name} ({round(worths[name], 2) + 0:+.2f})" for name in (weakest, strongest))
            comment = f"Today they range from {' to '.join(ends)}." if names[1:] else f"Today it is {next(ends)}."
            room = max(room, KIND_ROOM * (high - low) / scale.unit)
            keys["between"] = scale.around(low, high, room)
        shift = max(room, 2 * CARD_SHIFT) if kind == ACTION else CARD_SHIFT
        keys["max_shift_if_edited"] = scale.rounded(shift * scale.unit)
        keys |= {} if kind in (ACTION, MONSTER) else {"in_pairs": True}
        yield check_text(f"no {kind} is broken", comment, metric="impact", **keys)
