"""One way of playing that dominates: whoever does without it hardly ever wins, even after learning to."""

from collections.abc import Sequence
from dataclasses import replace

from simulate.analysis.findings import spell
from simulate.analysis.samples import Sample
from simulate.analysis.standard import widened
from simulate.engine.bots.treatments import UNTREATED
from simulate.framework.reporting.items import ACTION, Item
from simulate.reviewing.arms import FRESH, arm_with, less
from simulate.reviewing.findings import Finding
from simulate.reviewing.habits import habits_in
from simulate.reviewing.inquiry import Inquiry, named

HOPELESS = 0.5  # of what a player usually gets
ALWAYS = 0.9  # of the times that it is on offer
MOST_TRIED, MOST_GAMES = 2, 4000


def find_dominant(inquiry: Inquiry, items: Sequence[Item], share: float) -> None:
    """A card must be one of a ranked kind, and an action one that is nearly always taken: most games have a basic move
    or a victory card that nobody can do without."""
    arms, panel, judge = inquiry.arms, inquiry.panel, inquiry.panel.judge
    if inquiry.rules.contest.is_for_score:
        return

    def kept(item: Item) -> float:
        without_it = arm_with(judge, (item, False))
        usual = arms.measure({replace(without_it, treatment=UNTREATED): 1}, arms.measure({without_it: 1}).games)
        return arms.measure({without_it: 1}).value / usual.value if usual.value else 1.0

    chosen = [
        item for item in items if item.is_chosen and not item.untested and item.is_in_play(inquiry.rules.settings)
    ]
    needed = sorted((item for item in chosen if kept(item) < HOPELESS), key=kept)
    unranked = [item for item in needed if not inquiry.peers(item) and not item.price]
    habits = habits_in(inquiry, arm_with(judge), unranked, 0.02) if unranked else {}
    always = [item for item in unranked if habits[item.name].taken.value >= ALWAYS * habits[item.name].offered]
    tried = [item for item in needed if inquiry.peers(item) or item in always][:MOST_TRIED]
    for place, item in enumerate(tried):
        inquiry.say(f"doing without {item.title}")
        part, table = share / (len(tried) - place), replace(arm_with(judge, (item, False)), treatment=UNTREATED)
        ways = [arm_with(judge, (item, False))]
        if panel.league:
            label = f"{panel.league} without {item.title}"
            panel.train(
                label,
                f"without-{place + 1}",
                0.8 * part,
                (),
                forbidden=[item],
                rivals=[arms.bots[judge]] * (arms.players > 1),
            )
            ways.append(replace(table, challenger=label))
        games = min(arms.afford([{arm: 1} for arm in (table, *ways)], 0.2 * part, FRESH), MOST_GAMES)
        best = max(ways, key=lambda arm: arms.measure({arm: 1}, games, FRESH).value)
        if arms.measure(less({best: 1}, {table: HOPELESS}), games, FRESH).estimate(widened(2 * len(tried))).high < 0:
            report(inquiry, item, *(arms.measure({arm: 1}, games, FRESH) for arm in (best, table)))


def report(inquiry: Inquiry, item: Item, without_it: Sample, usual: Sample) -> None:
    bot, loss = inquiry.panel.judge, usual.minus(without_it)
    rate, practice = (
        spell(without_it.estimate().within(0, 1), "share"),
        ", even after practice" * bool(inquiry.panel.league),
    )
    what = "without it" if item.kind == ACTION else "barred from it"
    text = f"{named(item)} dominates: {what}, {bot} wins {rate} of games{practice}, where {usual.value:.0%} is usual."
    contrast = less({arm_with(bot, (item, True)): 1}, {arm_with(bot, (item, False)): 1})
    commands = inquiry.command("impact", bot, only=[item.name]), inquiry.replay_of(contrast, 1, 0, item)
    inquiry.findings.append(Finding("dominant", [item], text, bot, loss.estimate(), *commands, 100 * loss.value))
