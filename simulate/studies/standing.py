"""A measured item beside the rest of its kind, and what other bots make of it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from simulate.analysis.intervals import together
from simulate.analysis.samples import Sample, median_of, sample_like
from simulate.analysis.standard import HARMFUL, Standard, peers_of
from simulate.engine.run.match import Plan
from simulate.engine.run.runner import chunks_of
from simulate.errors import InputError
from simulate.framework.bots import LEARNED
from simulate.framework.line_up import BotFinder, league_file
from simulate.framework.reporting.items import Item
from simulate.learning.course import yardstick_for
from simulate.planning.items import items_of
from simulate.planning.plans import configured
from simulate.playing.batch_runner import BATCH
from simulate.playing.trials import Trial, Trials
from simulate.report.impacts import Impact, Opinion

# A study of fewer games is a rough look, which these further games would swamp.
FEWEST_FOR_MORE, FEWEST_FOR_LEAGUE = 2_000, 20_000
PEER_SHARE, SCRIPT_SHARE, LEAGUE_SHARE = 20, 20, 100  # they play these fractions of the study's games
FEWEST_PEER, FEWEST_SCRIPT, FEWEST_LEAGUE, MOST_GAMES = 300, 1_000, 400, 20_000
UNCHECKED = "No other bot was asked about these figures, and another may rate the cards otherwise. {}"


def trial_of(trials: Trials, item: Item, games: int) -> Trial:
    trial = trials.trial(item)
    for batch in chunks_of([range(min(games, MOST_GAMES))], BATCH):
        trial.play(batch)
    return trial


def impact_in(trial: Trial, games: int, items: int) -> Impact:
    """As one of so many `items`."""
    runner, item, (plan, _) = trial.trials.runner, trial.item, trial.plans
    fired = [count for effect, count in runner.fired.items() if f"{effect.table}.{effect.card}" in item.keys]
    return Impact(
        item,
        " and ".join(dict.fromkeys(entry.label for entry in plan.contestants)),
        trial.effect(),
        trial.effect(together(items)),
        games,
        trial.changed_nothing,
        bool(fired) and not any(fired) and item.is_made_of_effects,
        trial.payoff,
        trial.payoff.smallest(trial.pair.side(0)),
    )


def with_middles(trials: Trials, plan: Plan, impacts: Sequence[Impact]) -> Iterator[Impact]:
    """Those of a kind that were not asked for are rated roughly."""
    every, known = items_of(plan), {row.item.name: sample_like(row.effect) for row in impacts}
    for row in impacts:
        peers = peers_of(row.item, every)
        for peer in (each for each in peers if each.name not in known and row.games >= FEWEST_FOR_MORE):
            trials.runner.say(f"rating its kind: {peer.name}")
            known[peer.name] = sample_like(trial_of(trials, peer, max(row.games // PEER_SHARE, FEWEST_PEER)).effect())
        is_ranked = peers and all(peer.name in known for peer in peers)
        yield row._replace(middle=median_of([known[peer.name] for peer in peers]) if is_ranked else None)


def other_bots(plan: Plan, games: int) -> dict[str, int]:
    """The strongest scripts and the league, as `-s` takes them, and how many games each plays."""
    rules, seated = configured(plan), {entry.label for entry in plan.contestants}
    scripts = [yardstick_for(plan).label, rules.definition.default_strategy] * (games >= FEWEST_FOR_MORE)
    bots = dict.fromkeys(scripts, max(games // SCRIPT_SHARE, FEWEST_SCRIPT))
    league = LEARNED if rules.kernel.source_hash else str(league_file(rules))
    if games >= FEWEST_FOR_LEAGUE and not any(entry.trained for entry in plan.contestants):
        with suppress(InputError):  # an own game has none before its first review
            BotFinder(rules).contestant(league)
            bots[league] = max(games // LEAGUE_SHARE, FEWEST_LEAGUE)
    return {bot: count for bot, count in bots.items() if bot not in seated}


def with_opinions(trials: Trials, plan: Plan, impacts: Sequence[Impact]) -> Iterator[Impact]:
    theirs: dict[str, Trials] = {}
    for row in impacts:
        bots, opinions = other_bots(plan, row.games), []
        for bot, games in bots.items():
            trials.runner.say(f"asking {bot}: {row.item.name}")
            own = theirs.setdefault(
                bot, Trials(trials.runner, trials.setup.but(strategies=[bot], players=plan.players))
            )
            effect = trial_of(own, row.item, games).effect()
            gap: Sample = sample_like(effect).minus(sample_like(row.effect))
            is_dispute = Standard(row.smallest).is_clear(gap, together(len(impacts) * len(bots)), HARMFUL)
            opinions.append(Opinion(bot, effect, is_dispute))
        yield row._replace(opinions=opinions)


def placed(trials: Trials, plan: Plan, impacts: Sequence[Impact]) -> Iterator[Impact]:
    """Each one twice: with the middle of its kind, and then with the other bots' opinions too."""
    yield from (ranked := list(with_middles(trials, plan, impacts)))
    yield from with_opinions(trials, plan, ranked)


def unchecked_warning(impacts: Sequence[Impact]) -> list[str]:
    if not impacts or any(row.opinions for row in impacts):
        return []
    is_few = max(row.games for row in impacts) < FEWEST_FOR_LEAGUE
    return [UNCHECKED.format(f"Play {FEWEST_FOR_LEAGUE:,} games or more." if is_few else "Run a review to ask one.")]
